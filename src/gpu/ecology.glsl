// The sand as the shaders have it.
#include "gpu/common.glsl"
#include "dual/ecology.h"
layout(std430, binding = 3) restrict readonly buffer Ecology
{
    SlEcology ecology;
    SlGpuScent scents[SL_KINDS];
};
layout(std430, binding = 4) restrict buffer Scents { int scent_sums[]; };
layout(binding = 0) uniform usampler2D cells;

int material_at(int column, int row) { return int(texelFetch(cells, ivec2(column, row), 0).r) & (SL_KINDS - 1); }
int scent_row(SlGpuScent table, int row) { return table.first + row * (table.columns + 1); }
