#include "world/state.h"
#include "world/internal.h"
#include <math.h>

enum { STATE_VERSION = 1 };

void sl_state_write(const SlContents *contents, const SlParticles *particles, SlBuffer *state)
{
    const size_t count = (size_t)particles->count;
    sl_buffer_u32(state, STATE_VERSION);
    sl_buffer_u64(state, contents->seed);
    sl_buffer_u64(state, contents->step);
    sl_buffer_u32(state, contents->next_id);
    sl_buffer_u32(state, (uint32_t)count);
    sl_buffer_add(state, particles->x, count * sizeof(float));
    sl_buffer_add(state, particles->y, count * sizeof(float));
    sl_buffer_add(state, particles->vx, count * sizeof(float));
    sl_buffer_add(state, particles->vy, count * sizeof(float));
    sl_buffer_add(state, particles->id, count * sizeof(uint32_t));
    sl_buffer_add(state, particles->species, count);
    sl_buffer_u8(state, contents->sand != NULL);
    if (contents->sand) { sl_sand_save(contents->sand, state); }
}

static bool is_position(float value, int side)
{
    return !signbit(value) && value < (float)side && fpclassify(value) != FP_SUBNORMAL;
}

static bool is_velocity(float value) { return fabsf(value) <= SL_MAX_SPEED && fpclassify(value) != FP_SUBNORMAL; }

static bool check_particles(const SlParticles *particles, const SlRecipe *recipe, uint32_t next_id, SlError *err)
{
    for (int i = 0; i < particles->count; i++) {
        const SlParticle particle = sl_particles_get(particles, i);
        const bool in_order = particle.id < next_id && (i == 0 || particles->id[i - 1] < particle.id);
        if (!in_order || particle.species >= recipe->species_count || !is_position(particle.x, recipe->width) ||
            !is_position(particle.y, recipe->height) || !is_velocity(particle.vx) || !is_velocity(particle.vy)) {
            return sl_fail(err, "the saved state is damaged: particle %d is impossible", i);
        }
    }
    return true;
}

// Reads up to the sand, and sets the seed, the step and the next id.
static bool read_particles(SlReader *reader, const SlRecipe *recipe, SlContents *contents, SlParticles *particles,
                           SlError *err)
{
    const uint32_t version = sl_reader_u32(reader);
    contents->seed = sl_reader_u64(reader);
    contents->step = sl_reader_u64(reader);
    contents->next_id = sl_reader_u32(reader);
    const size_t count = sl_reader_u32(reader);
    if (version > STATE_VERSION) {
        return sl_fail(err, "the saved state is of version %u, from a newer somelife", version);
    }
    if (reader->failed || version == 0 || count > SL_MAX_PARTICLES || count * SL_PARTICLE_BYTES > reader->left) {
        return sl_fail(err, "the saved state is damaged: its header is impossible");
    }
    particles->count = 0;
    if (!sl_check_particle_memory((int)count, err) || !sl_particles_reserve(particles, (int)count, err)) {
        return false;
    }
    particles->count = (int)count;
    sl_reader_copy(reader, particles->x, count * sizeof(float));
    sl_reader_copy(reader, particles->y, count * sizeof(float));
    sl_reader_copy(reader, particles->vx, count * sizeof(float));
    sl_reader_copy(reader, particles->vy, count * sizeof(float));
    sl_reader_copy(reader, particles->id, count * sizeof(uint32_t));
    sl_reader_copy(reader, particles->species, count);
    return check_particles(particles, recipe, contents->next_id, err);
}

bool sl_state_read_particles(const SlBuffer *state, const SlRecipe *recipe, SlParticles *particles, SlError *err)
{
    return read_particles(&(SlReader){state->data, state->size, false}, recipe, &(SlContents){0}, particles, err);
}

bool sl_state_read(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                   const SlBuffer *state, SlError *err)
{
    *contents = (SlContents){.laws = sl_laws_create(recipe, err)};
    SlReader reader = {state->data, state->size, false};
    if (!contents->laws || !read_particles(&reader, recipe, contents, particles, err)) { return false; }
    const bool has_grid = sl_reader_u8(&reader) != 0;
    if ((has_grid || contents->laws->needs_grid) && !sl_contents_ensure_grid(contents, desc, err)) { return false; }
    if (has_grid && !sl_sand_load(contents->sand, &reader, err)) { return false; }
    return (!reader.failed && reader.left == 0) || sl_fail(err, "the saved state is damaged: it has the wrong length");
}
