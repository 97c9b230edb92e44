// Sums the forces on each particle, moves it, and counts it into its next bin.
#include "gpu/forces.glsl"
#include "life/motion.h"
layout(std430, binding = 2) restrict readonly buffer Particles { SlGpuParticle particles[]; };
layout(std430, binding = 6) restrict buffer Moved { SlGpuParticle moved[]; };
layout(std430, binding = 4) restrict readonly buffer Order { uint order[]; };
#define AMONG_CELLS (arguments.z != 0) // then travel.comp does the move

void main()
{
    load_rules();
    barrier();
    uint index = own_index();
    if (index == 0u) { reset_status(); }
    if (index >= range.y) { return; }
    SlGpuParticle particle = particles[order[index]];
    uvec2 force = force_on(particle);
    if (SLICES > 1) {
        // Until the last slice, the sum so far lies where the moved particle will.
        if (SLICE > 0) { force += uvec2(moved[index].id, moved[index].tag); }
        moved[index].id = force.x;
        moved[index].tag = force.y;
        if (SLICE < SLICES - 1) { return; }
    }
    particle.vx = sl_accelerate(particle.vx, force.x);
    particle.vy = sl_accelerate(particle.vy, force.y);
    if (AMONG_CELLS) {
        moved[index] = particle;
        return;
    }
    uint species = particle.tag & SL_SPECIES_MASK;
    float keep = kinds[species].keep;
    float vx = sl_slow(particle.vx, keep, world.speed_limit_x);
    float vy = sl_slow(particle.vy, keep, world.speed_limit_y);
    SlAxis x = sl_move(sl_axis(particle.x, vx), world.width, WRAP);
    SlAxis y = sl_move(sl_axis(particle.y, vy), world.height, WRAP);
    moved[index] = SlGpuParticle(x.position, y.position, x.velocity, y.velocity, particle.id,
                                 enter_bin(x.position, y.position, species));
}
