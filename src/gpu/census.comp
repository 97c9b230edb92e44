// Adds each species' particles to its tally. Where the tallies start at the places of the species in a list, this also
// fills that list: drawn in such an order, discs that overlap do not flicker as the particles are shuffled.
#include "dual/dot.h"
#include "gpu/common.glsl"
layout(std430, binding = 1) restrict buffer Message { uint tallies[]; };
layout(std430, binding = 2) restrict readonly buffer Particles { SlParticle particles[]; };
layout(std430, binding = 3) restrict writeonly buffer Dots { SlDot dots[]; };
#define LISTS (arguments[0] != 0)

shared uint in_group[SL_SPECIES_MASK + 1u];

void main()
{
    uint lane = gl_LocalInvocationID.x;
    bool exists = own_index() < range.y;
    if (lane <= SL_SPECIES_MASK) { in_group[lane] = 0u; }
    barrier();
    SlParticle particle = particles[exists ? own_index() : 0u];
    uint species = sl_species_of(particle), rank = atomicAdd(in_group[species], uint(exists));
    barrier();
    if (lane <= SL_SPECIES_MASK && in_group[lane] > 0u) { in_group[lane] = atomicAdd(tallies[lane], in_group[lane]); }
    barrier();
    if (LISTS && exists) {
        uint shades = sl_dot_shades(species, sl_speed_shade(particle.vx, particle.vy), particle.id);
        dots[in_group[species] + rank] = SlDot(particle.x, particle.y, shades, sl_dot_motion(particle.vx, particle.vy));
    }
}
