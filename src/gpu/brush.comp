// Pushes the particles that a brush covers, or lists them.
#include "gpu/common.glsl"
#include "dual/particle_brush.h"
layout(std430, binding = 1) restrict buffer Message
{
    uint found_count;
    SlParticleBrush brush;
};
layout(std430, binding = 2) restrict buffer Particles { SlParticle particles[]; };
layout(std430, binding = 3) restrict writeonly buffer Found { uint found[]; };
#define PUSHES (arguments[0] != 0)

void main()
{
    uint index = own_index();
    if (index >= range.y) { return; }
    SlParticle particle = particles[index];
    SlVector position = sl_vector(particle.x, particle.y);
    if (!sl_particle_brush_covers(brush, int(sl_species_of(particle)), position)) { return; }
    if (PUSHES) {
        SlVector velocity = sl_particle_brush_push(brush, position, sl_vector(particle.vx, particle.vy));
        particles[index].vx = velocity.x;
        particles[index].vy = velocity.y;
    } else {
        uint place = atomicAdd(found_count, 1u);
        found[place] = index;
    }
}
