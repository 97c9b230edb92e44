// Applies a list of SlRecolors, or of SlMoves.
#include "gpu/common.glsl"
layout(std430, binding = 1) restrict readonly buffer Message { uvec2 pairs[]; };
layout(std430, binding = 2) restrict buffer Particles { SlGpuParticle particles[]; };
#define RECOLORS (arguments[0] != 0)

void main()
{
    if (own_index() >= range.y) { return; }
    uvec2 pair = pairs[own_index()];
    if (RECOLORS) {
        particles[pair.x].tag = pair.y;
    } else {
        particles[pair.x] = particles[pair.y];
    }
}
