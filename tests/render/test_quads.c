#include "render/canvas.h"
#include "render/quads.h"

static void paint(Canvas *canvas, SlQuads *quads)
{
    SlError err;
    SlQuadPainter *painter = sl_quad_painter_create(&err);
    require(painter);
    sl_image_clear(&canvas->image);
    sl_quad_painter_draw(painter, quads, CANVAS_WIDTH, CANVAS_HEIGHT);
    assert_true(sl_gl_check("drawing", &err));
    canvas_read(canvas);
    sl_quad_painter_destroy(painter);
    sl_quads_free(quads);
}

static int ink(const Canvas *canvas, int left, int top, int right, int bottom)
{
    int sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) { sum += brightness(canvas->pixels[y][x]); }
    }
    return sum / (3 * 0xff);
}

TEST(shapes_cover_their_pixels_in_order)
{
    Canvas *canvas = *state;
    SlQuads quads = {0};
    sl_quads_outline(&quads, (SlRect){10, 10, 20, 30}, 0, 0, 0xff0000ff);
    sl_quads_outline(&quads, (SlRect){20, 10, 20, 30}, 0, 0, 0x0000ff80);
    sl_quads_outline(&quads, (SlRect){50, 10, 40, 40}, 20, 0, 0xffffffff);
    sl_quads_outline(&quads, (SlRect){100, 10, 40, 40}, 0, 2, 0xffffffff);
    sl_quads_line(&quads, 10, 110, 50, 80, 2, 0xffffffff);
    paint(canvas, &quads);
    assert_int_equal(canvas->pixels[10][10], 0xff0000);
    assert_int_equal(canvas->pixels[9][10] | canvas->pixels[10][9] | canvas->pixels[40][10], 0);
    assert_in_range(color_distance(canvas->pixels[39][29], 0x7f0080), 0, 1);
    assert_in_range(ink(canvas, 50, 10, 90, 50), 1250, 1263); // pi x 20 x 20
    assert_int_equal(ink(canvas, 95, 5, 145, 55), 40 * 40 - 36 * 36);
    assert_in_range(ink(canvas, 0, 70, 60, 120), 98, 108);
    assert_true(brightness(canvas->pixels[95][30]) > 500);
}

TEST(clipping_cuts_and_leaves_out)
{
    SlQuads quads = {0};
    sl_quads_clip(&quads, &(SlRect){20, 20, 10, 5});
    sl_quads_outline(&quads, (SlRect){0, 0, 100, 100}, 4, 0, 0xffffffff);
    sl_quads_outline(&quads, (SlRect){40, 0, 100, 100}, 4, 0, 0xffffffff);
    assert_int_equal(sl_quads_count(&quads), 1);
    paint(*state, &quads);
    assert_int_equal(ink(*state, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT), 50);
}

TEST(text_lies_within_its_measure_in_each_font)
{
    SlError err;
    SlFont *fonts[] = {sl_font_create(13, false, &err), sl_font_create(24, true, &err)};
    require(fonts[0] && fonts[1]);
    SlQuads quads = {0};
    const char *text = "Hé → 42";
    for (int i = 0; i < 2; i++) {
        assert_int_equal(sl_quads_text(&quads, fonts[i], 10, 10 + 50 * i, text, -1, 0xffffffff),
                         10 + sl_font_measure(fonts[i], text, -1));
    }
    paint(*state, &quads);
    int inside[2];
    for (int i = 0; i < 2; i++) {
        const int top = 10 + 50 * i;
        inside[i] = ink(*state, 10, top, 11 + sl_font_measure(fonts[i], text, -1), top + sl_font_line_height(fonts[i]));
        assert_int_equal(ink(*state, 0, top - 10, CANVAS_WIDTH, top + 40), inside[i]);
    }
    assert_true(inside[0] > 40 && inside[1] > 3 * inside[0]);
    assert_int_equal(sl_font_fit(fonts[0], text, sl_font_measure(fonts[0], text, 3) + 1), 3);
    assert_int_equal(sl_font_fit(fonts[0], text, sl_font_measure(fonts[0], text, 3) - 1), 1);
    assert_int_equal(sl_font_measure(fonts[0], "\xff\n漢\xc3", -1), sl_font_measure(fonts[0], "????", -1));
    sl_font_destroy(fonts[0]);
    sl_font_destroy(fonts[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_pixels_in_order),
        cmocka_unit_test(clipping_cuts_and_leaves_out),
        cmocka_unit_test(text_lies_within_its_measure_in_each_font),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
