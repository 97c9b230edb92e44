#include "dual/random.h"
#include "render/canvas.h"
#include <math.h>

#define WORLD "window 200 120\ncolor fly ffffff\ncolor moth e04070\nparticles fly 1\nparticles moth 1\n"
#define CAVE WORLD "shade 000000\nbackground 404040\nshine fly 1\n"

static int shown(const Canvas *canvas, int x, int y) { return brightness(canvas->pixels[y][x]); }

TEST(a_cave_is_dark_until_a_firefly_enters)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(CAVE);
    paint_cells(frame, 0, 50, 100, 10, SL_SAND);
    add_particle(frame, (SlParticle){.x = 120.5f, .y = 80.5f, .species = 1});
    canvas_draw(canvas, frame, NULL, NULL);
    assert_int_equal(shown(canvas, 100, 101) + shown(canvas, 120, 80), 0);
    add_particle(frame, (SlParticle){.x = 100, .y = 80});
    canvas_draw(canvas, frame, NULL, NULL);
    assert_true(shown(canvas, 100, 101) > 200 && shown(canvas, 120, 80) > 200);
    assert_true(shown(canvas, 100, 101) > 2 * shown(canvas, 10, 101));
    sl_frame_release(frame);
}

TEST(a_wall_casts_a_shadow_wherever_it_lies_at_any_quality)
{
    Canvas *canvas = *state;
    for (uint32_t key = 0; key < 9; key++) {
        const int column = 45 + (int)(10 * sl_random_unit(sl_random(key, 0)));
        SlFrame *frame = blank_frame(CAVE);
        paint_cells(frame, column, 15, 2, 30, SL_WALL);
        add_particle(frame, (SlParticle){.x = 2 * column - 15, .y = 60});
        SlLook look = frame->recipe->look;
        look.quality = SL_QUALITY_FAST + key % 3;
        canvas_draw(canvas, frame, NULL, &look);
        assert_true(shown(canvas, 2 * column - 55, 60) > 5 * shown(canvas, 2 * column + 25, 60) + 50);
        sl_frame_release(frame);
    }
}

TEST(a_lamp_lights_a_circle_with_no_rays_or_corners)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(CAVE);
    add_particle(frame, (SlParticle){.x = 100, .y = 60});
    canvas_draw(canvas, frame, NULL, NULL);
    for (int radius = 20; radius <= 50; radius += 15) {
        int least = 999, most = 0;
        for (int degrees = 0; degrees < 360; degrees += 3) {
            const double angle = degrees * M_PI / 180;
            const int light = shown(canvas, (int)(100 + radius * cos(angle)), (int)(60 + radius * sin(angle)));
            least = SL_MIN(least, light);
            most = SL_MAX(most, light);
        }
        assert_in_range(most, 30, least * 5 / 4);
    }
    sl_frame_release(frame);
}

TEST(daylight_fades_in_water_and_stays_out_from_under_a_roof)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "sky ffffff\nshade 000000\nbackground 80a0c0\n");
    paint_cells(frame, 0, 10, 100, 50, SL_WATER);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_in_range(color_distance(canvas->pixels[5][100], 0x80a0c0), 0, 1);
    int shallow = 0, deep = 0;
    for (int x = 0; x < CANVAS_WIDTH; x++) {
        shallow += shown(canvas, x, 26);
        deep += shown(canvas, x, 116);
    }
    assert_true(deep > 0 && deep < shallow * 4 / 5);
    paint_cells(frame, 0, 2, 100, 3, SL_WALL);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_in_range(shown(canvas, 100, 17), 0, 30);
    sl_frame_release(frame);
}

TEST(smoke_catches_the_colour_of_lava)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "shade 000000\nbackground 000000\n");
    paint_cells(frame, 40, 50, 20, 10, SL_LAVA);
    canvas_draw(canvas, frame, NULL, NULL);
    const uint32_t clear = canvas->pixels[60][100];
    paint_cells(frame, 0, 0, 0, 0, SL_EMPTY);
    frame->cells->smoke[7 * frame->cells->air_columns + 12] = 0xff;
    canvas_draw(canvas, frame, NULL, NULL);
    const uint32_t smoky = canvas->pixels[60][100];
    assert_in_range(smoky >> 16, (clear >> 16) + 10, 0xff);
    assert_true(smoky >> 16 > 3 * (smoky & 0xff));
    sl_frame_release(frame);
}

TEST(hot_stone_glows_and_lights_a_cave_but_not_under_the_overlay)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(CAVE);
    paint_cells(frame, 45, 25, 10, 10, SL_STONE);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_int_equal(shown(canvas, 100, 60) + shown(canvas, 118, 60), 0);
    paint_cells(frame, 0, 0, 0, 0, SL_EMPTY);
    SlFrameCells *cells = (SlFrameCells *)frame->cells;
    cells->heat = sl_room_for_heat(cells);
    int level = 1;
    while (sl_level_celsius(level) < 1100) { level++; }
    memset(cells->heat, level, (size_t)cells->columns * (size_t)cells->rows);
    canvas_draw(canvas, frame, NULL, NULL);
    assert_true(canvas->pixels[60][100] >> 16 > 200 && canvas->pixels[60][118] >> 16 > 60);
    SlLook look = frame->recipe->look;
    look.show_heat = true;
    canvas_draw(canvas, frame, NULL, &look);
    assert_true(shown(canvas, 100, 60) > 300 && canvas->pixels[60][118] == SL_BACKGROUND);
    sl_frame_release(frame);
}

TEST(light_crosses_the_edge_of_a_tiled_world)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(CAVE "edges wrap\n");
    add_particle(frame, (SlParticle){.x = 10, .y = 60});
    SlCamera camera = canvas_fit(frame);
    camera.tiled = true;
    canvas_draw(canvas, frame, &camera, NULL);
    assert_true(shown(canvas, 39, 60) > 50 && abs(shown(canvas, 180, 60) - shown(canvas, 39, 60)) < 8);
    sl_frame_release(frame);
}

TEST(the_background_fades_from_top_to_bottom)
{
    Canvas *canvas = *state;
    SlFrame *frame = blank_frame(WORLD "background 2040c0 f08020\n");
    canvas_draw(canvas, frame, NULL, NULL);
    assert_in_range(color_distance(canvas->pixels[0][7], 0x2040c0), 0, 2);
    assert_in_range(color_distance(canvas->pixels[119][7], 0xf08020), 0, 6);
    sl_frame_release(frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cave_is_dark_until_a_firefly_enters),
        cmocka_unit_test(a_wall_casts_a_shadow_wherever_it_lies_at_any_quality),
        cmocka_unit_test(a_lamp_lights_a_circle_with_no_rays_or_corners),
        cmocka_unit_test(daylight_fades_in_water_and_stays_out_from_under_a_roof),
        cmocka_unit_test(smoke_catches_the_colour_of_lava),
        cmocka_unit_test(hot_stone_glows_and_lights_a_cave_but_not_under_the_overlay),
        cmocka_unit_test(light_crosses_the_edge_of_a_tiled_world),
        cmocka_unit_test(the_background_fades_from_top_to_bottom),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
