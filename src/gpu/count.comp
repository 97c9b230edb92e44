// Counts particles into bins. A step does so as it moves them; this is for those that got there in any other way.
#include "gpu/enter.glsl"
layout(std430, binding = 2) restrict buffer Particles { SlGpuParticle particles[]; };

void main()
{
    uint index = own_index();
    if (index == 0u) { reset_status(); }
    if (index >= range.y) { return; }
    particles[index].tag = enter_bin(particles[index].x, particles[index].y, particles[index].tag & SL_SPECIES_MASK);
}
