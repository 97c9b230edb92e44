#include "gpu/enter.glsl"
#include "dual/particle_motion.h"

// Friction and the move, in a world with no cells. Counts the particle into its next bin.
SlParticle move_freely(SlParticle particle, bool wrap)
{
    float keep = kinds[sl_species_of(particle)].keep;
    SlAxis x = sl_coast(sl_axis(particle.x, particle.vx), keep, world.speed_limit_x, world.width, wrap);
    SlAxis y = sl_coast(sl_axis(particle.y, particle.vy), keep, world.speed_limit_y, world.height, wrap);
    particle = sl_particle_moved(particle, x, y);
    particle.species = enter_bin(particle);
    return particle;
}
