// Shapes, bodies, bonds and shades, and particles between steps and under a moving camera.
#include "recipe/edit.h"
#include "render/canvas.h"
#include <math.h>

#define WORLD "window 200 120\ncolor rose e04070\ncolor sky 30a0f0\nparticles rose 1\nparticles sky 1\n"
enum { ROSE = 0xe04070 };

static bool is_drawn(const Canvas *canvas, double x, double y)
{
    return brightness(canvas->pixels[(int)y][(int)x]) > brightness(SL_BACKGROUND) + 40;
}

static int drawn_area(const Canvas *canvas)
{
    int area = 0;
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int x = 0; x < CANVAS_WIDTH; x++) { area += is_drawn(canvas, x, y); }
    }
    return area;
}

TEST(a_drop_points_where_it_goes_at_its_species_size)
{
    Canvas *canvas = *state;
    for (int turn = 0; turn < 12; turn++) {
        const float dx = cosf(turn * 0.55f), dy = sinf(turn * 0.55f), radius = turn % 2 ? 8 : 16;
        SlFrame *frame =
            blank_frame(turn % 2 ? WORLD "shape sky drop\nsize sky 4\n" : WORLD "shape sky drop\nsize sky 8\n");
        add_particle(frame, (SlParticle){.x = 100, .y = 60, .vx = dx / 100, .vy = dy / 100, .species = 1});
        add_particle(frame, (SlParticle){.x = 10.5f, .y = 10.5f});
        canvas_draw(canvas, frame, NULL, NULL);
        assert_true(is_drawn(canvas, 100 + (1.2 * dx + 0.7 * dy) * radius, 60 + (1.2 * dy - 0.7 * dx) * radius));
        assert_false(is_drawn(canvas, 100 - (1.2 * dx + 0.7 * dy) * radius, 60 - (1.2 * dy - 0.7 * dx) * radius));
        assert_true(is_drawn(canvas, 100 - 1.2 * dx * radius, 60 - 1.2 * dy * radius));
        assert_true(canvas->pixels[10][10] == ROSE && !is_drawn(canvas, 14, 10));
        sl_frame_release(frame);
    }
}

TEST(a_pack_is_one_body_and_a_stray_has_none)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "body rose 24\n");
    for (int i = 0; i < 16; i++) { add_particle(frame, (SlParticle){.x = 30 + i % 4 * 10, .y = 40 + (i >> 2) * 10}); }
    for (int i = 0; i < 4; i++) {
        add_particle(frame, (SlParticle){.x = 100 + i % 2 * 10, .y = 90 + (i >> 1) * 10, .species = 1});
    }
    add_particle(frame, (SlParticle){.x = 150, .y = 30});
    canvas_draw(canvas, frame, NULL, NULL);
    for (int y = 40; y < 70; y++) {
        for (int x = 30; x < 60; x++) { assert_true(is_drawn(canvas, x, y)); }
    }
    assert_false(is_drawn(canvas, 162, 30) || is_drawn(canvas, 105, 95));
    sl_frame_release(frame);
}

static SlFrame *creatures(const char *recipe)
{
    SlError err;
    SlFrame *frame = blank_frame(recipe);
    require(sl_particles_reset(&frame->particles, sl_recipe_columns(frame->recipe), 8, &err));
    return frame;
}

TEST(a_bond_joins_its_ends_the_short_way)
{
    Canvas *canvas = *state;
    SlFrame *frame = creatures(WORLD "edges wrap\nbond rose rose 20 0.1\ntouch rose rose 20 1 join\n");
    add_particle(frame, (SlParticle){.x = 20.5f, .y = 20.5f, .id = 3, .holds = 1 + 7});
    add_particle(frame, (SlParticle){.x = 40.5f, .y = 40.5f, .id = 7});
    add_particle(frame, (SlParticle){.x = 10, .y = 90.5f, .id = 8, .holds = 1 + 9});
    add_particle(frame, (SlParticle){.x = 190, .y = 90.5f, .id = 9});
    canvas_draw(canvas, frame, NULL, NULL);
    for (int i = 20; i <= 40; i++) { assert_int_equal(canvas->pixels[i][i], ROSE); }
    assert_true(is_drawn(canvas, 2, 90) && !is_drawn(canvas, 100, 90) && !is_drawn(canvas, 30, 20));
    sl_frame_release(frame);
}

TEST(families_differ_in_hue)
{
    Canvas *canvas = *state;
    SlFrame *frame = creatures(WORLD "gene rose hue 0.1\n");
    add_particle(frame, (SlParticle){.x = 20.5f, .y = 20.5f, .genes = 64});
    add_particle(frame, (SlParticle){.x = 40.5f, .y = 20.5f, .id = 1, .genes = 192});
    canvas_draw(canvas, frame, NULL, NULL);
    assert_true(color_distance(canvas->pixels[20][20], canvas->pixels[20][40]) > 60);
    sl_frame_release(frame);
}

// One particle that goes right along y = 60.5 at 2 pixels a step, drawn at a time.
static void draw_at(Canvas *canvas, SlFrame *frame, double time, const SlCamera *camera)
{
    SlError err;
    frame->step = 100 + (uint64_t)ceil(time);
    frame->particles.count = 0;
    add_particle(frame, (SlParticle){.x = 20.5f + 2 * (float)ceil(time), .y = 60.5f, .vx = 2});
    require(sl_renderer_draw(canvas->renderer, frame, 1 - (ceil(time) - time), camera, NULL, &err));
    canvas_read(canvas);
}

TEST(slow_motion_draws_between_steps)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "glow 0\nradius 0.25\n");
    SlCamera camera = canvas_fit(frame);
    camera.zoom = 8;
    camera.center = (SlPoint){20.5, 60.5};
    for (int quarter = 1; quarter <= 4; quarter++) {
        draw_at(canvas, frame, quarter / 4.0, &camera);
        assert_int_equal(canvas->pixels[60][100 + 4 * quarter], ROSE);
        assert_false(is_drawn(canvas, 100 + 4 * quarter + 3, 60));
    }
    sl_frame_release(frame);
}

static int trail_area(Canvas *canvas, double speed)
{
    SlFrame *frame = blank_frame(WORLD "glow 0\ntrails 0.3\n");
    const SlCamera camera = canvas_fit(frame);
    for (int i = 0; i * speed <= 64; i++) { draw_at(canvas, frame, i * speed, &camera); }
    sl_frame_release(frame);
    return drawn_area(canvas);
}

TEST(trails_keep_their_length_in_slow_motion_and_leave_no_haze_in_a_time_lapse)
{
    const int usual = trail_area(*state, 1);
    assert_true(usual > 100);
    assert_in_range(trail_area(*state, 0.125), usual * 3 / 4, usual * 3 / 2);
    assert_in_range(trail_area(*state, 16), 20, 45);
}

TEST(trails_stay_in_the_world_under_a_moving_camera)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "glow 0\ntrails 0.5\n");
    SlCamera camera = canvas_fit(frame);
    for (int step = 0; step <= 30; step++) {
        camera.center = (SlPoint){100 - step * 0.7, 60 + step * 0.6};
        camera.zoom = 1 + step / 60.0;
        draw_at(canvas, frame, step, &camera);
    }
    for (int x = 45; x < 80; x++) {
        const SlPoint passed = sl_camera_to_screen(&camera, (SlPoint){x, 60.5});
        assert_true(is_drawn(canvas, passed.x, passed.y));
        assert_false(is_drawn(canvas, passed.x, passed.y - 8) || is_drawn(canvas, passed.x, passed.y + 8));
    }
    sl_frame_release(frame);
}

TEST(every_part_of_a_look_is_written_to_its_recipe_and_taken_back)
{
    (void)state;
    SlFrame *frame = blank_frame(WORLD);
    SlRecipe *recipe = sl_recipe_copy(frame->recipe);
    require(recipe);
    SlLook look = recipe->look;
    look.quality = SL_QUALITY_BEST;
    look.lighting = (SlLighting){0x00ffee, 0x000102, {0x030405, 0x060708}};
    look.styles[1] = (SlStyle){2.5f, 0.25f, 12, SL_FIGURE_BIRD};
    assert_false(sl_looks_equal(&recipe->look, &look));
    assert_true(sl_recipe_set_look(recipe, &look) && sl_looks_equal(&recipe->look, &look));
    assert_true(sl_recipe_set_look(recipe, &frame->recipe->look) &&
                sl_looks_equal(&recipe->look, &frame->recipe->look));
    sl_recipe_release(recipe);
    sl_frame_release(frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_points_where_it_goes_at_its_species_size),
        cmocka_unit_test(a_pack_is_one_body_and_a_stray_has_none),
        cmocka_unit_test(a_bond_joins_its_ends_the_short_way),
        cmocka_unit_test(families_differ_in_hue),
        cmocka_unit_test(slow_motion_draws_between_steps),
        cmocka_unit_test(trails_keep_their_length_in_slow_motion_and_leave_no_haze_in_a_time_lapse),
        cmocka_unit_test(trails_stay_in_the_world_under_a_moving_camera),
        cmocka_unit_test(every_part_of_a_look_is_written_to_its_recipe_and_taken_back),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
