// One seed gives one grid, however it is stepped, saved or looked at.
#include "dual/random.h"
#include "materials/forms.h"
#include "sand/scene.h"
#include <string.h>

// Has ids over 32, a long life, and reactions that reach to the sides and far.
static char *many_materials(void)
{
    SlBuffer json = {0};
    sl_buffer_printf(
        &json, "{\"spark\": {\"color\": \"#ffffff\", \"phase\": \"liquid\", \"lifetime\": [100, 600], \"reactions\": ["
               "{\"with\": \"empty\", \"reach\": \"far\", \"chance\": 0.002, \"makes\": \"spark\"},"
               "{\"with\": \"wood\", \"reach\": \"sides\", \"makes\": \"burning wood\"}]}");
    static const char *const PHASES[] = {"powder", "liquid", "gas", "rubble", "solid"};
    for (int i = 0; i < 15; i++) {
        sl_buffer_printf(&json,
                         ", \"m%d\": {\"color\": \"#808080\", \"phase\": \"%s\", \"weight\": %d, \"reactions\": "
                         "[{\"with\": \"m%d\", \"chance\": 0.1, \"becomes\": \"m%d\"}]}",
                         i, PHASES[i % 5], 3 + 9 * i, (i + 4) % 15, (i + 7) % 15);
    }
    sl_buffer_printf(&json, "}");
    return json.data;
}

// Steps with a gust and a dab of paint now and then, which depend only on the step.
static void play(Scene *scene, int steps)
{
    for (int i = 0; i < steps; i++) {
        const uint32_t bits = sl_random(7, scene->step);
        const float x = bits % scene->columns, y = (bits >> 12) % scene->rows;
        if (scene->step % 40 == 30) { sl_sand_gust(scene->sand, x, y, 9, -14, 7); }
        if (scene->step % 8 == 7) {
            const SlFill dab = {.material = (int)(bits >> 29), {SL_SHAPE_DISC, .disc = {x, y, 5}}, 0.8F, true};
            sl_sand_fill(scene->sand, &dab, ONE_PIXEL, bits);
        }
        scene_run(scene, 1);
    }
}

static uint64_t jumble_hash(SlSandDesc desc, const char *json, int steps)
{
    Scene scene = scene_from(desc, json);
    scene_jumble(&scene);
    const uint64_t start = sl_sand_hash(scene.sand);
    play(&scene, steps);
    const uint64_t hash = sl_sand_hash(scene.sand);
    assert_int_not_equal(hash, start);
    scene_close(&scene);
    return hash;
}

TEST(threads_do_not_change_the_result)
{
    SlSandDesc desc = {.columns = 701, .rows = 523, .simd = sl_simd_best(), .seed = 3}; // enough work for them all
    const uint64_t serial = jumble_hash(desc, NULL, 32);
    for (desc.threads = 2; desc.threads <= 8; desc.threads += 3) {
        assert_int_equal(jumble_hash(desc, NULL, 32), serial);
    }
}

TEST(the_instruction_set_does_not_change_the_result_and_the_seed_does)
{
    char *json = many_materials();
    SlSandDesc desc = {.columns = 197, .rows = 101, .seed = 5};
    const uint64_t baseline = jumble_hash(desc, json, 150);
    for (desc.simd = SL_SIMD_SSSE3; desc.simd <= sl_simd_best(); desc.simd++) {
        assert_int_equal(jumble_hash(desc, json, 150), baseline);
    }
    desc.simd = sl_simd_best();
    desc.seed++;
    assert_int_not_equal(jumble_hash(desc, json, 150), baseline);
    free(json);
}

// A few blocks in a wide grid, so that busy and sleeping parts meet.
static void scatter_blocks(Scene *scene, bool with_fire)
{
    static const int CALM[] = {SL_WALL, SL_SAND,  SL_WATER, SL_WATER, SL_WATER,
                               SL_OIL,  SL_STONE, SL_GAS,   SL_MUD,   SL_ICE};
    for (uint32_t i = 0; i < 24; i++) {
        const uint32_t bits = sl_random(scene->key, i), pick = sl_random(bits, 0);
        const int material = with_fire ? (int)(pick % (SL_MUD + 1)) : CALM[pick % SL_COUNT_OF(CALM)];
        if (!sl_materials_info(scene->materials, material)) { continue; }
        scene_fill(scene, material, (int)(bits % scene->columns), (int)(bits >> 10) % scene->rows,
                   2 + (int)(bits >> 26), 1 + (int)(bits >> 20 & 15));
    }
}

TEST(sleeping_does_not_change_the_result)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Scene scenes[2];
        for (int i = 0; i < 2; i++) {
            scenes[i] = scene_from((SlSandDesc){389, 59, .simd = sl_simd_best(), .never_sleep = i, .seed = seed}, NULL);
            scatter_blocks(&scenes[i], seed % 2);
            scene_run(&scenes[i], 250);
            play(&scenes[i], 150);
        }
        assert_int_equal(sl_sand_hash(scenes[0].sand), sl_sand_hash(scenes[1].sand));
        for (int i = 0; i < 2; i++) { scene_close(&scenes[i]); }
    }
}

// Heat melts it last of all in a step.
TEST(sleeping_does_not_change_how_snow_thaws)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        Scene scenes[2];
        for (int i = 0; i < 2; i++) {
            scenes[i] = scene_from((SlSandDesc){186, 16, .simd = sl_simd_best(), .never_sleep = i, .seed = seed}, NULL);
            scene_scatter(&scenes[i], SL_WALL, 0, 8, 186, 8, 0.15F);
            scene_scatter(&scenes[i], sl_materials_find(scenes[i].materials, "snow"), 0, 0, 186, 16, 0.3F);
            scene_run(&scenes[i], 700);
        }
        assert_int_equal(sl_sand_hash(scenes[0].sand), sl_sand_hash(scenes[1].sand));
        for (int i = 0; i < 2; i++) { scene_close(&scenes[i]); }
    }
}

static bool load(const Scene *scene, const SlBuffer *saved, size_t size, SlError *err)
{
    SlSections sections;
    return (sl_sections_open(&sections, &(SlReader){.next = saved->data, .left = size}) ||
            sl_fail(err, "the saved sections are damaged")) &&
           sl_sand_load(scene->sand, &sections, err);
}

TEST(a_loaded_grid_carries_on_bit_for_bit)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Scene first = scene_open(197, 67, seed, NULL), second = scene_open(197, 67, seed, NULL);
        scatter_blocks(&first, seed % 2);
        play(&first, 13 * (int)seed);
        SlBuffer saved = {0};
        sl_sand_save(first.sand, &saved);
        SlError err;
        require(load(&second, &saved, saved.size, &err));
        second.step = first.step;
        for (int round = 0; round < 3; round++) {
            assert_int_equal(sl_sand_hash(second.sand), sl_sand_hash(first.sand));
            play(&first, 50);
            play(&second, 50);
        }
        sl_buffer_free(&saved);
        scene_close(&first);
        scene_close(&second);
    }
}

static void reload(Scene *scene, const char *json, uint64_t seed)
{
    Scene loaded = scene_open(scene->columns, scene->rows, seed, json);
    SlBuffer saved = {0};
    SlError err;
    sl_sand_save(scene->sand, &saved);
    require(load(&loaded, &saved, saved.size, &err));
    sl_buffer_free(&saved);
    loaded.step = scene->step;
    loaded.key = scene->key;
    scene_close(scene);
    *scene = loaded;
}

// Blasts at every edge, and jets under a powder that the least wind moves.
TEST(neither_sleeping_nor_loading_changes_a_stormy_grid_of_any_size)
{
    static const char JSON[] = "{\"jet\": {\"color\": \"#808080\", \"air\": {\"lift\": 1}},"
                               "\"fluff\": {\"color\": \"#808080\", \"phase\": \"powder\", \"wind\": 0.1}}";
    static const char *const NAMES[] = {"gunpowder", "fire", "sand", "jet", "fluff", "dust", "water", "oil", "wall"};
    for (uint32_t seed = 0; seed < 40; seed++) {
        const int columns = 8 + 2 * (int)(sl_random(seed, 0) % 70), rows = 8 + (int)(sl_random(seed, 1) % 40);
        Scene scenes[3];
        for (int i = 0; i < 3; i++) {
            scenes[i] = scene_from(
                (SlSandDesc){columns, rows, .simd = sl_simd_best(), .never_sleep = i == 1, .seed = seed}, JSON);
            for (uint32_t round = 0; round < 40; round++) {
                const uint32_t bits = sl_random(seed, 2 + round);
                const int material = sl_materials_find(scenes[i].materials, NAMES[bits % SL_COUNT_OF(NAMES)]);
                const int column = bits & 256 ? columns - 6 : (int)(bits >> 10) % columns;
                scene_scatter(&scenes[i], material, column, (int)(bits >> 22) % rows - 4, 8, 10, 0.4F);
                scene_run(&scenes[i], 3);
                if (i == 2) { reload(&scenes[i], JSON, seed); }
            }
        }
        assert_int_equal(sl_sand_hash(scenes[1].sand), sl_sand_hash(scenes[0].sand));
        assert_int_equal(sl_sand_hash(scenes[2].sand), sl_sand_hash(scenes[0].sand));
        for (int i = 0; i < 3; i++) { scene_close(&scenes[i]); }
    }
}

TEST(the_saved_layout_is_the_documented_one)
{
    Scene scene = scene_open(3, 2, 1, NULL);
    sl_sand_import(scene.sand, 1, 1, SL_WOOD, 100, 33);
    sl_sand_stir(scene.sand, 0, 0, 1, -2, 1);
    static const uint8_t EXPECTED[] = "\12cell.kinds\6\0\0\0\0\0\0\0\0\0\0\0\x47\0"
                                      "\13cell.shades\6\0\0\0\0\0\0\0\0\0\0\0\x21\0"
                                      "\11cell.heat\14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x20\x12\0\0"
                                      "\6air.vx\4\0\0\0\0\0\0\0\0\0\x80\x3f"
                                      "\6air.vy\4\0\0\0\0\0\0\0\0\0\0\xc0"
                                      "\4grid\10\0\0\0\0\0\0\0\3\0\0\0\2\0\0\0";
    SlBuffer saved = {0};
    sl_sand_save(scene.sand, &saved);
    assert_int_equal(saved.size, sizeof EXPECTED - 1);
    assert_memory_equal(saved.data, EXPECTED, saved.size);
    sl_buffer_free(&saved);

    static const char VERSION_1[] = "\3\0\0\0\2\0\0\0\1\0\0\0"
                                    "\0\0\0\0\x47\0"
                                    "\0\0\0\0\x21\0"
                                    "\0\0\x80\x3f\0\0\0\xc0\0\0\0\0\0\0\0\0";
    Scene old = scene_open(3, 2, 1, NULL);
    SlError err;
    require(sl_sand_load_version_1(old.sand, &(SlReader){.next = VERSION_1, .left = sizeof VERSION_1 - 1}, &err));
    assert_int_equal(sl_sand_hash(old.sand), sl_sand_hash(scene.sand));
    scene_close(&old);
    scene_close(&scene);
}

TEST(a_damaged_state_is_refused_or_is_safe_to_step)
{
    enum { TRIALS = 300, COLUMNS = 37, ROWS = 21 };
    Scene source = scene_open(COLUMNS, ROWS, 1, NULL);
    scene_jumble(&source);
    play(&source, 32);
    int refused = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        SlBuffer saved = {0};
        sl_sand_save(source.sand, &saved);
        for (uint32_t i = 0; i <= trial % 3; i++) {
            saved.data[sl_random(trial, i) % saved.size] ^= 1 << sl_random(i, trial) % 8;
        }
        const bool is_cut = trial % 10 == 0;
        const size_t size = is_cut ? sl_random(trial, 9) % saved.size : saved.size;
        Scene scene = scene_open(COLUMNS, ROWS, 1, NULL);
        SlError err;
        if (load(&scene, &saved, size, &err)) {
            assert_false(is_cut);
            const int walls = scene_count(&scene, SL_WALL);
            scene_run(&scene, 10);
            assert_true(scene_count(&scene, SL_WALL) >= walls);
        } else {
            assert_contains(err.message, "the saved");
            refused++;
        }
        scene_close(&scene);
        sl_buffer_free(&saved);
    }
    assert_between(refused, TRIALS / 5.0, TRIALS * 0.8);
    scene_close(&source);
}

typedef struct Picture {
    uint8_t materials[131 * 67], tints[131 * 67], smoke[33 * 17];
} Picture;

TEST(every_change_shows_in_the_revision_and_in_the_changed_segments)
{
    Scene scene = scene_open(131, 67, 2, NULL);
    Picture before = {0}, after;
    scatter_blocks(&scene, true);
    for (uint64_t revision = 0; scene.step < 200; before = after, play(&scene, 1)) {
        sl_sand_picture(scene.sand, after.materials, after.tints, after.smoke);
        const SlSandView view = sl_sand_view(scene.sand);
        int faults = 0;
        for (int i = 0; i < 131 * 67; i++) {
            const int row = i / 131, column = i % 131;
            faults += after.materials[i] != (view.cells[row * view.stride + column] & SL_MATERIAL_MASK);
            faults += after.tints[i] >= (after.materials[i] ? SL_TINTS : 1);
            faults +=
                after.materials[i] != before.materials[i] && !(view.changed[row] >> column / SL_SEGMENT_CELLS & 1);
        }
        assert_int_equal(faults, 0);
        assert_true(sl_sand_revision(scene.sand) > revision || memcmp(&before, &after, sizeof after) == 0);
        revision = sl_sand_revision(scene.sand);
        sl_sand_forget_changes(scene.sand);
    }
    scene_close(&scene);
}

TEST(grids_of_the_least_and_greatest_sides_work)
{
    static const int SIZES[][2] = {{1, 1}, {SL_MAX_GRID_SIDE, 3}, {2, SL_MAX_GRID_SIDE}, {64, 4}, {65, 5}};
    for (int i = 0; i < SL_COUNT_OF(SIZES); i++) {
        const SlSandDesc desc = {SIZES[i][0], SIZES[i][1], .simd = sl_simd_best()};
        SlSandDesc wakeful = desc;
        wakeful.never_sleep = true;
        Scene scenes[] = {scene_from(desc, NULL), scene_from(wakeful, NULL)};
        for (int j = 0; j < 2; j++) {
            scene_jumble(&scenes[j]);
            play(&scenes[j], 40);
        }
        assert_int_equal(sl_sand_hash(scenes[0].sand), sl_sand_hash(scenes[1].sand));
        SlError err;
        assert_null(sl_sand_create(&(SlSandDesc){SL_MAX_GRID_SIDE + 1, 1, scenes[0].materials, .threads = 1}, &err));
        assert_contains(err.message, "4097 x 1");
        for (int j = 0; j < 2; j++) { scene_close(&scenes[j]); }
    }
}

TEST(a_flood_thrown_at_the_tallest_wall_is_conserved)
{
    Scene scene = scene_open(SIDE, SL_MAX_GRID_SIDE, 1, NULL);
    const SlFill flood = {
        SL_WATER, {SL_SHAPE_RECT, .values = {4, 0, 12, SL_MAX_GRID_SIDE}}, 1, .vx = -SL_MAX_CELL_SPEED};
    sl_sand_fill(scene.sand, &flood, ONE_PIXEL, 1);
    scene_run(&scene, 3);
    assert_int_equal(scene_count(&scene, SL_WATER), 12 * SL_MAX_GRID_SIDE);
    scene_close(&scene);
}

TEST(a_copy_goes_on_as_the_grid_would)
{
    Scene kept = scene_open(150, 90, 3, NULL), copied = scene_open(150, 90, 3, NULL);
    scene_jumble(&kept);
    scene_jumble(&copied);
    for (int step = 0; step < 200; step++) {
        SlSand *copy = sl_sand_copy(copied.sand);
        require(copy);
        sl_sand_destroy(copied.sand);
        copied.sand = copy;
        scene_run(&kept, 1);
        scene_run(&copied, 1);
        assert_int_equal(sl_sand_hash(copied.sand), sl_sand_hash(kept.sand));
    }
    scene_close(&kept);
    scene_close(&copied);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_do_not_change_the_result),
        cmocka_unit_test(the_instruction_set_does_not_change_the_result_and_the_seed_does),
        cmocka_unit_test(sleeping_does_not_change_the_result),
        cmocka_unit_test(sleeping_does_not_change_how_snow_thaws),
        cmocka_unit_test(a_loaded_grid_carries_on_bit_for_bit),
        cmocka_unit_test(neither_sleeping_nor_loading_changes_a_stormy_grid_of_any_size),
        cmocka_unit_test(a_flood_thrown_at_the_tallest_wall_is_conserved),
        cmocka_unit_test(the_saved_layout_is_the_documented_one),
        cmocka_unit_test(a_damaged_state_is_refused_or_is_safe_to_step),
        cmocka_unit_test(every_change_shows_in_the_revision_and_in_the_changed_segments),
        cmocka_unit_test(grids_of_the_least_and_greatest_sides_work),
        cmocka_unit_test(a_copy_goes_on_as_the_grid_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
