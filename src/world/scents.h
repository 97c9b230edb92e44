// A summed-area table for each material that is sensed, so that a box of any size costs four look-ups.
#pragma once
#include "sand/sand.h"
#include "world/ecology.h"

// Starts as {0}.
typedef struct SlScents {
    int count, stride, rows;
    int32_t *sums;
} SlScents;

// Entry n counts the cells left of column n and above `row`.
static inline int32_t *sl_scents_row(const SlScents *scents, int scent, int row)
{
    return scents->sums + ((size_t)scent * (size_t)scents->rows + (size_t)row) * (size_t)scents->stride;
}

// Brings the tables up to date from the first row that changed, or from the top for `all`.
bool sl_scents_update(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, bool all, int threads,
                      SlSimd simd, SlError *err);
void sl_scents_free(SlScents *scents);

// sums[n] = above[n] + how many of cells[0..n] are `material`. Both arrays are padded to a multiple of 16.
typedef void SlSumRow(const uint8_t *cells, int columns, int material, const int32_t *above, int32_t *sums);
SL_SIMD_DECLARE(SlSumRow, sl_sum_row);
