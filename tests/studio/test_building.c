// Shapes, paint that covers, parts, the selection and stamps, on a world that really runs.
#include "input/brush.h"
#include "studio/rig.h"
#include "support/dice.h"
#include "support/worlds.h"
#include <string.h>

static const char BLANK[] = "window 264 280\ncell 2\n"; // two screen pixels for each of its own

static void drag(Rig *rig, SlPoint from, SlPoint to)
{
    rig_drag(rig, rig_to_screen(rig, from), rig_to_screen(rig, to));
}

static void click(Rig *rig, SlPoint at) { rig_click(rig, rig_to_screen(rig, at)); }

static int material_at(const Rig *rig, double x, double y) { return sl_material_under(rig->frame, (SlPoint){x, y}); }

static void send(void *world, SlCommand command) { command_world(world, command); }

TEST(an_outline_of_any_size_and_thickness_holds_what_is_poured_into_it)
{
    Dice dice = {.seed = 3};
    for (int run = 0; run < 120; run++) {
        SlWorld *world = world_from("window 140 140\ncell 1\n", 1);
        SlBrush brush = {run % 4 ? SL_TOOL_ELLIPSE : SL_TOOL_BOX, SL_WALL, .replace = true};
        const int width = roll_int(&dice, 12, 120), height = roll_int(&dice, 12, 120),
                  thickness = roll_int(&dice, 1, 3);
        sl_brush_apply(&brush, sl_world_info(world).recipe,
                       (SlBrushMove){{5 + width, 5}, {5, 5 + height}, thickness, false}, send, world);
        command_world(
            world, (SlCommand){SL_COMMAND_FLOOD,
                               .stroke = {.to_x = 5 + width / 2.0F, .to_y = 5 + height / 2.0F, .material = SL_WATER}});
        const int water = count_cells(world, SL_WATER);
        assert_in_range(water, (width - 8) * (height - 8) / 2, width * height);
        step_world(world, 30);
        const SlFrame *frame = world_frame(world);
        for (int x = 0; x < 140; x++) {
            assert_int_equal(sl_material_under(frame, (SlPoint){x, 7 + height}), SL_EMPTY);
        }
        assert_true(sl_material_under(frame, (SlPoint){5, 5 + height / 2.0}) == SL_WALL &&
                    sl_material_under(frame, (SlPoint){5 + width / 2.0, 5 + height}) == SL_WALL);
        assert_int_equal(sl_material_under(frame, (SlPoint){139, 139}), SL_EMPTY);
        sl_frame_release(frame);
        sl_world_destroy(world);
    }
}

TEST(shift_makes_a_square_and_a_level_line)
{
    Rig *rig = rig_open_live(BLANK);
    rig->holds_shift = true;
    rig_type(rig, "3l");
    drag(rig, (SlPoint){20, 21}, (SlPoint){200, 50});
    assert_true(material_at(rig, 200, 21) == SL_WALL && material_at(rig, 200, 50) == SL_EMPTY);
    rig_key(rig, SL_KEY_CTRL | 'b');
    drag(rig, (SlPoint){21, 101}, (SlPoint){121, 130});
    assert_true(material_at(rig, 121, 201) == SL_WALL && material_at(rig, 70, 130) == SL_EMPTY);
    rig_close(rig);
}

TEST(paint_shows_in_a_full_world_and_a_wall_has_no_holes_but_water_spares_its_cup)
{
    Rig *rig = rig_open_live(
        "window 264 280\nfill plant rect 0 0 264 80\nfill plant rect 0 80 264 80 0.5\nfill wall rect 100 200 4 60\n");
    click(rig, (SlPoint){50, 40});
    assert_int_equal(material_at(rig, 50, 40), SL_SAND);
    rig_key(rig, '3');
    drag(rig, (SlPoint){20, 120}, (SlPoint){240, 120});
    for (int x = 20; x < 240; x++) { assert_int_equal(material_at(rig, x, 120), SL_WALL); }
    rig_key(rig, '2');
    drag(rig, (SlPoint){102, 230}, (SlPoint){130, 230});
    assert_true(material_at(rig, 102, 230) == SL_WALL && material_at(rig, 120, 230) == SL_WATER);

    rig_key(rig, SL_KEY_CTRL | 'p');
    click(rig, (SlPoint){200, 40});
    assert_true(rig_shows(rig, "Plant200, 40"));
    click(rig, (SlPoint){200, 230});
    assert_int_equal(material_at(rig, 200, 230), SL_PLANT);
    rig_key(rig, 'f');
    click(rig, (SlPoint){200, 230});
    assert_true(rig_shows(rig, "That is this material already"));
    rig_key(rig, SL_KEY_SHIFT | SL_KEY_DELETE);
    assert_int_equal(count_cells(rig->world, SL_PLANT) + count_cells(rig->world, SL_WALL), 0);
    rig_close(rig);
}

TEST(a_box_of_water_that_begins_on_its_vessel_spares_it_and_a_restart_says_where_it_went)
{
    Rig *rig = rig_open_live("window 264 280\nfill wall rect 40 40 20 200\n");
    rig_key(rig, '2');
    rig_key(rig, SL_KEY_CTRL | 'b');
    drag(rig, (SlPoint){50, 100}, (SlPoint){200, 200});
    assert_true(count_cells(rig->world, SL_WALL) == 1000 && count_cells(rig->world, SL_WATER) > 0);
    rig_key(rig, 'r');
    assert_true(rig_shows(rig, "Undo brings back"));
    rig_close(rig);
}

TEST(a_stroke_outside_the_world_says_so)
{
    Rig *rig = rig_open_live("window 800 200\n");
    rig_click(rig, (SlPoint){200, 80});
    assert_true(rig_shows(rig, "outside the world"));
    rig_close(rig);
}

static void assert_box(const SlShape *shape, float x, float y, float width, float height)
{
    const float wanted[] = {x, y, width, height};
    for (int i = 0; i < SL_COUNT_OF(wanted); i++) { assert_float_equal(shape->values[i], wanted[i], 1); }
}

TEST(a_part_is_placed_moved_resized_and_deleted_on_the_canvas)
{
    Rig *rig =
        rig_open_live("window 264 280\nlet wide 30\nfill wall rect 0 0 264 280 0.001\nwind 1 0 disc 200 200 $wide\n");
    rig_click_text(rig, "Build");
    rig_click_text(rig, "Spout");
    drag(rig, (SlPoint){40, 30}, (SlPoint){100, 70});
    assert_box(&rig->frame->recipe->pours[0].shape, 40, 30, 60, 40);
    rig_forget(rig);
    drag(rig, (SlPoint){70, 50}, (SlPoint){90, 80});
    assert_box(&rig->frame->recipe->pours[0].shape, 60, 60, 60, 40);
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 1);
    drag(rig, (SlPoint){60, 60}, (SlPoint){150, 20});
    assert_box(&rig->frame->recipe->pours[0].shape, 120, 20, 30, 80);
    rig_step(rig, 1);
    assert_int_equal(material_at(rig, 135, 60), SL_SAND);
    rig_key(rig, SL_KEY_DELETE);
    assert_true(rig->frame->recipe->pour_count == 0 && rig->frame->recipe->layer_count == 1);

    drag(rig, (SlPoint){200, 200}, (SlPoint){150, 200});
    assert_string_equal(rig->frame->recipe->document.lines.items[3]->text, "wind 1 0 disc 150 200 $wide\n");
    drag(rig, (SlPoint){20, 260}, (SlPoint){40, 260});
    rig_scroll_to(rig, "Restart to see");
    rig_close(rig);
}

static const char ELL[] = "window 264 280\nfill wall rect 20 20 10 40\nfill wood rect 30 50 30 10\n";

TEST(a_selection_is_moved_mirrored_turned_and_cut)
{
    Rig *rig = rig_open_live(ELL);
    rig_key(rig, SL_KEY_CTRL | 'm');
    drag(rig, (SlPoint){21, 21}, (SlPoint){59, 59});
    drag(rig, (SlPoint){40, 40}, (SlPoint){140, 100});
    assert_true(material_at(rig, 25, 25) == SL_EMPTY && material_at(rig, 125, 85) == SL_WALL &&
                material_at(rig, 155, 115) == SL_WOOD);
    rig_key(rig, SL_KEY_CTRL | 'h');
    assert_true(material_at(rig, 155, 85) == SL_WALL && material_at(rig, 125, 115) == SL_WOOD);
    rig_key(rig, SL_KEY_CTRL | 'f');
    assert_true(material_at(rig, 155, 115) == SL_WALL && material_at(rig, 125, 85) == SL_WOOD);
    rig_key(rig, SL_KEY_CTRL | 'r');
    assert_true(material_at(rig, 125, 115) == SL_WALL && material_at(rig, 155, 85) == SL_WOOD);
    assert_true(count_cells(rig->world, SL_WALL) == 100 && count_cells(rig->world, SL_WOOD) == 75);
    rig_key(rig, SL_KEY_CTRL | 'x');
    assert_int_equal(count_cells(rig->world, SL_WALL), 0);
    rig_close(rig);
}

TEST(two_turns_before_the_next_frame_lose_no_cell)
{
    Rig *rig = rig_open_live(ELL);
    rig_key(rig, SL_KEY_CTRL | 'm');
    drag(rig, (SlPoint){21, 21}, (SlPoint){79, 59});
    rig->lags = true;
    rig_key(rig, SL_KEY_CTRL | 'r');
    rig_key(rig, SL_KEY_CTRL | 'r');
    assert_true(count_cells(rig->world, SL_WALL) == 100 && count_cells(rig->world, SL_WOOD) == 75);
    rig_close(rig);
}

TEST(a_stamp_is_there_in_the_next_run_and_leaves_out_what_that_world_lacks)
{
    Rig *rig = rig_open_live(ELL);
    rig_click_text(rig, "Build");
    rig_key(rig, SL_KEY_CTRL | 'a');
    rig_click_text(rig, "Type a name");
    rig_type(rig, "corner\n");
    rig_close(rig);

    rig = rig_open_live(BLANK);
    rig_click_text(rig, "Build");
    rig_key(rig, SL_KEY_CTRL | 'm');
    rig_click_text(rig, "corner");
    click(rig, (SlPoint){133, 141});
    assert_true(material_at(rig, 25, 25) == SL_WALL && count_cells(rig->world, SL_WOOD) == 75);
    SlBuffer text = {0}, messages = {0};
    sl_buffer_printf(&text, "\r\n somelife-stamp 3 1 1\r\nSAND 2\u00a0jam ");
    assert_true(sl_studio_take_stamp(rig->studio, &text, "chat", &messages));
    click(rig, (SlPoint){200, 200});
    assert_true(count_cells(rig->world, SL_SAND) == 1 && rig_shows(rig, "This world has no jam"));
    sl_buffer_printf(&text, "\n4 wall");
    assert_false(sl_studio_take_stamp(rig->studio, &text, "chat", &messages));
    assert_contains(messages.data, "chat:4: expected the end");
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_of_any_size_and_thickness_holds_what_is_poured_into_it),
        cmocka_unit_test(shift_makes_a_square_and_a_level_line),
        cmocka_unit_test(paint_shows_in_a_full_world_and_a_wall_has_no_holes_but_water_spares_its_cup),
        cmocka_unit_test(a_box_of_water_that_begins_on_its_vessel_spares_it_and_a_restart_says_where_it_went),
        cmocka_unit_test(a_stroke_outside_the_world_says_so),
        cmocka_unit_test(a_part_is_placed_moved_resized_and_deleted_on_the_canvas),
        cmocka_unit_test(a_selection_is_moved_mirrored_turned_and_cut),
        cmocka_unit_test(two_turns_before_the_next_frame_lose_no_cell),
        cmocka_unit_test(a_stamp_is_there_in_the_next_run_and_leaves_out_what_that_world_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
