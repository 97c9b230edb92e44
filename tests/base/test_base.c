#include "support/testing.h"

#include "base/common.h"
#include "base/shape.h"
#include "base/sort.h"
#include "platform/memory.h"
#include "support/dice.h"
#include "text/words.h"
#include <math.h>

TEST(samples_lie_in_the_shape_and_the_world_and_are_uniform)
{
    const SlShape shapes[] = {{SL_SHAPE_RECT, .rect = {-500, 20, 600, 60}},
                              {SL_SHAPE_DISC, .disc = {50, 50, 40}},
                              {SL_SHAPE_RING, .ring = {50, 50, 20, 60}},
                              {SL_SHAPE_LINE, .line = {10, 90, 90, 10, 9}}};
    for (const SlShape *shape = shapes; shape < shapes + SL_COUNT_OF(shapes); shape++) {
        int area = 0, central_area = 0, central = 0;
        for (int i = 0; i < 160000; i++) {
            const double x = (i % 400 + 0.5) / 4, y = (floor(i / 400.0) + 0.5) / 4;
            area += sl_shape_contains(shape, x, y);
            central_area += sl_shape_contains(shape, x, y) && hypot(x - 50, y - 50) < 30;
        }
        for (uint32_t key = 0; key < 10000; key++) {
            float x = 0, y = 0;
            assert_true(sl_shape_sample(shape, 100, 100, sl_mix(key), &x, &y));
            assert_true(x >= 0 && x < 100 && y >= 0 && y < 100 && sl_shape_contains(shape, x, y));
            central += hypotf(x - 50, y - 50) < 30;
        }
        assert_float_equal(central / 10000.0, (double)central_area / area, 0.02);
    }
}

TEST(shapes_without_area_give_their_point_or_curve_and_those_outside_nothing)
{
    float x = 0, y = 0;
    assert_true(sl_shape_sample(&(SlShape){SL_SHAPE_DISC, .disc = {7, 9, 0}}, 100, 100, 1, &x, &y) && x == 7 && y == 9);
    assert_true(sl_shape_sample(&(SlShape){SL_SHAPE_RING, .ring = {50, 50, 30, 30}}, 100, 100, 1, &x, &y));
    assert_float_equal(hypotf(x - 50, y - 50), 30, 1e-3);
    assert_true(sl_shape_sample(&(SlShape){SL_SHAPE_LINE, .line = {0, 0, 80, 40, 0}}, 100, 100, 1, &x, &y));
    assert_float_equal(x, 2 * y, 1e-3);
    assert_false(sl_shape_meets_world(&(SlShape){SL_SHAPE_DISC, .disc = {-10, -10, 12}}, 100, 100));
    assert_false(sl_shape_meets_world(&(SlShape){SL_SHAPE_RECT, .rect = {100, 0, 5, 5}}, 100, 100));
}

TEST(keyed_items_come_out_in_order_with_their_values)
{
    SlKeyed items[999], spare[999];
    uint32_t keys[999];
    Dice dice = {1, 0};
    for (int i = 0; i < 999; i++) { items[i] = (SlKeyed){keys[i] = roll(&dice) >> i % 30, i}; }
    sl_sort_keyed(items, spare, 999);
    for (int i = 1; i < 999; i++) {
        assert_true(items[i - 1].key <= items[i].key && items[i].key == keys[items[i].value]);
    }
}

TEST(control_characters_and_broken_utf8_never_reach_a_terminal)
{
    char text[] = "a\033[2J\xc2\x9b\xc3\xa9\xff\n\x7f";
    sl_text_make_printable(text, true);
    assert_string_equal(text, "a?[2J??\xc3\xa9?\n?");
}

TEST(a_suggestion_is_the_closest_name_if_any_is_close)
{
    SlSuggestion close = {.word = "Frcition"}, far = {.word = "gravity"};
    const char *const names[] = {"fill", "friction", "fraction"};
    for (int i = 0; i < SL_COUNT_OF(names); i++) {
        sl_suggestion_offer(&close, names[i]);
        sl_suggestion_offer(&far, names[i]);
    }
    assert_string_equal(close.best, "friction");
    assert_null(far.best);
}

TEST(a_reader_gives_zeros_past_the_end_and_remembers)
{
    SlReader reader = {"\x01\x02\x00\x00\x07", 5, false};
    assert_int_equal(sl_reader_u32(&reader), 0x201);
    assert_int_equal(sl_reader_u32(&reader), 0);
    assert_int_equal(sl_reader_u8(&reader), 0);
    assert_true(reader.failed);
}

TEST(endless_files_and_absurd_sizes_are_refused)
{
    SlBuffer contents = {0};
    SlError err;
    assert_false(sl_buffer_add_file(&contents, "/dev/zero", 1 << 20, &err));
    assert_contains(err.message, "1 MiB");
    sl_buffer_free(&contents);
    assert_false(sl_memory_check((size_t)1 << 50, "all this", &err));
    assert_contains(err.message, "all this would take 1073741824 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_lie_in_the_shape_and_the_world_and_are_uniform),
        cmocka_unit_test(shapes_without_area_give_their_point_or_curve_and_those_outside_nothing),
        cmocka_unit_test(keyed_items_come_out_in_order_with_their_values),
        cmocka_unit_test(control_characters_and_broken_utf8_never_reach_a_terminal),
        cmocka_unit_test(a_suggestion_is_the_closest_name_if_any_is_close),
        cmocka_unit_test(a_reader_gives_zeros_past_the_end_and_remembers),
        cmocka_unit_test(endless_files_and_absurd_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
