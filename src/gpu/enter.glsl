#include "gpu/common.glsl"
layout(std430, binding = 1) restrict buffer Bins { uint bins[]; };

// Counts a particle into its bin, and returns its new tag.
uint enter_bin(float x, float y, uint species)
{
    return atomicAdd(bins[first_count() + row_of(y) * world.stride + column_of(x)], 1u) << SL_SPECIES_BITS | species;
}
