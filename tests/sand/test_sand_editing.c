// Filling shapes, flooding, importing cells and changing the materials.
#include "dual/random.h"
#include "sand/scene.h"

TEST(the_eraser_clears_a_disc_of_37_cells)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    scene_layer(&scene, SL_WALL, 0, SIDE);
    sl_sand_fill(scene.sand, &(SlFill){.material = SL_EMPTY, {SL_SHAPE_DISC, .disc = {32.5F, 32.5F, 3.5F}}, 1, false},
                 ONE_PIXEL, 0);
    assert_int_equal(scene_count(&scene, SL_EMPTY), 37);
    scene_close(&scene);
}

TEST(a_fill_takes_only_empty_cells_unless_it_replaces)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    scene_scatter(&scene, SL_WOOD, 0, 0, SIDE, SIDE, 0.25F);
    const int wood = scene_count(&scene, SL_WOOD);
    assert_between(wood, 900, 1150);
    SlFill fill = {.material = SL_ICE, {.kind = SL_SHAPE_EVERYWHERE}, 1, false};
    sl_sand_fill(scene.sand, &fill, ONE_PIXEL, 0);
    assert_int_equal(scene_count(&scene, SL_ICE), SIDE * SIDE - wood);
    fill.replace = true;
    sl_sand_fill(scene.sand, &fill, ONE_PIXEL, 0);
    assert_int_equal(scene_count(&scene, SL_ICE), SIDE * SIDE);
    scene_close(&scene);
}

static bool is_thin(const SlShape *shape, float cell)
{
    return (shape->kind == SL_SHAPE_LINE && shape->line.thickness < cell) ||
           (shape->kind == SL_SHAPE_RING && shape->ring.outer - shape->ring.inner < cell);
}

TEST(a_thin_line_with_no_gap_gains_no_cell)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    scene_fill(&scene, SL_SAND, -10, 0, 10, SIDE); // these two only touch the grid
    sl_sand_fill(scene.sand, &(SlFill){.material = SL_SAND, {SL_SHAPE_LINE, .line = {-0.5F, 3, -0.5F, 9, 1}}, 1, false},
                 ONE_PIXEL, 0);
    assert_int_equal(scene_count(&scene, SL_SAND), 0);
    sl_sand_fill(scene.sand,
                 &(SlFill){.material = SL_WALL, {SL_SHAPE_LINE, .line = {0, 0, SIDE, SIDE, 0.1F}}, 1, false}, ONE_PIXEL,
                 0);
    assert_int_equal(scene_count(&scene, SL_WALL), SIDE);
    scene_close(&scene);
}

TEST(a_rare_fill_is_as_rare_as_written)
{
    enum { WIDE = 4096, FILLS = 24 };
    Scene scene = scene_open(WIDE, WIDE, 1, NULL);
    for (int i = 0; i < FILLS; i++) { scene_scatter(&scene, SL_WOOD, 0, 0, WIDE, WIDE, 1e-11F); }
    assert_int_equal(scene_count(&scene, SL_WOOD), 0); // draws of 24 bits would give one a fill
    scene_scatter(&scene, SL_WOOD, 0, 0, WIDE, WIDE, 1e-5F);
    assert_between(scene_count(&scene, SL_WOOD), 168 - 50, 168 + 50);
    scene_close(&scene);
}

TEST(any_shape_fills_the_cells_whose_centres_it_contains)
{
    enum { COLUMNS = 70, ROWS = 30 };
    Scene scene = scene_open(COLUMNS, ROWS, 1, NULL);
    int filled = 0;
    for (uint32_t trial = 0; trial < 600; trial++) {
        const int pixels = 1 + (int)(trial % 3);
        SlFill fill = {.material = SL_WALL, {.kind = SL_SHAPE_RECT + trial % 4}, 1, false};
        for (uint32_t i = 0; i < 5; i++) { // on halves, where ties are common
            const int range = i == 4 ? 12 : i % 2 ? 2 * ROWS + 40 : 2 * COLUMNS + 40;
            fill.shape.values[i] = (float)((int)(sl_random(trial, i) % (range * pixels)) - (i < 2 ? 20 : 0)) / 2;
        }
        sl_sand_fill(scene.sand, &fill, (SlCellSize){.pixels = pixels}, 0);
        int missed = 0, added = 0, held = 0;
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            const int column = i % COLUMNS, row = i / COLUMNS;
            const bool inside = sl_shape_contains(&fill.shape, (column + 0.5) * pixels, (row + 0.5) * pixels);
            missed += inside && scene_at(&scene, column, row) != SL_WALL;
            added += !inside && scene_at(&scene, column, row) == SL_WALL;
            held += inside;
        }
        assert_int_equal(missed, 0);
        if (held > 0 && !is_thin(&fill.shape, (float)pixels)) { assert_int_equal(added, 0); }
        filled += held;
        scene_layer(&scene, SL_EMPTY, 0, ROWS);
    }
    assert_true(filled > 50000);
    scene_close(&scene);
}

TEST(a_flood_fills_one_region)
{
    Scene scene = scene_open(100, SIDE, 1, NULL);
    sl_sand_fill(scene.sand, &(SlFill){.material = SL_WALL, {SL_SHAPE_RING, .ring = {50, 32, 20, 22}}, 1, false},
                 ONE_PIXEL, 0);
    scene_fill(&scene, SL_WALL, 45, 25, 10, 10);
    const int empty = scene_count(&scene, SL_EMPTY);
    SlError err;
    require(sl_sand_flood(scene.sand, 50, 15, SL_WATER, 0, &err));
    require(sl_sand_flood(scene.sand, 50, 15, SL_WATER, 0, &err));
    assert_between(scene_count(&scene, SL_WATER) + 100, 3.1 * 400, 3.2 * 400);
    require(sl_sand_flood(scene.sand, 0, 0, SL_SAND, 0, &err));
    assert_int_equal(scene_count(&scene, SL_WATER) + scene_count(&scene, SL_SAND), empty);
    scene_close(&scene);
}

TEST(imported_cells_keep_their_state)
{
    Scene scene = scene_open(SIDE, SIDE, 1, NULL);
    sl_sand_import(scene.sand, 0, 0, SL_EMPTY, 99, 99);
    assert_int_equal(sl_sand_hash(scene.sand), 0);
    sl_sand_import(scene.sand, 10, 10, SL_CLONER, 120, SL_SAND);
    sl_sand_import(scene.sand, 30, 10, SL_WOOD, 120, 5); // five steps from burnt out
    sl_sand_import(scene.sand, 40, 10, SL_SEED, 40, 3);  // a petal
    sl_sand_import(scene.sand, 50, 10, SL_CLONER, 120, 200);
    scene_run(&scene, 40);
    assert_true(scene_count(&scene, SL_SAND) > 5);
    assert_int_equal(scene_count(&scene, SL_WOOD), 0);
    assert_int_equal(scene_at(&scene, 40, 10), SL_SEED);
    scene_close(&scene);
}

TEST(new_materials_wake_the_grid_and_drop_what_they_lack)
{
    Scene scene = scene_open(SIDE, SIDE, 1, "{\"flint\": {\"color\": \"#ffffff\"}}");
    scene_fill(&scene, SL_MUD + 1, 0, 0, 5, 5);
    scene_fill(&scene, SL_WOOD, 30, 0, 1, 1);
    scene_run(&scene, 20);
    SlError err;
    SlMaterials *changed = materials_with("{\"wood\": {\"phase\": \"powder\"}}", &err);
    sl_sand_set_materials(scene.sand, changed);
    scene_run(&scene, SIDE);
    assert_int_equal(scene_count(&scene, SL_EMPTY), SIDE * SIDE - 1);
    assert_int_equal(scene_at(&scene, 30, FLOOR), SL_WOOD);
    scene_close(&scene);
    sl_materials_destroy(changed);
}

TEST(cells_and_cloners_keep_their_material_when_its_id_changes)
{
    Scene scene = scene_open(SIDE, SIDE, 1, "{\"glass\": {\"color\": \"#ffffff\"}}");
    scene_fill(&scene, SL_MUD + 1, 10, 10, 1, 1);
    scene_fill(&scene, SL_CLONER, 10, 11, 1, 1);
    scene_run(&scene, 1);
    SlError err;
    SlMaterials *changed =
        materials_with("{\"tar\": {\"color\": \"#111111\"}, \"glass\": {\"color\": \"#ffffff\"}}", &err);
    sl_sand_set_materials(scene.sand, changed);
    scene_run(&scene, 200);
    assert_int_equal(scene_count(&scene, sl_materials_find(changed, "glass")), 8);
    scene_close(&scene);
    sl_materials_destroy(changed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_eraser_clears_a_disc_of_37_cells),
        cmocka_unit_test(a_fill_takes_only_empty_cells_unless_it_replaces),
        cmocka_unit_test(a_thin_line_with_no_gap_gains_no_cell),
        cmocka_unit_test(a_rare_fill_is_as_rare_as_written),
        cmocka_unit_test(any_shape_fills_the_cells_whose_centres_it_contains),
        cmocka_unit_test(a_flood_fills_one_region),
        cmocka_unit_test(imported_cells_keep_their_state),
        cmocka_unit_test(new_materials_wake_the_grid_and_drop_what_they_lack),
        cmocka_unit_test(cells_and_cloners_keep_their_material_when_its_id_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
