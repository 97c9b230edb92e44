#include "support/testing.h"
#include "support/worlds.h"
#include "terminal/fetch.h"
#include "terminal/panel.h"

static int count_life(SlWorld *world, int cells[SL_MAX_MATERIALS])
{
    const SlFrame *frame = world_frame(world);
    sl_frame_count_cells(frame, cells);
    const int particles = frame->particle_count;
    sl_frame_release(frame);
    return particles;
}

TEST(left_alone_the_scene_neither_floods_nor_burns_nor_dies)
{
    static const int SIZES[][2] = {{40, 12}, {40, 40}, {70, 24}, {80, 24}, {200, 14}, {200, 50}};
    for (int i = 0; i < SL_COUNT_OF(SIZES); i++) {
        SlError err;
        const SlArea area = sl_layout_screen((SlArea){0, 0, SIZES[i][0], SIZES[i][1]}, true).picture;
        SlRecipe *recipe = sl_fetch_scene(area, &err);
        require(recipe && recipe->columns == area.columns && recipe->rows == 2 * area.rows);
        SlWorld *world = sl_world_create(&(SlWorldDesc){.threads = 1, .simd = sl_simd_best()}, recipe, 1, &err);
        require(world);
        const int leaves = sl_materials_find(recipe->materials, "grass");
        int before[SL_MAX_MATERIALS], after[SL_MAX_MATERIALS];
        const int creatures = count_life(world, before);
        step_world(world, 1500);
        assert_true(creatures > 0 && before[SL_WATER] > 0 && before[leaves] > 0);
        assert_int_equal(count_life(world, after), creatures);
        assert_in_range(after[SL_WATER], before[SL_WATER] * 3 / 4, before[SL_WATER] * 2);
        assert_in_range(after[leaves], before[leaves], before[leaves] * 5);
        sl_world_destroy(world);
        sl_recipe_release(recipe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(left_alone_the_scene_neither_floods_nor_burns_nor_dies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
