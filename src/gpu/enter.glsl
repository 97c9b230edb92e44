#include "gpu/common.glsl"
layout(std430, binding = 1) restrict buffer Bins { uint bins[]; };

// Counts a particle into its bin, and returns its species with its new rank.
uint enter_bin(SlParticle particle)
{
    ivec2 bin = bin_of(particle);
    uint rank = atomicAdd(bins[first_count() + bin.y * world.stride + bin.x], 1u);
    return rank << SL_SPECIES_BITS | sl_species_of(particle);
}
