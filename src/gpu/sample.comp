// Before a step: copies out the sample's particles, and lists all that are in reach of any, with no help from the bins.
// After it: finds them again by their ids.
#include "gpu/common.glsl"
layout(std430, binding = 1) restrict buffer Message
{
    SlGpuSample chosen;
    SlParticle before[SL_SAMPLE_SIZE], after[SL_SAMPLE_SIZE];
};
layout(std430, binding = 2) restrict readonly buffer Particles { SlParticle particles[]; };
layout(std430, binding = 3) restrict writeonly buffer Neighbours { SlParticle neighbours[]; };
#define IS_AFTER (arguments[0] != 0)
#define WRAPS (arguments[1] != 0)

shared SlParticle movers[SL_SAMPLE_SIZE];

bool is_in_reach(SlParticle mover, SlParticle source)
{
    vec2 apart = abs(vec2(mover.x - source.x, mover.y - source.y));
    if (WRAPS) { apart = min(apart, vec2(world.width, world.height) - apart); }
    float reach = chosen.reaches[sl_species_of(mover)];
    return dot(apart, apart) < reach * reach;
}

void main()
{
    uint lane = gl_LocalInvocationID.x, index = own_index();
    if (lane < SL_SAMPLE_SIZE) {
        if (IS_AFTER) {
            movers[lane] = before[lane];
        } else {
            movers[lane] = particles[chosen.indexes[lane]];
        }
        if (!IS_AFTER && index == lane) { before[lane] = movers[lane]; }
    }
    barrier();
    if (index >= range.y) { return; }
    SlParticle particle = particles[index];
    bool is_neighbour = false;
    for (int i = 0; i < SL_SAMPLE_SIZE; i++) {
        if (!IS_AFTER) {
            is_neighbour = is_neighbour || is_in_reach(movers[i], particle);
        } else if (movers[i].id == particle.id) {
            after[i] = particle;
        }
    }
    if (is_neighbour) {
        uint place = atomicAdd(chosen.neighbour_count, 1u);
        neighbours[place] = particle;
    }
}
