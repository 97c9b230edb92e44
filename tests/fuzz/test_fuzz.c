// The fuzz targets on their seeds, and on seeded changes to them. scripts/fuzz runs the same targets for longer.
#include "base/common.h"
#include "fuzz/targets.h"
#include "support/dice.h"
#include "support/testing.h"
#include <ctype.h>
#include <string.h>

static const char *const NUMBERS[] = {"0", "1", "-1", "0.5", "64", "255", "32768", "1e9", "1e-38", "4294967296", "nan"};

// Replaces `length` bytes at `at`.
static void splice(SlBuffer *input, size_t at, size_t length, const char *bytes, size_t size)
{
    SlBuffer result = {0};
    sl_buffer_add(&result, input->data, at);
    sl_buffer_add(&result, bytes, size);
    sl_buffer_add(&result, input->data + at + length, input->size - at - length);
    sl_buffer_free(input);
    *input = result;
}

static void mutate(SlBuffer *input, Dice *dice)
{
    size_t at = roll(dice) % input->size;
    const size_t wanted = (size_t)roll_int(dice, 1, 40), length = SL_MIN(wanted, input->size - at);
    const char *number = NUMBERS[roll(dice) % SL_COUNT_OF(NUMBERS)];
    switch (roll_int(dice, 0, 4)) {
    case 0: input->data[at] = (char)roll(dice); break;
    case 1: splice(input, at, length, "", 0); break;
    case 2: splice(input, roll(dice) % input->size, 0, input->data + at, length); break;
    case 3: sl_buffer_truncate(input, at); break;
    default:
        while (at < input->size && !isdigit((unsigned char)input->data[at])) { at++; }
        splice(input, at, strspn(input->data + at, "0123456789."), number, strlen(number));
    }
}

static void fuzz(const char *name, int runs)
{
    const FuzzTarget *target = fuzz_target(name);
    Seeds seeds = {0};
    target->add_seeds(&seeds);
    Dice dice = {.seed = 1};
    SlReader reader = {.next = seeds.data, .left = seeds.size};
    while (reader.left > 0) {
        const SlReader seed = take_seed(&reader);
        assert_true(target->run(seed.next, seed.left));
    }
    int accepted = 0;
    for (int run = 0; run < runs; run++) {
        if (reader.left == 0) { reader = (SlReader){.next = seeds.data, .left = seeds.size}; }
        const SlReader seed = take_seed(&reader);
        SlBuffer input = {0};
        sl_buffer_add(&input, seed.next, seed.left);
        do {
            mutate(&input, &dice);
        } while (input.size > 0 && one_in(&dice, 3));
        accepted += target->run(input.data, input.size);
        sl_buffer_free(&input);
    }
    assert_in_range(accepted, runs / 50, runs - runs / 50); // both ways out were taken
    sl_buffer_free(&seeds);
}

TEST(a_changed_recipe_is_refused_or_runs) { fuzz("recipe", 300); }
TEST(a_changed_config_gives_settings_in_range) { fuzz("config", 1000); }
TEST(changed_materials_are_refused_or_run) { fuzz("materials", 300); }
TEST(a_changed_clipboard_is_refused_or_runs) { fuzz("clipboard", 200); }
TEST(a_changed_preset_is_refused_or_gives_a_recipe) { fuzz("preset", 1000); }
TEST(a_changed_film_is_refused_or_runs_forwards) { fuzz("film", 1000); }
TEST(a_changed_recording_is_refused_or_plays_and_resumes) { fuzz("recording", 300); }
TEST(a_changed_original_recording_is_refused_or_plays) { fuzz("original", 300); }
TEST(a_changed_world_picture_is_refused_or_resumes) { fuzz("picture", 300); }
TEST(a_changed_start_is_refused_or_runs) { fuzz("start", 200); }
TEST(a_changed_stamp_is_refused_or_keeps_its_cells) { fuzz("stamp", 2000); }

int main(void)
{
    enter_fuzz_folder(scratch_path("").text);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_recipe_is_refused_or_runs),
        cmocka_unit_test(a_changed_config_gives_settings_in_range),
        cmocka_unit_test(changed_materials_are_refused_or_run),
        cmocka_unit_test(a_changed_clipboard_is_refused_or_runs),
        cmocka_unit_test(a_changed_preset_is_refused_or_gives_a_recipe),
        cmocka_unit_test(a_changed_film_is_refused_or_runs_forwards),
        cmocka_unit_test(a_changed_recording_is_refused_or_plays_and_resumes),
        cmocka_unit_test(a_changed_original_recording_is_refused_or_plays),
        cmocka_unit_test(a_changed_world_picture_is_refused_or_resumes),
        cmocka_unit_test(a_changed_start_is_refused_or_runs),
        cmocka_unit_test(a_changed_stamp_is_refused_or_keeps_its_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
