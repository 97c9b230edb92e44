#include "life/particles.h"
#include "base/common.h"
#include "base/dual.h"
#include "base/hash.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

void sl_particles_free(SlParticles *particles)
{
    free(particles->x);
    *particles = (SlParticles){0};
}

bool sl_particles_reserve(SlParticles *particles, int capacity, SlError *err)
{
    if (particles->x && capacity <= particles->capacity) { return true; }
    capacity = SL_MAX(capacity, particles->capacity + particles->capacity / 4);
    // An odd number of cache lines apart, so that the arrays do not compete for the same cache sets.
    const size_t stride = (size_t)(sl_divide_up(capacity + SL_PARTICLE_PADDING, 16) | 1) * 16;
    float *block = sl_allocate(stride * SL_PARTICLE_BYTES);
    if (!block) { return sl_fail(err, "not enough memory for %d particles", capacity); }
    SlParticles grown = {.count = particles->count,
                         .capacity = capacity,
                         .x = block,
                         .y = block + stride,
                         .vx = block + 2 * stride,
                         .vy = block + 3 * stride,
                         .id = (uint32_t *)(block + 4 * stride),
                         .species = (uint8_t *)(block + 5 * stride)};
    for (int i = 0; particles->x && i < particles->count; i++) {
        sl_particles_set(&grown, i, sl_particles_get(particles, i));
    }
    SlParticles old = *particles;
    *particles = grown;
    sl_particles_free(&old);
    return true;
}

// One bit for each of 64 consecutive ids, and how many particles have a lower id than those.
typedef struct IdGroup {
    uint64_t present;
    int before;
} IdGroup;

static bool copy_by_rank(const SlParticles *particles, uint32_t lowest, uint32_t highest, const SlParticles *copy)
{
    const size_t group_count = (highest - lowest) / 64 + 1;
    IdGroup *groups = calloc(group_count, sizeof *groups);
    if (!groups) { return false; }
    for (int i = 0; i < particles->count; i++) {
        const uint32_t offset = particles->id[i] - lowest;
        groups[offset / 64].present |= UINT64_C(1) << offset % 64;
    }
    for (size_t group = 1; group < group_count; group++) {
        groups[group].before = groups[group - 1].before + __builtin_popcountll(groups[group - 1].present);
    }
    for (int i = 0; i < particles->count; i++) {
        const uint32_t offset = particles->id[i] - lowest;
        const IdGroup group = groups[offset / 64];
        const int rank = group.before + __builtin_popcountll(group.present & ((UINT64_C(1) << offset % 64) - 1));
        sl_particles_set(copy, rank, sl_particles_get(particles, i));
    }
    free(groups);
    return true;
}

bool sl_particles_copy_by_id(const SlParticles *particles, SlParticles *copy, SlError *err)
{
    const int count = particles->count;
    copy->count = 0;
    if (!sl_particles_reserve(copy, count, err)) { return false; }
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (int i = 0; i < count; i++) {
        lowest = SL_MIN(lowest, particles->id[i]);
        highest = SL_MAX(highest, particles->id[i]);
    }
    if (count == 0 || highest - lowest == (uint32_t)count - 1) {
        for (int i = 0; i < count; i++) {
            sl_particles_set(copy, (int)(particles->id[i] - lowest), sl_particles_get(particles, i));
        }
    } else if (!copy_by_rank(particles, lowest, highest, copy)) {
        return sl_fail(err, "not enough memory to order %d particles", count);
    }
    copy->count = count;
    return true;
}

void sl_particles_count_species(const SlParticles *particles, int *counts)
{
    for (int i = 0; i < particles->count; i++) { counts[particles->species[i]]++; }
}

static uint64_t pair_bits(float low, float high)
{
    return floatBitsToUint(low) | (uint64_t)floatBitsToUint(high) << 32;
}

uint64_t sl_particles_hash(const SlParticles *particles)
{
    uint64_t sum = 0;
    for (int i = 0; i < particles->count; i++) {
        const SlParticle particle = sl_particles_get(particles, i);
        const uint64_t hash =
            sl_hash_word(particle.id | (uint64_t)particle.species << 32, pair_bits(particle.x, particle.y));
        sum += sl_hash_word(hash, pair_bits(particle.vx, particle.vy));
    }
    return sum;
}
