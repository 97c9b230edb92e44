#include "cpu/scents.h"
#include "platform/memory.h"
#include <stdlib.h>

enum { PADDING = 16, CELLS_PER_THREAD = 100000 };

void sl_scents_free(SlScents *scents)
{
    sl_free_aligned(scents->sums);
    *scents = (SlScents){0};
}

static bool reshape(SlScents *scents, const SlScents *shape, SlError *err)
{
    const size_t size = (size_t)shape->count * (size_t)shape->rows * (size_t)shape->stride << shape->shift;
    if (!sl_memory_check(size, "the materials that are sensed", err)) { return false; }
    char *sums = sl_allocate(size);
    if (!sums) {
        return sl_fail(err, "not enough memory for the materials that are sensed, which take %zu MiB", size >> 20);
    }
    memset(sums, 0, size);
    sl_free_aligned(scents->sums);
    scents->sums = sums;
    scents->count = shape->count;
    scents->stride = shape->stride;
    scents->rows = shape->rows;
    scents->shift = shape->shift;
    return true;
}

static int shift_for(const SlEcology *ecology)
{
    for (int sense = 0; sense < ecology->first_sense[SL_KINDS]; sense++) {
        if (ecology->sense_range[sense] > SL_NARROW_RANGE) { return 2; }
    }
    return 1;
}

bool sl_scents_update(SlScents *scents, const SlEcology *ecology, const SlSandView *sand, bool all, int threads,
                      SlSimd simd, SlError *err)
{
    const SlScents shape = {ecology->scent_count, (sl_divide_up(sand->columns, PADDING) + 1) * PADDING, sand->rows + 1,
                            shift_for(ecology), NULL};
    if (shape.count == 0) { return true; }
    if (shape.count != scents->count || shape.stride != scents->stride || shape.rows != scents->rows ||
        shape.shift != scents->shift) {
        if (!reshape(scents, &shape, err)) { return false; }
        all = true;
    }
    int first = 0;
    while (!all && first < sand->rows && sand->changed[first] == 0) { first++; }
    SlSumRow *sum_row = SL_SIMD_PICK(simd, sl_sum_row);
    const bool parallel = shape.count > 1 && (sand->rows - first) * sand->columns > CELLS_PER_THREAD;
    (void)threads, (void)parallel; // without OpenMP
#pragma omp parallel for num_threads(threads) if (parallel)
    for (int scent = 0; scent < shape.count; scent++) {
        for (int row = first; row < sand->rows; row++) {
            sum_row(sand->cells + row * sand->stride, sand->columns, ecology->scent_material[scent],
                    sl_scents_at(scents, scent, 1, row), sl_scents_at(scents, scent, 1, row + 1), shape.shift);
        }
    }
    return true;
}
