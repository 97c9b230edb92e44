// Counts particles into bins. A step does so as it moves them; this is for those that got there in any other way.
#include "gpu/enter.glsl"
layout(std430, binding = 2) restrict buffer Particles { SlParticle particles[]; };

void main()
{
    uint index = own_index();
    if (index == 0u) { reset_status(); }
    if (index >= range.y) { return; }
    SlParticle particle = particles[index];
    particles[index].species = enter_bin(particle);
}
