// Electricity, on circuits built from the bundled materials.
#include "sand/scene.h"

enum { ROW = 30, WIRE = 2, LIT = 2 }; // the last is a lamp's first live tint

static int id_of(const Scene *scene, const char *name)
{
    const int id = sl_materials_find(scene->materials, name);
    require(id >= 0);
    return id;
}

static void lay(Scene *scene, const char *name, int x, int y, int width, int height)
{
    scene_fill(scene, id_of(scene, name), x, y, width, height);
}

static bool is_lit(const Scene *scene, int column, int row)
{
    uint8_t materials[SIDE * SIDE], tints[SIDE * SIDE], smoke[SIDE * SIDE];
    sl_sand_picture(scene->sand, materials, tints, smoke);
    require(materials[row * SIDE + column] == id_of(scene, "lamp"));
    return tints[row * SIDE + column] >= LIT;
}

static int steps_lit(Scene *scene, int column, int row, int steps)
{
    int count = 0;
    for (int i = 0; i < steps; i++) {
        scene_run(scene, 1);
        count += is_lit(scene, column, row);
    }
    return count;
}

// From a battery at the left to a lamp at the right, through whatever has been laid in the way.
static void lay_line(Scene *scene)
{
    lay(scene, "battery", 0, ROW, 2, WIRE);
    lay(scene, "lamp", SIDE - 2, ROW, 2, WIRE);
    lay(scene, "metal", 0, ROW, SIDE, WIRE);
}

TEST(a_whole_wire_fires_a_charge_and_a_cut_one_does_not)
{
    static const char *const CHARGES[] = {"gunpowder", "gas"};
    for (int trial = 0; trial < 4; trial++) {
        FOR_SQUARE_SCENES(scene)
        {
            const bool is_cut = trial % 2;
            lay(&scene, "battery", 0, ROW, 2, 2);
            lay(&scene, "metal", 2, ROW, 45, 1);
            lay(&scene, CHARGES[trial / 2], 45, ROW - 5, 10, 10);
            lay(&scene, "wall", 44, ROW - 6, 12, 12);
            if (is_cut) { lay(&scene, "empty", 20, ROW, 1, 1); }
            scene_run(&scene, 200);
            assert_between(scene_count(&scene, id_of(&scene, CHARGES[trial / 2])), is_cut ? 98 : 0, is_cut ? 98 : 5);
        }
    }
}

TEST(a_pulse_runs_a_cell_a_step_every_way_and_dies_with_its_battery)
{
    FOR_SQUARE_SCENES(scene)
    {
        enum { MIDDLE = 32, REACH = 25 };
        lay(&scene, "battery", MIDDLE, MIDDLE, 1, 1);
        for (int i = 0; i < 9; i++) {
            lay(&scene, "lamp", MIDDLE + (i % 3 - 1) * REACH, MIDDLE + (i / 3 - 1) * REACH, 1, 1);
        }
        lay(&scene, "metal", 0, 0, SIDE, SIDE);
        for (int steps = REACH - 1; steps <= REACH; steps++) {
            scene_run(&scene, steps - (int)scene.step);
            for (int i = 0; i < 9; i++) {
                if (i != 4) {
                    assert_int_equal(is_lit(&scene, MIDDLE + (i % 3 - 1) * REACH, MIDDLE + (i / 3 - 1) * REACH),
                                     steps == REACH);
                }
            }
        }
        assert_int_equal(steps_lit(&scene, MIDDLE + REACH, MIDDLE, 50), 50);
        lay(&scene, "empty", MIDDLE, MIDDLE, 1, 1);
        scene_run(&scene, 100);
        const uint64_t revision = sl_sand_revision(scene.sand);
        scene_run(&scene, 20);
        assert_int_equal(sl_sand_revision(scene.sand), revision);
    }
}

TEST(brine_conducts_and_fresh_water_does_not)
{
    for (int is_salty = 0; is_salty < 2; is_salty++) {
        FOR_SQUARE_SCENES(scene)
        {
            lay(&scene, is_salty ? "brine" : "water", 20, ROW - 2, 20, 8);
            lay_line(&scene);
            lay(&scene, "wall", 19, ROW - 4, 22, 12);
            scene_run(&scene, 100);
            assert_between(steps_lit(&scene, SIDE - 1, ROW, 100), is_salty ? 80 : 0, is_salty ? 100 : 0);
        }
    }
}

TEST(pulses_die_out_in_brine_that_was_splashed_about)
{
    FOR_SQUARE_SCENES(scene)
    {
        lay(&scene, "battery", 0, FLOOR, SIDE, 1);
        lay(&scene, "lamp", SIDE - 1, FLOOR - 3, 1, 1);
        scene_scatter(&scene, id_of(&scene, "brine"), 0, 0, 40, SIDE, 0.6F);
        assert_true(steps_lit(&scene, SIDE - 1, FLOOR - 3, 300) > 0);
        lay(&scene, "empty", 0, FLOOR, SIDE, 1);
        scene_run(&scene, 400);
        assert_int_equal(steps_lit(&scene, SIDE - 1, FLOOR - 3, 100), 0);
    }
}

TEST(a_coil_boils_the_water_on_it)
{
    FOR_SQUARE_SCENES(scene)
    {
        lay(&scene, "battery", 0, FLOOR, SIDE, 1);
        lay(&scene, "coil", 0, FLOOR - 3, SIDE, 3);
        scene_layer(&scene, SL_WATER, 4, 6);
        scene_run(&scene, 500);
        assert_true(scene_count(&scene, SL_STEAM) > 20);
    }
}

TEST(an_inverter_with_two_inputs_is_a_nor_gate)
{
    for (int inputs = 0; inputs < 4; inputs++) {
        Scene scene = scene_open(SIDE, SIDE, 1, NULL);
        lay(&scene, "inverter", 30, ROW - 5, 4, 11);
        lay(&scene, "lamp", SIDE - 2, ROW, 2, WIRE);
        lay(&scene, "metal", 34, ROW, 30, WIRE);
        for (int i = 0; i < 2; i++) {
            if (inputs >> i & 1) { lay(&scene, "battery", 7 * i, ROW - 4 + 8 * i, 1, 1); }
            lay(&scene, "metal", 7 * i, ROW - 4 + 8 * i, 30 - 7 * i, 1);
        }
        scene_run(&scene, 150);
        assert_int_equal(steps_lit(&scene, SIDE - 1, ROW, 100), inputs ? 0 : 100);
        scene_close(&scene);
    }
}

TEST(a_clock_of_an_inverter_and_a_loop_blinks_a_lamp)
{
    FOR_SQUARE_SCENES(scene)
    {
        lay(&scene, "inverter", 20, 9, 3, 3);
        lay(&scene, "lamp", 60, 9, 3, 3);
        lay(&scene, "metal", 5, 10, 55, 1);
        lay(&scene, "metal", 5, 10, 1, 30);
        lay(&scene, "metal", 40, 10, 1, 30);
        lay(&scene, "metal", 5, 40, 36, 1);
        int blinks = 0, lit = 0;
        for (bool was_lit = false; scene.step < 2000; scene_run(&scene, 1)) {
            const bool shines = is_lit(&scene, 61, 10);
            blinks += shines && !was_lit;
            lit += was_lit = shines;
        }
        assert_between(blinks, 7, 9); // twice the loop's 130 cells, and a little
        assert_between(lit, 800, 1300);
    }
}

TEST(a_plate_conducts_only_while_it_is_pressed)
{
    FOR_SQUARE_SCENES(scene)
    {
        lay(&scene, "plate", 20, ROW - 10, 20, 20);
        lay_line(&scene);
        assert_int_equal(steps_lit(&scene, SIDE - 1, ROW, 200), 0);
        int lit = 0;
        for (int step = 0; step < 400; step++) {
            sl_sand_put(scene.sand, 20 + 3 * (int)seed, ROW - 8 + 2 * (int)seed, id_of(&scene, "plate"), 0);
            lit += steps_lit(&scene, SIDE - 1, ROW, 1);
        }
        assert_between(lit, 320, 400);
        scene_run(&scene, 150);
        assert_int_equal(steps_lit(&scene, SIDE - 1, ROW, 200), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_wire_fires_a_charge_and_a_cut_one_does_not),
        cmocka_unit_test(a_pulse_runs_a_cell_a_step_every_way_and_dies_with_its_battery),
        cmocka_unit_test(brine_conducts_and_fresh_water_does_not),
        cmocka_unit_test(pulses_die_out_in_brine_that_was_splashed_about),
        cmocka_unit_test(a_coil_boils_the_water_on_it),
        cmocka_unit_test(an_inverter_with_two_inputs_is_a_nor_gate),
        cmocka_unit_test(a_clock_of_an_inverter_and_a_loop_blinks_a_lamp),
        cmocka_unit_test(a_plate_conducts_only_while_it_is_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
