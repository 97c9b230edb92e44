#include "life/particles.h"
#include "base/common.h"
#include "base/hash.h"
#include "base/sort.h"
#include "dual/prelude.h"
#include "platform/memory.h"
#include <stdlib.h>
#include <string.h>

enum { PARTICLES_PER_THREAD = 20000 };

void sl_particles_free(SlParticles *particles)
{
    sl_free_aligned(particles->x);
    *particles = (SlParticles){0};
}

bool sl_particles_reserve(SlParticles *particles, int capacity, SlError *err)
{
    if (particles->x && capacity <= particles->capacity) { return true; }
    capacity = SL_MAX(capacity, particles->capacity + particles->capacity / 4);
    // An odd number of cache lines apart, so that the arrays do not compete for the same cache sets.
    const size_t stride = (size_t)(sl_divide_up(capacity + SL_PARTICLE_PADDING, 16) | 1) * 16;
    if (!sl_memory_check(stride * SL_PARTICLE_BYTES, "more room for particles", err)) { return false; }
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

static bool copy_sorted(const SlParticles *particles, const SlParticles *copy)
{
    const int count = particles->count;
    SlKeyed *order = malloc(2 * (size_t)count * sizeof *order);
    if (!order) { return false; }
    for (int i = 0; i < count; i++) { order[i] = (SlKeyed){particles->id[i], i}; }
    sl_sort_keyed(order, order + count, count);
    for (int i = 0; i < count; i++) { sl_particles_set(copy, i, sl_particles_get(particles, order[i].value)); }
    free(order);
    return true;
}

static void scatter_floats(const SlParticles *particles, uint32_t lowest, const float *from, float *to)
{
    for (int i = 0; i < particles->count; i++) { to[particles->id[i] - lowest] = from[i]; }
}

// By value, so that no byte that it stores can change the pointers.
static void scatter_names(SlParticles particles, uint32_t lowest, SlParticles copy)
{
    for (int i = 0; i < particles.count; i++) { copy.species[particles.id[i] - lowest] = particles.species[i]; }
    for (int i = 0; i < particles.count; i++) { copy.id[i] = lowest + (uint32_t)i; }
}

// For ids with no gaps. An array at a time, because the writes land anywhere and one array misses the cache less.
static void copy_to_ids(const SlParticles *particles, const SlParticles *copy, uint32_t lowest, int threads)
{
    (void)threads; // without OpenMP
#pragma omp parallel sections num_threads(threads) if (particles->count > PARTICLES_PER_THREAD)
    {
        scatter_floats(particles, lowest, particles->x, copy->x);
#pragma omp section
        scatter_floats(particles, lowest, particles->y, copy->y);
#pragma omp section
        scatter_floats(particles, lowest, particles->vx, copy->vx);
#pragma omp section
        scatter_floats(particles, lowest, particles->vy, copy->vy);
#pragma omp section
        scatter_names(*particles, lowest, *copy);
    }
}

bool sl_particles_copy_by_id(const SlParticles *particles, SlParticles *copy, int threads, SlError *err)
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
        copy_to_ids(particles, copy, lowest, threads);
    } else if (!copy_sorted(particles, copy)) {
        return sl_fail(err, "not enough memory to order %d particles", count);
    }
    copy->count = count;
    return true;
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
