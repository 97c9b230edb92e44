#include "cli/config.h"
#include "support/testing.h"
#include <unistd.h>

static SlConfig load(const char *path, SlBuffer *messages)
{
    SlConfig config;
    SlError err;
    require(sl_config_load(path, &config, messages, &err));
    return config;
}

TEST(a_config_reads_as_people_save_it)
{
    SlBuffer messages = {0};
    const SlPath path = scratch_file(
        "a.conf", "\xef\xbb\xbf# mine\r\n\tTarget_FPS = +30 # slow\r\n\r\nvsync=\"No\"\r\nui_scale=.5\r\nthreads=1e1");
    const SlConfig config = load(path.text, &messages);
    assert_true(config.target_fps == 30 && !config.vsync && config.ui_scale == 0.5F && config.threads == 10);
    assert_int_equal(messages.size, 0);
}

TEST(a_bad_line_is_reported_and_its_key_keeps_the_default)
{
    SlBuffer messages = {0};
    const SlPath path =
        scratch_file("b.conf", "target_fps=12abc\nthreds=2\nui_scale=1,5\nvsync\nthreads=\nundo_memory=7\n");
    const SlConfig config = load(path.text, &messages);
    assert_true(config.target_fps == 60 && config.threads == 0 && config.ui_scale == 0 && config.undo_memory == 7);
    assert_contains(messages.data, "b.conf:1: target_fps keeps its default, 60");
    assert_contains(messages.data, "did you mean 'threads'?");
    assert_contains(messages.data, "decimal comma");
    assert_contains(messages.data, "b.conf:4: expected key=value");
    assert_contains(messages.data, "b.conf:5: threads");
    sl_buffer_free(&messages);
}

TEST(a_named_config_must_exist)
{
    SlBuffer messages = {0};
    SlConfig config;
    SlError err;
    assert_false(sl_config_load(scratch_path("none.conf").text, &config, &messages, &err));
    assert_contains(err.message, "none.conf: cannot read");
}

TEST(the_nearest_config_wins_and_the_bundled_one_holds_the_defaults)
{
    SlBuffer messages = {0};
    require(chdir(scratch_path("").text) == 0);
    set_variable("XDG_CONFIG_HOME", scratch_path("").text);
    const SlConfig bundled = load(NULL, &messages), defaults = load(scratch_file("empty.conf", "").text, &messages);
    assert_string_equal(bundled.path.text, sl_bundled_path("res/somelife.conf").text);
    assert_true(bundled.target_fps == defaults.target_fps && bundled.threads == defaults.threads);
    assert_true(bundled.undo_memory == defaults.undo_memory && bundled.vsync == defaults.vsync);

    scratch_folder("somelife");
    scratch_folder("res");
    scratch_file("somelife/somelife.conf", "target_fps=1");
    assert_int_equal(load(NULL, &messages).target_fps, 1);
    scratch_file("res/somelife.conf", "target_fps=0");
    assert_int_equal(load(NULL, &messages).target_fps, 0);
    assert_int_equal(messages.size, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_reads_as_people_save_it),
        cmocka_unit_test(a_bad_line_is_reported_and_its_key_keeps_the_default),
        cmocka_unit_test(a_named_config_must_exist),
        cmocka_unit_test(the_nearest_config_wins_and_the_bundled_one_holds_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
