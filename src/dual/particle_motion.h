// Joins motion.h's axes and genes.h's genes to a whole particle. C and GLSL.
#pragma once
#include "dual/genes.h"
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

SL_DUAL SlGenes sl_genes_of(SlParticle particle)
{
#if SL_HAS_OPTIONAL_COLUMNS
    return sl_genes(particle.genes, particle.more_genes);
#else
    return sl_genes(0u, 0u);
#endif
}
