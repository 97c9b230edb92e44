// Sentences, forms, the keyboard, the plot and the inspector, on a world that really runs.
#include "base/hash.h"
#include "input/layouts.h"
#include "recipe/compose.h"
#include "studio/rig.h"
#include "studio/sentences.h"
#include "support/worlds.h"
#include <string.h>

static const char HERD[] = "window 800 600\nlet pace 0.25\ncolor sheep ffffff\ncolor wolf ff0000\nparticles sheep 30\n"
                           "particles wolf 1 disc 400 300 0\nenergy sheep 10 0\nenergy wolf 50 0\n"
                           "rule sheep wolf 0 20 0.02\ntouch sheep wolf 4 0.3 die feed 0.7  # dinner\n"
                           "gene sheep rule wolf -4 4 0.04\n";

static void assert_written(const Rig *rig, const char *part)
{
    SlBuffer text = {0};
    sl_recipe_write(rig->frame->recipe, &text);
    assert_contains(text.data, part);
    sl_buffer_free(&text);
}

static Rig *open_species(const char *recipe, int species)
{
    Rig *rig = rig_open_live(recipe);
    rig_click_text(rig, "Life");
    rig_click(rig, (SlPoint){600, rig_find(rig, "SPECIES").y + 30 + 32 * species});
    return rig;
}

static void click_control(Rig *rig, const char *label)
{
    rig_click(rig, (SlPoint){RIG_WIDTH - 30, rig_scroll_to(rig, label).y + 6});
    rig_wait(rig, 0);
}

TEST(lines_read_as_sentences)
{
    static const char *const cases[][2] = {
        {"touch sheep wolf 4 0.3 die feed 0.7", "A sheep that touches a wolf dies, and feeds it 70% of its energy"},
        {"when ant above 20 1 gain -2 breed make sand",
         "An ant with 20 energy or more loses 2 energy, breeds, and leaves sand"},
        {"meet bee poppy 0.01 die", "A bee that meets poppy now and then dies"},
        {"sense bee fire 9 0.2", "A bee avoids fire within 9"},
        {"friction $f red", "Friction takes $f of the speed of a red each step"},
        {"friction 0.5", "Friction takes 50% of the speed each step"},
        {"pour empty rect 0 0 9 9", "A drain in a box"},
        {"glow 0.5", "Light around what is bright: 0.5"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        const SlLine *line = sl_line_printf("%s", cases[i][0]);
        assert_string_equal(sl_sentence(line).text, cases[i][1]);
        sl_line_release(line);
    }
}

static void add_and_remove(const SlLine *line)
{
    const SlRecipe *herd = parse_recipe(HERD);
    SlRecipe *recipe = sl_recipe_copy(herd);
    SlBuffer messages = {0};
    const int index = sl_recipe_add_line(recipe, sl_line_retain(line), &messages);
    if (index < 0) { fail_msg("%s: %s", line->text, messages.data); }
    assert_null(strpbrk(sl_sentence(line).text, "{}[]"));
    assert_true(sl_recipe_remove_line(recipe, index, &messages));
    sl_buffer_free(&messages);
    sl_recipe_release(recipe);
    sl_recipe_release(herd);
    sl_line_release(line);
}

TEST(every_command_and_every_choice_has_a_usual_line_that_is_valid)
{
    const SlRecipe *herd = parse_recipe(HERD);
    const SlLineHints hints = {herd, 0, SL_SAND, {10, 20, 110, 90}, NULL};
    for (int i = 1; i < sl_recipe_command_count; i++) {
        const SlPhrase *phrase = &sl_recipe_commands[i].phrase;
        if (sl_phrase_find_kind(phrase, SL_ARG_FILE) >= 0) { continue; }
        SlBuffer text = {0};
        sl_write_usual_phrase(&hints, phrase, &text);
        const SlLine *line = sl_line_printf("%s", text.data);
        for (int word = 0; word < sl_argument_count(phrase); word++) {
            for (const SlPhrase *choice = phrase->arguments[word].choices; choice && choice->name; choice++) {
                sl_buffer_truncate(&text, 0);
                sl_write_usual_phrase(&hints, choice, &text);
                add_and_remove(sl_line_with_phrase(line, word, text.data));
            }
        }
        add_and_remove(line);
        sl_buffer_free(&text);
    }
    sl_recipe_release(herd);
}

TEST(every_command_is_offered_in_some_menu)
{
    static const char *const ways[][3] = {
        {"Life", "ADD LIFE", "Add a sentence"}, {"Build", "Paint", "More"}, {"World", "All settings", "Add a setting"}};
    bool is_offered[SL_MAX_COMMANDS] = {true}; // `window` is there from the start
    for (int way = 0; way < SL_COUNT_OF(ways); way++) {
        Rig *rig = open_species("window 800 600\nparticles red 1\n", 0);
        for (int click = 0; click < 3; click++) { rig_click_text(rig, ways[way][click]); }
        for (int i = 0; i < sl_recipe_command_count; i++) {
            is_offered[i] |= rig_shows(rig, sl_recipe_commands[i].help);
        }
        rig_close(rig);
    }
    for (int i = 0; i < sl_recipe_command_count; i++) {
        if (!is_offered[i]) { fail_msg("no menu offers '%s'", sl_recipe_commands[i].phrase.name); }
    }
}

TEST(a_sentence_is_changed_extended_and_removed_and_keeps_its_comment)
{
    Rig *rig = open_species(HERD, 0);
    rig_click_text(rig, "A sheep that touches");
    click_control(rig, "The chance");
    rig_type(rig, "$pace\n");
    assert_written(rig, "touch sheep wolf 4 $pace die feed 0.7  # dinner\n");
    click_control(rig, "From how far");
    rig_type(rig, "far\n");
    assert_true(rig_shows(rig, "found 'far'"));
    rig_click_text(rig, "And also");
    rig_type(rig, "m\n");
    assert_written(rig, "touch sheep wolf 4 $pace die feed 0.7 make sand  # dinner\n");
    click_control(rig, "What happens");
    rig_click_text(rig, "(none)");
    rig_wait(rig, 0);
    assert_written(rig, "touch sheep wolf 4 $pace feed 0.7 make sand  # dinner\n");
    rig_click_text(rig, "Remove");
    assert_int_equal(rig->frame->recipe->trigger_count, 0);
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 4);
    assert_int_equal(count_species(rig->world, "sheep"), 30);
    rig_close(rig);
}

TEST(a_line_that_comes_to_name_a_later_species_moves_below_it)
{
    const SlRecipe *loaded = parse_recipe("window 9 9\ncolor ant 111111\nrule ant ant 1 2 3\ncolor bee 222222\n");
    SlRecipe *recipe = sl_recipe_copy(loaded);
    assert_int_equal(sl_recipe_change_line(recipe, 2, sl_line_printf("rule ant bee 1 2 3"), NULL), 3);
    assert_int_equal(recipe->rules[0].source, 1);
    sl_recipe_release(recipe);
    sl_recipe_release(loaded);
}

TEST(a_renamed_species_keeps_its_particles_and_the_genes_about_it)
{
    Rig *rig = open_species(HERD, 1);
    const uint64_t before = sl_hash_bytes(0, rig->frame->state.data, rig->frame->state.size);
    click_control(rig, "Name");
    rig_type(rig, "sheep\n");
    assert_true(rig_shows(rig, "another species has that name"));
    click_control(rig, "Name");
    rig_type(rig, "grey fox\n");
    assert_written(rig, "gene sheep rule grey-fox");
    assert_int_equal(count_species(rig->world, "grey-fox"), 1);
    assert_int_equal(sl_hash_bytes(0, rig->frame->state.data, rig->frame->state.size), before);
    rig_close(rig);
}

TEST(a_sliders_number_is_typed_and_shortcuts_wait_meanwhile)
{
    Rig *rig = rig_open_live(RIG_TWO_SPECIES);
    rig_click_text(rig, "World");
    click_control(rig, "Friction");
    rig_type(rig, "q.125");
    rig_key(rig, SL_KEY_HOME);
    rig_key(rig, SL_KEY_DELETE);
    rig_click(rig, (SlPoint){532, 100});
    assert_true(rig->frame->recipe->friction == 0.125F && !rig_asked_for(rig, SL_CONTROL_QUIT));
    click_control(rig, "Friction");
    rig_type(rig, "7\n");
    assert_true(rig_shows(rig, "Friction: expected") && rig->frame->recipe->friction == 0.125F);
    click_control(rig, "Friction");
    rig_type(rig, "1");
    rig_key(rig, SL_KEY_ESCAPE);
    rig_type(rig, "q");
    assert_true(rig->frame->recipe->friction == 0.125F && rig_asked_for(rig, SL_CONTROL_QUIT));
    rig_close(rig);
}

TEST(a_press_that_ends_the_typing_and_moves_a_slider_keeps_both)
{
    Rig *rig = open_species(HERD, 0);
    rig_click_text(rig, "A sheep that touches");
    click_control(rig, "From how far");
    rig_type(rig, "9");
    rig_click(rig, (SlPoint){RIG_WIDTH - 110, rig_find(rig, "The chance").y + 6});
    assert_true(rig->frame->recipe->triggers[0].value == 9 && rig->frame->recipe->triggers[0].chance < 0.1F);
    rig_close(rig);
}

TEST(the_keyboard_reaches_a_slider_below_the_foot_of_the_window)
{
    Rig *rig = rig_open_live(RIG_TWO_SPECIES);
    rig_click_text(rig, "World");
    rig->scene.height = 320;
    assert_false(rig_shows(rig, "Friction"));
    rig_key(rig, SL_KEY_F6);
    rig_key(rig, SL_KEY_UP);
    rig_key(rig, SL_KEY_SHIFT | SL_KEY_TAB);
    rig_key(rig, SL_KEY_RIGHT);
    assert_true(rig_shows(rig, "Friction") && rig->frame->recipe->friction > 0.2F);
    rig_type(rig, "\n0.5\n");
    assert_true(rig->frame->recipe->friction == 0.5F);
    rig_key(rig, SL_KEY_ESCAPE);
    rig_key(rig, SL_KEY_TAB);
    assert_false(rig_shows(rig, "Gallery"));
    rig_close(rig);
}

TEST(letters_of_other_alphabets_stand_for_the_keys_that_they_share)
{
    assert_int_equal(sl_key_for_character(U'й'), 'q');
    assert_int_equal(sl_key_for_character(U'ю'), '.');
    assert_int_equal(sl_key_for_character(U'Ю'), '>');
    assert_int_equal(sl_key_for_character(U'Ь'), 'M');
    assert_int_equal(sl_key_for_character(U'μ'), 'm');
    assert_int_equal(sl_key_for_character(U'Μ'), 'M');
    assert_int_equal(sl_key_for_character(U'é'), SL_KEY_NONE);
}

TEST(the_plot_names_its_series_and_the_inspector_shows_a_creature)
{
    Rig *rig = rig_open_live(HERD);
    rig_click_text(rig, "World");
    rig_step(rig, 17);
    rig_wait(rig, 0.5);
    assert_true(rig_shows(rig, "30Sheep") && rig_shows(rig, "step17"));
    rig_click_text(rig, "Genes");
    assert_true(rig_shows(rig, "sheep: Reaction to wolf") && rig_shows(rig, "Mean"));
    rig_key(rig, SL_KEY_CTRL | 'i');
    rig_click(rig, rig_to_screen(rig, (SlPoint){403, 302}));
    assert_true(rig_shows(rig, "Wolf 30") && rig_shows(rig, "Age17") && rig_shows(rig, "Energy"));
    rig_key(rig, SL_KEY_ESCAPE);
    assert_false(rig_shows(rig, "Energy") || sl_studio_needs_particles(rig->studio));
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_read_as_sentences),
        cmocka_unit_test(every_command_and_every_choice_has_a_usual_line_that_is_valid),
        cmocka_unit_test(every_command_is_offered_in_some_menu),
        cmocka_unit_test(a_sentence_is_changed_extended_and_removed_and_keeps_its_comment),
        cmocka_unit_test(a_line_that_comes_to_name_a_later_species_moves_below_it),
        cmocka_unit_test(a_renamed_species_keeps_its_particles_and_the_genes_about_it),
        cmocka_unit_test(a_sliders_number_is_typed_and_shortcuts_wait_meanwhile),
        cmocka_unit_test(a_press_that_ends_the_typing_and_moves_a_slider_keeps_both),
        cmocka_unit_test(the_keyboard_reaches_a_slider_below_the_foot_of_the_window),
        cmocka_unit_test(letters_of_other_alphabets_stand_for_the_keys_that_they_share),
        cmocka_unit_test(the_plot_names_its_series_and_the_inspector_shows_a_creature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
