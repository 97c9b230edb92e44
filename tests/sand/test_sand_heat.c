// Heat: its bookkeeping, and scenes that must behave as the real things do.
#include "sand/scene.h"
#include <math.h>

enum { FEW_SEEDS = 3 };

#define FOR_A_FEW(scene, columns_, rows_, json)                                                                        \
    for (uint64_t seed = 1; seed <= FEW_SEEDS; seed++)                                                                 \
        for (Scene scene = scene_open(columns_, rows_, seed, json); (scene).sand; scene_close(&(scene)))

static int id_of(const Scene *scene, const char *name)
{
    const int id = sl_materials_find(scene->materials, name);
    require(id >= 0);
    return id;
}

static int count_of(const Scene *scene, const char *name) { return scene_count(scene, id_of(scene, name)); }

static SlHeater at(float celsius, int x, int y, int width, int height)
{
    return (SlHeater){celsius, {SL_SHAPE_RECT, .rect = {x, y, width, height}}};
}

static void heat(Scene *scene, SlHeater region) { sl_sand_set_heat(scene->sand, &region, ONE_PIXEL, scene->key); }

static void run_heated(Scene *scene, const SlHeater *heaters, int count, int steps)
{
    for (int step = 0; step < steps; step++) {
        scene_run(scene, 1);
        for (int i = 0; i < count; i++) {
            sl_sand_run_heater(scene->sand, &heaters[i], ONE_PIXEL, (uint32_t)scene->step);
        }
    }
}

static double celsius(const Scene *scene, int column, int row)
{
    const SlSandView view = sl_sand_view(scene->sand);
    return sl_view_celsius(&view, column, row);
}

static double hottest(const Scene *scene, int material)
{
    double found = SL_COLDEST;
    for (int row = 0; row < scene->rows; row++) {
        for (int column = 0; column < scene->columns; column++) {
            if (scene_at(scene, column, row) == material) { found = fmax(found, celsius(scene, column, row)); }
        }
    }
    return found;
}

static void stir_up_heat(Scene *scene, int round)
{
    const SlHeater heaters[] = {at(2500, 5, scene->rows - 20, 25, 12), at(-200, 70, scene->rows - 30, 20, 20)};
    if (round % 16 == 3) { sl_sand_add_heat(scene->sand, &heaters[1].shape, ONE_PIXEL, 900); }
    if (round % 16 == 9) { scene_scatter(scene, SL_EMPTY, 0, 0, scene->columns, scene->rows, 0.02F); }
    run_heated(scene, heaters, round < 100 ? 2 : 0, 1);
}

TEST(the_ledger_balances_at_every_step)
{
    FOR_SCENES(scene, 131, 90, NULL)
    {
        sl_sand_set_ambient(scene.sand, (float[]){20, -273, 3000, -30, 150, 900}[seed - 1]);
        scene_jumble(&scene);
        for (int round = 0; round < 200; round++) {
            stir_up_heat(&scene, round);
            const SlHeatLedger ledger = sl_sand_heat_ledger(scene.sand);
            assert_int_equal(ledger.held, ledger.gained);
            assert_int_not_equal(ledger.held, 0);
        }
    }
}

static uint64_t hash_of_jumble(SlSandDesc desc, bool reloads)
{
    desc.columns = 450, desc.rows = 470; // enough for two threads
    Scene scene = scene_from(desc, NULL);
    scene_jumble(&scene);
    for (int round = 0; round < 40; round++) {
        stir_up_heat(&scene, round);
        if (!reloads || round % 13) { continue; }
        SlSand *copy = sl_sand_copy(scene.sand);
        sl_sand_destroy(scene.sand);
        scene.sand = copy;
    }
    const uint64_t hash = sl_sand_hash(scene.sand);
    scene_close(&scene);
    return hash;
}

TEST(threads_instruction_sets_and_copying_change_nothing)
{
    const uint64_t plain = hash_of_jumble((SlSandDesc){.simd = sl_simd_best(), .never_sleep = true, .seed = 5}, false);
    for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
        assert_int_equal(hash_of_jumble((SlSandDesc){.simd = simd, .threads = 1 + simd % 3, .seed = 5}, simd == 1),
                         plain);
    }
}

// Small warm things across the seams of segments, which fade while most of the grid sleeps.
static Scene embers(uint64_t seed, bool never_sleep)
{
    Scene scene = scene_from(
        (SlSandDesc){.columns = 200, .rows = 40, .simd = sl_simd_best(), .never_sleep = never_sleep, .seed = seed},
        NULL);
    scene_fill(&scene, id_of(&scene, "metal"), 0, 30, 140, 10);
    scene_fill(&scene, SL_WALL, 100, 10, 1, 20);
    scene_fill(&scene, SL_WATER, 101, 20, 99, 20);
    scene_fill(&scene, SL_WOOD, 50, 20, 20, 10);
    scene_fill(&scene, SL_ICE, 60, 5, 6, 2);
    heat(&scene, at(200, 60 + (int)seed, 33, 3, 3));
    heat(&scene, at(60, 190, 36, 4, 4));
    return scene;
}

TEST(sleeping_is_exact_and_all_comes_to_the_ambient)
{
    for (uint64_t seed = 1; seed <= FEW_SEEDS; seed++) {
        Scene sleepy = embers(seed, false), wakeful = embers(seed, true);
        for (int round = 0; round < 20; round++) {
            scene_run(&sleepy, 101);
            scene_run(&wakeful, 101);
            assert_int_equal(sl_sand_hash(sleepy.sand), sl_sand_hash(wakeful.sand));
        }
        scene_run(&sleepy, 8000);
        const uint64_t revision = sl_sand_revision(sleepy.sand);
        scene_run(&sleepy, 100);
        assert_int_equal(sl_sand_revision(sleepy.sand), revision);
        assert_int_equal(scene_count(&sleepy, SL_ICE), 0);
        assert_int_equal(sl_sand_heat_ledger(sleepy.sand).held, 0);
        scene_close(&sleepy);
        scene_close(&wakeful);
    }
}

TEST(a_world_at_its_ambient_has_no_heat_to_carry)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    sl_sand_set_ambient(scene.sand, 35);
    scene_fill(&scene, SL_SAND, 0, 0, 20, 20);
    scene_fill(&scene, SL_WATER, 20, 0, 20, 20);
    scene_fill(&scene, SL_STONE, 40, 0, 20, 20);
    scene_run(&scene, 50);
    assert_null(sl_sand_view(scene.sand).heat_changed);
    assert_between(hottest(&scene, SL_WATER), 35, 35);
    sl_sand_set_ambient(scene.sand, 5);
    assert_between(hottest(&scene, SL_WATER), 35, 35);
    scene_run(&scene, 4000);
    assert_between(hottest(&scene, SL_WATER), 5, 5);
    scene_close(&scene);
}

TEST(a_bar_follows_the_error_function_and_then_a_straight_line)
{
    enum { LENGTH = 81, STEPS = 1000 };
    const double diffusivity = 0.2;
    Scene scene = scene_open(LENGTH, 3, 1, NULL);
    scene_fill(&scene, id_of(&scene, "metal"), 0, 0, LENGTH, 3);
    const SlHeater ends[] = {at(1020, 0, 0, 1, 3), at(20, LENGTH - 1, 0, 1, 3)};
    heat(&scene, ends[0]);
    run_heated(&scene, ends, 2, STEPS);
    for (int x = 0; x < LENGTH; x++) {
        assert_between(celsius(&scene, x, 1) - 20 - 1000 * erfc(x / (2 * sqrt(diffusivity * STEPS))), -5, 5);
    }
    run_heated(&scene, ends, 2, 30 * STEPS);
    for (int x = 0; x < LENGTH; x++) {
        assert_between(celsius(&scene, x, 1) - 1020 + 1000.0 * x / (LENGTH - 1), -10, 10);
    }
    scene_close(&scene);
}

// The sides are the border. A heater lies under the bottom.
static void set_pot(Scene *scene, int bottom, int liquid)
{
    scene_layer(scene, id_of(scene, "metal"), 0, 2);
    scene_layer(scene, bottom, 2, 1);
    scene_layer(scene, liquid, 3, 12);
}

TEST(a_pot_warms_through_and_simmers_and_its_steam_rains_back_off_a_cold_lid)
{
    FOR_A_FEW(scene, 40, SIDE, NULL)
    {
        set_pot(&scene, id_of(&scene, "metal"), SL_WATER);
        scene_layer(&scene, id_of(&scene, "metal"), SIDE - 2, 2);
        const SlHeater heaters[] = {at(200, 0, FLOOR, 40, 1), at(5, 0, 0, 40, 1)};
        run_heated(&scene, heaters, 2, 300);
        assert_between(celsius(&scene, 20, SIDE - 12), 70, 100);
        int most_steam = 0, rain = 0;
        for (int round = 0; round < 40; round++) {
            run_heated(&scene, heaters, 2, 50);
            most_steam = SL_MAX(most_steam, scene_count(&scene, SL_STEAM));
            rain += scene_count_in(&scene, SL_WATER, 0, 2, 40, 15);
            assert_int_equal(scene_count(&scene, SL_WATER) + scene_count(&scene, SL_STEAM), 40 * 12);
            assert_between(hottest(&scene, SL_WATER), 20, 100);
        }
        assert_between(most_steam, 40, 400);
        assert_between(rain, 40, 4000);
    }
}

TEST(a_pot_with_a_bottom_of_wall_stays_cold)
{
    FOR_A_FEW(scene, 40, SIDE, NULL)
    {
        set_pot(&scene, SL_WALL, SL_WATER);
        run_heated(&scene, (SlHeater[]){at(1300, 0, FLOOR, 40, 1)}, 1, 1000);
        assert_between(celsius(&scene, 20, FLOOR - 1), 1200, 1300);
        assert_between(hottest(&scene, SL_WATER), 20, 20);
    }
}

TEST(the_air_carries_heat_up_and_not_through_wall)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    const int metal = id_of(&scene, "metal");
    scene_fill(&scene, metal, 0, 30, SIDE, 1);
    scene_fill(&scene, SL_WALL, 40, 25, 24, 1);
    const int columns[] = {10, 10, 50}, rows[] = {20, 40, 20};
    for (int i = 0; i < 3; i++) { scene_fill(&scene, metal, columns[i], rows[i], 1, 1); }
    run_heated(&scene, (SlHeater[]){at(1000, 0, 30, SIDE, 1)}, 1, 500);
    assert_between(celsius(&scene, 10, 20), 300, 900);
    assert_between(celsius(&scene, 10, 40), 20, 20);
    assert_between(celsius(&scene, 50, 20), 20, 20);
    scene_close(&scene);
}

TEST(a_heater_in_the_air_warms_what_is_over_it)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    scene_fill(&scene, id_of(&scene, "metal"), 10, 30, 20, 2);
    run_heated(&scene, (SlHeater[]){at(600, 10, 36, 20, 4)}, 1, 300);
    assert_between(celsius(&scene, 20, 30), 300, 600);
    scene_close(&scene);
}

TEST(a_lake_freezes_from_the_top_and_thaws)
{
    FOR_A_FEW(scene, SIDE, SIDE, NULL)
    {
        enum { DEPTH = 16, TOP = SIDE - DEPTH };
        sl_sand_set_ambient(scene.sand, -30);
        scene_layer(&scene, SL_WATER, 0, DEPTH);
        scene_run(&scene, 500);
        assert_int_equal(scene_count_in(&scene, SL_ICE, 0, TOP, SIDE, 2), 2 * SIDE);
        assert_int_equal(scene_count_in(&scene, SL_ICE, 0, SIDE - 6, SIDE, 6), 0);
        scene_run(&scene, 3000);
        assert_int_equal(scene_count(&scene, SL_ICE), DEPTH * SIDE);
        sl_sand_set_ambient(scene.sand, 20);
        scene_run(&scene, 10000);
        assert_int_equal(scene_count(&scene, SL_WATER), DEPTH * SIDE);
    }
}

TEST(lava_crusts_over_and_sets)
{
    FOR_A_FEW(scene, SIDE, SIDE, NULL)
    {
        enum { DEPTH = 12, TOP = SIDE - DEPTH };
        scene_layer(&scene, SL_LAVA, 0, DEPTH);
        while (scene_count(&scene, SL_STONE) < 3 * SIDE && scene.step < 4000) { scene_run(&scene, 10); }
        assert_between(scene_count_in(&scene, SL_STONE, 0, TOP, SIDE, 1), 0.9 * SIDE, SIDE);
        assert_between(scene_count_in(&scene, SL_LAVA, 0, SIDE - 4, SIDE, 4), 3.6 * SIDE, 4 * SIDE);
        scene_run(&scene, 3000);
        assert_int_equal(scene_count(&scene, SL_STONE), DEPTH * SIDE);
    }
}

TEST(sand_at_1900_degrees_ends_as_glass)
{
    FOR_A_FEW(scene, SIDE, SIDE, NULL)
    {
        scene_fill(&scene, SL_SAND, 22, SIDE - 12, 20, 12);
        heat(&scene, at(1900, 0, 0, SIDE, SIDE));
        assert_int_equal(count_of(&scene, "molten-glass"), 240);
        scene_run(&scene, 4000);
        assert_int_equal(count_of(&scene, "glass"), 240);
    }
}

TEST(metal_melts_and_pours_into_a_mould_and_keeps_its_shape)
{
    FOR_A_FEW(scene, SIDE, SIDE, NULL)
    {
        const int metal = id_of(&scene, "metal"), brick = id_of(&scene, "brick");
        scene_layer(&scene, brick, 0, 30);
        scene_fill(&scene, SL_EMPTY, 26, SIDE - 30, 12, 26); // an upturned T
        scene_fill(&scene, SL_EMPTY, 18, SIDE - 10, 28, 6);
        scene_fill(&scene, metal, 28, 2, 8, 32);
        run_heated(&scene, (SlHeater[]){at(2000, 0, 0, SIDE, SIDE - 30)}, 1, 200);
        scene_run(&scene, 8000);
        assert_int_equal(scene_count(&scene, metal), 8 * 32);
        assert_between(scene_count_in(&scene, metal, 18, SIDE - 10, 28, 5), 0.8 * 28 * 5, 28 * 5);
        const Extent cast = scene_extent(&scene, metal);
        scene_fill(&scene, SL_EMPTY, 0, 0, 18, SIDE);
        scene_fill(&scene, SL_EMPTY, 0, SIDE - 4, SIDE, 4);
        scene_run(&scene, 100);
        assert_between(scene_extent(&scene, metal).mean_y, cast.mean_y, cast.mean_y);
    }
}

TEST(salt_dissolves_and_brine_boils_down_to_as_much_salt)
{
    FOR_A_FEW(scene, SIDE, SIDE, NULL)
    {
        enum { GRAINS = 2 * SIDE };
        set_pot(&scene, id_of(&scene, "metal"), SL_WATER);
        scene_layer(&scene, id_of(&scene, "salt"), 16, 2);
        scene_run(&scene, 1500);
        assert_between(count_of(&scene, "brine"), GRAINS, 5 * GRAINS);
        for (int round = 0; round < 100; round++) {
            run_heated(&scene, (SlHeater[]){at(400, 0, FLOOR, SIDE, 1)}, 1, 20);
            scene_fill(&scene, SL_EMPTY, 0, 0, SIDE, 30);
        }
        assert_int_equal(count_of(&scene, "brine") + scene_count(&scene, SL_WATER), 0);
        assert_between(count_of(&scene, "salt"), 0.5 * GRAINS, 1.5 * GRAINS);
    }
}

TEST(a_candle_burns_down)
{
    FOR_SQUARE_SCENES(scene)
    {
        enum { HEIGHT = 40, TOP = SIDE - HEIGHT };
        const int wax = id_of(&scene, "wax");
        scene_fill(&scene, wax, 28, TOP, 8, HEIGHT);
        scene_fill(&scene, SL_FIRE, 28, TOP - 2, 8, 2);
        scene_run(&scene, 400);
        assert_between(scene_extent(&scene, wax).height, HEIGHT / 2.0, HEIGHT - 2);
        assert_between(scene_count(&scene, SL_FIRE), 1, 200);
        scene_run(&scene, 5000);
        assert_between(scene_extent(&scene, wax).height, 0, HEIGHT / 4.0);
    }
}

TEST(fuel_ignites_by_heat_alone)
{
    static const char *const FUELS[] = {"wood", "oil", "plant", "gas", "dust", "gunpowder", "coal", "grass", "fungus"};
    for (int i = 0; i < SL_COUNT_OF(FUELS); i++) {
        for (int is_hot = 0; is_hot < 2; is_hot++) {
            Scene scene = scene_open(8, 16, 1, NULL);
            scene_layer(&scene, id_of(&scene, "metal"), 0, 1);
            scene_layer(&scene, id_of(&scene, FUELS[i]), 1, 2);
            run_heated(&scene, (SlHeater[]){at(is_hot ? 1200 : 150, 0, 15, 8, 1)}, 1, 3000);
            assert_between(count_of(&scene, FUELS[i]), is_hot ? 0 : 16, is_hot ? 15 : 128);
            scene_close(&scene);
        }
    }
}

TEST(only_what_is_hot_enough_has_a_level_unless_all_are_asked_for)
{
    enum { COLUMNS = 70 };
    Scene scene = scene_open(COLUMNS, 1, 1, NULL);
    uint8_t levels[COLUMNS];
    scene_fill(&scene, id_of(&scene, "brick"), 1, 0, COLUMNS, 1);
    assert_false(sl_sand_picture_heat(scene.sand, levels, false));
    for (int x = 1; x < COLUMNS; x++) { heat(&scene, at((float)(x * x + 8 * x) / 2 - 273, x, 0, 1, 1)); }
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        require(sl_sand_picture_heat(scene.sand, levels, is_whole));
        assert_int_equal(levels[0], 0);
        for (int x = 1; x < COLUMNS; x++) {
            assert_int_equal(levels[x] != 0, is_whole || celsius(&scene, x, 0) >= 480);
            if (levels[x]) { assert_between(celsius(&scene, x, 0) - sl_level_celsius(levels[x]), 0, 15.9); }
        }
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ledger_balances_at_every_step),
        cmocka_unit_test(threads_instruction_sets_and_copying_change_nothing),
        cmocka_unit_test(sleeping_is_exact_and_all_comes_to_the_ambient),
        cmocka_unit_test(a_world_at_its_ambient_has_no_heat_to_carry),
        cmocka_unit_test(a_bar_follows_the_error_function_and_then_a_straight_line),
        cmocka_unit_test(a_pot_warms_through_and_simmers_and_its_steam_rains_back_off_a_cold_lid),
        cmocka_unit_test(a_pot_with_a_bottom_of_wall_stays_cold),
        cmocka_unit_test(the_air_carries_heat_up_and_not_through_wall),
        cmocka_unit_test(a_heater_in_the_air_warms_what_is_over_it),
        cmocka_unit_test(a_lake_freezes_from_the_top_and_thaws),
        cmocka_unit_test(lava_crusts_over_and_sets),
        cmocka_unit_test(sand_at_1900_degrees_ends_as_glass),
        cmocka_unit_test(metal_melts_and_pours_into_a_mould_and_keeps_its_shape),
        cmocka_unit_test(salt_dissolves_and_brine_boils_down_to_as_much_salt),
        cmocka_unit_test(a_candle_burns_down),
        cmocka_unit_test(fuel_ignites_by_heat_alone),
        cmocka_unit_test(only_what_is_hot_enough_has_a_level_unless_all_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
