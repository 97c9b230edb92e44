// The air, and what it and the cells do to each other.
#include "sand/grid.h"
#include "sand/scene.h"
#include <math.h>

// Fire and dust that leave the air alone.
static const char NO_AIR[] = "{\"fire\": {\"air\": {\"lift\": 0, \"pressure\": 0, \"smoke\": 0}},"
                             " \"dust\": {\"reactions\": [{\"with\": \"fire\", \"becomes\": \"fire\"}]}}";
static const SlShape EVERYWHERE = {.kind = SL_SHAPE_EVERYWHERE};

static float wind_at(const Scene *scene, int column, int row)
{
    const SlSandView view = sl_sand_view(scene->sand);
    return view.air_vx[(row >> SL_AIR_SHIFT) * view.air_stride + (column >> SL_AIR_SHIFT)];
}

TEST(fire_rises_only_on_its_own_draught)
{
    for (int with_air = 0; with_air < 2; with_air++) {
        FOR_SCENES(scene, 128, 128, with_air ? NULL : NO_AIR)
        {
            scene_fill(&scene, SL_FIRE, 59, 95, 10, 10);
            scene_run(&scene, 40);
            assert_between(100 - scene_extent(&scene, SL_FIRE).mean_y, with_air ? 8 : -2, with_air ? 40 : 2);
        }
    }
}

TEST(dust_explodes_with_air_and_smoulders_without)
{
    for (int with_air = 0; with_air < 2; with_air++) {
        FOR_SCENES(scene, 128, SIDE, with_air ? NULL : NO_AIR)
        {
            scene_layer(&scene, SL_DUST, 0, 6);
            scene_fill(&scene, SL_FIRE, 60, FLOOR - 6, 8, 1);
            scene_run(&scene, 20);
            assert_between(scene_count(&scene, SL_DUST), with_air ? 0 : 500, with_air ? 0 : 760);
            scene_run(&scene, 200);
            assert_between(scene_count(&scene, SL_DUST), 0, 0.05 * 768);
        }
    }
}

TEST(one_grain_of_dust_that_catches_sets_off_the_heap)
{
    int lit = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Scene scene = scene_open(SIDE, SIDE, seed, NULL);
        scene_layer(&scene, SL_DUST, 0, 6);
        scene_fill(&scene, SL_FIRE, 32, FLOOR - 6, 1, 1);
        scene_run(&scene, 100);
        const int left = scene_count(&scene, SL_DUST);
        if (left < 6 * SIDE) { // the flame may also float away
            assert_int_equal(left, 0);
            lit++;
        }
        scene_close(&scene);
    }
    assert_between(lit, 20, 30);
}

TEST(high_pressure_crushes_stone_cracks_ice_and_sets_off_dust)
{
    static const int BEFORE[] = {SL_STONE, SL_ICE, SL_DUST, SL_WOOD}, AFTER[] = {SL_SAND, SL_WATER, SL_FIRE, SL_WOOD};
    for (int i = 0; i < SL_COUNT_OF(BEFORE); i++) {
        for (int pressure = 120; pressure <= 121; pressure++) {
            Scene scene = scene_open(SIDE, SIDE, 1, NULL);
            scene_fill(&scene, BEFORE[i], 32, FLOOR, 1, 1);
            scene_run(&scene, 1);
            sl_air_set(&scene.sand->air, SL_PRESSURE, 32 / SL_AIR_SIDE, FLOOR / SL_AIR_SIDE, pressure);
            scene_run(&scene, 1);
            assert_int_equal(scene_count(&scene, pressure > 120 ? AFTER[i] : BEFORE[i]), 1);
            scene_close(&scene);
        }
    }
}

TEST(a_blast_crushes_nothing_behind_a_wall_but_does_crush_a_wall_that_can_be)
{
    static const char JSON[] =
        "{\"pane\": {\"color\": \"#808080\", \"airtight\": true, \"crushed\": {\"becomes\": \"sand\"}}}";
    for (int is_pane = 0; is_pane < 2; is_pane++) {
        Scene scene = scene_open(SIDE, SIDE, 1, JSON);
        const int glass = sl_materials_find(scene.materials, "glass");
        scene_fill(&scene, is_pane ? sl_materials_find(scene.materials, "pane") : SL_WALL, 32, 0, 1, SIDE);
        scene_fill(&scene, glass, 33, 0, 12, SIDE);
        sl_air_set(&scene.sand->air, SL_PRESSURE, 7, 8, 4000);
        scene_run(&scene, 2);
        assert_int_equal(scene_count(&scene, SL_SAND) > 0, is_pane);
        scene_close(&scene);
    }
}

TEST(wind_moves_a_cell_only_above_its_threshold)
{
    static const int MATERIALS[] = {SL_SAND, SL_STONE, SL_WOOD}, THRESHOLDS[] = {30, 70, 70};
    for (int i = 0; i < SL_COUNT_OF(MATERIALS); i++) {
        for (int trial = 0; trial < 4; trial++) {
            const int extra = trial % 2, direction = trial < 2 ? 1 : -1;
            Scene scene = scene_open(SIDE, SIDE, 1, NULL);
            scene_fill(&scene, MATERIALS[i], 32, FLOOR, 1, 1);
            for (int step = 0; step < 20; step++) {
                sl_sand_blow(scene.sand, &EVERYWHERE, ONE_PIXEL, direction * (THRESHOLDS[i] + extra) / 32.0F, 0);
                scene_run(&scene, 1);
            }
            assert_between((scene_extent(&scene, MATERIALS[i]).left - 32) * direction, 8 * extra, 32 * extra);
            scene_close(&scene);
        }
    }
}

TEST(an_updraught_lifts_sand_which_falls_when_it_ends)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_SAND, 32, FLOOR, 1, 1);
        for (int step = 0; step < 100; step++) {
            sl_sand_blow(scene.sand, &EVERYWHERE, ONE_PIXEL, 0, -1);
            scene_run(&scene, 1);
            const int least_rise = (step - 2) / 4;
            assert_between(scene_extent(&scene, SL_SAND).top, FLOOR - step - 1, FLOOR - least_rise);
        }
        scene_run(&scene, 200);
        assert_int_equal(scene_extent(&scene, SL_SAND).top, FLOOR);
    }
}

TEST(no_firestorm_moves_a_wall)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_WALL, 30, 0, 1, SIDE);
        for (int step = 0; step < 20; step++) {
            scene_scatter(&scene, SL_FIRE, 0, 0, SIDE, SIDE, 0.1F);
            sl_sand_blow(scene.sand, &EVERYWHERE, ONE_PIXEL, 9, -9);
            scene_run(&scene, 1);
        }
        assert_int_equal(scene_count_in(&scene, SL_WALL, 30, 0, 1, SIDE), SIDE);
    }
}

TEST(the_wind_brush_carries_a_cloud)
{
    FOR_SCENES(scene, 300, 300, NULL)
    {
        scene_fill(&scene, SL_GAS, 140, 140, 20, 20);
        for (int step = 0; step < 20; step++) {
            sl_sand_gust(scene.sand, 100 + 5 * step, 150, 5, 0, 7);
            scene_run(&scene, 1);
        }
        scene_run(&scene, 20);
        assert_between(scene_extent(&scene, SL_GAS).mean_x - 150, 10, 40);
    }
}

TEST(a_fan_makes_a_jet_that_a_thin_wall_stops)
{
    for (int walled = 0; walled < 2; walled++) {
        Scene scene = scene_open(200, 100, 1, NULL);
        scene_fill(&scene, walled ? SL_WALL : SL_EMPTY, 70, 0, 1, 100);
        for (int step = 0; step < 200; step++) {
            sl_sand_blow(scene.sand, &(SlShape){SL_SHAPE_RECT, .rect = {20, 40, 20, 20}}, ONE_PIXEL, 2, 0);
            scene_run(&scene, 1);
        }
        assert_between(wind_at(&scene, 80, 50), walled ? 0 : 0.5, walled ? 0 : 2);
        scene_close(&scene);
    }
}

TEST(a_blast_throws_sand_and_the_air_comes_to_rest)
{
    FOR_SCENES(scene, 128, 128, NULL)
    {
        scene_fill(&scene, SL_FIRE, 62, 126, 4, 2);
        scene_fill(&scene, SL_DUST, 54, 116, 20, 12);
        scene_layer(&scene, SL_SAND, 0, 16);
        scene_run(&scene, 30);
        assert_between(scene_extent(&scene, SL_SAND).height, 24, 128);
        assert_false(sl_sand_view(scene.sand).air_is_still);
        scene_run(&scene, 900);
        scene_layer(&scene, SL_EMPTY, 0, 128);
        assert_true(sl_sand_view(scene.sand).air_is_still);
        assert_int_equal(sl_sand_hash(scene.sand), 0);
    }
}

TEST(stirring_moves_the_air_part_of_the_way_and_within_limits)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    sl_sand_stir(scene.sand, 3, 4, 1e-30F, 0, 1);
    sl_sand_stir(scene.sand, -1, 99, 1, 1, 1);
    sl_sand_stir(scene.sand, 3, 4, NAN, 0, 1);
    assert_true(sl_sand_view(scene.sand).air_is_still);
    sl_sand_stir(scene.sand, 3, 4, 2, 0, 0.25F);
    assert_float_equal(wind_at(&scene, 12, 16), 0.5F, 0);
    sl_sand_stir(scene.sand, 3, 4, -1e9F, 0, 1);
    assert_float_equal(wind_at(&scene, 12, 16), -4, 0);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_rises_only_on_its_own_draught),
        cmocka_unit_test(dust_explodes_with_air_and_smoulders_without),
        cmocka_unit_test(one_grain_of_dust_that_catches_sets_off_the_heap),
        cmocka_unit_test(high_pressure_crushes_stone_cracks_ice_and_sets_off_dust),
        cmocka_unit_test(a_blast_crushes_nothing_behind_a_wall_but_does_crush_a_wall_that_can_be),
        cmocka_unit_test(wind_moves_a_cell_only_above_its_threshold),
        cmocka_unit_test(an_updraught_lifts_sand_which_falls_when_it_ends),
        cmocka_unit_test(no_firestorm_moves_a_wall),
        cmocka_unit_test(the_wind_brush_carries_a_cloud),
        cmocka_unit_test(a_fan_makes_a_jet_that_a_thin_wall_stops),
        cmocka_unit_test(a_blast_throws_sand_and_the_air_comes_to_rest),
        cmocka_unit_test(stirring_moves_the_air_part_of_the_way_and_within_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
