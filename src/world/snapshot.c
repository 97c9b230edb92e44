// Frames and hashes of a live world.
#include "base/field_hash.h"
#include "world/internal.h"
#include <stdlib.h>

static uint64_t hash_with(const SlContents *contents, const SlParticles *particles)
{
    const uint64_t sand = contents->sand ? sl_sand_hash(contents->sand) : 0;
    uint64_t sum = sl_hash_field("seed", contents->seed);
    sum += sl_hash_field("step", contents->step);
    sum += sl_hash_field("next id", contents->next_id);
    sum += sl_hash_field("particles", sl_particles_hash(particles));
    sum += sl_hash_field("sand", sand);
    sum += sl_hash_field("laws", sl_laws_hash(contents->laws, sand != 0 || contents->laws->needs_grid));
    return sum;
}

static bool check_whole(const SlWorld *world, SlError *err)
{
    return !world->inconsistent ||
           sl_fail(err, "the last step failed part of the way, so the world has no exact state or hash");
}

bool sl_world_hash(SlWorld *world, uint64_t *hash, SlError *err)
{
    if (!check_whole(world, err)) { return false; }
    const SlParticles *particles = world->backend->read(world->backend, err);
    if (particles) { *hash = hash_with(&world->contents, particles); }
    return particles != NULL;
}

static bool add_particles(SlWorld *world, SlFrame *frame, SlFrameParts parts, SlError *err)
{
    SlBackend *backend = world->backend;
    const bool drawable = parts & SL_FRAME_DRAWABLE;
    // A back end's own dots have no bonds, genes or energy, and light is worked out on the CPU.
    const bool from_device =
        drawable && !sl_recipe_has_life_cycle(frame->recipe) && !sl_look_shines(&frame->recipe->look);
    if (!backend->describe(backend, frame, from_device, err)) { return false; }
    const bool wanted =
        parts & (SL_FRAME_PARTICLES | SL_FRAME_STATE) || (drawable && !frame->device) || frame->recipe->gene_count > 0;
    if (!wanted) { return true; }
    const SlParticles *particles = backend->read(backend, err);
    return particles && sl_particles_copy_by_id(particles, &frame->particles, world->desc.threads, err);
}

static bool add_cells(SlWorld *world, SlFrame *frame)
{
    const SlSand *sand = world->contents.sand;
    if (!world->cells || world->cells_revision != sl_sand_revision(sand)) {
        SlFrameCells *cells = sl_frame_cells_create(frame->recipe->columns, frame->recipe->rows);
        if (!cells) { return false; }
        sl_sand_picture(sand, cells->materials, cells->tints, cells->smoke);
        if (sl_sand_picture_heat(sand, sl_room_for_heat(cells), frame->recipe->look.show_heat)) {
            cells->heat = sl_room_for_heat(cells);
        }
        sl_frame_cells_release(world->cells);
        world->cells = cells;
        world->cells_revision = sl_sand_revision(sand);
    }
    frame->cells = sl_frame_cells_retain(world->cells);
    return true;
}

static bool add_wind(const SlSand *sand, SlFrame *frame)
{
    const SlSandView view = sl_sand_view(sand);
    if (!frame->recipe->look.show_wind || view.air_is_still) { return true; }
    float *next = frame->wind = malloc(2 * sizeof(float) * (size_t)view.air_columns * (size_t)view.air_rows);
    if (!next) { return false; }
    for (int row = 0; row < view.air_rows; row++) {
        for (int column = 0; column < view.air_columns; column++) {
            *next++ = view.air_vx[row * view.air_stride + column] * (float)frame->recipe->cell;
            *next++ = view.air_vy[row * view.air_stride + column] * (float)frame->recipe->cell;
        }
    }
    return true;
}

static bool add_celsius(const SlSand *sand, SlFrame *frame)
{
    const SlSandView view = sl_sand_view(sand);
    float *next = frame->celsius = malloc(sizeof(float) * (size_t)view.columns * (size_t)view.rows);
    for (int row = 0; next && row < view.rows; row++) {
        for (int column = 0; column < view.columns; column++) { *next++ = sl_view_celsius(&view, column, row); }
    }
    return frame->celsius != NULL;
}

static bool add_grid(SlWorld *world, SlFrame *frame, SlFrameParts parts)
{
    const SlSand *sand = world->contents.sand;
    return add_cells(world, frame) && add_wind(sand, frame) &&
           (!(parts & SL_FRAME_CELSIUS) || add_celsius(sand, frame));
}

static bool fill_frame(SlWorld *world, SlFrame *frame, SlFrameParts parts, SlError *err)
{
    const SlContents *contents = &world->contents;
    frame->seed = contents->seed;
    frame->step = contents->step;
    if (!add_particles(world, frame, parts, err)) { return false; }
    if (parts & SL_FRAME_STATE) {
        if (!check_whole(world, err)) { return false; }
        sl_state_write(contents, &frame->particles, &frame->state);
        frame->hash = hash_with(contents, &frame->particles);
    }
    const bool complete = !frame->state.failed && (!contents->sand || add_grid(world, frame, parts));
    return complete || sl_fail(err, "not enough memory for a frame");
}

const SlFrame *sl_world_frame(SlWorld *world, SlFrameParts parts, SlError *err)
{
    SlFrame *frame = sl_frame_create(world->contents.laws->recipe);
    if (frame ? fill_frame(world, frame, parts, err) : sl_fail(err, "not enough memory for a frame")) { return frame; }
    sl_frame_release(frame);
    return NULL;
}
