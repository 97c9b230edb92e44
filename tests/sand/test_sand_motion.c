// How powders, liquids, gases and stone move.
#include "sand/scene.h"
#include <math.h>

TEST(a_column_of_sand_becomes_a_heap)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_SAND, 30, 14, 4, 50);
        scene_run(&scene, 300);
        const Extent heap = scene_extent(&scene, SL_SAND);
        assert_int_equal(heap.count, 200);
        assert_between(scene_count_in(&scene, SL_SAND, 12, 0, 40, SIDE), 160, 200);
        assert_between(heap.height, 7, 16);
    }
}

TEST(a_grain_sinks_or_floats_by_its_weight)
{
    static const struct {
        int grain, pool, row;
    } CASES[] = {{SL_SAND, SL_WATER, FLOOR}, {SL_SAND, SL_OIL, FLOOR},        {SL_DUST, SL_OIL, FLOOR},
                 {SL_STONE, SL_OIL, FLOOR},  {SL_DUST, SL_WATER, FLOOR - 10}, {SL_SAND, SL_LAVA, FLOOR - 10}};
    for (int i = 0; i < SL_COUNT_OF(CASES); i++) {
        FOR_SQUARE_SCENES(scene)
        {
            scene_layer(&scene, CASES[i].pool, 0, 10);
            scene_fill(&scene, CASES[i].grain, 32, FLOOR - 10, 1, 1);
            scene_run(&scene, 100);
            assert_between(scene_extent(&scene, CASES[i].grain).top - CASES[i].row, 0, 1);
        }
    }
}

TEST(mud_sinks_through_sand)
{
    FOR_SCENES(scene, 30, 30, NULL)
    {
        scene_layer(&scene, SL_SAND, 0, 5);
        scene_fill(&scene, SL_MUD, 15, 24, 1, 1);
        scene_run(&scene, 20);
        assert_int_equal(scene_extent(&scene, SL_MUD).top, 29);
    }
}

TEST(a_lake_does_not_climb_a_stream_that_falls_into_it)
{
    enum { COLUMNS = 200, ROWS = 140, DEPTH = 50, SPLASH = 45 };
    static const struct {
        int poured, pool, width;
        float chance;
    } CASES[] = {{SL_SAND, SL_WATER, 4, 0.8F}, {SL_SAND, SL_WATER, 12, 0.5F}, {SL_MUD, SL_WATER, 6, 1},
                 {SL_STONE, SL_WATER, 1, 1},   {SL_SAND, SL_OIL, 8, 1},       {SL_WATER, SL_OIL, 12, 1}};
    for (int i = 0; i < SL_COUNT_OF(CASES); i++) {
        Scene scene = scene_open(COLUMNS, ROWS, i, NULL);
        scene_layer(&scene, CASES[i].pool, 0, DEPTH);
        while (scene.step < 300) { // long enough for the heaps to break the surface
            scene_scatter(&scene, CASES[i].poured, 122, 0, CASES[i].width, 1, CASES[i].chance);
            scene_run(&scene, 1);
            if (scene.step % 10) { continue; }
            const int level = ROWS - scene_count_in(&scene, CASES[i].pool, 0, 0, 1, ROWS) -
                              scene_count_in(&scene, CASES[i].poured, 0, 0, 1, ROWS);
            assert_between(scene_extent(&scene, CASES[i].pool).top, level - SPLASH, ROWS);
        }
        assert_int_equal(scene_count(&scene, CASES[i].pool), COLUMNS * DEPTH);
        assert_between(scene_count_in(&scene, CASES[i].poured, 0, ROWS - 10, COLUMNS, 10), 10, COLUMNS * 10);
        scene_close(&scene);
    }
}

TEST(a_sinking_block_raises_the_lake_around_it)
{
    FOR_SCENES(scene, 300, 140, NULL)
    {
        scene_layer(&scene, SL_WATER, 0, 80);
        scene_fill(&scene, SL_SAND, 100, 0, 100, 60);
        scene_run(&scene, 50);
        assert_between(scene_count_in(&scene, SL_WATER, 0, 0, 300, 60), 2000, 6000);
        assert_int_equal(scene_count_in(&scene, SL_WATER, 100, 0, 100, 30), 0);
        assert_int_equal(scene_count(&scene, SL_SAND), 100 * 60);
        assert_int_equal(scene_count(&scene, SL_WATER), 300 * 80);
    }
}

TEST(sand_sinks_through_a_sealed_shaft_of_water)
{
    for (int width = 1; width <= 9; width += 8) {
        FOR_SQUARE_SCENES(scene)
        {
            scene_fill(&scene, SL_SAND, 20, 4, width, 30);
            scene_fill(&scene, SL_WATER, 20, 34, width, 30);
            scene_fill(&scene, SL_WALL, 19, 3, width + 2, 61);
            scene_settle(&scene, 1000);
            assert_int_equal(scene_count_in(&scene, SL_WATER, 20, 4, width, 33), width * 30);
            assert_int_equal(scene_count_in(&scene, SL_SAND, 20, 31, width, 33), width * 30);
        }
    }
}

TEST(a_stream_does_not_drive_a_lake_through_its_bank)
{
    for (int x = 40; x <= 70; x += 30) { // into open water, and onto the bank's wet slope
        FOR_SCENES(scene, 150, 80, NULL)
        {
            for (int row = 0; row < 50; row++) { scene_fill(&scene, SL_SAND, 90 - row, 30 + row, 2 * row + 1, 1); }
            scene_fill(&scene, SL_WATER, 0, 55, 90, 25);
            while (scene.step < 130) {
                scene_fill(&scene, SL_SAND, x - 10, 0, 6, 1);
                scene_run(&scene, 1);
            }
            assert_between(scene_extent(&scene, SL_WATER).top, 15, 53); // with its spray
            assert_int_equal(scene_count_in(&scene, SL_WATER, 90, 0, 60, 80), 0);
        }
    }
}

TEST(a_block_of_water_ends_flat_and_at_rest)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_WATER, 0, 32, 16, 32);
        scene_settle(&scene, 1500);
        assert_int_equal(scene_count_in(&scene, SL_WATER, 0, SIDE - 8, SIDE, 8), 512);
        const uint64_t revision = sl_sand_revision(scene.sand), hash = sl_sand_hash(scene.sand);
        scene_run(&scene, 50);
        assert_int_equal(sl_sand_revision(scene.sand), revision);
        assert_int_equal(sl_sand_hash(scene.sand), hash);
    }
}

TEST(a_dam_break_runs_out_in_a_long_wedge)
{
    FOR_SCENES(scene, 500, 100, NULL)
    {
        scene_fill(&scene, SL_WATER, 0, 20, 80, 80);
        scene_run(&scene, 100);
        const Extent flood = scene_extent(&scene, SL_WATER);
        assert_between(flood.width, 300, 500); // sand would reach about 120
        assert_between(flood.height, 13, 40);
    }
}

TEST(water_finds_its_level_in_joined_vessels)
{
    FOR_SCENES(scene, 140, 160, NULL)
    {
        scene_fill(&scene, SL_WALL, 20, 0, 100, 156); // leaves two arms and a pipe
        scene_fill(&scene, SL_WATER, 0, 30, 20, 130);
        scene_layer(&scene, SL_WATER, 0, 30);
        const int water = scene_count(&scene, SL_WATER);
        scene_run(&scene, 1500);
        const int left = scene_count_in(&scene, SL_WATER, 0, 0, 20, 160),
                  right = scene_count_in(&scene, SL_WATER, 120, 0, 20, 160);
        assert_between((left - right) / 20.0, -2, 2);
        assert_int_equal(scene_count(&scene, SL_WATER), water);
    }
}

TEST(vessels_that_are_not_joined_stay_uneven)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_WALL, 31, 0, 1, SIDE);
        scene_fill(&scene, SL_WATER, 0, 14, 31, 50);
        scene_layer(&scene, SL_WATER, 0, 10);
        scene_run(&scene, 200);
        assert_int_equal(scene_count_in(&scene, SL_WATER, 0, 0, 31, SIDE), 31 * 50);
    }
}

TEST(oil_ends_up_on_water)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_OIL, 0, 5);
        scene_layer(&scene, SL_WATER, 5, 5);
        scene_settle(&scene, 1000);
        assert_int_equal(scene_count_in(&scene, SL_WATER, 0, SIDE - 5, SIDE, 5), 320);
        assert_int_equal(scene_count_in(&scene, SL_OIL, 0, SIDE - 10, SIDE, 5), 320);
    }
}

TEST(gas_spreads_and_neither_rises_nor_falls)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_GAS, 29, 29, 6, 6);
        scene_run(&scene, 200);
        const Extent cloud = scene_extent(&scene, SL_GAS);
        assert_int_equal(cloud.count, 36);
        assert_between(cloud.width, 25, SIDE);
        assert_between(cloud.mean_y - 32, -6, 6);
    }
}

TEST(steam_rises_through_air_and_water_and_condenses)
{
    for (int depth = 0; depth <= 15; depth += 15) {
        FOR_SCENES(scene, 30, 30, NULL)
        {
            scene_fill(&scene, SL_STEAM, 15, 20, 1, 1);
            scene_layer(&scene, SL_WATER, 0, depth);
            const int water = scene_count(&scene, SL_WATER);
            // It may condense in the very step in which it reaches the ceiling.
            while (scene_count_in(&scene, SL_EMPTY, 0, 0, 30, 1) == 30 && scene.step < 99) { scene_run(&scene, 1); }
            assert_between(scene.step, 10, 50 + depth * 2); // it spreads as it goes
            scene_run(&scene, 1200);
            assert_int_equal(scene_count(&scene, SL_WATER), water + 1);
        }
    }
}

TEST(stone_falls_straight)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_STONE, 32, 10, 1, 20);
        scene_run(&scene, 200);
        assert_int_equal(scene_count_in(&scene, SL_STONE, 32, SIDE - 20, 1, 20), 20);
    }
}

TEST(a_stone_slab_spans_a_gap_until_a_pier_goes)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_WALL, 19, 44, 6, 20);
        scene_fill(&scene, SL_WALL, 39, 44, 6, 20);
        scene_fill(&scene, SL_STONE, 19, 32, 26, 12);
        scene_run(&scene, 300);
        assert_int_equal(scene_count_in(&scene, SL_STONE, 19, 32, 26, 12), 26 * 12);
        scene_fill(&scene, SL_EMPTY, 39, 44, 6, 20);
        scene_run(&scene, 300);
        assert_between(scene_count_in(&scene, SL_STONE, 25, 44, 20, 20), 100, 240);
    }
}

TEST(a_diagonal_wall_of_one_cell_holds_everything)
{
    static const int CONTENTS[] = {SL_WATER, SL_SAND, SL_OIL, SL_LAVA, SL_ACID, SL_GAS, SL_STEAM, SL_MITE, SL_FUNGUS};
    for (int i = 0; i < SL_COUNT_OF(CONTENTS); i++) {
        Scene scene = scene_open(SIDE, SIDE, i, NULL);
        for (int n = 0; n < 30; n++) { // a diamond
            scene_fill(&scene, SL_WALL, 2 + n, 32 + n, 1, 1), scene_fill(&scene, SL_WALL, 61 - n, 32 + n, 1, 1);
            scene_fill(&scene, SL_WALL, 2 + n, 31 - n, 1, 1), scene_fill(&scene, SL_WALL, 61 - n, 31 - n, 1, 1);
        }
        scene_fill(&scene, CONTENTS[i], 18, 18, 28, 28);
        scene_run(&scene, 300);
        const int outside = scene_count(&scene, SL_EMPTY);
        SlError err;
        require(sl_sand_flood(scene.sand, 0, 0, SL_WOOD, 0, &err));
        assert_int_equal(outside - scene_count(&scene, SL_EMPTY), SIDE * SIDE - 2 * 30 * 31);
        scene_close(&scene);
    }
}

TEST(nothing_leans_to_either_side)
{
    enum { COLUMNS = 150, TRIALS = 200 }; // the segments' joins lie off centre
    static const int MATERIALS[] = {SL_WATER, SL_SAND, SL_GAS};
    for (int i = 0; i < SL_COUNT_OF(MATERIALS); i++) {
        double drift = 0;
        for (int seed = 0; seed < TRIALS; seed++) {
            Scene scene = scene_open(COLUMNS, 36, seed, NULL);
            scene_fill(&scene, MATERIALS[i], COLUMNS / 2 - 15, 4, 30, 30);
            scene_run(&scene, 60);
            const Extent extent = scene_extent(&scene, MATERIALS[i]);
            assert_between(extent.width, 38, COLUMNS);
            drift += (extent.mean_x - COLUMNS / 2.0) / TRIALS;
            scene_close(&scene);
        }
        assert_between(drift, -0.25, 0.25);
    }
}

TEST(a_falling_block_stays_whole_across_bands_and_segments)
{
    FOR_SCENES(scene, 200, 300, NULL)
    {
        scene_fill(&scene, SL_WATER, 30, 0, 140, 80);
        scene_run(&scene, 75);
        const Extent block = scene_extent(&scene, SL_WATER);
        assert_between(block.top, 175, 181);
        assert_int_equal(block.width, 140);
        assert_between(block.height, 80, 81);
    }
}

TEST(inert_matter_is_conserved_in_a_gale)
{
    static const int INERT[] = {SL_WALL, SL_SAND, SL_WATER, SL_OIL, SL_GAS, SL_MUD, SL_WOOD};
    FOR_SCENES(scene, 131, 67, NULL)
    {
        for (int i = 0; i < SL_COUNT_OF(INERT); i++) {
            scene_scatter(&scene, INERT[i], 0, 0, 131, 67, i ? 0.1F : 0.005F);
        }
        int before[SL_MAX_MATERIALS];
        for (int id = 0; id < SL_MAX_MATERIALS; id++) { before[id] = scene_count(&scene, id); }
        for (int step = 0; step < 200; step++) {
            sl_sand_gust(scene.sand, step % 131, 50, 20 * sinf(step / 9.0F), -12, 7);
            scene_run(&scene, 1);
        }
        for (int id = 0; id < SL_MAX_MATERIALS; id++) { assert_int_equal(scene_count(&scene, id), before[id]); }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_of_sand_becomes_a_heap),
        cmocka_unit_test(a_grain_sinks_or_floats_by_its_weight),
        cmocka_unit_test(mud_sinks_through_sand),
        cmocka_unit_test(a_lake_does_not_climb_a_stream_that_falls_into_it),
        cmocka_unit_test(a_sinking_block_raises_the_lake_around_it),
        cmocka_unit_test(sand_sinks_through_a_sealed_shaft_of_water),
        cmocka_unit_test(a_stream_does_not_drive_a_lake_through_its_bank),
        cmocka_unit_test(a_block_of_water_ends_flat_and_at_rest),
        cmocka_unit_test(a_dam_break_runs_out_in_a_long_wedge),
        cmocka_unit_test(water_finds_its_level_in_joined_vessels),
        cmocka_unit_test(vessels_that_are_not_joined_stay_uneven),
        cmocka_unit_test(oil_ends_up_on_water),
        cmocka_unit_test(gas_spreads_and_neither_rises_nor_falls),
        cmocka_unit_test(steam_rises_through_air_and_water_and_condenses),
        cmocka_unit_test(stone_falls_straight),
        cmocka_unit_test(a_stone_slab_spans_a_gap_until_a_pier_goes),
        cmocka_unit_test(a_diagonal_wall_of_one_cell_holds_everything),
        cmocka_unit_test(nothing_leans_to_either_side),
        cmocka_unit_test(a_falling_block_stays_whole_across_bands_and_segments),
        cmocka_unit_test(inert_matter_is_conserved_in_a_gale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
