#include "life/all_pairs.h"
#include "life/plain.h"

void all_pairs_step(const SlRuleTable *table, SlParticles *particles, const SlMover *mover)
{
    for (int i = 0; i < particles->count; i++) {
        sl_particles_set(particles, i, sl_plain_accelerate(table, particles, sl_particles_get(particles, i)));
    }
    if (mover) {
        mover->move(mover->context, particles, 0, particles->count);
        return;
    }
    for (int i = 0; i < particles->count; i++) {
        sl_particles_set(particles, i, sl_plain_move(table, sl_particles_get(particles, i)));
    }
}
