#include "gpu/scent_tables.h"

void sl_scent_tables_free(SlScentTables *tables)
{
    sl_scents_free(&tables->found);
    sl_gpu_free(&tables->sums);
}

// Puts the tables one after another. Returns how many sums they have.
static size_t lay_out(SlScentTables *tables, int grid_columns)
{
    int first = 0;
    for (int i = 0; i < tables->found.count; i++) {
        const SlScent *scent = &tables->found.scents[i];
        SlGpuScent *table = &tables->layout[i];
        *table = (SlGpuScent){.left = scent->left,
                              .top = scent->top,
                              .columns = SL_MIN(scent->columns, grid_columns - scent->left),
                              .rows = scent->rows,
                              .first = first,
                              .is_stale = scent->has_changed || first != table->first};
        first += (table->columns + 1) * (table->rows + 1);
    }
    return (size_t)first;
}

bool sl_scent_tables_update(SlScentTables *tables, SlGpu *gpu, const SlEcology *ecology, const SlGpuBuffer *buffer,
                            const SlSandView *sand, bool all, SlError *err)
{
    if (!sl_scents_update(&tables->found, ecology, sand, all, 0, 1, sl_simd_best(), err)) { return false; }
    const size_t size = lay_out(tables, sand->columns) * sizeof(int32_t);
    all |= size > tables->sums.size; // growing loses them
    if (!sl_gpu_reserve(gpu, &tables->sums, size, 0, err)) { return false; }

    const int count = tables->found.count;
    int most_columns = 0, most_rows = 0;
    for (int i = 0; i < count; i++) {
        SlGpuScent *table = &tables->layout[i];
        table->is_stale |= all;
        if (!table->is_stale) { continue; }
        most_columns = SL_MAX(most_columns, table->columns + 1);
        most_rows = SL_MAX(most_rows, table->rows + 1);
    }
    if (most_rows == 0) { return true; }
    sl_gpu_write(buffer, offsetof(SlGpuEcology, scents), tables->layout, count * sizeof *tables->layout);
    const SlPassInput input = {{[3] = buffer->name, tables->sums.name}, {most_columns, most_rows}};
    sl_gpu_run(gpu, SL_PASS_SCENT_DOWN, &input, count * most_columns);
    sl_gpu_run(gpu, SL_PASS_SCENT_ACROSS, &input, count * most_rows * SL_GROUP_SIZE);
    return true;
}
