#include "gpu/common.glsl"
layout(std430, binding = 1) restrict buffer Bins { uint bins[]; };

// Counts a particle into its bin, and returns its species with its new rank.
uint enter_bin(SlParticle particle)
{
    uint rank = atomicAdd(bins[first_count() + row_of(particle.y) * world.stride + column_of(particle.x)], 1u);
    return rank << SL_SPECIES_BITS | sl_species_of(particle);
}
