#include "support/testing.h"

#include "containers/sections.h"
#include "support/dice.h"
#include "support/worlds.h"

#define LIVELY "window 128 128\nfriction 0.2\nparticles red 60\nparticles blue 40\nrule red blue 4 30 -0.2\n"

static void send(SlWorld *world, SlCommandKind kind) { command_world(world, (SlCommand){.kind = kind}); }

static void paint(SlWorld *world, SlStroke stroke)
{
    command_world(world, (SlCommand){SL_COMMAND_PAINT, .stroke = stroke});
}

static void set_recipe(SlWorld *world, SlCommandKind kind, const char *text)
{
    const SlRecipe *recipe = parse_recipe(text);
    command_world(world, (SlCommand){kind, .recipe = recipe});
    sl_recipe_release(recipe);
}

// The mean column of the cells of a material.
static double middle_of(SlWorld *world, int material)
{
    const SlFrame *frame = world_frame(world);
    const SlFrameCells *cells = frame->cells;
    double sum = 0;
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        sum += cells->materials[i] == material ? i % cells->columns : 0;
    }
    sl_frame_release(frame);
    return sum / count_cells(world, material);
}

TEST(a_moving_brush_flings_what_falls_and_the_hand_carries_it_back)
{
    SlWorld *world = world_from("window 400 400\ncell 2\n", 1);
    command_world(world, (SlCommand){SL_COMMAND_FLING, .stroke = {41, 41, 41, 41, 9, SL_WATER, false}, .vx = 4});
    command_world(world, (SlCommand){SL_COMMAND_FLING, .stroke = {41, 301, 41, 301, 9, SL_WOOD, false}, .vx = 4});
    step_world(world, 20);
    assert_in_range((int)middle_of(world, SL_WATER), 58, 61);
    assert_int_equal((int)middle_of(world, SL_WOOD), 20);
    for (int step = 0; step < 30; step++, step_world(world, 1)) {
        const float x = 121 - 2 * (float)step;
        command_world(world, (SlCommand){SL_COMMAND_GRAB, .stroke = {x, 67, x, 67, 25, SL_SAND, false}, .vx = -2});
    }
    assert_in_range((int)middle_of(world, SL_WATER), 28, 32);
    sl_world_destroy(world);
}

TEST(the_brush_is_a_disc_that_fills_only_empty_cells)
{
    const int diameters[] = {1, 3, 7, 19, 39}, areas[] = {1, 9, 37, 293, 1201};
    SlWorld *world = world_from("window 128 128\n", 1);
    for (int i = 0; i < SL_COUNT_OF(diameters); i++) {
        paint(world, (SlStroke){64.3f, 65.9f, 64.3f, 65.9f, diameters[i], SL_WALL, false});
        assert_int_equal(count_cells(world, SL_WALL), areas[i]);
    }
    paint(world, (SlStroke){64, 64, 64, 64, 7, SL_WOOD, false});
    assert_int_equal(count_cells(world, SL_WOOD), 0);
    paint(world, (SlStroke){64, 64, 64, 64, 7, SL_EMPTY, false});
    assert_int_equal(count_cells(world, SL_WALL), 1201 - 37);
    paint(world, (SlStroke){64, 64, 64, 64, 19, SL_WOOD, true});
    assert_int_equal(count_cells(world, SL_WOOD), 293);
    sl_world_destroy(world);
}

TEST(a_fast_thin_stroke_has_no_gap_for_a_flood_to_pass)
{
    SlWorld *world = world_from("window 128 128\n", 1);
    paint(world, (SlStroke){-50, 20, 400, 170, 1, SL_WALL, false});
    command_world(world, (SlCommand){SL_COMMAND_FLOOD, .stroke = {.to_x = 100, .to_y = 3, .material = SL_WOOD}});
    assert_in_range(count_cells(world, SL_WOOD), 64 * 26, 64 * 31);
    sl_world_destroy(world);
}

TEST(fifty_undos_after_fifty_one_strokes_lead_to_before_the_second_and_redo_leads_back)
{
    SlWorld *world = world_from(LIVELY, 1);
    uint64_t before[52];
    for (int stroke = 0; stroke <= 50; stroke++) {
        before[stroke] = world_hash(world);
        send(world, SL_COMMAND_CHECKPOINT);
        paint(world, (SlStroke){(float)stroke * 2, 9, (float)stroke * 2, 30, 3, stroke % 2 ? SL_SAND : SL_FIRE, false});
        step_world(world, 2);
    }
    before[51] = world_hash(world);
    for (int stroke = 50; stroke >= 1; stroke--) {
        send(world, SL_COMMAND_UNDO);
        assert_int_equal(world_hash(world), before[stroke]);
    }
    for (int stroke = 2; stroke <= 52; stroke++) { // the last has nothing to redo
        send(world, SL_COMMAND_REDO);
        assert_int_equal(world_hash(world), before[SL_MIN(stroke, 51)]);
    }
    send(world, SL_COMMAND_CLEAR_HISTORY);
    send(world, SL_COMMAND_UNDO);
    assert_int_equal(world_hash(world), before[51]);
    sl_world_destroy(world);
}

TEST(past_the_budget_the_oldest_snapshots_go_first)
{
    SlWorld *world = world_with(&(SlWorldDesc){.threads = 1, .undo_memory = 12000}, LIVELY, 1);
    for (int step = 0; step < 30; step++) {
        step_world(world, 1);
        send(world, SL_COMMAND_CHECKPOINT);
    }
    uint64_t expected = 30;
    for (; sl_world_info(world).can_undo; expected--) {
        send(world, SL_COMMAND_UNDO);
        assert_int_equal(sl_world_info(world).step, expected);
    }
    assert_in_range(expected, 15, 27);
    sl_world_destroy(world);
}

static int count_undos(SlWorld *world)
{
    int count = 0;
    for (; sl_world_info(world).can_undo; count++) { send(world, SL_COMMAND_UNDO); }
    return count;
}

TEST(the_budget_bounds_the_recipes_that_only_the_history_holds)
{
    static const char TEXT[] = "window 50 40\nparticles red 5";
    const SlRecipe *recipe = parse_recipe(TEXT);
    const SlRecipeMemory memory = sl_recipe_memory(recipe);
    const size_t whole = memory.own + memory.shared;
    SlWorld *reloaded = world_with(&(SlWorldDesc){.threads = 1, .undo_memory = whole * 7 / 2}, TEXT, 1);
    SlWorld *tuned = world_with(&(SlWorldDesc){.threads = 1, .undo_memory = 2 * whole + 10 * memory.own}, TEXT, 1);
    for (int i = 0; i < 10; i++) {
        send(reloaded, SL_COMMAND_CHECKPOINT);
        set_recipe(reloaded, SL_COMMAND_SET_RECIPE, TEXT); // each has files of its own
        const SlRecipe *copy = sl_recipe_copy(recipe);     // and these share theirs
        send(tuned, SL_COMMAND_CHECKPOINT);
        command_world(tuned, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = copy});
        sl_recipe_release(copy);
    }
    send(tuned, SL_COMMAND_CHECKPOINT);
    set_recipe(tuned, SL_COMMAND_SET_RECIPE, TEXT);
    assert_int_equal(count_undos(reloaded), 3);
    assert_int_equal(count_undos(tuned), 11);
    sl_world_destroy(reloaded);
    sl_world_destroy(tuned);
    sl_recipe_release(recipe);
}

TEST(a_restart_repeats_the_world_and_a_change_of_recipe_can_be_undone)
{
    SlWorld *world = world_from(LIVELY, 5);
    const uint64_t start = world_hash(world);
    step_world(world, 9);
    const uint64_t later = world_hash(world);
    send(world, SL_COMMAND_CHECKPOINT);
    set_recipe(world, SL_COMMAND_RESTART, "window 50 40\nseed 8\nfill sand disc 9 9 5\n");
    assert_int_equal(sl_world_info(world).seed, 8);
    send(world, SL_COMMAND_UNDO);
    assert_int_equal(world_hash(world), later);
    send(world, SL_COMMAND_RESTART);
    assert_int_equal(world_hash(world), start);
    command_world(world, (SlCommand){SL_COMMAND_RESTART, .has_seed = true, .seed = 6});
    assert_int_not_equal(world_hash(world), start);
    sl_world_destroy(world);
}

TEST(a_new_recipe_keeps_the_particles_of_the_species_that_it_names)
{
    SlWorld *world = world_from(LIVELY, 1);
    step_world(world, 5);
    const SlFrame *before = world_frame(world);
    set_recipe(world, SL_COMMAND_SET_RECIPE, "window 128 128\nparticles blue 1\nparticles green 7\n");
    const SlFrame *after = world_frame(world);
    assert_int_equal(after->particles.count, 40);
    assert_int_equal(count_species(world, "blue"), 40);
    assert_memory_equal(after->particles.x, before->particles.x + 60, 40 * sizeof(float));
    sl_frame_release(before);
    sl_frame_release(after);
    sl_world_destroy(world);
}

TEST(particles_are_added_removed_and_recounted)
{
    SlWorld *world = world_from("window 128 128\nedges wrap\nparticles red 0\nparticles blue 10 disc 2 64 1\n", 1);
    command_world(world, (SlCommand){SL_COMMAND_SPAWN, .swarm = {2, 64, 1, .species = 0, .count = 25}});
    command_world(world, (SlCommand){SL_COMMAND_REMOVE, .swarm = {126, 64, 6, .species = 1}}); // across the edge
    assert_true(count_species(world, "red") == 25 && count_species(world, "blue") == 0);
    command_world(world, (SlCommand){SL_COMMAND_RECOUNT, .swarm = {.species = 1, .count = 300}});
    command_world(world, (SlCommand){SL_COMMAND_RECOUNT, .swarm = {.species = 0, .count = 4}});
    assert_true(count_species(world, "red") == 4 && count_species(world, "blue") == 300);
    SlError err;
    assert_false(sl_world_apply(world, &(SlCommand){SL_COMMAND_RECOUNT, .swarm = {.count = SL_MAX_PARTICLES}}, &err));
    assert_contains(err.message, "50000000");
    sl_world_destroy(world);
}

TEST(a_loaded_state_goes_on_as_the_world_did_and_a_damaged_one_is_refused_or_harmless)
{
    SlWorld *world =
        world_from(LIVELY "fill oil disc 60 60 20\nfill fire disc 60 36 6\nmeet red empty 0.02 breed\n", 1);
    step_world(world, 20);
    const SlFrame *frame = world_frame(world);
    const SlWorldDesc desc = {.threads = 1};
    SlError err;
    SlWorld *loaded = sl_world_load(&desc, frame->recipe, &frame->state, &err);
    require(loaded);
    step_world(world, 30);
    step_world(loaded, 30);
    assert_int_equal(world_hash(loaded), world_hash(world));
    sl_world_destroy(loaded);

    Dice dice = {1, 0};
    int refused = 0;
    for (int trial = 0; trial < 200; trial++) {
        SlBuffer damaged = {0};
        sl_buffer_add(&damaged, frame->state.data, frame->state.size - (size_t)(trial % 10 == 0) * (size_t)(trial + 1));
        damaged.data[roll_int(&dice, 0, 3000)] ^= (char)(1 << trial % 7);
        loaded = sl_world_load(&desc, frame->recipe, &damaged, &err);
        refused += !loaded;
        if (loaded) { step_world(loaded, 2); }
        sl_world_destroy(loaded);
        sl_buffer_free(&damaged);
    }
    assert_in_range(refused, 40, 199);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(a_state_with_a_section_from_a_newer_release_is_refused_by_name)
{
    SlWorld *world = world_from(LIVELY, 1);
    const SlFrame *frame = world_frame(world);
    SlBuffer newer = {0};
    sl_buffer_add(&newer, frame->state.data, frame->state.size);
    sl_section_add(&newer, "moods", "glad", 4);
    SlError err;
    assert_null(sl_world_load(&(SlWorldDesc){.threads = 1}, frame->recipe, &newer, &err));
    assert_string_equal(err.message, "the saved state holds `moods`, from a newer somelife");
    sl_buffer_free(&newer);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

TEST(frames_share_their_cells_while_nothing_moves)
{
    SlWorld *world = world_from("window 64 64\nfill wall disc 30 30 9\n", 1);
    step_world(world, 5);
    const SlFrame *first = world_frame(world);
    step_world(world, 5);
    const SlFrame *second = world_frame(world);
    assert_ptr_equal(first->cells, second->cells);
    sl_frame_release(first);
    sl_frame_release(second);
    sl_world_destroy(world);
}

TEST(a_command_does_the_same_whatever_came_before_the_state)
{
    const SlCommand dab = {SL_COMMAND_PAINT, .stroke = {20, 20, 60, 20, .diameter = 5, .material = SL_SAND}};
    const SlCommand spawn = {SL_COMMAND_SPAWN, .swarm = {50, 50, 20, .count = 10}};
    SlWorld *fresh = world_from("window 100 100\nparticles red 5", 1);
    SlWorld *used = world_from("window 100 100\nparticles red 5", 1);
    command_world(used, dab);
    command_world(used, (SlCommand){.kind = SL_COMMAND_RESTART});
    for (int i = 0; i < 2; i++) {
        command_world(i ? used : fresh, dab);
        command_world(i ? used : fresh, spawn);
    }
    assert_int_equal(world_hash(used), world_hash(fresh));
    sl_world_destroy(fresh);
    sl_world_destroy(used);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_brush_flings_what_falls_and_the_hand_carries_it_back),
        cmocka_unit_test(the_brush_is_a_disc_that_fills_only_empty_cells),
        cmocka_unit_test(a_fast_thin_stroke_has_no_gap_for_a_flood_to_pass),
        cmocka_unit_test(fifty_undos_after_fifty_one_strokes_lead_to_before_the_second_and_redo_leads_back),
        cmocka_unit_test(past_the_budget_the_oldest_snapshots_go_first),
        cmocka_unit_test(the_budget_bounds_the_recipes_that_only_the_history_holds),
        cmocka_unit_test(a_restart_repeats_the_world_and_a_change_of_recipe_can_be_undone),
        cmocka_unit_test(a_new_recipe_keeps_the_particles_of_the_species_that_it_names),
        cmocka_unit_test(particles_are_added_removed_and_recounted),
        cmocka_unit_test(a_loaded_state_goes_on_as_the_world_did_and_a_damaged_one_is_refused_or_harmless),
        cmocka_unit_test(a_state_with_a_section_from_a_newer_release_is_refused_by_name),
        cmocka_unit_test(frames_share_their_cells_while_nothing_moves),
        cmocka_unit_test(a_command_does_the_same_whatever_came_before_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
