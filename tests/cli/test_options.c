#include "base/common.h"
#include "cli/options.h"
#include "support/testing.h"
#include <string.h>

// The options point into `line`.
static bool parse(char *line, SlOptions *options, SlError *err)
{
    char *arguments[32] = {"somelife"};
    int count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) { arguments[count++] = word; }
    return sl_options_parse(count, arguments, options, err);
}

TEST(values_follow_a_space_or_an_equals_sign)
{
    char line[] = "--recipe=a=b.txt --headless --steps 0 --seed=18446744073709551615 --law TENT --backend gpu --force "
                  "--size 640x360 --stats - --framerate 30 --video v.GIF --dump-cells c.csv";
    SlOptions options;
    SlError err;
    require(parse(line, &options, &err));
    assert_string_equal(options.recipe, "a=b.txt");
    assert_string_equal(options.outputs.stats, "-");
    assert_string_equal(options.outputs.dump_cells, "c.csv");
    assert_true(options.task == SL_TASK_RUN && options.headless && options.outputs.force && !options.terminal);
    assert_true(options.steps == 0 && options.has_seed && options.seed == UINT64_MAX && options.threads == -1);
    assert_true(options.has_law && options.law == SL_LAW_TENT && options.backend == SL_BACKEND_GPU);
    assert_true(options.outputs.width == 640 && options.outputs.height == 360 && options.framerate == 30 &&
                !options.outputs.record);
}

TEST(right_usage_is_accepted)
{
    struct {
        char line[48];
        SlTask task;
        bool terminal;
    } cases[] = {{"--replay r --headless", SL_TASK_RUN, false},
                 {"--resume r --record s --terminal", SL_TASK_RUN, true},
                 {"--fetch --once", SL_TASK_RUN, true},
                 {"--seed 1 --generate", SL_TASK_GENERATE, false},
                 {"--check a", SL_TASK_CHECK, false},
                 {"--list", SL_TASK_LIST, false},
                 {"--recipe a --help --junk", SL_TASK_HELP, false},
                 {"-h", SL_TASK_HELP, false},
                 {"--help-controls", SL_TASK_HELP_CONTROLS, false},
                 {"--version", SL_TASK_VERSION, false}};
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlOptions options;
        SlError err;
        require(parse(cases[i].line, &options, &err));
        assert_true(options.task == cases[i].task && options.terminal == cases[i].terminal);
    }
}

TEST(wrong_usage_gets_the_cause_and_an_example)
{
    struct {
        char line[48];
        const char *cause;
    } cases[] = {
        {"--headless --steps 1", "give one source"},
        {"--recipe a --fetch", "both --recipe and --fetch"},
        {"--recipe a --recipe b", "exactly one"},
        {"--replay a --record b", "--record"},
        {"--replay a --seed 1", "--seed"},
        {"--resume a --law tent", "--law"},
        {"--recipe a --headless", "needs --steps"},
        {"--resume a --headless", "needs --steps"},
        {"--replay a --headless --terminal", "--terminal"},
        {"--recipe a --once", "needs --fetch"},
        {"--recipe", "found nothing"},
        {"--recipe --headless", "--recipe: expected a file name"},
        {"--recipie a", "did you mean '--recipe'?"},
        {"-steps 5", "did you mean '--steps'?"},
        {"a.txt b.txt", "opens one file"},
        {"a.txt --resume b", "both a.txt and --resume"},
        {"a.txt --list", "cannot be combined with 'a.txt'"},
        {"--framerate 0", "found '0'"},
        {"--framerate 2.5", "whole number"},
        {"--steps -1", "found '-1'"},
        {"--threads 257", "to 256"},
        {"--seed x", "found 'x'"},
        {"--law tnet", "did you mean 'tent'?"},
        {"--size 640", "WIDTHxHEIGHT"},
        {"--size 640x0", "found '0'"},
        {"--force=no", "no value"},
        {"--video a.avi", ".mp4, .webm or .gif"},
        {"--screenshot a.jpg", ".png"},
        {"--record -", "standard stream"},
        {"--list --recipe a", "cannot be combined with --recipe"},
        {"--check a --generate", "--generate"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlOptions options;
        SlError err;
        assert_false(parse(cases[i].line, &options, &err));
        assert_contains(err.message, cases[i].cause);
        assert_contains(err.message, "For example: somelife --");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_a_space_or_an_equals_sign),
        cmocka_unit_test(right_usage_is_accepted),
        cmocka_unit_test(wrong_usage_gets_the_cause_and_an_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
