// A recipe keeps its text: through saving, recording and edits, and when its file changes under them.
#include "recipe/edit.h"
#include "recipe/generator.h"
#include "recipe/recipes.h"
#include "support/dice.h"
#include "support/testing.h"
#include <string.h>

static void assert_text(const SlRecipe *recipe, const char *expected)
{
    SlBuffer text = {0};
    sl_recipe_write(recipe, &text);
    assert_string_equal(text.data, expected);
    sl_buffer_free(&text);
}

// Releases the recipe.
static void assert_ends_as(SlRecipe *recipe, const char *expected)
{
    assert_text(recipe, expected);
    sl_recipe_release(recipe);
}

// A random recipe as someone might have typed and saved it.
static SlBuffer untidy_recipe(Dice *dice)
{
    static const char *const breaks[] = {"\n", "\r\n", "\r"}, *const gaps[] = {" ", "  ", "\t", "\u00a0"};
    static const char *const tails[] = {"", "", " ", "# it's \"so", "\t # red"};
    SlBuffer tidy = {0}, text = {0};
    write_random_recipe(roll(dice) % 10000, &tidy);
    sl_buffer_printf(&text, "%s", one_in(dice, 2) ? "\xef\xbb\xbf" : "");
    const int usual_break = roll_int(dice, 0, 2);
    for (const char *at = tidy.data; *at; at++) {
        if (*at == ' ') {
            sl_buffer_printf(&text, "%s", gaps[roll_int(dice, 0, 3)]);
        } else if (*at != '\n') {
            sl_buffer_add(&text, at, 1);
        } else if (at[1] || one_in(dice, 2)) {
            const char *tail = tails[roll_int(dice, 0, 4)];
            sl_buffer_printf(&text, "%s%s", tail, breaks[one_in(dice, 9) ? roll_int(dice, 0, 2) : usual_break]);
        }
    }
    sl_buffer_free(&tidy);
    return text;
}

static void assert_saves_as(const SlRecipe *recipe, const char *expected)
{
    SlError err;
    SlBuffer saved = {0};
    const SlPath path = scratch_path("saved.txt");
    require(sl_recipe_save(recipe, path.text, &err) &&
            sl_buffer_add_file(&saved, path.text, SL_MAX_RECIPE_BYTES, &err));
    assert_string_equal(saved.data, expected);
    sl_buffer_free(&saved);
}

static void assert_keeps_its_bytes(const char *text)
{
    SlRecipe *recipe = parse_valid(text);
    SlBuffer pack = {0};
    SlError err;
    sl_recipe_pack(recipe, &pack);
    SlRecipe *unpacked = sl_recipe_unpack(pack.data, pack.size, &err);
    require(unpacked);
    assert_saves_as(recipe, text);
    assert_saves_as(unpacked, text);
    sl_recipe_release(unpacked);
    sl_recipe_release(recipe);
    sl_buffer_free(&pack);
}

TEST(load_and_save_give_the_same_bytes_even_through_a_recording)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        SlBuffer text = untidy_recipe(&(Dice){.seed = seed});
        assert_keeps_its_bytes(text.data);
        sl_buffer_free(&text);
    }
    scratch_file("my tar.json", "{\"tar\": {\"color\": \"#111111\"}}");
    assert_keeps_its_bytes("window 9 9\nMATERIALS  './my tar.json' # mine\nmaterials volcano.json\n\n\n");
}

TEST(an_edit_changes_its_own_words_and_nothing_else)
{
    SlRecipe *recipe = parse_valid("\xef\xbb\xbf# Mine\r\nWINDOW 99 99\r\n\r\nparticles Red 1e1 disc 5 5 5.0 # few\r\n"
                                   "LAW  tent .5# soft\r\n\trule Red red   05 6e1  +.1 # mild");
    assert_true(sl_recipe_set_rule(recipe, (SlRule){0, 0, 5, 60, -0.25F}));
    assert_true(sl_recipe_recount_species(recipe, 0, 12) && sl_recipe_set(recipe, "law ramp"));
    assert_text(recipe, "\xef\xbb\xbf# Mine\r\nWINDOW 99 99\r\n\r\nparticles Red 12 disc 5 5 5.0 # few\r\n"
                        "LAW  ramp# soft\r\n\trule Red red   05 6e1  -0.25 # mild");
    assert_true(sl_recipe_set(recipe, "glow 1") && sl_recipe_add_species(recipe, 3) == 1);
    assert_true(sl_recipe_set_rule(recipe, (SlRule){1, 0, 1, 2, 3}));
    assert_ends_as(recipe, "\xef\xbb\xbf# Mine\r\nWINDOW 99 99\r\nglow 1\r\n\r\nparticles Red 12 disc 5 5 5.0 # few\r\n"
                           "particles green 3\r\nLAW  ramp# soft\r\n\trule Red red   05 6e1  -0.25 # mild\r\n"
                           "rule green red 1 2 3");
}

TEST(an_edit_keeps_the_named_numbers_that_it_does_not_change)
{
    SlRecipe *recipe = parse_valid("let near 5.0\nlet pull .1\nwindow 9 9\nrule red red $near 60 -$pull\n");
    assert_true(sl_recipe_set_rule(recipe, (SlRule){0, 0, 5, 70, -0.1F}));
    assert_text(recipe, "let near 5.0\nlet pull .1\nwindow 9 9\nrule red red $near 70 -$pull\n");
    assert_true(sl_recipe_set_rule(recipe, (SlRule){0, 0, 5, 70, 2}) && sl_recipe_set(recipe, "let near 6"));
    assert_true(recipe->rules[0].first == 6);
    assert_ends_as(recipe, "let near 6\nlet pull .1\nwindow 9 9\nrule red red $near 70 2\n");
}

TEST(an_edit_that_would_not_load_changes_nothing)
{
    static const char text[] = "window 9 9\nparticles red 1\nparticles blue 1\nmaterials volcano.json\n";
    SlRecipe *recipe = parse_valid(text);
    assert_false(sl_recipe_set(recipe, "friction 2") || sl_recipe_set(recipe, "stir moth 1"));
    assert_false(sl_recipe_set(recipe, "glow") || sl_recipe_set(recipe, "nonsense 1"));
    assert_false(sl_recipe_rename_species(recipe, 0, "Blue") || sl_recipe_rename_species(recipe, 0, "a b"));
    SlDocument document = sl_document_copy(&recipe->document);
    SlBuffer messages = {0};
    const char *added = sl_materials_info(recipe->materials, SL_MUD + 1)->name;
    sl_document_insert(&document, 1, sl_line_printf("fill %s disc 1 1 1", added));
    assert_false(sl_recipe_revise(recipe, &document, &messages));
    assert_contains(messages.data, "r.txt:2: MATERIAL");
    sl_buffer_free(&messages);
    assert_ends_as(recipe, text);
}

TEST(a_species_is_renamed_wherever_a_word_names_it)
{
    scratch_file("red.json", "{\"red\": {\"color\": \"#ff0000\"}}");
    SlRecipe *recipe = parse_valid("window 9 9\nmaterials red.json\nrule blue RED 1 2 3 # red\n"
                                   "meet red red 1 make red become red\n");
    assert_true(sl_recipe_rename_species(recipe, 1, "fox"));
    assert_true(strcmp(recipe->species[1].name, "fox") == 0 && recipe->species[1].color == 0xff3b3b);
    assert_saves_as(recipe, "window 9 9\nmaterials red.json\ncolor blue 3563ff\ncolor fox ff3b3b\n"
                            "rule blue fox 1 2 3 # red\nmeet fox red 1 make red become fox\n");
    sl_recipe_release(recipe);
}

TEST(a_species_outlives_the_only_line_that_named_it)
{
    SlRecipe *recipe = parse_valid("window 9 9\nrule red blue 1 2 3\nparticles green 1\n");
    assert_true(sl_recipe_remove_species(recipe, 0));
    assert_ends_as(recipe, "window 9 9\ncolor blue 3563ff\nparticles green 1\n");
}

TEST(edits_read_no_file_again)
{
    scratch_file("tar.json", "{\"tar\": {\"color\": \"#111111\"}}");
    scratch_file("salt.json", "{\"salt\": {\"color\": \"#eeeeee\"}}");
    SlRecipe *recipe = parse_valid("window 9 9\nmaterials tar.json\n"), *edited = sl_recipe_copy(recipe);
    require(sl_file_remove(scratch_path("tar.json").text));
    assert_true(sl_recipe_set(edited, "fill tar disc 1 1 1") && edited->files == recipe->files);
    SlDocument document = sl_document_copy(&edited->document);
    sl_document_insert(&document, 1, sl_line_printf("materials salt.json"));
    assert_true(sl_recipe_revise(edited, &document, NULL));
    assert_int_equal(edited->layers[0].fill.material, sl_materials_find(edited->materials, "salt") + 1);
    assert_true(sl_recipe_memory(edited).own < sl_recipe_memory(edited).shared);
    sl_recipe_release(edited);
    sl_recipe_release(recipe);
}

TEST(a_copy_takes_more_lines_than_it_had)
{
    SlRecipe *recipe = parse_valid("window 9 9\nrule red red 1 2 3\nrule red red 1 2 3\nrule red red 1 2 3\n");
    SlRecipe *copy = sl_recipe_copy(recipe);
    for (int i = 0; i < 100; i++) { assert_true(SL_ARRAY_ADD(&copy->rule_list, (SlRule){.peak = i})); }
    assert_true(copy->rule_count == 103 && copy->rules[102].peak == 99 && recipe->rule_count == 3);
    sl_recipe_release(copy);
    sl_recipe_release(recipe);
}

static int roll_species(Dice *dice, const SlRecipe *recipe) { return roll_int(dice, 0, recipe->species_count - 1); }

// Checks that the species that it did not touch stay in their order.
static void edit_at_random(SlRecipe *recipe, Dice *dice)
{
    if (recipe->species_count == 0 || one_in(dice, 8)) { require(sl_recipe_add_species(recipe, 5) >= 0); }
    SlSpecies expected[SL_MAX_SPECIES];
    memcpy(expected, recipe->species, sizeof expected);
    const int species = roll_species(dice, recipe), count = recipe->species_count, kind = roll_int(dice, 0, 8);
    const SlRule rule = {species, roll_species(dice, recipe), 1, 9, roll_float(dice, -1, 1)};
    SlLook look = recipe->look;
    look.trails = roll_float(dice, 0, 1);
    look.glow = (float)roll_int(dice, -1, 1);
    look.palette = roll_int(dice, 0, 3);
    if (kind == 1) { snprintf(expected[species].name, SL_NAME_SIZE, "n%u", roll(dice)); }
    switch (kind) {
    case 0: require(sl_recipe_remove_species(recipe, species)); break;
    case 1: require(sl_recipe_rename_species(recipe, species, expected[species].name)); break;
    case 2: require(sl_recipe_set_rule(recipe, rule)); break;
    case 3: require(sl_recipe_recolor_species(recipe, species, roll(dice))); break;
    case 4: require(sl_recipe_recount_species(recipe, species, roll_int(dice, 0, 99))); break;
    case 5: require(sl_generate_rules(recipe, 0, roll(dice))); break;
    case 6: require(sl_mutate_rules(recipe, roll(dice))); break;
    case 7:
        require(sl_recipe_set_look(recipe, &look) && recipe->look.trails == look.trails &&
                recipe->look.glow == look.glow);
        break;
    default: require(sl_recipe_set(recipe, "friction 0.5 %s", expected[species].name));
    }
    assert_int_equal(recipe->species_count, count - (kind == 0));
    for (int i = 0; i < recipe->species_count; i++) {
        assert_string_equal(recipe->species[i].name, expected[i + (kind == 0 && i >= species)].name);
    }
}

static int count_remarks(const char *text)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, "remark")); at++) { count++; }
    return count;
}

TEST(after_any_edits_the_text_means_the_recipe_and_has_its_comment_lines)
{
    for (uint32_t seed = 0; seed < 120; seed++) {
        Dice dice = {.seed = seed};
        SlBuffer source = untidy_recipe(&dice), text = {0};
        SlRecipe *recipe = parse_valid(source.data);
        for (int i = 0; i < 8; i++) { edit_at_random(recipe, &dice); }
        sl_recipe_write(recipe, &text);
        SlRecipe *again = parse_valid(text.data);
        assert_same_recipe(recipe, again);
        assert_int_equal(count_remarks(text.data), count_remarks(source.data));
        sl_recipe_release(again);
        sl_recipe_release(recipe);
        sl_buffer_free(&source);
        sl_buffer_free(&text);
    }
}

// The recipe read from `base` is edited until it has the lines of `window`, and then its file becomes `file`.
static SlRecipe *merged(const char *base, const char *window, const char *file, bool fits)
{
    SlRecipe *edited = parse_valid(base), *reloaded = parse_valid(file);
    SlDocument document = sl_document_copy(&edited->document), wanted = sl_document_read(window);
    for (int i = 0; i < wanted.lines.count; i++) {
        const SlLine *line = sl_line_printf("%.*s", wanted.lines.items[i]->length, wanted.lines.items[i]->text);
        (i < document.lines.count ? sl_document_update : sl_document_insert)(&document, i, line);
    }
    while (document.lines.count > wanted.lines.count) { sl_document_remove(&document, wanted.lines.count); }
    sl_document_free(&wanted);
    require(sl_recipe_revise(edited, &document, NULL));
    assert_int_equal(sl_recipe_keep_edits(reloaded, edited), fits);
    sl_recipe_release(edited);
    return reloaded;
}

TEST(a_reload_keeps_the_edits_that_the_file_did_not_touch)
{
#define W "window 9 9\n"
#define MOTH "color moth 111111\nparticles moth 1\n"
    static const char *const cases[][4] = {
        // As it was read, in the window, in the file, and the result.
        {W "rule red red 1 2 3\n", W "rule red red 1 2 4\n", W "# new\nrule RED red 1.0 5 3 # wide\n",
         W "# new\nrule RED red 1.0 5 4 # wide\n"},
        {W "glow 0\n", W "glow 1\n", W "glow 0.5\n", W "glow 0.5\n"},
        {W "glow 0\n", W "glow 1\n", W, W},
        {W, W "glow 1\ntrails 1\n", W "glow 0.5\n", W "trails 1\nglow 0.5\n"},
        {W "law ramp\n", W "law tent 2\n", W "law ramp # soft\nglow 1\n", W "law tent 2 # soft\nglow 1\n"},
        {W "particles red 1\nparticles blue 1\n", W "particles red 7\nparticles blue 1\ncolor red 123456\n",
         W "particles blue 2\nparticles red 1\n", W "particles blue 2\ncolor red 123456\nparticles red 7\n"},
        {W "rule red red 1 2 3\nrule red red 4 5 6\n", W "rule red red 1 2 3\nrule red red 4 5 0\n",
         W "rule red red 4 5 6\n", W "rule red red 4 5 0\n"},
        {W "background 111111 #222222\n", W "background 111111 333333\n", W "background 111111 #222222\n",
         W "background 111111 333333\n"},
        // Species that come and go.
        {W MOTH, W "color bee 111111\nparticles bee 1\n", W MOTH "stir moth 1\n",
         W "color bee 111111\nparticles bee 1\nstir bee 1\n"},
        {W, W MOTH, W "particles red 1\n", W MOTH "particles red 1\n"},
        {W MOTH, W MOTH "stir moth 1\n", W "particles red 1\n" MOTH, W "particles red 1\n" MOTH "stir moth 1\n"},
        {W MOTH, W, W MOTH "glow 1\n", W "glow 1\n"},
        {W MOTH, W, W MOTH "stir moth 1\n", W MOTH "stir moth 1\n"},
        {W MOTH, W MOTH "rule moth moth 1 2 3\nglow 1\n", W, W "glow 1\n"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        assert_ends_as(merged(cases[i][0], cases[i][1], cases[i][2], true), cases[i][3]);
    }
    assert_ends_as(merged(W, W "particles red 50000000\n", W "particles blue 1\n", false), W "particles blue 1\n");
}

TEST(a_reload_of_the_same_text_loses_no_edit_and_one_with_no_edits_is_the_file)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        Dice dice = {.seed = seed};
        SlBuffer text = untidy_recipe(&dice), other = untidy_recipe(&dice);
        SlRecipe *edited = parse_valid(text.data), *reloaded = parse_valid(other.data);
        assert_true(sl_recipe_keep_edits(reloaded, edited));
        assert_ends_as(reloaded, other.data);
        for (int i = 0; i < 5; i++) { edit_at_random(edited, &dice); }
        reloaded = parse_valid(text.data);
        assert_true(sl_recipe_keep_edits(reloaded, edited));
        assert_same_recipe(edited, reloaded);
        sl_recipe_release(reloaded);
        sl_recipe_release(edited);
        sl_buffer_free(&text);
        sl_buffer_free(&other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(load_and_save_give_the_same_bytes_even_through_a_recording),
        cmocka_unit_test(an_edit_changes_its_own_words_and_nothing_else),
        cmocka_unit_test(an_edit_keeps_the_named_numbers_that_it_does_not_change),
        cmocka_unit_test(an_edit_that_would_not_load_changes_nothing),
        cmocka_unit_test(a_species_is_renamed_wherever_a_word_names_it),
        cmocka_unit_test(a_species_outlives_the_only_line_that_named_it),
        cmocka_unit_test(edits_read_no_file_again),
        cmocka_unit_test(a_copy_takes_more_lines_than_it_had),
        cmocka_unit_test(after_any_edits_the_text_means_the_recipe_and_has_its_comment_lines),
        cmocka_unit_test(a_reload_keeps_the_edits_that_the_file_did_not_touch),
        cmocka_unit_test(a_reload_of_the_same_text_loses_no_edit_and_one_with_no_edits_is_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
