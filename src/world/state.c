#include "world/state.h"
#include "containers/sections.h"
#include "world/internal.h"
#include <math.h>

enum { STATE_VERSION = 2 };

void sl_state_write(const SlContents *contents, const SlParticles *particles, SlBuffer *state)
{
    const size_t count = (size_t)particles->count;
    sl_buffer_u32(state, STATE_VERSION);
    sl_buffer_u64(state, contents->seed);
    sl_buffer_u64(state, contents->step);
    sl_buffer_u32(state, contents->next_id);
    sl_buffer_u32(state, (uint32_t)count);
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        if (!particles->columns[column]) { continue; }
        sl_section_add(state, sl_columns[column].name, particles->columns[column], count * sl_columns[column].size);
    }
    if (contents->sand) { sl_sand_save(contents->sand, state); }
}

bool sl_world_write_state(SlWorld *world, SlBuffer *state, SlError *err)
{
    SlParticles by_id = {0};
    const SlParticles *particles = world->backend->read(world->backend, err);
    const bool copied = particles && sl_particles_copy_by_id(particles, &by_id, world->desc.threads, err);
    if (copied) { sl_state_write(&world->contents, &by_id, state); }
    sl_particles_free(&by_id);
    return copied;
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
        if (!in_order || particle.species >= (uint)recipe->species_count || !is_position(particle.x, recipe->width) ||
            !is_position(particle.y, recipe->height) || !is_velocity(particle.vx) || !is_velocity(particle.vy) ||
            !sl_optional_columns_are_possible(particle)) {
            return sl_fail(err, "the saved state is damaged: particle %d is impossible", i);
        }
    }
    return true;
}

// A state that is being read.
typedef struct Source {
    uint32_t version;
    size_t particle_count;
    SlReader rest;       // version 1 has its parts one after another
    SlSections sections; // later ones have these
} Source;

static bool wrong_length(SlError *err) { return sl_fail(err, "the saved state is damaged: it has the wrong length"); }

// Sets the seed, the step and the next id.
static bool open_state(Source *source, const SlBuffer *state, SlContents *contents, SlError *err)
{
    SlReader *reader = &source->rest;
    *reader = (SlReader){state->data, state->size, false};
    source->version = sl_reader_u32(reader);
    contents->seed = sl_reader_u64(reader);
    contents->step = sl_reader_u64(reader);
    contents->next_id = sl_reader_u32(reader);
    const size_t count = source->particle_count = sl_reader_u32(reader);
    if (source->version > STATE_VERSION) {
        return sl_fail(err, "the saved state is of version %u, from a newer somelife", source->version);
    }
    if (reader->failed || source->version == 0 || count > SL_MAX_PARTICLES ||
        count * sl_particle_size(0) > reader->left) {
        return sl_fail(err, "the saved state is damaged: its header is impossible");
    }
    source->sections.count = 0;
    return source->version == 1 || sl_sections_open(&source->sections, reader) || wrong_length(err);
}

// An optional column that the state lacks came after it was saved, and is all 0.
static bool read_column(Source *source, int column, void *values, SlError *err)
{
    const SlColumnInfo *info = &sl_columns[column];
    const bool is_optional = column >= SL_FIRST_OPTIONAL_COLUMN;
    SlReader *reader =
        source->version == 1 && !is_optional ? &source->rest : sl_sections_take(&source->sections, info->name);
    if (!reader) {
        memset(values, 0, source->particle_count * info->size);
        return is_optional || sl_fail(err, "the saved state is damaged: its particles lack `%s`", info->name);
    }
    sl_reader_copy(reader, values, source->particle_count * info->size);
    return !reader->failed || wrong_length(err);
}

static bool read_particles(Source *source, const SlRecipe *recipe, uint32_t next_id, SlParticles *particles,
                           SlError *err)
{
    if (!sl_reserve_for_world(particles, sl_recipe_columns(recipe), (int)source->particle_count, err)) { return false; }
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        if (particles->columns[column] && !read_column(source, column, particles->columns[column], err)) {
            return false;
        }
    }
    particles->count = (int)source->particle_count;
    return check_particles(particles, recipe, next_id, err);
}

bool sl_state_read_particles(const SlBuffer *state, const SlRecipe *recipe, SlParticles *particles, SlError *err)
{
    Source source;
    SlContents contents = {0};
    return open_state(&source, state, &contents, err) &&
           read_particles(&source, recipe, contents.next_id, particles, err);
}

static bool read_sand(Source *source, SlContents *contents, const SlWorldDesc *desc, SlError *err)
{
    const bool is_old = source->version == 1;
    const bool has_grid =
        is_old ? sl_reader_u8(&source->rest) : sl_sections_take(&source->sections, SL_GRID_TAG) != NULL;
    if ((has_grid || contents->laws->needs_grid) && !sl_contents_ensure_grid(contents, desc, err)) { return false; }
    if (!has_grid) { return true; }
    return is_old ? sl_sand_load_version_1(contents->sand, &source->rest, err)
                  : sl_sand_load(contents->sand, &source->sections, err);
}

static bool check_all_was_read(const Source *source, SlError *err)
{
    const char *unknown = sl_sections_untaken(&source->sections);
    if (unknown) { return sl_fail(err, "the saved state holds `%s`, from a newer somelife", unknown); }
    return (!source->rest.failed && source->rest.left == 0 && sl_sections_were_read_exactly(&source->sections)) ||
           wrong_length(err);
}

bool sl_state_read(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                   const SlBuffer *state, const uint64_t *seed, SlError *err)
{
    *contents = (SlContents){.laws = sl_laws_create(recipe, err)};
    Source source;
    if (!contents->laws || !open_state(&source, state, contents, err)) { return false; }
    if (seed) { contents->seed = *seed; }
    return read_particles(&source, recipe, contents->next_id, particles, err) &&
           read_sand(&source, contents, desc, err) && check_all_was_read(&source, err);
}
