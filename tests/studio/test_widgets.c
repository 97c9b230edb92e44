#include "support/testing.h"
#include "widgets/widgets.h"

static const SlRect BOX = {10, 10, 100, 20};

typedef struct Sheet {
    SlUi ui;
    SlQuads quads;
} Sheet;

static void open_sheet(Sheet *sheet, float scale)
{
    SlError err;
    sheet->quads = (SlQuads){0};
    require(sl_ui_init(&sheet->ui, scale, &err));
    sheet->ui.quads = &sheet->quads;
}

static void close_sheet(Sheet *sheet)
{
    sl_ui_free(&sheet->ui);
    sl_quads_free(&sheet->quads);
}

static SlUi *pass(Sheet *sheet, SlEventKind kind, float x, float y)
{
    sl_ui_clear(&sheet->ui, &sheet->quads);
    sl_ui_begin(&sheet->ui, &(SlEvent){kind, x, y, .wheel = -1}, 0);
    return &sheet->ui;
}

static bool button(SlUi *ui) { return sl_button(ui, BOX, (SlButton){.label = "Go"}); }

TEST(a_click_needs_both_the_press_and_the_release_inside)
{
    Sheet sheet;
    open_sheet(&sheet, 1);
    assert_false(button(pass(&sheet, SL_EVENT_PRESS, 20, 20)));
    assert_true(button(pass(&sheet, SL_EVENT_RELEASE, 25, 20)));
    assert_false(button(pass(&sheet, SL_EVENT_TICK, 0, 0)));

    button(pass(&sheet, SL_EVENT_PRESS, 20, 20));
    assert_false(button(pass(&sheet, SL_EVENT_RELEASE, 200, 20)));
    button(pass(&sheet, SL_EVENT_PRESS, 200, 20));
    assert_false(button(pass(&sheet, SL_EVENT_RELEASE, 20, 20)));
    close_sheet(&sheet);
}

TEST(disabled_covered_and_clipped_widgets_take_no_clicks)
{
    Sheet sheet;
    open_sheet(&sheet, 1);
    pass(&sheet, SL_EVENT_PRESS, 20, 20);
    SlUi *ui = pass(&sheet, SL_EVENT_RELEASE, 20, 20);
    assert_false(sl_button(ui, BOX, (SlButton){.disabled = true}));
    ui->blocked = true;
    assert_false(button(ui));
    ui->blocked = false;
    sl_ui_clip(ui, &(SlRect){50, 0, 100, 100});
    assert_false(button(ui));
    sl_ui_clip(ui, NULL);
    assert_true(button(ui));
    close_sheet(&sheet);
}

TEST(a_slider_follows_the_pointer_past_its_ends_until_the_release)
{
    Sheet sheet;
    open_sheet(&sheet, 2);
    const SlSlider slider = {"Value", .low = -8, .high = 8, .power = 2};
    float value = 1;
    assert_true(sl_slider(pass(&sheet, SL_EVENT_PRESS, 2 * 35, 40), BOX, slider, &value));
    assert_float_equal(value, -2, 0);
    assert_false(sl_slider(pass(&sheet, SL_EVENT_TICK, 0, 0), BOX, slider, &value));
    assert_true(sl_slider(pass(&sheet, SL_EVENT_RELEASE, -500, 900), BOX, slider, &value));
    assert_float_equal(value, -8, 0);
    assert_false(sl_slider(pass(&sheet, SL_EVENT_MOVE, 100, 40), BOX, slider, &value));
    close_sheet(&sheet);
}

TEST(scrolling_stops_at_the_end_of_the_contents)
{
    Sheet sheet;
    open_sheet(&sheet, 1);
    const SlRect region = {0, 0, 200, 100};
    SlScroll scroll = {0};
    SlRect last = {0};
    for (int notch = 0; notch < 20; notch++) {
        SlUi *ui = pass(&sheet, SL_EVENT_WHEEL, 50, 50);
        SlRect column = sl_scroll_begin(ui, &scroll, region);
        last = sl_cut_top(&column, 400);
        sl_scroll_end(ui, &scroll, region, column);
    }
    assert_in_range(last.y + last.height, 90, 100);
    close_sheet(&sheet);
}

TEST(text_stays_inside_its_box)
{
    static const char *const text = "Several words that need more room, andonethatislongerthananyline, ändern\nend";
    Sheet sheet;
    open_sheet(&sheet, 1.5F);
    for (int width = 0; width < 200; width += 7) {
        SlUi *ui = pass(&sheet, SL_EVENT_TICK, 0, 0);
        sl_draw_text(ui, (SlRect){0, 0, width, 20}, SL_TEXT_BODY, SL_ALIGN_RIGHT, SL_COLOR_TEXT, text);
        sl_draw_paragraph(ui, (SlRect){0, 0, width, 60}, SL_TEXT_BODY, SL_COLOR_TEXT, text);
        assert_true(width < 20 || sl_quads_count(&sheet.quads) > 3);
        for (int i = 0; i < sl_quads_count(&sheet.quads); i++) {
            const SlRect glyph = sl_quads_items(&sheet.quads)[i].rect;
            assert_true(glyph.x + glyph.width <= width * 1.5F + 4 && glyph.y + glyph.height <= 60 * 1.5F + 1);
        }
    }
    assert_string_equal(sl_count_label(50002003).text, "50,002,003");
    close_sheet(&sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_needs_both_the_press_and_the_release_inside),
        cmocka_unit_test(disabled_covered_and_clipped_widgets_take_no_clicks),
        cmocka_unit_test(a_slider_follows_the_pointer_past_its_ends_until_the_release),
        cmocka_unit_test(scrolling_stops_at_the_end_of_the_contents),
        cmocka_unit_test(text_stays_inside_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
