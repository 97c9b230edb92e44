// What each Command does.
#include "base/sort.h"
#include "dual/random.h"
#include "world/internal.h"
#include <math.h>
#include <stdlib.h>

static const float NO_WRAP = 1e9f;

// Of the state alone, so that a command can be played again. Each cell and each new id draws its own bits from it.
static uint32_t command_key(const SlWorld *world) { return sl_contents_key(&world->contents, SL_FOR_COMMANDS); }

static const SlRecipe *recipe_of(const SlWorld *world) { return world->contents.laws->recipe; }

static bool remember(SlWorld *world, SlHistorySide side, SlError *err)
{
    SlBuffer state = {0};
    const bool done = sl_world_write_state(world, &state, err) &&
                      (!state.failed || sl_fail(err, "not enough memory for undo")) &&
                      sl_history_push(&world->history, side, recipe_of(world), &state, err);
    sl_buffer_free(&state);
    return done;
}

static bool checkpoint(SlWorld *world, SlError *err)
{
    if (!remember(world, SL_UNDO_SIDE, err)) { return false; }
    sl_history_forget(&world->history, SL_REDO_SIDE);
    return true;
}

static bool undo_or_redo(SlWorld *world, SlHistorySide side, SlError *err)
{
    if (!sl_history_has(&world->history, side)) { return true; }
    const SlHistorySide other = side == SL_UNDO_SIDE ? SL_REDO_SIDE : SL_UNDO_SIDE;
    if (!remember(world, other, err)) { return false; }
    SlBuffer state = {0};
    const SlRecipe *recipe = sl_history_peek(&world->history, side, &state, err);
    const bool restored = recipe && sl_world_restore(world, recipe, &state, err);
    sl_buffer_free(&state);
    sl_history_pop(&world->history, restored ? side : other);
    return restored;
}

static float cell_under(const SlWorld *world, float position)
{
    return floorf(position / (float)recipe_of(world)->cell);
}

// Between the middles of cells, so that a brush always covers the same pattern of them.
static SlShape path_of(const SlWorld *world, const SlStroke *stroke)
{
    return (SlShape){.kind = SL_SHAPE_LINE,
                     .line = {cell_under(world, stroke->from_x) + 0.5f, cell_under(world, stroke->from_y) + 0.5f,
                              cell_under(world, stroke->to_x) + 0.5f, cell_under(world, stroke->to_y) + 0.5f,
                              (float)stroke->diameter}};
}

static void heat(SlWorld *world, const SlStroke *stroke, float direction)
{
    static const float DEGREES_PER_USE = 15;
    const SlShape path = path_of(world, stroke);
    if (world->contents.sand) {
        sl_sand_add_heat(world->contents.sand, &path, (SlCellSize){.pixels = 1}, direction * DEGREES_PER_USE);
    }
}

static void paint(SlWorld *world, const SlCommand *command)
{
    const SlStroke *stroke = &command->stroke;
    SlFill fill = {.material = stroke->material, path_of(world, stroke), 1, stroke->replace};
    if (command->kind == SL_COMMAND_FLING) {
        fill.is_poured = true;
        fill.vx = command->vx / (float)recipe_of(world)->cell;
        fill.vy = command->vy / (float)recipe_of(world)->cell;
    }
    sl_sand_fill(world->contents.sand, &fill, (SlCellSize){.pixels = 1}, command_key(world));
}

static void grab(SlWorld *world, const SlCommand *command)
{
    const float cell = (float)recipe_of(world)->cell;
    if (!world->contents.sand) { return; }
    sl_sand_grab(world->contents.sand, command->stroke.from_x / cell, command->stroke.from_y / cell, command->vx / cell,
                 command->vy / cell, command->stroke.diameter);
}

static void fill_box(SlWorld *world, const SlStroke *stroke)
{
    const float left = cell_under(world, fminf(stroke->from_x, stroke->to_x)),
                top = cell_under(world, fminf(stroke->from_y, stroke->to_y));
    const SlShape box = {.kind = SL_SHAPE_RECT,
                         .values = {left, top, cell_under(world, fmaxf(stroke->from_x, stroke->to_x)) + 1 - left,
                                    cell_under(world, fmaxf(stroke->from_y, stroke->to_y)) + 1 - top}};
    sl_sand_fill(world->contents.sand, &(SlFill){.material = stroke->material, box, 1, stroke->replace},
                 (SlCellSize){.pixels = 1}, command_key(world));
}

static bool apply_stroke(SlWorld *world, const SlCommand *command, SlError *err)
{
    const SlCommandKind kind = command->kind;
    const SlStroke *stroke = &command->stroke;
    const SlRecipe *recipe = recipe_of(world);
    // The host may have chosen it from a recipe that has been replaced since.
    if (kind != SL_COMMAND_WIND && !sl_materials_info(recipe->materials, stroke->material)) { return true; }
    if (!sl_contents_ensure_grid(&world->contents, &world->desc, err)) { return false; }
    const float cell = (float)recipe->cell, column = cell_under(world, stroke->to_x),
                row = cell_under(world, stroke->to_y);
    if (kind == SL_COMMAND_PAINT || kind == SL_COMMAND_FLING) {
        paint(world, command);
    } else if (kind == SL_COMMAND_BOX) {
        fill_box(world, stroke);
    } else if (kind == SL_COMMAND_WIND) {
        sl_sand_gust(world->contents.sand, stroke->to_x / cell, stroke->to_y / cell,
                     (stroke->to_x - stroke->from_x) / cell, (stroke->to_y - stroke->from_y) / cell, stroke->diameter);
    } else if (column >= 0 && column < (float)recipe->columns && row >= 0 && row < (float)recipe->rows) {
        return sl_sand_flood(world->contents.sand, (int)column, (int)row, stroke->material, command_key(world), err);
    }
    return true;
}

static bool spawn(SlWorld *world, SlPlacement placement, SlError *err)
{
    const int count = world->backend->count(world->backend);
    if (placement.count > SL_MAX_PARTICLES - count ||
        (uint32_t)placement.count > UINT32_MAX - world->contents.next_id) {
        return sl_fail(err, "%d more particles would pass the limit of %d", placement.count, SL_MAX_PARTICLES);
    }
    SlParticles born = {0};
    if (!sl_reserve_for_world(&born, sl_recipe_columns(recipe_of(world)), placement.count, err)) { return false; }
    born.count = sl_place_particles(&world->contents, &placement, command_key(world), world->desc.threads, &born, 0);
    for (int i = 0; i < born.count; i++) { SL_ARRAY_ADD(&world->scratch.births, sl_particles_get(&born, i)); }
    const bool done = sl_world_change_particles(world, err);
    world->contents.next_id += done ? (uint32_t)born.count : 0;
    sl_particles_free(&born);
    return done;
}

static bool recount(SlWorld *world, const SlSwarm *swarm, SlError *err)
{
    const SlParticles *particles = world->backend->read(world->backend, err);
    if (!particles) { return false; }
    SlKeyed *members = malloc((2 * (size_t)particles->count + 1) * sizeof *members);
    if (!members) { return sl_fail(err, "not enough memory"); }
    int count = 0;
    for (int i = 0; i < particles->count; i++) {
        if (particles->species[i] == swarm->species) { members[count++] = (SlKeyed){particles->id[i], i}; }
    }
    sl_sort_keyed(members, members + count, count);
    for (int i = SL_MAX(swarm->count, 0); i < count; i++) { SL_ARRAY_ADD(&world->scratch.dead, members[i].value); }
    free(members);
    if (swarm->count <= count) { return sl_world_change_particles(world, err); }
    return spawn(world, (SlPlacement){.species = swarm->species, .count = swarm->count - count}, err);
}

static float brush_centre(float position, int side, bool wrap)
{
    return sl_snap(wrap ? position - floorf(position / (float)side) * (float)side : position);
}

static SlParticleBrush brush_of(const SlRecipe *recipe, const SlSwarm *swarm, int species)
{
    const float radius = SL_MAX(swarm->radius, 0.5f);
    return (SlParticleBrush){.x = brush_centre(swarm->x, recipe->width, recipe->wrap),
                             .y = brush_centre(swarm->y, recipe->height, recipe->wrap),
                             .radius_squared = radius * radius,
                             .inverse_radius_squared = 1 / (radius * radius),
                             .width = recipe->wrap ? (float)recipe->width : NO_WRAP,
                             .height = recipe->wrap ? (float)recipe->height : NO_WRAP,
                             .strength = sl_slow(swarm->strength, 1, SL_MAX_SPEED),
                             .species = species};
}

static bool apply_swarm(SlWorld *world, SlCommandKind kind, const SlSwarm *swarm, SlError *err)
{
    SlBackend *backend = world->backend;
    const SlParticleBrush brush = brush_of(recipe_of(world), swarm, kind == SL_COMMAND_PUSH ? -1 : swarm->species);
    if (kind == SL_COMMAND_PUSH) { return backend->push(backend, &brush, err); }
    if (kind == SL_COMMAND_REMOVE) {
        if (backend->find(backend, &brush, &world->scratch.dead, err)) { return sl_world_change_particles(world, err); }
        SL_ARRAY_FREE(&world->scratch.dead);
        return false;
    }
    if (swarm->species < 0 || swarm->species >= recipe_of(world)->species_count) { return true; }
    if (kind == SL_COMMAND_RECOUNT) { return recount(world, swarm, err); }
    const SlShape disc = {.kind = SL_SHAPE_DISC, .values = {brush.x, brush.y, swarm->radius}};
    return spawn(world, (SlPlacement){swarm->species, SL_MAX(swarm->count, 0), disc}, err);
}

// Gives the back end new laws. The particles are touched only where they must change.
static bool load_laws(SlWorld *world, const SlLaws *laws, SlError *err)
{
    const SlConversion conversion = sl_conversion(recipe_of(world), laws->recipe);
    if (conversion.changes_nothing) { return world->backend->load(world->backend, laws, NULL, err); }
    const SlParticles *particles = world->backend->read(world->backend, err);
    SlParticles kept = {0};
    if (!particles || !sl_particles_reset(&kept, laws->columns, particles->count, err)) { return false; }
    const uint32_t key = sl_contents_key(&world->contents, SL_FOR_FOUNDERS);
    for (int i = 0; i < particles->count; i++) {
        if (conversion.species[particles->species[i]] < 0) { continue; }
        sl_particles_set(&kept, kept.count++,
                         sl_convert(&conversion, sl_particles_get(particles, i), world->contents.step, key));
    }
    const bool loaded = world->backend->load(world->backend, laws, &kept, err);
    sl_particles_free(&kept);
    return loaded;
}

static bool set_recipe(SlWorld *world, const SlRecipe *recipe, SlError *err)
{
    const SlRecipe *old = recipe_of(world);
    if (sl_command_starts_over(&(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe}, old)) {
        return sl_world_restart(world, recipe, recipe->has_seed ? recipe->seed : world->contents.seed, err);
    }
    SlLaws *laws = sl_laws_create(recipe, err);
    if (!laws || (laws->needs_grid && !sl_contents_ensure_grid(&world->contents, &world->desc, err)) ||
        !load_laws(world, laws, err)) {
        sl_laws_destroy(laws);
        return false;
    }
    if (world->contents.sand && recipe->materials != old->materials) {
        sl_sand_set_materials(world->contents.sand, recipe->materials);
    }
    if (world->contents.sand) { sl_sand_set_ambient(world->contents.sand, recipe->ambient); }
    if (recipe->materials != old->materials || recipe->look.show_heat != old->look.show_heat) {
        sl_frame_cells_release(world->cells);
        world->cells = NULL;
    }
    sl_laws_destroy(world->contents.laws);
    world->contents.laws = laws;
    world->sand_is_new = true;
    return true;
}

static bool restart(SlWorld *world, const SlCommand *command, SlError *err)
{
    const SlRecipe *given = command->recipe;
    if (command->state) { return sl_world_restore(world, given, command->state, err); }
    const uint64_t seed = command->has_seed          ? command->seed
                          : given && given->has_seed ? given->seed
                                                     : world->contents.seed;
    return sl_world_restart(world, given ? given : recipe_of(world), seed, err);
}

static bool carry_out(SlWorld *world, const SlCommand *command, SlError *err)
{
    switch (command->kind) {
    case SL_COMMAND_CHECKPOINT: return checkpoint(world, err);
    case SL_COMMAND_UNDO: return undo_or_redo(world, SL_UNDO_SIDE, err);
    case SL_COMMAND_REDO: return undo_or_redo(world, SL_REDO_SIDE, err);
    case SL_COMMAND_CLEAR_HISTORY: sl_history_clear(&world->history); break;
    case SL_COMMAND_HEAT: heat(world, &command->stroke, 1); break;
    case SL_COMMAND_COOL: heat(world, &command->stroke, -1); break;
    case SL_COMMAND_GRAB: grab(world, command); break;
    case SL_COMMAND_PAINT:
    case SL_COMMAND_FLING:
    case SL_COMMAND_BOX:
    case SL_COMMAND_FLOOD:
    case SL_COMMAND_WIND: return apply_stroke(world, command, err);
    case SL_COMMAND_SPAWN:
    case SL_COMMAND_REMOVE:
    case SL_COMMAND_PUSH:
    case SL_COMMAND_RECOUNT: return apply_swarm(world, command->kind, &command->swarm, err);
    case SL_COMMAND_SET_RECIPE: return set_recipe(world, command->recipe, err);
    case SL_COMMAND_RESTART: return restart(world, command, err);
    }
    return true;
}

// By a snapshot, or by leaving the history the only holder of a recipe.
static bool may_grow_history(SlCommandKind kind)
{
    return kind == SL_COMMAND_CHECKPOINT || kind == SL_COMMAND_UNDO || kind == SL_COMMAND_REDO ||
           kind == SL_COMMAND_SET_RECIPE || kind == SL_COMMAND_RESTART;
}

bool sl_world_apply(SlWorld *world, const SlCommand *command, SlError *err)
{
    if (!carry_out(world, command, err)) { return false; }
    if (may_grow_history(command->kind)) { sl_history_trim(&world->history, recipe_of(world)); }
    return true;
}
