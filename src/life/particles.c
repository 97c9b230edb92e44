#include "life/particles.h"
#include "base/field_hash.h"
#include "base/sort.h"
#include "platform/memory.h"
#include <stdlib.h>

enum { PARTICLES_PER_THREAD = 20000, CACHE_LINE = 64, WIDEST_MARKED_GAP = 32 };

#define COMMON_INFO(name, number, type, stored_type) [number] = {#name, sizeof(stored_type), 0},
#define OPTIONAL_INFO(name, number, most) [number] = {#name, sizeof(uint32_t), most},
const SlColumnInfo sl_columns[SL_COLUMN_COUNT] = {SL_COMMON_COLUMNS(COMMON_INFO) SL_OPTIONAL_COLUMNS(OPTIONAL_INFO)};

static bool has_column(SlColumnSet optional, int column)
{
    return column < SL_FIRST_OPTIONAL_COLUMN || optional >> column & 1;
}

size_t sl_particle_size(SlColumnSet optional)
{
    size_t size = 0;
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        size += has_column(optional, column) ? sl_columns[column].size : 0;
    }
    return size;
}

void sl_particles_free(SlParticles *particles)
{
    sl_free_aligned(particles->columns[0]);
    *particles = (SlParticles){0};
}

void sl_particles_copy_run(const SlParticles *from, const SlParticles *to, SlColumn first_column, int begin, int end)
{
    for (int column = first_column; column < SL_COLUMN_COUNT; column++) {
        if (!from->columns[column]) { continue; }
        const size_t size = sl_columns[column].size, start = (size_t)begin * size;
        memcpy((char *)to->columns[column] + start, (char *)from->columns[column] + start,
               (size_t)(end - begin) * size);
    }
}

bool sl_particles_reserve(SlParticles *particles, int capacity, SlError *err)
{
    if (particles->x && capacity <= particles->capacity) { return true; }
    capacity = SL_MAX(capacity, particles->capacity + particles->capacity / 4);
    size_t starts[SL_COLUMN_COUNT], size = 0;
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        // An odd number of cache lines apart, so that the arrays do not compete for the same cache sets.
        const int lines = sl_divide_up(capacity + SL_PARTICLE_PADDING, CACHE_LINE / (int)sl_columns[column].size) | 1;
        starts[column] = size;
        size += has_column(particles->optional, column) ? (size_t)lines * CACHE_LINE : 0;
    }
    if (!sl_memory_check(size, "more room for particles", err)) { return false; }
    char *block = sl_allocate(size);
    if (!block) { return sl_fail(err, "not enough memory for %d particles", capacity); }
    SlParticles old = *particles;
    particles->capacity = capacity;
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        particles->columns[column] = has_column(particles->optional, column) ? block + starts[column] : NULL;
    }
    sl_particles_copy_run(&old, particles, SL_COLUMN_X, 0, old.count);
    sl_particles_free(&old);
    return true;
}

bool sl_particles_reset(SlParticles *particles, SlColumnSet optional, int capacity, SlError *err)
{
    if (particles->optional != optional) { sl_particles_free(particles); }
    particles->optional = optional;
    particles->count = 0;
    return sl_particles_reserve(particles, capacity, err);
}

// Copies each value to its place less `lowest`.
static void scatter_column(const SlParticles *from, const SlParticles *to, int column, const uint32_t *places,
                           uint32_t lowest)
{
    const char *values = from->columns[column];
    char *scattered = to->columns[column];
    const size_t count = values ? (size_t)from->count : 0, word = sizeof(uint32_t);
    if (sl_columns[column].size == word) {
        for (size_t i = 0; i < count; i++) { memcpy(scattered + (places[i] - lowest) * word, values + i * word, word); }
    } else {
        for (size_t i = 0; i < count; i++) { scattered[places[i] - lowest] = values[i]; }
    }
}

// A column at a time, because the writes land anywhere and one array misses the cache less.
static void scatter(const SlParticles *from, const SlParticles *to, const uint32_t *places, uint32_t lowest,
                    int threads)
{
    (void)threads; // without OpenMP
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (from->count > PARTICLES_PER_THREAD)
    for (int column = 0; column < SL_COLUMN_COUNT; column++) { scatter_column(from, to, column, places, lowest); }
}

static bool scatter_by_rank(const SlParticles *from, const SlParticles *to, int threads)
{
    const int count = from->count;
    SlKeyed *order = malloc(2 * (size_t)count * sizeof *order);
    if (!order) { return false; }
    for (int i = 0; i < count; i++) { order[i] = (SlKeyed){from->id[i], i}; }
    sl_sort_keyed(order, order + count, count);
    uint32_t *ranks = (uint32_t *)(order + count);
    for (int i = 0; i < count; i++) { ranks[order[i].value] = (uint32_t)i; }
    scatter(from, to, ranks, 0, threads);
    free(order);
    return true;
}

// 32 ids: which are in use, and how many before them are.
typedef struct IdMarks {
    uint32_t used, before;
} IdMarks;

// Without the instruction, the compiler would call a function.
static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// Several times as quick as sorting, where the ids lie close enough together.
static bool scatter_by_marks(const SlParticles *from, const SlParticles *to, uint32_t lowest, uint32_t highest,
                             int threads)
{
    const size_t words = (highest - lowest) / 32 + 1;
    IdMarks *marks = calloc(words, sizeof *marks);
    uint32_t *ranks = malloc((size_t)from->count * sizeof *ranks);
    const bool has_memory = marks && ranks;
    if (has_memory) {
        for (int i = 0; i < from->count; i++) {
            marks[(from->id[i] - lowest) / 32].used |= 1U << (from->id[i] - lowest) % 32;
        }
        for (size_t i = 1; i < words; i++) { marks[i].before = marks[i - 1].before + count_bits(marks[i - 1].used); }
        for (int i = 0; i < from->count; i++) {
            const uint32_t place = from->id[i] - lowest;
            ranks[i] = marks[place / 32].before + count_bits(marks[place / 32].used & ((1U << place % 32) - 1));
        }
        scatter(from, to, ranks, 0, threads);
    }
    free(marks);
    free(ranks);
    return has_memory;
}

bool sl_particles_copy_by_id(const SlParticles *particles, SlParticles *copy, int threads, SlError *err)
{
    const int count = particles->count;
    if (!sl_particles_reset(copy, particles->optional, count, err)) { return false; }
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (int i = 0; i < count; i++) {
        lowest = SL_MIN(lowest, particles->id[i]);
        highest = SL_MAX(highest, particles->id[i]);
    }
    if (count == 0 || highest - lowest == (uint32_t)count - 1) {
        scatter(particles, copy, particles->id, lowest, threads);
    } else if ((highest - lowest) / WIDEST_MARKED_GAP < (uint32_t)count
                   ? !scatter_by_marks(particles, copy, lowest, highest, threads)
                   : !scatter_by_rank(particles, copy, threads)) {
        return sl_fail(err, "not enough memory to order %d particles", count);
    }
    copy->count = count;
    return true;
}

int sl_particles_find(const SlParticles *by_id, uint32_t id)
{
    if (by_id->count == 0) { return -1; }
    int first = 0;
    for (int left = by_id->count; left > 1; left -= left / 2) {
        first += by_id->id[first + left / 2] <= id ? left / 2 : 0;
    }
    return by_id->id[first] == id ? first : -1;
}

static uint64_t pair_bits(float low, float high)
{
    return floatBitsToUint(low) | (uint64_t)floatBitsToUint(high) << 32;
}

// As with a named field, a value of 0 adds nothing.
static uint64_t hash_optional_column(const SlParticles *particles, int column)
{
    const uint32_t *values = particles->columns[column];
    const uint64_t name = sl_hash_text(sl_columns[column].name);
    uint64_t sum = 0;
    for (int i = 0; values && i < particles->count; i++) {
        sum += values[i] ? sl_hash_word(name, particles->id[i] | (uint64_t)values[i] << 32) : 0;
    }
    return sum;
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
    for (int column = SL_FIRST_OPTIONAL_COLUMN; column < SL_COLUMN_COUNT; column++) {
        sum += hash_optional_column(particles, column);
    }
    return sum;
}
