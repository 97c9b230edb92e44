// The GPU's summed-area tables of the materials that are sensed. The host finds the box that holds each, and whether it
// changed, so only that is summed.
#pragma once
#include "cpu/scents.h"
#include "gpu/device.h"

// What the shaders have as Ecology.
typedef struct SlGpuEcology {
    SlEcology ecology;
    SlGpuScent scents[SL_KINDS];
} SlGpuEcology;

// Starts as {0}.
typedef struct SlScentTables {
    SlScents found;
    SlGpuScent layout[SL_KINDS];
    SlGpuBuffer sums;
} SlScentTables;

void sl_scent_tables_free(SlScentTables *tables);
// Follows the cells that changed, or all of them, which the GPU must have already. `buffer` holds an SlGpuEcology.
bool sl_scent_tables_update(SlScentTables *tables, SlGpu *gpu, const SlEcology *ecology, const SlGpuBuffer *buffer,
                            const SlSandView *sand, bool all, SlError *err);
