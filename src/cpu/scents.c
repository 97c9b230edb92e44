#include "cpu/scents.h"
#include "platform/memory.h"
#include "simd/mask.h"
#include <stdlib.h>

enum { PADDING = 16, CELLS_PER_THREAD = 400000 };
// In units of one cell of a table.
enum { COUNTED_ROW_COST = 40, COUNTED_WORD_COST = 12 };

void sl_scents_free(SlScents *scents)
{
    for (int i = 0; i < scents->count; i++) {
        free(scents->scents[i].bits);
        free(scents->scents[i].segments);
        sl_free_aligned(scents->scents[i].sums);
    }
    *scents = (SlScents){0};
}

static int shift_for(const SlEcology *ecology)
{
    for (int sense = 0; sense < ecology->first_sense[SL_KINDS]; sense++) {
        if (ecology->sense_range[sense] > SL_NARROW_RANGE) { return 2; }
    }
    return 1;
}

static bool fits(const SlScents *scents, const SlEcology *ecology, const SlSandView *sand)
{
    bool same = scents->count == ecology->scent_count && scents->rows == sand->rows &&
                scents->words_per_row == sl_divide_up(sand->columns, SL_SEGMENT_CELLS) &&
                scents->shift == shift_for(ecology);
    for (int i = 0; same && i < scents->count; i++) { same = scents->scents[i].material == ecology->scent_material[i]; }
    return same;
}

// The bits take memory only where they are written, which is where the material has been.
static bool reshape(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, SlError *err)
{
    sl_scents_free(scents);
    scents->count = ecology->scent_count;
    scents->words_per_row = sl_divide_up(sand->columns, SL_SEGMENT_CELLS);
    scents->rows = sand->rows;
    scents->shift = shift_for(ecology);
    for (int i = 0; i < scents->count; i++) {
        SlScent *scent = &scents->scents[i];
        scent->material = ecology->scent_material[i];
        scent->bits = calloc((size_t)scents->words_per_row * (size_t)sand->rows, sizeof *scent->bits);
        scent->segments = calloc((size_t)sand->rows, sizeof *scent->segments);
        if (!scent->bits || !scent->segments) {
            sl_scents_free(scents);
            return sl_fail(err, "not enough memory for the materials that are sensed");
        }
    }
    return true;
}

// After a change from `first_row` on.
static void fit_box(SlScent *scent, int rows, int first_row)
{
    uint64_t segments = 0;
    int top = 0, bottom = 0;
    for (int row = 0; row < rows; row++) {
        top = segments ? top : row;
        bottom = scent->segments[row] ? row + 1 : bottom;
        segments |= scent->segments[row];
    }
    if (!segments) {
        scent->columns = scent->rows = scent->summed_rows = 0;
        return;
    }
    const int left = __builtin_ctzll(segments) * SL_SEGMENT_CELLS;
    const int columns = (64 - __builtin_clzll(segments)) * SL_SEGMENT_CELLS - left;
    const bool has_moved = left != scent->left || top != scent->top || columns != scent->columns;
    scent->left = left;
    scent->top = top;
    scent->columns = columns;
    scent->rows = bottom - top;
    scent->stride = columns + PADDING;
    scent->summed_rows = has_moved ? 0 : SL_CLAMP(SL_MIN(first_row, bottom) - top, 0, scent->summed_rows);
}

static void follow_changes(const SlScents *scents, SlScent *scent, const SlScentKernel *kernel, const SlSandView *sand,
                           bool all)
{
    const uint64_t whole_row = sl_low_bits(scents->words_per_row);
    int first_row = -1;
    for (int row = sand->rows - 1; row >= 0; row--) {
        const uint64_t changed = all ? whole_row : sand->changed[row] & whole_row;
        if (changed && kernel->mark(scents, scent, sand, row, changed)) { first_row = row; }
    }
    scent->has_changed = first_row >= 0;
    if (!scent->has_changed) { return; }
    fit_box(scent, sand->rows, first_row);
    scent->counting = 0;
}

// For a particle that has every sense of this material.
static double counting_cost(const SlEcology *ecology, const SlScent *scent)
{
    double cost = 0;
    for (int sense = 0; sense < ecology->first_sense[SL_KINDS]; sense++) {
        if (ecology->scent_material[ecology->sense_scent[sense]] != scent->material) { continue; }
        const double side = 2.0 * ecology->sense_range[sense] + 1;
        cost += SL_MIN(side, scent->rows) *
                (COUNTED_ROW_COST + COUNTED_WORD_COST * SL_MIN(side, scent->columns) / SL_SEGMENT_CELLS);
    }
    return cost;
}

static bool make_room(SlScent *scent, int shift, SlError *err)
{
    const size_t needed = (size_t)(scent->rows + 1) * (size_t)scent->stride << shift;
    if (needed <= scent->room) { return true; }
    const size_t size = SL_MAX(needed, scent->room + scent->room / 4);
    sl_free_aligned(scent->sums);
    scent->sums = NULL;
    scent->room = 0;
    scent->summed_rows = 0;
    if (!sl_memory_check(size, "the materials that are sensed", err)) { return false; }
    scent->sums = sl_allocate(size);
    scent->room = scent->sums ? size : 0;
    return scent->sums ||
           sl_fail(err, "not enough memory for a material that is sensed, which takes %zu MiB", size >> 20);
}

static bool has_many_changes(const SlSandView *sand)
{
    int segments = 0;
    for (int row = 0; row < sand->rows; row++) {
        segments += sand->changed[row] ? __builtin_popcountll(sand->changed[row]) : 0;
    }
    return segments * SL_SEGMENT_CELLS > CELLS_PER_THREAD;
}

bool sl_scents_update(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, bool all, double sensers,
                      int threads, SlSimd simd, SlError *err)
{
    if (!fits(scents, ecology, sand)) {
        if (!reshape(scents, ecology, sand, err)) { return false; }
        all = true;
    }
    const SlScentKernel *kernel = SL_SIMD_PICK(simd, sl_scent_kernel);
    (void)threads; // without OpenMP
    bool parallel = scents->count > 1 && has_many_changes(sand);
#pragma omp parallel for num_threads(threads) if (parallel)
    for (int i = 0; i < scents->count; i++) { follow_changes(scents, &scents->scents[i], kernel, sand, all); }
    SlScent *to_sum[SL_KINDS];
    int count = 0, all_cells = 0;
    for (SlScent *scent = scents->scents; scent < scents->scents + scents->count; scent++) {
        const int cells = (scent->rows - scent->summed_rows) * scent->columns;
        if (cells == 0) { continue; }
        scent->counting += sensers * counting_cost(ecology, scent);
        if (scent->counting < cells) { continue; }
        if (!make_room(scent, scents->shift, err)) { return false; }
        to_sum[count++] = scent;
        all_cells += cells;
    }
    parallel = count > 1 && all_cells > CELLS_PER_THREAD;
    (void)parallel;
#pragma omp parallel for num_threads(threads) if (parallel)
    for (int i = 0; i < count; i++) {
        kernel->sum(scents, to_sum[i]);
        to_sum[i]->summed_rows = to_sum[i]->rows;
    }
    return true;
}
