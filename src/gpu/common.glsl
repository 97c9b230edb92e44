// What every pass shares. The status is always bound first.
#include "dual/gpu_layout.h"
#include "dual/force.h"
layout(local_size_x = SL_GROUP_SIZE) in;
#include "gl/group.glsl"

layout(std140, binding = 0) uniform World
{
    SlGpuWorld world;
    SlGpuSpecies kinds[1 << SL_SPECIES_BITS];
    SlGpuGrid grids[SL_GRID_LIMIT];
    SlGpuReach reaches[SL_GRID_LIMIT << SL_SPECIES_BITS]; // by grid, then by the species that is moved
};
layout(std430, binding = 0) restrict buffer Status { SlGpuStatus status; };
uniform ivec2 range; // the first index that this dispatch covers, and the end
uniform int arguments[SL_GPU_ARGUMENTS];

uint own_index() { return range.x + invocation_index(); }
void reset_status() { status = SlGpuStatus(0u, 0u, 0u, 0u, 0u, 0u, 0u); }

// A source is a snapped position in eight bytes. Its x is raised by 32768, which makes the top byte of every such float
// the same, and so frees that byte for the species.
const float RAISE = 32768.0;
const uint RAISED_TOP_BYTE = 0x47000000u, LOW_BYTES = 0x00ffffffu;
const uvec2 NO_SOURCE = uvec2(0u, 0x50000000u); // too far away for any rule

uvec2 pack_source(SlParticle particle)
{
    precise float raised = particle.x + RAISE;
    return uvec2(floatBitsToUint(raised) & LOW_BYTES | sl_species_of(particle) << 24,
                 floatBitsToUint(sl_snap(particle.y)));
}

vec2 source_position(uvec2 source) { return uintBitsToFloat(uvec2(source.x & LOW_BYTES | RAISED_TOP_BYTE, source.y)); }
uint source_species(uvec2 source) { return source.x >> 24; }

SlGpuGrid grid_of(uint species) { return grids[world.grid_count > 1 ? kinds[species].grid : 0]; }
int column_of(SlGpuGrid grid, float x) { return clamp(int(x * grid.columns_per_pixel), 0, grid.columns - 1); }
int row_of(SlGpuGrid grid, float y) { return min(int(y * grid.rows_per_pixel), grid.rows - 1); } // within the grid

// Its column, and its row among those of all grids.
ivec2 bin_of(SlParticle particle)
{
    SlGpuGrid grid = grid_of(sl_species_of(particle));
    return ivec2(column_of(grid, particle.x), grid.first_row + row_of(grid, particle.y));
}

// The bins' buffer holds each bin's first source, then each bin's count, then for each row how far its sources lie
// ahead of its particles. That takes a whole uvec4, so that no two groups write to one vector.
int first_count() { return world.rows * world.stride; }
int lead_of(int row) { return 2 * world.rows * world.stride + 4 * row; }
