// Moving matter against theory and experiment. docs/momentum.md lists the sources.
#include "dual/random.h"
#include "sand/scene.h"
#include <math.h>
#include <stdlib.h>

static const double G = 1.0 / 16;

TEST(what_falls_freely_follows_a_parabola)
{
    static const int MATERIALS[] = {SL_WATER, SL_SAND, SL_STONE};
    for (int i = 0; i < SL_COUNT_OF(MATERIALS); i++) {
        for (int is_blob = 0; is_blob < 2; is_blob++) {
            Scene scene = scene_open(100, 400, i, NULL);
            if (is_blob) { scene_disc(&scene, MATERIALS[i], 50, 40, 25); }
            scene_fill(&scene, MATERIALS[i], 50, 40, 1, 1);
            const double start = scene_extent(&scene, MATERIALS[i]).mean_y, slack = is_blob ? 4 : 1.5;
            for (int steps = 25; steps <= 100; steps += 25) {
                scene_run(&scene, 25);
                const Extent extent = scene_extent(&scene, MATERIALS[i]);
                assert_between(extent.mean_y - start - G * steps * (steps + 1) / 2, -slack, slack);
                assert_between(extent.height, 1, 54);
            }
            scene_close(&scene);
        }
    }
}

TEST(a_dam_breaks_as_martin_and_moyce_measured)
{
    // The time, in units of sqrt(a / 2g), and the front, in units of the column's width a.
    static const double FRONTS[][2] = {{0.84, 1.22}, {1.19, 1.44}, {1.63, 1.89}, {1.98, 2.33},   {2.20, 2.56},
                                       {2.51, 3.00}, {2.83, 3.44}, {3.33, 4.11}, {4.034, 4.944}, {5.091, 6.98}};
    for (int a = 40; a <= 80; a += 40) {
        Scene scene = scene_open(9 * a, 2 * a + 20, a, NULL);
        scene_fill(&scene, SL_WATER, 0, 20, a, 2 * a);
        for (int i = 0; i < SL_COUNT_OF(FRONTS); i++) {
            while ((double)scene.step * sqrt(2 * G / a) < FRONTS[i][0]) { scene_run(&scene, 1); }
            int front = 0;
            while (front + 4 < scene.columns && scene_count_in(&scene, SL_WATER, front, scene.rows - 4, 4, 4) >= 6) {
                front++;
            }
            // Their gate took time to lift, so every simulation is ahead of them.
            assert_between((front + 2.0) / a / FRONTS[i][1], 1, FRONTS[i][0] <= 2.2 ? 1.28 : 1.22);
        }
        scene_close(&scene);
    }
}

// The period with which the water swings between the scene's halves, over its first whole swing.
static double period_of(Scene *scene, double expected)
{
    enum { CROSSINGS = 3 };
    const int half = scene_count(scene, SL_WATER) / 2;
    int crossings = 0, first = 0, last = 0;
    for (bool was_left = true; crossings < CROSSINGS && (double)scene->step < 4 * expected; scene_run(scene, 1)) {
        if ((double)scene->step < last + expected / 5) { continue; }
        const bool is_left = scene_count_in(scene, SL_WATER, 0, 0, scene->columns / 2, scene->rows) > half;
        if (is_left == was_left) { continue; }
        was_left = is_left, last = (int)scene->step;
        if (crossings++ == 0) { first = last; }
    }
    assert_int_equal(crossings, CROSSINGS);
    return last - first;
}

TEST(a_tank_sloshes_at_the_period_of_its_wave)
{
    static const struct {
        int length, depth, amplitude;
        double slack;
    } TANKS[] = {{300, 100, 10, 0.03}, {100, 50, 6, 0.03}, {600, 250, 10, 0.1}};
    for (int i = 0; i < SL_COUNT_OF(TANKS); i++) {
        const int length = TANKS[i].length, depth = TANKS[i].depth;
        Scene scene = scene_open(length, depth + 30, i, NULL);
        for (int x = 0; x < length; x++) {
            const int height = (int)lround(depth + TANKS[i].amplitude * cos(M_PI * (x + 0.5) / length));
            scene_fill(&scene, SL_WATER, x, scene.rows - height, 1, height);
        }
        const double k = M_PI / length, theory = 2 * M_PI / sqrt(G * k * tanh(k * depth));
        assert_between(period_of(&scene, theory) / theory, 1 - TANKS[i].slack, 1 + TANKS[i].slack);
        scene_close(&scene);
    }
}

TEST(a_u_tube_swings_and_comes_to_rest_level)
{
    Scene scene = scene_open(200, 320, 1, NULL);
    scene_fill(&scene, SL_WALL, 40, 0, 120, 280);
    scene_fill(&scene, SL_WATER, 0, 110, 40, 210);
    scene_layer(&scene, SL_WATER, 0, 90);
    const double length = 2 * 110 + 120 + 2 * 40 * 0.56, theory = 2 * M_PI * sqrt(length / (2 * G)); // with its corners
    assert_between(period_of(&scene, theory) / theory, 0.92, 1.08);
    scene_settle(&scene, 3000 - (int)scene.step);
    assert_between(scene_count_in(&scene, SL_WATER, 0, 0, 40, 280) / 40.0, 109, 111);
    scene_close(&scene);
}

typedef struct Jet {
    double speed, range, discharge; // over those of Torricelli's law
} Jet;

static Jet measure_jet(int hole, int wall)
{
    enum { ROWS = 280, LEVEL = 180, DROP = 60, START = 100, END = 300 };
    Scene scene = scene_open(512, ROWS, wall, NULL);
    scene_fill(&scene, SL_WALL, wall, 0, 1, ROWS);
    scene_fill(&scene, SL_WATER, 0, LEVEL - 160, wall, ROWS);
    scene_fill(&scene, SL_EMPTY, wall, LEVEL - hole / 2, 1, hole);
    scene_run(&scene, START);
    const int before = scene_count_in(&scene, SL_WATER, 0, 0, wall, ROWS);
    double speeds = 0, speed_cells = 0, ranges = 0, range_cells = 0, ideal = 0;
    for (; scene.step < END; scene_run(&scene, 5)) {
        const double head = (double)scene_count_in(&scene, SL_WATER, 0, 0, wall, ROWS) / wall - (ROWS - LEVEL);
        const SlSandView view = sl_sand_view(scene.sand);
        ideal += 5 * hole * sqrt(2 * G * head);
        for (int y = LEVEL - 30; y < LEVEL + DROP + 2; y++) {
            for (int x = wall + 8; x < scene.columns - 100; x++) {
                if (scene_at(&scene, x, y) != SL_WATER) { continue; }
                const int block = y / 4 * view.air_stride + x / 4;
                if (y < LEVEL + 30 && x >= wall + 16 && x < wall + 32) {
                    speeds += view.current_vx[block] / sqrt(2 * G * head), speed_cells++;
                } else if (y >= LEVEL + DROP - 2 && view.current_vy[block] > 1) {
                    ranges += (x - wall) / (2 * sqrt(head * DROP)), range_cells++;
                }
            }
        }
    }
    const int lost = before - scene_count_in(&scene, SL_WATER, 0, 0, wall, ROWS);
    scene_close(&scene);
    return (Jet){speeds / speed_cells, ranges / range_cells, lost / ideal};
}

TEST(a_jet_leaves_a_tank_at_torricellis_speed)
{
    for (int wall = 120; wall < 124; wall++) { // each place in a block
        for (int hole = 6; hole <= 24; hole *= 2) {
            const Jet jet = measure_jet(hole, wall);
            assert_between(jet.speed, hole == 6 ? 0.85 : 0.9, 1.1);
            assert_between(jet.range, 0.9, 1.5);
            if (hole == 12) { assert_between(jet.discharge, 0.55, 0.72); }
        }
        assert_between(measure_jet(2, wall).speed, 0.5, 1.5);
    }
}

TEST(tanks_level_through_a_pipe_of_any_height)
{
    static const int PIPES[] = {1, 2, 3, 4, 8};
    for (int i = 0; i < SL_COUNT_OF(PIPES); i++) {
        Scene scene = scene_open(160, 120, i, NULL);
        scene_fill(&scene, SL_WALL, 30, 0, 100, 120 - PIPES[i]);
        scene_fill(&scene, SL_WATER, 0, 20, 30, 100);
        scene_layer(&scene, SL_WATER, 0, PIPES[i]);
        do {
            scene_run(&scene, 1);
        } while (!sl_sand_view(scene.sand).currents_are_still && scene.step < 5000);
        const int left = scene_count_in(&scene, SL_WATER, 0, 0, 30, 120),
                  right = scene_count_in(&scene, SL_WATER, 130, 0, 30, 120);
        // That is by pressure alone: the levelling only starts now.
        if (PIPES[i] > 1) { assert_between((left - right) / 30.0, -4, 4); }
        scene_settle(&scene, 1500);
        assert_between(scene_count_in(&scene, SL_WATER, 0, 0, 30, 120) - (left + right) / 2.0, -30, 30);
        scene_close(&scene);
    }
}

TEST(a_lump_of_sand_makes_a_crown_and_a_cavity_and_ends_as_a_heap)
{
    Scene scene = scene_open(400, 300, 1, NULL);
    scene_layer(&scene, SL_WATER, 0, 100);
    scene_settle(&scene, 300);
    scene_disc(&scene, SL_SAND, 200, 40, 24);
    scene_run(&scene, 95);
    assert_between(scene_extent(&scene, SL_WATER).top, 0, 180);
    assert_between(scene_count_in(&scene, SL_EMPTY, 180, 200, 40, 15), 300, 600);
    scene_settle(&scene, 4500);
    assert_between(scene_extent(&scene, SL_SAND).top, 260, 299);
    assert_int_equal(scene_count(&scene, SL_WATER), 400 * 100);
    scene_close(&scene);
}

TEST(oil_beside_water_ends_as_a_flat_layer_on_it)
{
    Scene scene = scene_open(300, 100, 1, NULL);
    scene_fill(&scene, SL_WATER, 0, 30, 150, 70);
    scene_layer(&scene, SL_OIL, 0, 70);
    scene_settle(&scene, 5000);
    assert_between(scene_extent(&scene, SL_WATER).height, 35, 36);
    assert_between(scene_extent(&scene, SL_OIL).height, 35, 37);
    scene_close(&scene);
}

TEST(a_buried_charge_throws_arcs_and_leaves_a_crater_with_a_rim)
{
    FOR_SCENES(scene, 256, 192, NULL)
    {
        scene_disc(&scene, SL_LAVA, 128, 165, 2);
        scene_disc(&scene, SL_DUST, 128, 165, 16);
        scene_layer(&scene, SL_SAND, 0, 57);
        const int sand = scene_count(&scene, SL_SAND);
        scene_run(&scene, 50);
        assert_between(scene_count_in(&scene, SL_SAND, 0, 0, 256, 105), 100, sand);
        scene_run(&scene, 750);
        assert_true(sl_sand_view(scene.sand).currents_are_still);
        assert_int_equal(scene_count_in(&scene, SL_SAND, 118, 0, 20, 150), 0);
        assert_between(scene_extent(&scene, SL_SAND).top, 100, 130);
        assert_between(scene_count(&scene, SL_SAND), sand - 50, sand + 15); // the lava may melt some, or end as some
    }
}

TEST(no_cell_of_a_still_tank_moves_while_it_is_awake)
{
    Scene scene = scene_open(203, 150, 1, NULL);
    scene_layer(&scene, SL_WATER, 0, 131);
    static uint8_t materials[203 * 150], before[sizeof materials], after[sizeof materials], smoke[sizeof materials];
    sl_sand_picture(scene.sand, materials, before, smoke);
    scene_run(&scene, 40);
    assert_false(sl_sand_view(scene.sand).currents_are_still);
    sl_sand_picture(scene.sand, materials, after, smoke);
    assert_memory_equal(before, after, sizeof before);
    scene_settle(&scene, 300);
    scene_close(&scene);
}

TEST(a_drip_does_not_wake_a_tank_and_a_splash_does_not_cross_its_wall)
{
    Scene scene = scene_open(300, 150, 1, NULL);
    scene_fill(&scene, SL_WALL, 150, 0, 1, 150);
    scene_layer(&scene, SL_WATER, 0, 60);
    scene_settle(&scene, 300);
    scene_disc(&scene, SL_SAND, 100, 20, 12);
    double splash = 0;
    for (int step = 0; step < 400; step++, scene_run(&scene, 1)) {
        if (step % 4 == 0) { scene_fill(&scene, SL_WATER, 225, 10, 1, 1); }
        const SlSandView view = sl_sand_view(scene.sand);
        const float *deep = view.current_vx + 30 * view.air_stride;
        splash = fmax(splash, fabsf(deep[20]));
        for (int x = 152 / 4; x < view.air_columns; x++) { assert_true(deep[x] == 0); }
    }
    assert_between(splash, 0.1, 5);
    scene_close(&scene);
}

static void build_maze(Scene *scene, uint32_t seed)
{
    static const int LOOSE[] = {SL_SAND, SL_WATER, SL_OIL};
    const int columns = scene->columns, rows = scene->rows;
    for (int y = -20; y <= 20; y++) { // a diamond of single cells, whose wood is erased later
        if (abs(y) < 20) {
            scene_fill(scene, SL_WOOD, columns / 2 - (19 - abs(y)), rows / 2 + y, 2 * (19 - abs(y)) + 1, 1);
        }
        scene_fill(scene, SL_WALL, columns / 2 - (20 - abs(y)), rows / 2 + y, 2 * (20 - abs(y)) + 1, 1);
    }
    for (uint32_t i = 0; i < 30; i++) {
        const uint32_t bits = sl_random(seed, i), more = sl_random(bits, i);
        const int x = (int)(bits % columns), y = (int)(bits / 1024 % rows);
        const int dx = (int)(more % 121) - 60, dy = (int)(more / 1024 % 121) - 60;
        if (i >= 20) { scene_disc(scene, LOOSE[i % 3], x, y, 24); }
        for (int along = 0; i < 20 && along < 60; along++) {
            scene_fill(scene, SL_WALL, x + dx * along / 60, y + dy * along / 60, 1, 1);
        }
    }
    SlError err;
    require(sl_sand_flood(scene->sand, columns / 2, rows / 2, SL_EMPTY, 0, &err));
}

// Empty cells that have liquid on every side.
static int count_holes(const Scene *scene)
{
    int holes = 0;
    for (int y = 1; y < scene->rows - 1; y++) {
        for (int x = 1; x < scene->columns - 1; x++) {
            if (scene_at(scene, x, y) != SL_EMPTY) { continue; }
            holes += scene_count_in(scene, SL_WATER, x - 1, y - 1, 3, 3) +
                         scene_count_in(scene, SL_OIL, x - 1, y - 1, 3, 3) ==
                     8;
        }
    }
    return holes;
}

TEST(a_shaken_maze_keeps_its_matter_and_comes_to_rest)
{
    for (uint32_t seed = 1; seed <= 8; seed++) {
        Scene scene = scene_open(301, 190, seed, NULL);
        build_maze(&scene, seed);
        const int sand = scene_count(&scene, SL_SAND), water = scene_count(&scene, SL_WATER),
                  oil = scene_count(&scene, SL_OIL);
        for (uint32_t i = 0; i < 10; i++, scene_run(&scene, 30)) {
            const uint32_t bits = sl_random(~seed, i);
            sl_sand_grab(scene.sand, bits % 301, 60 + bits / 512 % 130, (int)(bits >> 27) - 15.5F, i % 3 ? -12 : 15,
                         90);
        }
        scene_settle(&scene, 7000);
        assert_int_equal(scene_count(&scene, SL_SAND), sand);
        assert_int_equal(scene_count(&scene, SL_WATER), water);
        assert_int_equal(scene_count(&scene, SL_OIL), oil);
        assert_int_equal(count_holes(&scene), 0);
        for (int y = -19; y <= 19; y++) {
            const int reach = 19 - abs(y);
            assert_int_equal(scene_count_in(&scene, SL_EMPTY, 150 - reach, 95 + y, 2 * reach + 1, 1), 2 * reach + 1);
        }
        scene_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_falls_freely_follows_a_parabola),
        cmocka_unit_test(a_dam_breaks_as_martin_and_moyce_measured),
        cmocka_unit_test(a_tank_sloshes_at_the_period_of_its_wave),
        cmocka_unit_test(a_u_tube_swings_and_comes_to_rest_level),
        cmocka_unit_test(a_jet_leaves_a_tank_at_torricellis_speed),
        cmocka_unit_test(tanks_level_through_a_pipe_of_any_height),
        cmocka_unit_test(a_lump_of_sand_makes_a_crown_and_a_cavity_and_ends_as_a_heap),
        cmocka_unit_test(oil_beside_water_ends_as_a_flat_layer_on_it),
        cmocka_unit_test(a_buried_charge_throws_arcs_and_leaves_a_crater_with_a_rim),
        cmocka_unit_test(no_cell_of_a_still_tank_moves_while_it_is_awake),
        cmocka_unit_test(a_drip_does_not_wake_a_tank_and_a_splash_does_not_cross_its_wall),
        cmocka_unit_test(a_shaken_maze_keeps_its_matter_and_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
