// Lists the particles bin by bin: as sources, and as the order in which the step takes them.
#include "gpu/common.glsl"
layout(std430, binding = 2) restrict readonly buffer Particles { SlParticle particles[]; };
layout(std430, binding = 1) restrict readonly buffer Bins { uint bins[]; };
layout(std430, binding = 3) restrict writeonly buffer Sources { uvec2 sources[]; };
layout(std430, binding = 4) restrict writeonly buffer Order { uint order[]; };

void main()
{
    uint index = own_index();
    if (index >= range.y) { return; }
    SlParticle particle = particles[index];
    ivec2 bin = bin_of(particle);
    uint place = bins[bin.y * world.stride + bin.x] + sl_rank_of(particle);
    sources[place] = pack_source(particle);
    order[place - bins[lead_of(bin.y)]] = index;
}
