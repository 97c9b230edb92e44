// Joins motion.h's axes to a whole particle. C and GLSL.
#pragma once
#include "dual/motion.h"
#include "dual/particle.h"

SL_DUAL SlParticle sl_particle_moved(SlParticle particle, SlAxis x, SlAxis y)
{
    particle.x = x.position;
    particle.y = y.position;
    particle.vx = x.velocity;
    particle.vy = y.velocity;
    return particle;
}
