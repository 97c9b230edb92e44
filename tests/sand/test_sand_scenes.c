// Each material's character in motion, and scenes that must look right.
#include "sand/scene.h"

#define FOR_ROOMS(scene)                                                                                               \
    for (uint64_t seed = 1; seed <= 3; seed++)                                                                         \
        for (Scene scene = scene_open(256, 192, seed, NULL); (scene).sand; scene_close(&(scene)))

static void pour(Scene *scene, int material, int x, int width, int steps)
{
    const SlFill fill = {.material = material,
                         .shape = {SL_SHAPE_RECT, .rect = {x, 0, width, 1}},
                         .chance = 1,
                         .is_poured = true,
                         .vy = 1};
    for (int i = 0; i < steps; i++, scene_run(scene, 1)) { sl_sand_fill(scene->sand, &fill, ONE_PIXEL, scene->key++); }
}

TEST(a_wide_pour_makes_a_cone)
{
    FOR_ROOMS(scene)
    {
        pour(&scene, SL_SAND, 118, 20, 300);
        const int middle = scene_count_in(&scene, SL_SAND, 127, 96, 2, 96),
                  flank = scene_count_in(&scene, SL_SAND, 90, 96, 2, 96);
        assert_between(middle / 2.0, 40, 85);
        assert_between(flank / 2.0, 12, middle / 2.0 - 12);
    }
}

TEST(a_tower_of_sand_collapses_within_two_seconds)
{
    FOR_ROOMS(scene)
    {
        scene_fill(&scene, SL_SAND, 98, 72, 60, 120);
        scene_run(&scene, 120);
        assert_between(scene_extent(&scene, SL_SAND).height, 55, 86); // a heap at 45 degrees has 85
        scene_settle(&scene, 300);
    }
}

TEST(a_hopper_drains_down_its_middle_and_leaves_its_flanks_alone)
{
    FOR_ROOMS(scene)
    {
        scene_fill(&scene, SL_WALL, 0, 130, 127, 2);
        scene_fill(&scene, SL_WALL, 130, 130, 126, 2);
        scene_fill(&scene, SL_SAND, 0, 30, 256, 100);
        scene_run(&scene, 300);
        assert_between(scene_count_in(&scene, SL_SAND, 123, 0, 10, 38), 0, 0); // a crater, with no jet in it
        assert_between(scene_count_in(&scene, SL_SAND, 50, 30, 30, 4), 50, 120);
    }
}

TEST(a_bubble_rises_through_a_lake_and_bursts_above_where_it_was)
{
    FOR_ROOMS(scene)
    {
        scene_disc(&scene, SL_GAS, 70, 160, 8);
        scene_layer(&scene, SL_WATER, 0, 132);
        const int gas = scene_count(&scene, SL_GAS);
        scene_run(&scene, 60);
        assert_between(scene_count_in(&scene, SL_GAS, 45, 75, 50, 80), 0.9 * gas, gas);
        scene_run(&scene, 300);
        assert_between(scene_count_in(&scene, SL_GAS, 0, 0, 256, 64), 0.9 * gas, gas);
    }
}

TEST(gas_fills_a_room_in_seconds)
{
    FOR_ROOMS(scene)
    {
        scene_fill(&scene, SL_GAS, 0, 152, 40, 40);
        scene_run(&scene, 600);
        assert_between(scene_count_in(&scene, SL_GAS, 128, 0, 128, 96), 200, 600); // evenly, 400
    }
}

TEST(gas_does_not_block_a_spout)
{
    FOR_ROOMS(scene)
    {
        scene_fill(&scene, SL_STEAM, 0, 0, 256, 20);
        pour(&scene, SL_SAND, 124, 8, 50);
        assert_between(scene_count(&scene, SL_SAND), 8 * 35, 8 * 50);
    }
}

TEST(water_levels_under_a_film_of_oil)
{
    Scene scene = scene_open(256, 192, 1, NULL);
    scene_fill(&scene, SL_WALL, 126, 0, 4, 184);
    scene_fill(&scene, SL_WATER, 0, 42, 126, 150);
    scene_fill(&scene, SL_OIL, 0, 40, 126, 2);
    scene_settle(&scene, 4000);
    assert_between(scene_count_in(&scene, SL_WATER, 200, 0, 1, 192) - scene_count_in(&scene, SL_WATER, 60, 0, 1, 192),
                   -1, 3);
    scene_close(&scene);
}

TEST(water_levels_under_oil_that_covers_another_tank_too)
{
    FOR_SCENES(scene, 64, 40, NULL)
    {
        scene_fill(&scene, SL_WALL, 20, 10, 1, 30);
        scene_fill(&scene, SL_WALL, 24, 10, 1, 24);
        scene_fill(&scene, SL_WATER, 0, 14, 24, 26);
        scene_fill(&scene, SL_WATER, 24, 24, 40, 16);
        scene_fill(&scene, SL_OIL, 0, 0, 64, 40);
        scene_settle(&scene, 4000);
        assert_between(scene_count_in(&scene, SL_WATER, 22, 0, 1, 40) - scene_count_in(&scene, SL_WATER, 50, 0, 1, 40),
                       -1, 1);
    }
}

TEST(sand_does_not_sink_in_stripes)
{
    FOR_SCENES(scene, 64, 128, NULL)
    {
        scene_layer(&scene, SL_WATER, 0, 96);
        scene_fill(&scene, SL_SAND, 22, 10, 20, 20);
        for (scene_run(&scene, 20); scene.step < 60; scene_run(&scene, 1)) {
            for (int y = 36; y < 110; y++) {
                assert_false(scene_count_in(&scene, SL_SAND, 22, y, 20, 1) >= 18 &&
                             scene_count_in(&scene, SL_SAND, 22, y - 1, 20, 3) <= 22);
            }
        }
    }
}

TEST(dust_and_seeds_drift_down)
{
    static const int MATERIALS[] = {SL_DUST, SL_SEED};
    for (int i = 0; i < SL_COUNT_OF(MATERIALS); i++) {
        Scene scene = scene_open(SIDE, 200, i, NULL);
        scene_fill(&scene, MATERIALS[i], 30, 0, 4, 4);
        scene_run(&scene, 70); // in which sand falls 155 rows
        assert_between(scene_extent(&scene, MATERIALS[i]).mean_y, 35, 85);
        assert_between(scene_extent(&scene, MATERIALS[i]).width, 5, SIDE);
        scene_close(&scene);
    }
}

TEST(lava_creeps_where_water_runs)
{
    static const int MATERIALS[] = {SL_LAVA, SL_WATER};
    double reaches[2];
    for (int i = 0; i < 2; i++) {
        Scene scene = scene_open(400, SIDE, 1, NULL);
        scene_fill(&scene, MATERIALS[i], 0, SIDE - 40, 40, 40);
        scene_run(&scene, 100);
        reaches[i] = scene_extent(&scene, MATERIALS[i]).mean_x - 20;
        scene_close(&scene);
    }
    assert_between(reaches[0], 5, reaches[1] / 2);
}

TEST(only_fast_liquid_shows_foam)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    scene_disc(&scene, SL_WATER, 32, 10, 9);
    for (int is_still = 0; is_still < 2; is_still++) {
        is_still ? (void)scene_settle(&scene, 2000) : scene_run(&scene, 30);
        uint8_t materials[SIDE * SIDE], tints[SIDE * SIDE], smoke[SIDE * SIDE];
        sl_sand_picture(scene.sand, materials, tints, smoke);
        int foam = 0;
        for (int i = 0; i < SIDE * SIDE; i++) { foam += tints[i] >= SL_TINTS - 3; }
        assert_between(foam, is_still ? 0 : 20, is_still ? 0 : 200);
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_pour_makes_a_cone),
        cmocka_unit_test(a_tower_of_sand_collapses_within_two_seconds),
        cmocka_unit_test(a_hopper_drains_down_its_middle_and_leaves_its_flanks_alone),
        cmocka_unit_test(a_bubble_rises_through_a_lake_and_bursts_above_where_it_was),
        cmocka_unit_test(gas_fills_a_room_in_seconds),
        cmocka_unit_test(gas_does_not_block_a_spout),
        cmocka_unit_test(water_levels_under_a_film_of_oil),
        cmocka_unit_test(water_levels_under_oil_that_covers_another_tank_too),
        cmocka_unit_test(sand_does_not_sink_in_stripes),
        cmocka_unit_test(dust_and_seeds_drift_down),
        cmocka_unit_test(lava_creeps_where_water_runs),
        cmocka_unit_test(only_fast_liquid_shows_foam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
