// A set of particles, one array for each property. Starts as {0}.
#pragma once
#include "base/error.h"
#include <stdint.h>

enum {
    SL_PARTICLE_BYTES = 4 * sizeof(float) + sizeof(uint32_t) + 1,
    SL_PARTICLE_PADDING = 16, // each array may be read this far past `capacity`, so that vector loops need no tail
};

typedef struct SlParticles {
    int count, capacity;
    float *x, *y; // in [0, width) and [0, height)
    float *vx, *vy;
    uint32_t *id; // never changes, and is never given twice
    uint8_t *species;
} SlParticles;

typedef struct SlParticle {
    float x, y, vx, vy;
    uint32_t id;
    uint8_t species;
} SlParticle;

void sl_particles_free(SlParticles *particles);
// Makes room for `capacity` particles and keeps those that are there.
bool sl_particles_reserve(SlParticles *particles, int capacity, SlError *err);
// Replaces `copy` with the particles in order of id.
bool sl_particles_copy_by_id(const SlParticles *particles, SlParticles *copy, int threads, SlError *err);
// The same in any order.
uint64_t sl_particles_hash(const SlParticles *particles);

static inline SlParticle sl_particles_get(const SlParticles *from, int index)
{
    return (SlParticle){from->x[index],  from->y[index],  from->vx[index],
                        from->vy[index], from->id[index], from->species[index]};
}

static inline void sl_particles_set(const SlParticles *to, int index, SlParticle particle)
{
    to->x[index] = particle.x;
    to->y[index] = particle.y;
    to->vx[index] = particle.vx;
    to->vy[index] = particle.vy;
    to->id[index] = particle.id;
    to->species[index] = particle.species;
}
