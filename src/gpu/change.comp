// Copies particles: within the swarm, or between it and the spare buffer.
#include "gpu/common.glsl"
layout(std430, binding = 1) restrict readonly buffer Message { uint indexes[]; };
layout(std430, binding = 2) restrict buffer Particles { SlParticle particles[]; };
layout(std430, binding = 3) restrict buffer Spare { SlParticle spare[]; };
#define COPY arguments[0]

void main()
{
    uint own = own_index();
    if (own >= range.y) { return; }
    if (COPY == SL_COPY_OUT) {
        spare[own] = particles[indexes[own]];
    } else if (COPY == SL_COPY_IN) {
        particles[indexes[own]] = spare[own];
    } else {
        particles[indexes[2u * own]] = particles[indexes[2u * own + 1u]];
    }
}
