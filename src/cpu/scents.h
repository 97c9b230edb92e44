// A summed-area table for each material that is sensed, so that a box of any size costs four look-ups.
#pragma once
#include "dual/ecology.h"
#include "sand/sand.h"

// Starts as {0}.
typedef struct SlScents {
    int count, stride, rows;
    int shift; // a sum has 1 << shift bytes: two where every range is narrow, since the cache sets the speed; else four
    char *sums;
} SlScents;

// The count of the cells left of `column` and above `row`.
static inline void *sl_scents_at(const SlScents *scents, int scent, int column, int row)
{
    const size_t index = (size_t)(scent * scents->rows + row) * (size_t)scents->stride + (size_t)column;
    return scents->sums + (index << scents->shift);
}

// Brings the tables up to date from the first row that changed, or from the top for `all`.
bool sl_scents_update(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, bool all, int threads,
                      SlSimd simd, SlError *err);
void sl_scents_free(SlScents *scents);

// sums[n] = above[n] + how many of cells[0..n] are `material`. Both arrays are padded to a multiple of 16.
typedef void SlSumRow(const uint8_t *cells, int columns, int material, const void *above, void *sums, int shift);
SL_SIMD_DECLARE(SlSumRow, sl_sum_row);
