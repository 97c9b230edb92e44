#include "support/testing.h"
#include "terminal/escapes.h"

static SlCursorMove describe_move(int row, int from, int to)
{
    SlCursorMove move;
    snprintf(move.text, sizeof move.text, "<row %d, %d to %d>", row, from, to);
    return move;
}

static SlCanvas make_canvas(int width, int height, SlColorDepth colors)
{
    SlCanvas canvas = {.style = {colors, true}};
    require(sl_canvas_resize(&canvas, width, height));
    return canvas;
}

static void assert_sends(const SlCanvas *canvas, const SlCanvas *shown, const char *expected)
{
    SlBuffer bytes = {0};
    sl_escapes_for_changes(canvas, shown, describe_move, &bytes);
    assert_string_equal(bytes.data ? bytes.data : "", expected);
    sl_buffer_free(&bytes);
}

TEST(only_what_would_look_different_is_sent)
{
    SlCanvas canvas = make_canvas(20, 3, SL_COLORS_256), shown = make_canvas(20, 3, SL_COLORS_256);
    canvas.tiles[20 + 4] = (SlTile){SL_UPPER_HALF, 0xff0000, 0x0000ff};
    canvas.tiles[20 + 15] = (SlTile){SL_UPPER_HALF, 0x0000ff, 0xff0000};
    assert_sends(&canvas, &shown, "<row 1, -1 to 4>\033[38;5;196;48;5;21m▀<row 1, 5 to 15>▄\033[m");
    canvas.tiles[20 + 4].ink = 0xfe0101; // the same of the 256
    assert_sends(&canvas, &shown, "");
    canvas.tiles[20 + 15].ink = 0xff0000;
    assert_sends(&canvas, &shown, "<row 1, -1 to 15>\033[48;5;196m \033[m");
    sl_canvas_free(&canvas);
    sl_canvas_free(&shown);
}

TEST(text_is_cut_by_columns_and_made_harmless)
{
    static const char *const CASES[][2] = {{"abcdef", "abcdef\n"},   {"abcdefg", "abcde…\n"},
                                           {"日本語", "日本語\n"},   {"日本語x", "日本…\n"},
                                           {"a\033[m\a", "a?[m?\n"}, {"\xff\xc2\x9b\xe2\x80\x8bé", "??é\n"}};
    for (int i = 0; i < SL_COUNT_OF(CASES); i++) {
        SlCanvas canvas = make_canvas(8, 1, SL_COLORS_NONE);
        SlBuffer bytes = {0};
        sl_pen_write(&(SlPen){.canvas = &canvas, .limit = 6}, 0xffffff, "%s", CASES[i][0]);
        sl_escapes_for_lines(&canvas, &bytes);
        assert_string_equal(bytes.data, CASES[i][1]);
        sl_buffer_free(&bytes);
        sl_canvas_free(&canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_would_look_different_is_sent),
        cmocka_unit_test(text_is_cut_by_columns_and_made_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
