// A world's lifetime, and the order of a step.
#include "world/internal.h"
#include <stdlib.h>

enum { STEPS_PER_ESCAPE_DIRECTION = 256 };

// Takes both, whether it succeeds or not.
static bool adopt(SlWorld *world, bool made, SlContents *contents, SlParticles *particles, SlError *err)
{
    const bool loaded = made && world->backend->load(world->backend, contents->laws, particles, err);
    if (loaded) {
        const SlContents old = world->contents;
        world->contents = *contents;
        *contents = old;
        world->sand_is_new = true;
        world->inconsistent = false;
        sl_frame_cells_release(world->cells);
        world->cells = NULL;
    }
    sl_contents_free(contents);
    sl_particles_free(particles);
    return loaded;
}

bool sl_world_restart(SlWorld *world, const SlRecipe *recipe, uint64_t seed, SlError *err)
{
    SlContents contents;
    SlParticles particles = {0};
    const bool made = sl_contents_start(&contents, &particles, &world->desc, recipe, seed, err);
    return adopt(world, made, &contents, &particles, err);
}

bool sl_world_restore(SlWorld *world, const SlRecipe *recipe, const SlBuffer *state, SlError *err)
{
    SlContents contents;
    SlParticles particles = {0};
    const bool made = sl_state_read(&contents, &particles, &world->desc, recipe, state, NULL, err);
    return adopt(world, made, &contents, &particles, err);
}

static SlWorld *create_blank(const SlWorldDesc *desc, SlError *err)
{
    SlBackend *backend = sl_cpu_backend_create(desc->threads, desc->simd, err);
    if (!backend) { return NULL; }
    SlWorld *world = malloc(sizeof *world);
    if (!world) {
        backend->destroy(backend);
        sl_fail(err, "not enough memory");
        return NULL;
    }
    *world = (SlWorld){.desc = *desc, .backend = backend, .history = {.budget = desc->undo_memory}};
    return world;
}

SlWorld *sl_world_create(const SlWorldDesc *desc, const SlRecipe *recipe, uint64_t seed, SlError *err)
{
    SlWorld *world = create_blank(desc, err);
    if (world && sl_world_restart(world, recipe, seed, err)) { return world; }
    sl_world_destroy(world);
    return NULL;
}

SlWorld *sl_world_load(const SlWorldDesc *desc, const SlRecipe *recipe, const SlBuffer *state, SlError *err)
{
    SlWorld *world = create_blank(desc, err);
    if (world && sl_world_restore(world, recipe, state, err)) { return world; }
    sl_world_destroy(world);
    return NULL;
}

void sl_world_destroy(SlWorld *world)
{
    if (!world) { return; }
    world->backend->destroy(world->backend);
    sl_contents_free(&world->contents);
    sl_history_clear(&world->history);
    sl_frame_cells_release(world->cells);
    sl_scratch_free(&world->scratch);
    free(world);
}

bool sl_world_set_backend(SlWorld *world, SlBackend *backend, SlError *err)
{
    SlParticles copy = {0};
    const SlParticles *particles = world->backend->read(world->backend, err);
    const bool moved = particles && sl_particles_copy_by_id(particles, &copy, world->desc.threads, err) &&
                       backend->load(backend, world->contents.laws, &copy, err);
    sl_particles_free(&copy);
    SlBackend *unused = moved ? world->backend : backend;
    world->backend = moved ? backend : world->backend;
    world->sand_is_new = true;
    unused->destroy(unused);
    return moved;
}

SlWorldInfo sl_world_info(const SlWorld *world)
{
    return (SlWorldInfo){.recipe = world->contents.laws->recipe,
                         .seed = world->contents.seed,
                         .step = world->contents.step,
                         .particle_count = world->backend->count(world->backend),
                         .backend = world->backend->name,
                         .ledger = world->ledger,
                         .can_undo = sl_history_has(&world->history, SL_UNDO_SIDE),
                         .can_redo = sl_history_has(&world->history, SL_REDO_SIDE)};
}

static SlStepResult begin_particles(SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    const SlContents *contents = &world->contents;
    const SlSandView view = contents->sand ? sl_sand_view(contents->sand) : (SlSandView){0};
    const SlStepInput input = {
        .sand = contents->sand ? &view : NULL,
        .sand_is_new = world->sand_is_new,
        .escape_key = sl_random_key(contents->seed, contents->step / STEPS_PER_ESCAPE_DIRECTION, SL_FOR_ESCAPES),
        .meet_key = sl_contents_key(contents, SL_FOR_MEETS),
        .creatures = {.key = sl_contents_key(contents, SL_FOR_CREATURES),
                      .now = (uint32_t)contents->step,
                      .is_full = world->backend->count(world->backend) >= contents->laws->capacity,
                      .ambient = sl_warmth_of(view.ambient),
                      .has_heat = contents->laws->feels_heat && view.heat_changed},
        .abandon = abandon};
    return world->backend->begin_step(world->backend, &input, err);
}

SlStepResult sl_world_step(SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    static const atomic_bool never = false;
    const bool has_particles = world->backend->count(world->backend) > 0;
    SlSand *draft;
    if (!sl_draft_sand_step(&world->contents, abandon, &draft)) { return SL_STEP_ABANDONED; }
    if (has_particles) {
        const SlStepResult result = begin_particles(world, abandon ? abandon : &never, err);
        if (result != SL_STEP_DONE) {
            sl_sand_destroy(draft);
            return result;
        }
    }
    world->sand_is_new = !has_particles || !world->contents.sand;
    sl_commit_sand_step(&world->contents, draft);
    if (has_particles) {
        SlEffects effects;
        if (!world->backend->finish_step(world->backend, &effects, err) ||
            !sl_world_apply_effects(world, &effects, err)) {
            world->inconsistent = true;
            return SL_STEP_FAILED;
        }
    }
    world->contents.step++;
    return SL_STEP_DONE;
}
