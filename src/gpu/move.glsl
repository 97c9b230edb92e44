#include "gpu/enter.glsl"
#include "dual/particle_motion.h"

// Friction and the move, in a world with no cells. Counts the particle into its next bin.
SlParticle move_freely(SlParticle particle)
{
    float keep = kinds[sl_species_of(particle)].keep;
    float vx = sl_slow(particle.vx, keep, world.speed_limit_x);
    float vy = sl_slow(particle.vy, keep, world.speed_limit_y);
    particle = sl_particle_moved(particle, sl_move(sl_axis(particle.x, vx), world.width, WRAP),
                                 sl_move(sl_axis(particle.y, vy), world.height, WRAP));
    particle.species = enter_bin(particle);
    return particle;
}
