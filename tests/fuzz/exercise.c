#include "fuzz/exercise.h"
#include "recipe/edit.h"
#include "recipe/generator.h"
#include "support/testing.h"
#include "support/worlds.h"
#include <math.h>
#include <string.h>

enum { SMALL_SIDE = 72, FEW_PARTICLES = 120, STEPS = 3, SEED = 7 };

void check_message(const char *message) { require(message && strstr(message, ": ")); }

static bool has_small_grid(const SlRecipe *recipe) { return SL_MAX(recipe->columns, recipe->rows) <= SMALL_SIDE; }

void check_frame(const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    require(frame->particles.count == frame->particle_count);
    for (int i = 0; i < frame->particle_count; i++) {
        const SlParticle particle = sl_particles_get(&frame->particles, i);
        require((int)particle.species < recipe->species_count && isfinite(particle.vx) && isfinite(particle.vy));
        require(particle.x >= 0 && particle.x < (float)recipe->width);
        require(particle.y >= 0 && particle.y < (float)recipe->height);
        require(i == 0 || frame->particles.id[i - 1] < particle.id);
    }
    const SlFrameCells *cells = frame->cells;
    if (!cells) { return; }
    require(cells->columns == recipe->columns && cells->rows == recipe->rows);
    uint64_t seen = 0;
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        require(cells->materials[i] < SL_MAX_MATERIALS && cells->tints[i] < SL_TINTS);
        seen |= UINT64_C(1) << cells->materials[i];
    }
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        require(!(seen >> id & 1) || sl_materials_info(recipe->materials, id));
    }
}

// A copy with few particles and coarse cells, or NULL where an image is fitted to a large grid.
static SlRecipe *shrink(const SlRecipe *recipe)
{
    for (int i = 0; i < recipe->layer_count; i++) {
        if (recipe->layers[i].image && !has_small_grid(recipe)) { return NULL; }
    }
    SlRecipe *small = sl_recipe_copy(recipe);
    require(small);
    small->cell = SL_MAX(small->cell, sl_divide_up(SL_MAX(small->width, small->height), SMALL_SIDE));
    small->columns = sl_divide_up(small->width, small->cell);
    small->rows = sl_divide_up(small->height, small->cell);
    for (int i = 0; i < small->placement_count; i++) {
        small->placements[i].count = SL_MIN(small->placements[i].count, 1 + FEW_PARTICLES / small->placement_count);
    }
    return small;
}

static SlWorldDesc one_thread(SlSimd simd) { return (SlWorldDesc){.threads = 1, .simd = simd}; }

static SlWorld *start_world(const SlRecipe *recipe)
{
    const SlWorldDesc desc = one_thread(sl_simd_best());
    SlError err;
    SlWorld *world = sl_world_create(&desc, recipe, SEED, &err);
    if (!world) { print_error("%s\n", err.message); }
    require(world);
    return world;
}

// Destroys the world.
static void check_future(SlWorld *world)
{
    step_world(world, 1);
    const SlFrame *frame = world_frame(world);
    check_frame(frame);
    const SlWorldDesc desc = one_thread(SL_SIMD_BASELINE);
    SlError err;
    SlWorld *twin = sl_world_load(&desc, frame->recipe, &frame->state, &err);
    if (!twin) { print_error("%s\n", err.message); }
    require(twin);
    step_world(world, STEPS);
    step_world(twin, STEPS);
    require(world_hash(world) == world_hash(twin));
    sl_frame_release(frame);
    sl_world_destroy(twin);
    sl_world_destroy(world);
}

static void check_written(const SlRecipe *recipe)
{
    SlBuffer text = {0}, text_again = {0}, messages = {0};
    sl_recipe_write(recipe, &text);
    SlRecipe *again = sl_recipe_parse(text.data, text.size, "written.txt", &messages);
    if (!again) { print_error("%s\n%s", messages.data, text.data); }
    require(again);
    sl_recipe_write(again, &text_again);
    assert_string_equal(text.data, text_again.data);
    require(sl_recipe_same_start(recipe, again));
    sl_recipe_release(again);
    sl_buffer_free(&text);
    sl_buffer_free(&text_again);
    sl_buffer_free(&messages);
}

static void check_packed(const SlRecipe *recipe)
{
    SlBuffer bytes = {0};
    SlError err;
    sl_recipe_pack(recipe, &bytes);
    SlRecipe *again = sl_recipe_unpack(bytes.data, bytes.size, &err);
    if (!again) { print_error("%s\n", err.message); }
    require(again);
    require(sl_recipe_same_start(recipe, again));
    require(sl_materials_hash(recipe->materials) == sl_materials_hash(again->materials));
    sl_recipe_release(again);
    sl_buffer_free(&bytes);
}

static void check_edited(const SlRecipe *recipe)
{
    SlRecipe *edited = sl_recipe_copy(recipe);
    require(edited && sl_recipe_set(edited, "law tent 0.5") && sl_mutate_rules(edited, SEED));
    if (edited->species_count > 0) {
        require(sl_recipe_rename_species(edited, edited->species_count - 1, "renamed-by-the-fuzz-target"));
        require(sl_recipe_recount_species(edited, 0, 3) && sl_recipe_recolor_species(edited, 0, 0x123456));
        require(sl_recipe_remove_species(edited, edited->species_count / 2));
    }
    require(edited->species_count == SL_MAX(recipe->species_count - 1, 0));
    check_written(edited);
    SlBuffer text = {0}, messages = {0};
    sl_recipe_write(recipe, &text);
    SlRecipe *reloaded = sl_recipe_parse(text.data, text.size, "written.txt", &messages);
    require(reloaded);
    if (sl_recipe_keep_edits(reloaded, edited)) { check_written(reloaded); }
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    sl_recipe_release(reloaded);
    sl_recipe_release(edited);
}

void exercise_recipe(const SlRecipe *recipe)
{
    SlRecipe *small = shrink(recipe);
    if (!small) { return; }
    check_written(recipe);
    check_packed(recipe);
    check_edited(recipe);
    check_future(start_world(small));
    sl_recipe_release(small);
}

void exercise_change(const SlRecipe *before, const SlRecipe *after)
{
    SlRecipe *small = shrink(after);
    if (!small) { return; }
    SlWorld *world = start_world(before);
    step_world(world, 1);
    command_world(world, (SlCommand){.kind = SL_COMMAND_SET_RECIPE, .recipe = small});
    check_future(world);
    sl_recipe_release(small);
}

void exercise_state(const SlFrame *frame)
{
    check_frame(frame);
    if (!has_small_grid(frame->recipe)) { return; }
    const SlWorldDesc desc = one_thread(sl_simd_best());
    SlError err = {""};
    SlWorld *world = sl_world_load(&desc, frame->recipe, &frame->state, &err);
    require(world || err.message[0]);
    if (world) { check_future(world); }
}
