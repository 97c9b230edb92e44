#include "input/bindings.h"
#include "input/choices.h"
#include "support/testing.h"

static const SlScope scopes[] = {SL_WINDOW_LIVE, SL_WINDOW_REPLAY, SL_TERMINAL_LIVE, SL_TERMINAL_REPLAY};

TEST(no_key_has_two_meanings)
{
    for (int i = 0; sl_binding(i); i++) {
        const SlBinding *binding = sl_binding(i);
        for (int scope = 0; scope < SL_COUNT_OF(scopes); scope++) {
            for (int key = 0; key < SL_KEYS_PER_BINDING && binding->keys[key] && (binding->scope & scopes[scope]);
                 key++) {
                assert_ptr_equal(sl_binding_for_key(binding->keys[key], scopes[scope]), binding);
            }
        }
    }
}

TEST(a_key_depends_on_the_host_but_not_on_caps_lock)
{
    assert_int_equal(sl_binding_for_key(' ', SL_WINDOW_LIVE)->control, SL_CONTROL_PAUSE);
    assert_int_equal(sl_binding_for_key(' ', SL_TERMINAL_LIVE)->control, SL_CONTROL_PLACE);
    assert_int_equal(sl_binding_for_key('Q', SL_WINDOW_LIVE)->control, SL_CONTROL_QUIT);
    assert_int_equal(sl_binding_for_key('M', SL_WINDOW_LIVE)->argument, -1);
    assert_null(sl_binding_for_key('1', SL_WINDOW_REPLAY));
    assert_null(sl_binding_for_key(SL_KEY_NONE, SL_WINDOW_LIVE));
}

TEST(no_key_of_the_terminal_needs_ctrl)
{
    // The terminal's driver keeps several for itself: Ctrl+Q is flow control.
    for (SlKey letter = 'a'; letter <= 'z'; letter++) {
        assert_null(sl_binding_for_key(SL_KEY_CTRL | letter, SL_TERMINAL_LIVE));
        assert_null(sl_binding_for_key(SL_KEY_CTRL | letter, SL_TERMINAL_REPLAY));
    }
}

TEST(keys_are_named_as_on_a_keyboard)
{
    assert_string_equal(sl_binding_keys(sl_binding_for_control(SL_CONTROL_UNDO, 0, SL_WINDOW_LIVE)).text,
                        "Ctrl+Z or U");
    assert_string_equal(sl_binding_keys(sl_binding_for_key('M', SL_WINDOW_LIVE)).text, "Shift+M");
    assert_string_equal(sl_binding_keys(sl_binding_for_key(SL_KEY_F11, SL_WINDOW_LIVE)).text, "F11");
}

static void assert_has_row(const SlBuffer *manual, const char *keys, const char *description)
{
    SlBuffer row = {0};
    sl_buffer_printf(&row, "| `%s` | %s |", keys, description);
    if (!text_contains(manual->data, row.data)) { fail_msg("docs/controls.md lacks the row %s", row.data); }
    sl_buffer_free(&row);
}

TEST(the_manual_lists_every_control_of_the_window)
{
    SlBuffer manual = {0};
    SlError err;
    require(sl_buffer_add_file(&manual, SL_SOURCE_DIR "/docs/controls.md", 1 << 20, &err));
    for (int i = 0; sl_binding(i); i++) {
        const SlBinding *binding = sl_binding(i);
        if (binding->scope & SL_IN_WINDOW) {
            assert_has_row(&manual, sl_binding_keys(binding).text, binding->description);
        }
    }
    for (int i = 0; sl_gesture(i); i++) {
        if (sl_gesture(i)->scope & SL_IN_WINDOW) {
            assert_has_row(&manual, sl_gesture(i)->name, sl_gesture(i)->description);
        }
    }
    sl_buffer_free(&manual);
}

TEST(brush_sizes_and_speeds_step_between_their_limits)
{
    int diameter = 1;
    double speed = 1;
    for (int i = 0; i < 30; i++) {
        const int larger = sl_next_brush_diameter(diameter, 1);
        assert_true(larger % 2 == 1 && (larger > diameter || larger == SL_MAX_BRUSH_DIAMETER));
        diameter = larger;
        speed = sl_next_speed(speed, 1);
    }
    assert_int_equal(diameter, SL_MAX_BRUSH_DIAMETER);
    assert_string_equal(sl_speed_name(speed).text, "64×");
    for (int i = 0; i < 30; i++) {
        diameter = sl_next_brush_diameter(diameter, -1);
        speed = sl_next_speed(speed, -1);
    }
    assert_int_equal(diameter, 1);
    assert_string_equal(sl_speed_name(speed).text, "1/16×");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_has_two_meanings),
        cmocka_unit_test(a_key_depends_on_the_host_but_not_on_caps_lock),
        cmocka_unit_test(no_key_of_the_terminal_needs_ctrl),
        cmocka_unit_test(keys_are_named_as_on_a_keyboard),
        cmocka_unit_test(the_manual_lists_every_control_of_the_window),
        cmocka_unit_test(brush_sizes_and_speeds_step_between_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
