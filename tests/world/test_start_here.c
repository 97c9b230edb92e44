// Start from here, and a world seen from above.
#include "frame/creatures.h"
#include "recipe/edit.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include "support/worlds.h"
#include "world/start_here.h"
#include <string.h>

static const char BUSY[] = "window 201 99\nparticles red 40\nparticles blue 30 disc 30 30 20\nswim red 0.1 0.1\n"
                           "energy red 10 0.01\ngene red swim 0 3 0.1\nbond red red 4 0.3\ntouch red red 20 1 join\n"
                           "fill water rect 90 0 50 50 0.5\nfill metal rect 150 60 40 20\nheat 900 rect 150 60 9 20\n";

static const SlFrame *whole_frame(SlWorld *world)
{
    SlError err;
    const SlFrame *frame = sl_world_frame(world, SL_FRAME_PARTICLES | SL_FRAME_STATE | SL_FRAME_CELSIUS, &err);
    require(frame);
    return frame;
}

static const SlFrame *busy_moment(uint64_t seed)
{
    SlWorld *world = world_from(BUSY, seed);
    command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = {10, 80, 90, 90, 5, SL_WOOD, true}});
    step_world(world, 5 + (int)seed);
    const SlFrame *frame = whole_frame(world);
    sl_world_destroy(world);
    return frame;
}

// Through a pack, as a saved world holds it.
static SlRecipe *starting_at(const SlFrame *frame)
{
    SlError err;
    SlBuffer pack = {0};
    const SlRecipe *started = sl_recipe_starting_at(frame, &err);
    require(started);
    sl_recipe_pack(started, &pack);
    SlRecipe *unpacked = sl_recipe_unpack(pack.data, pack.size, &err);
    require(unpacked);
    sl_recipe_release(started);
    sl_buffer_free(&pack);
    return unpacked;
}

static SlWorld *create(const SlRecipe *recipe, uint64_t seed)
{
    SlError err;
    SlWorld *world = sl_world_create(&(SlWorldDesc){.threads = 1}, recipe, seed, &err);
    if (!world) { fail_msg("%s", err.message); }
    return world;
}

static void assert_same_contents(const SlFrame *before, const SlFrame *after)
{
    const size_t cells = (size_t)before->cells->columns * (size_t)before->cells->rows;
    assert_memory_equal(before->cells->materials, after->cells->materials, cells);
    assert_memory_equal(before->celsius, after->celsius, cells * sizeof *after->celsius);
    assert_int_equal(before->particle_count, after->particle_count);
    for (int i = 0; i < after->particle_count; i++) {
        const SlParticle old = sl_particles_get(&before->particles, i), now = sl_particles_get(&after->particles, i);
        assert_true(now.x == old.x && now.y == old.y && now.vx == old.vx && now.species == old.species);
        assert_true(now.energy == old.energy && now.genes == old.genes && now.holds == old.holds && now.id == old.id);
        assert_int_equal(sl_creature_age(after, i), sl_creature_age(before, i));
    }
}

TEST(a_restart_brings_back_every_cell_temperature_and_creature_under_any_seed)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        const SlFrame *before = busy_moment(seed);
        SlRecipe *recipe = starting_at(before);
        SlWorld *world = create(recipe, seed * 7);
        const SlFrame *after = whole_frame(world);
        assert_true(after->step == 0 && after->seed == seed * 7);
        assert_same_contents(before, after);

        // Its state holds all that decides its course.
        SlError err;
        SlWorld *resumed = sl_world_load(&(SlWorldDesc){.threads = 1}, recipe, &after->state, &err);
        require(resumed);
        step_world(world, 20);
        step_world(resumed, 20);
        assert_int_equal(world_hash(world), world_hash(resumed));
        sl_world_destroy(resumed);
        sl_world_destroy(world);
        sl_recipe_release(recipe);
        sl_frame_release(before);
        sl_frame_release(after);
    }
}

TEST(the_start_outlasts_renaming_recounting_and_another_grid)
{
    const SlFrame *before = busy_moment(1);
    SlRecipe *recipe = starting_at(before);
    SlWorld *first = create(recipe, 1);
    const int wood = count_cells(first, SL_WOOD);
    sl_world_destroy(first);
    require(sl_recipe_rename_species(recipe, 0, "sheep") && sl_recipe_add_species(recipe, 5) == 2 &&
            sl_recipe_recount_species(recipe, 0, 50) && sl_recipe_recount_species(recipe, 1, 3) &&
            sl_recipe_set(recipe, "window 400 200") && sl_recipe_set(recipe, "cell 1"));
    SlWorld *world = create(recipe, 1);
    const SlFrame *after = world_frame(world);
    assert_true(after->populations[0] == 50 && after->populations[1] == 3 && after->populations[2] == 5);
    assert_memory_equal(after->particles.x, before->particles.x, 43 * sizeof(float));
    assert_int_equal(count_cells(world, SL_WOOD), 4 * wood);
    step_world(world, 5);
    sl_world_destroy(world);
    sl_recipe_release(recipe);
    sl_frame_release(before);
    sl_frame_release(after);
}

TEST(a_species_that_is_typed_in_among_the_others_takes_none_of_their_particles)
{
    const SlFrame *before = busy_moment(1);
    SlRecipe *recipe = starting_at(before);
    SlDocument document = sl_document_copy(&recipe->document);
    sl_document_insert(&document, 1, sl_line_printf("particles red 0"));
    sl_document_insert(&document, 2, sl_line_printf("particles green 30"));
    require(sl_recipe_revise(recipe, &document, NULL));
    SlWorld *world = create(recipe, 1);
    const SlFrame *after = world_frame(world);
    assert_int_equal(after->particles.species[69], sl_recipe_find_species(recipe, "blue"));
    assert_memory_equal(after->particles.x, before->particles.x, 70 * sizeof(float));
    sl_world_destroy(world);
    sl_recipe_release(recipe);
    sl_frame_release(before);
    sl_frame_release(after);
}

TEST(a_start_keeps_the_capacity_and_outlasts_a_reload_of_the_file)
{
#define BREEDING "window 200 200\nparticles red 3000\nwhen red older 0 1 breed\n"
    SlError err;
    SlWorld *world = world_from(BREEDING, 1);
    step_world(world, 4);
    const SlFrame *frame = whole_frame(world);
    const SlRecipe *started = sl_recipe_starting_at(frame, &err);
    require(started && frame->particle_count > 3000);
    assert_int_equal(sl_recipe_capacity(started), 12000);
    SlRecipe *reloaded = parse_valid(BREEDING "friction 0.25\n");
    assert_true(sl_recipe_keep_edits(reloaded, started) && sl_recipe_same_start(reloaded, started));
    sl_recipe_release(reloaded);
    sl_recipe_release(started);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(a_saved_recipe_finds_its_start_and_refuses_another_kind_of_file)
{
    const SlFrame *before = busy_moment(2);
    SlRecipe *recipe = starting_at(before);
    const SlPath path = scratch_path("machine.txt");
    SlError err;
    SlBuffer messages = {0};
    require(sl_recipe_save(recipe, path.text, &err) && sl_recipe_save(recipe, path.text, &err));
    assert_false(sl_file_info(scratch_path("machine.txt.2.start").text).exists);
    SlRecipe *loaded = sl_recipe_load(path.text, &messages);
    require(loaded && messages.size == 0);
    assert_true(sl_recipe_same_start(recipe, loaded));
    scratch_file("machine.txt.1.start", "notes");
    assert_null(sl_recipe_load(path.text, &messages));
    assert_contains(messages.data, "machine.txt.1.start: expected a file that the window's Start from here wrote");
    sl_buffer_free(&messages);
    sl_recipe_release(loaded);
    sl_recipe_release(recipe);
    sl_frame_release(before);
}

static void set_view(SlWorld *world, const char *view)
{
    SlRecipe *recipe = sl_recipe_copy(sl_world_info(world).recipe);
    require(recipe && sl_recipe_set(recipe, "view %s", view));
    command_world(world, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe});
    sl_recipe_release(recipe);
}

static bool moves(SlWorld *world)
{
    const SlFrame *before = world_frame(world);
    step_world(world, 30);
    const SlFrame *after = world_frame(world);
    const size_t cells = (size_t)before->cells->columns * (size_t)before->cells->rows;
    const bool moved = memcmp(before->cells->materials, after->cells->materials, cells) != 0;
    sl_frame_release(before);
    sl_frame_release(after);
    return moved;
}

TEST(seen_from_above_loose_matter_lies_still_until_the_view_changes)
{
    SlWorld *world = world_from("window 200 2000\nview top\nfill sand disc 30 30 20\nfill water disc 30 60 25\n"
                                "fill oil disc 30 90 20\nfill stone disc 100 30 9\nfill mud rect 140 9 40 40 0.5\n",
                                1);
    assert_false(moves(world));
    set_view(world, "side");
    assert_true(moves(world));
    set_view(world, "top");
    step_world(world, 2);
    assert_false(moves(world));
    sl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_brings_back_every_cell_temperature_and_creature_under_any_seed),
        cmocka_unit_test(the_start_outlasts_renaming_recounting_and_another_grid),
        cmocka_unit_test(a_species_that_is_typed_in_among_the_others_takes_none_of_their_particles),
        cmocka_unit_test(a_start_keeps_the_capacity_and_outlasts_a_reload_of_the_file),
        cmocka_unit_test(a_saved_recipe_finds_its_start_and_refuses_another_kind_of_file),
        cmocka_unit_test(seen_from_above_loose_matter_lies_still_until_the_view_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
