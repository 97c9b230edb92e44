// Heat through commands: the brushes, undo, and edits of a running world.
#include "support/testing.h"

#include "support/worlds.h"

#define TANK "window 40 40\ncell 1\nfill water rect 0 30 40 10\n"

static float celsius_at(SlWorld *world, int column, int row)
{
    SlError err;
    const SlFrame *frame = sl_world_frame(world, SL_FRAME_CELSIUS, &err);
    require(frame);
    const float found = frame->celsius[row * frame->cells->columns + column];
    sl_frame_release(frame);
    return found;
}

static void brush(SlWorld *world, SlCommandKind kind, int uses)
{
    const SlStroke stroke = {.from_x = 0, .from_y = 35, .to_x = 40, .to_y = 35, .diameter = 21};
    for (int i = 0; i < uses; i++) { command_world(world, (SlCommand){kind, .stroke = stroke}); }
}

static void set_recipe(SlWorld *world, const char *text)
{
    const SlRecipe *recipe = parse_recipe(text);
    command_world(world, (SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe});
    sl_recipe_release(recipe);
}

static bool shows_heat(SlWorld *world)
{
    const SlFrame *frame = world_frame(world);
    const bool found = frame->cells->heat;
    sl_frame_release(frame);
    return found;
}

TEST(the_brushes_boil_and_freeze_and_can_be_undone)
{
    SlWorld *world = world_from(TANK, 1);
    const uint64_t start = world_hash(world);
    command_world(world, (SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    brush(world, SL_COMMAND_HEAT, 2);
    assert_float_equal(celsius_at(world, 20, 35), 50, 0);
    brush(world, SL_COMMAND_HEAT, 40);
    step_world(world, 1);
    assert_true(count_cells(world, SL_STEAM) > 300);
    command_world(world, (SlCommand){.kind = SL_COMMAND_UNDO});
    assert_int_equal(world_hash(world), start);
    for (int step = 0; step < 20; step++) {
        brush(world, SL_COMMAND_COOL, 1);
        step_world(world, 1);
    }
    assert_int_equal(count_cells(world, SL_ICE), 400);
    sl_world_destroy(world);
}

TEST(an_edit_changes_the_ambient_and_the_overlay_of_a_world_at_rest)
{
    SlWorld *world = world_from(TANK, 1);
    step_world(world, 600);
    assert_false(shows_heat(world));
    set_recipe(world, TANK "overlay heat\n");
    assert_true(shows_heat(world));
    set_recipe(world, TANK "ambient -40\n");
    assert_false(shows_heat(world));
    assert_float_equal(celsius_at(world, 20, 35), 20, 0);
    step_world(world, 3000);
    assert_int_equal(count_cells(world, SL_ICE), 400);
    sl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_brushes_boil_and_freeze_and_can_be_undone),
        cmocka_unit_test(an_edit_changes_the_ambient_and_the_overlay_of_a_world_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
