// The pointer over the world: brushes and the camera.
#include "studio/rig.h"
#include <math.h>
#include <string.h>

static const SlPoint HERE = {150, 260}, THERE = {400, 390};

static const SlCamera *camera(const Rig *rig) { return &sl_studio_draw_list(rig->studio)->camera; }

static void assert_near(SlPoint point, double x, double y, double tolerance)
{
    assert_float_equal(point.x, x, tolerance);
    assert_float_equal(point.y, y, tolerance);
}

TEST(the_controls_hide_none_of_the_world)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    const SlPoint left = rig_to_world(rig, (SlPoint){0, 50}),
                  right = rig_to_world(rig, (SlPoint){camera(rig)->width, 599});
    assert_true(camera(rig)->width < RIG_WIDTH && left.x < 1 && left.y < 0 && right.x > 799 && right.y > 600);
    rig_key(rig, SL_KEY_TAB);
    assert_false(rig_shows(rig, "Gallery"));
    assert_near(rig_to_world(rig, HERE), HERE.x, HERE.y, 0.5);
    rig_close(rig);
}

TEST(a_stroke_is_one_undo_step_without_gaps)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig->scene.status.playback.paused = true;
    rig_key(rig, '2');
    rig_drag(rig, HERE, THERE);
    assert_int_equal(rig->actions[0].request.command.kind, SL_COMMAND_CHECKPOINT);
    assert_int_equal(rig_count(rig, SL_COMMAND_PAINT), rig->action_count - 1);
    SlPoint end = rig_to_world(rig, HERE);
    for (int i = 1; i < rig->action_count; i++) {
        const SlStroke *stroke = &rig->actions[i].request.command.stroke;
        assert_int_equal(stroke->material, SL_WATER);
        assert_near(end, stroke->from_x, stroke->from_y, 0.01);
        end = (SlPoint){stroke->to_x, stroke->to_y};
    }
    assert_near(rig_to_world(rig, THERE), end.x, end.y, 0.01);
    rig_close(rig);
}

TEST(zoom_is_smooth_and_paint_lands_under_the_pointer_at_any_scale)
{
    for (int halves = 2; halves <= 4; halves++) {
        Rig *rig = rig_open(RIG_TWO_SPECIES, halves / 2.0F);
        const SlPoint target = rig_to_world(rig, THERE);
        const double before = camera(rig)->zoom;
        rig_wheel(rig, THERE, 6);
        rig_wait(rig, 0);
        const double on_the_way = camera(rig)->zoom;
        rig_wait(rig, 1);
        assert_true(before < on_the_way && on_the_way < camera(rig)->zoom && camera(rig)->zoom > 3 * before);
        rig_click(rig, THERE);
        const SlStroke *stroke = &rig_last(rig, SL_COMMAND_PAINT)->stroke;
        assert_near(target, stroke->to_x, stroke->to_y, 0.01);
        rig_key(rig, 'v');
        rig_wait(rig, 1);
        assert_float_equal(camera(rig)->zoom, before, 0);
        rig_close(rig);
    }
}

TEST(a_held_brush_acts_once_for_each_new_frame)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig->frame->particle_count = 1;
    rig_key(rig, 'z');
    rig_pointer(rig, SL_EVENT_PRESS, HERE);
    rig_wait(rig, 0.5);
    assert_int_equal(rig_count(rig, SL_COMMAND_PUSH), 1);
    rig->frame->step++;
    rig_wait(rig, 0.5);
    assert_int_equal(rig_count(rig, SL_COMMAND_PUSH), 2);
    assert_true(rig_last(rig, SL_COMMAND_PUSH)->swarm.strength < 0);
    rig_send(rig, (SlEvent){.kind = SL_EVENT_UNFOCUS});
    rig->frame->step++;
    rig_wait(rig, 0);
    assert_int_equal(rig_count(rig, SL_COMMAND_PUSH), 2);
    rig_close(rig);
}

TEST(each_tool_sends_its_command)
{
    static const struct {
        const char *label;
        SlCommandKind kind;
        int count;
    } tools[] = {{"Line", SL_COMMAND_PAINT, 1},     {"Fill", SL_COMMAND_FLOOD, 1}, {"Erase", SL_COMMAND_PAINT, 4},
                 {"Wind", SL_COMMAND_WIND, 3},      {"Add", SL_COMMAND_SPAWN, 1},  {"Delete", SL_COMMAND_REMOVE, 10},
                 {"Repel", SL_COMMAND_PUSH, 1},     {"Cool", SL_COMMAND_COOL, 4},  {"Grab", SL_COMMAND_GRAB, 1},
                 {"Move", SL_COMMAND_CHECKPOINT, 0}};
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig->frame->particle_count = 1;
    rig_click_text(rig, "Build");
    for (int i = 0; i < SL_COUNT_OF(tools); i++) {
        rig_click_text(rig, tools[i].label);
        if (strcmp(tools[i].label, "Erase") == 0) {
            rig_forget(rig);
            rig_drag(rig, HERE, THERE);
            assert_true(rig_count(rig, SL_COMMAND_PAINT) == tools[i].count && rig_count(rig, SL_COMMAND_REMOVE) > 0);
            rig_click_text(rig, "Particles too");
        }
        rig_forget(rig);
        rig_drag(rig, HERE, THERE);
        assert_int_equal(rig_count(rig, tools[i].kind), tools[i].count);
        assert_int_equal(rig->action_count, tools[i].count + (tools[i].count > 0));
    }
    rig_close(rig);
}

TEST(the_palette_sets_the_material_the_size_and_replacing)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig_click(rig, HERE);
    const SlStroke usual = rig_last(rig, SL_COMMAND_PAINT)->stroke;
    rig_click_text(rig, "Build");
    rig_click_text(rig, "Lava");
    rig_click_text(rig, "Always cover");
    rig_key(rig, ']');
    rig_click(rig, HERE);
    const SlStroke chosen = rig_last(rig, SL_COMMAND_PAINT)->stroke;
    assert_true(usual.material == SL_SAND && !usual.replace);
    assert_true(chosen.material == SL_LAVA && chosen.replace && chosen.diameter > usual.diameter);
    rig_close(rig);
}

TEST(escape_cancels_a_line)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig_key(rig, 'l');
    rig_pointer(rig, SL_EVENT_PRESS, HERE);
    rig_key(rig, SL_KEY_ESCAPE);
    rig_pointer(rig, SL_EVENT_RELEASE, THERE);
    assert_int_equal(rig->action_count, 0);
    rig_close(rig);
}

TEST(a_stroke_across_a_wrapped_edge_paints_both_sides)
{
    Rig *rig = rig_open("window 800 600\nedges wrap\n", 1);
    rig_key(rig, 'l');
    rig_drag(rig, (SlPoint){200, 150}, (SlPoint){200, 90}); // the world's top edge is at 122
    assert_true(camera(rig)->tiled);
    assert_int_equal(rig_count(rig, SL_COMMAND_PAINT), 2);
    const SlStroke *lower = &rig->actions[1].request.command.stroke, *upper = &rig->actions[2].request.command.stroke;
    assert_true(lower->from_y > 600 && lower->to_y < 600 && upper->from_y > 0 && upper->to_y < 0);
    rig_close(rig);
}

TEST(the_camera_follows_a_creature_across_a_wrapped_edge)
{
    enum { BODY = 20 };
    Rig *rig = rig_open("window 800 600\nedges wrap\nparticles red 21\n", 1);
    SlParticles *particles = &rig->frame->particles;
    SlError err;
    require(sl_particles_reserve(particles, BODY + 1, &err));
    for (int i = 0; i < BODY; i++) { sl_particles_set(particles, i, (SlParticle){700 + i % 5, 300 + i % 4, .id = i}); }
    sl_particles_set(particles, BODY, (SlParticle){100, 100, .id = BODY});
    rig->frame->particle_count = particles->count = BODY + 1;

    rig_pointer(rig, SL_EVENT_MOVE, (SlPoint){450, 320});
    rig_key(rig, 'c');
    assert_true(sl_studio_needs_particles(rig->studio));
    for (int step = 0; step < 50; step++) {
        for (int i = 0; i < BODY; i++) { particles->x[i] = fmodf(particles->x[i] + 4, 800); }
        rig_wait(rig, 0);
    }
    rig_wait(rig, 1.5);
    assert_near(camera(rig)->center, 102, 301.5, 1);
    rig_key(rig, SL_KEY_ESCAPE);
    assert_false(sl_studio_needs_particles(rig->studio));
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_controls_hide_none_of_the_world),
        cmocka_unit_test(a_stroke_is_one_undo_step_without_gaps),
        cmocka_unit_test(zoom_is_smooth_and_paint_lands_under_the_pointer_at_any_scale),
        cmocka_unit_test(a_held_brush_acts_once_for_each_new_frame),
        cmocka_unit_test(each_tool_sends_its_command),
        cmocka_unit_test(the_palette_sets_the_material_the_size_and_replacing),
        cmocka_unit_test(escape_cancels_a_line),
        cmocka_unit_test(a_stroke_across_a_wrapped_edge_paints_both_sides),
        cmocka_unit_test(the_camera_follows_a_creature_across_a_wrapped_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
