// Where each material that is sensed lies: a bit for each cell, and a summed-area table over the box that holds them
// all, so that counting in a range of any size costs a few look-ups. Only changes of that material cost anything.
#pragma once
#include "dual/ecology.h"
#include "sand/sand.h"

typedef struct SlScent {
    int material;
    uint64_t *bits;               // a word for each segment of each row
    uint64_t *segments;           // for each row, a bit for each of those words that is not 0
    int left, top, columns, rows; // the box, in whole segments; of no size where the material is absent
    bool has_changed;             // in the last update

    // Up to this row of the box the table is right. Until it is whole, particles count the bits.
    int summed_rows;
    double counting; // what that has cost since the material last changed
    int stride;
    char *sums;
    size_t room;
} SlScent;

// Starts as {0}.
typedef struct SlScents {
    int count, words_per_row, rows;
    int shift; // a sum has 1 << shift bytes: two where every range is narrow, since the cache sets the speed; else four
    SlScent scents[SL_KINDS];
} SlScents;

static inline bool sl_scent_is_summed(const SlScent *scent) { return scent->summed_rows == scent->rows; }

// Whether the material may be within `range` of a cell.
static inline bool sl_scent_is_near(const SlScent *scent, int column, int row, int range)
{
    return (row + range >= scent->top) & (row - range < scent->top + scent->rows) & (column + range >= scent->left) &
           (column - range < scent->left + scent->columns) & (scent->rows > 0);
}

// The count of the cells left of `column` and above `row`, for a material that is present and summed.
static inline const void *sl_scent_sum_at(const SlScent *scent, int column, int row, int shift)
{
    const int across = SL_CLAMP(column - scent->left, 0, scent->columns),
              down = SL_CLAMP(row - scent->top, 0, scent->rows);
    return scent->sums + ((size_t)(down * scent->stride + across) << shift);
}

// Follows the cells that changed, or all of them. A table is made whole once that costs less than the counting that
// `sensers` particles would do without it; INFINITY always asks for it, and 0 never does.
bool sl_scents_update(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, bool all, double sensers,
                      int threads, SlSimd simd, SlError *err);
void sl_scents_free(SlScents *scents);

typedef struct SlScentKernel {
    // Renews the bits of some segments of a row. Returns whether any changed.
    bool (*mark)(const SlScents *scents, const SlScent *scent, const SlSandView *sand, int row, uint64_t segments);
    // Fills the rest of the table.
    void (*sum)(const SlScents *scents, const SlScent *scent);
    // What habitat.h's sl_scent_balance gives, from the bits.
    SlBalance (*count)(const SlScents *scents, const SlScent *scent, int column, int row, int range);
} SlScentKernel;
SL_SIMD_DECLARE(const SlScentKernel, sl_scent_kernel);
