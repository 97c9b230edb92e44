// Edits, the clipboard, palettes and the generators.
#include "recipe/edit.h"
#include "recipe/generator.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include <math.h>
#include <string.h>

#define THREE "window 400 400\nparticles red 30\nparticles green 10 disc 9 9 9\nparticles blue 20\nparticles green 30\n"

static void assert_reads_as(const SlRecipe *recipe, const char *text)
{
    SlRecipe *expected = parse_valid(text);
    assert_same_recipe(recipe, expected);
    sl_recipe_release(expected);
}

static void assert_survives_writing(const SlRecipe *recipe)
{
    SlBuffer text = {0};
    sl_recipe_write(recipe, &text);
    assert_reads_as(recipe, text.data);
    sl_buffer_free(&text);
}

TEST(setting_a_rule_replaces_or_adds_and_holds_to_the_limits)
{
    SlRecipe *recipe = parse_valid(THREE "rule red blue 4 40 1\nrule red blue 1 2 3");
    SlRule rule;
    assert_false(sl_recipe_get_rule(recipe, 2, 0, &rule));
    assert_memory_equal(&rule, (&(SlRule){2, 0, 4, 40, 0}), sizeof rule);
    assert_true(sl_recipe_set_rule(recipe, (SlRule){2, 0, -1, NAN, 99}));
    assert_true(sl_recipe_get_rule(recipe, 0, 2, &rule));
    rule.peak = -2;
    assert_true(sl_recipe_set_rule(recipe, rule));
    assert_reads_as(recipe, THREE "rule red blue 4 40 -2\nrule red blue 1 2 3\nrule blue red 0 0 60");
    sl_recipe_release(recipe);
}

TEST(removing_a_species_renumbers_every_list)
{
#define KEPT "rule blue red 1 2 3\ndrag blue sand 1\nsense blue sand 5 1\nmeet red sand 1 become blue\nstir blue 1\n"
    SlRecipe *recipe =
        parse_valid(THREE "rule green blue 1 2 3\nrule blue green 1 2 3\ndrag green ice 0\n"
                          "sense green ice 9 1\nmeet blue ice 1 become green\nmeet green ice 1 die\n" KEPT);
    sl_recipe_remove_species(recipe, 1);
    assert_reads_as(recipe, "window 400 400\nparticles red 30\nparticles blue 20\n" KEPT);
    sl_recipe_release(recipe);
}

TEST(species_are_added_up_to_the_limit_and_recounted_in_proportion)
{
    SlRecipe *recipe = parse_valid(THREE);
    assert_true(sl_recipe_recount_species(recipe, 1, 101));
    assert_true(recipe->placements[1].count == 25 && recipe->placements[3].count == 76);
    assert_true(sl_recipe_recount_species(recipe, 1, 0) && sl_recipe_recount_species(recipe, 1, 5));
    assert_int_equal(sl_recipe_species_population(recipe, 1), 5);
    for (int i = 3; i < SL_MAX_SPECIES; i++) { assert_int_equal(sl_recipe_add_species(recipe, 1000000), i); }
    assert_int_equal(sl_recipe_add_species(recipe, 1), -1);
    assert_string_equal(recipe->species[3].name, "yellow");
    assert_int_equal(sl_recipe_particle_count(recipe), SL_MAX_PARTICLES);
    assert_survives_writing(recipe);
    sl_recipe_release(recipe);
}

TEST(palettes_give_every_species_its_own_colour_and_recolouring_keeps_them)
{
    SlRecipe *recipe = parse_valid(THREE);
    for (recipe->look.palette = 1; sl_palette_name(recipe->look.palette); recipe->look.palette++) {
        for (int i = 0; i < SL_MAX_SPECIES; i++) {
            for (int j = 0; j < i; j++) {
                assert_int_not_equal(sl_recipe_species_color(recipe, i), sl_recipe_species_color(recipe, j));
            }
        }
    }
    assert_true(sl_recipe_set(recipe, "palette neon"));
    const uint32_t shown = sl_recipe_species_color(recipe, 0);
    sl_recipe_recolor_species(recipe, 1, 0x123456);
    assert_true(sl_recipe_species_color(recipe, 0) == shown && sl_recipe_species_color(recipe, 1) == 0x123456);
    sl_recipe_release(recipe);
}

static SlRecipe *paste(const SlRecipe *recipe, const char *text, const char *part_of_message)
{
    SlBuffer messages = {0};
    SlRecipe *result = sl_recipe_paste(recipe, text, strlen(text), &messages);
    if (part_of_message) { assert_contains(messages.data, part_of_message); }
    assert_int_equal(!result, part_of_message != NULL);
    sl_buffer_free(&messages);
    return result;
}

TEST(copied_rules_paste_onto_another_recipe)
{
#define RULES "law tent 0.5\nfriction 0.25\ncolor moth 123456\nfriction 1 moth\nrule moth blue 1 2 3\n"
    SlRecipe *from = parse_valid("window 9 9\n" RULES), *onto = parse_valid(THREE "rule red red 1 1 1\nfriction 1 red");
    SlBuffer text = {0};
    sl_recipe_write_rules(from, &text);
    SlRecipe *pasted = paste(onto, text.data, NULL), *whole = paste(onto, "# mine\n Window 5 5", NULL);
    assert_reads_as(pasted, THREE RULES "particles moth 30");
    assert_int_equal(whole->width, 5);
    paste(onto, "Dear all,", "clipboard:1: expected a command");
    paste(onto, " \n# nothing", "found none");
    paste(onto, "rule red red 1 2 3\npicture x.png", "clipboard:2: expected rules");
    assert_int_equal(onto->rule_count, 1);
    SlRecipe *recipes[] = {from, onto, pasted, whole};
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) { sl_recipe_release(recipes[i]); }
    sl_buffer_free(&text);
}

TEST(only_what_a_world_starts_with_needs_a_restart)
{
    const struct {
        const char *text;
        bool same;
    } cases[] = {{THREE "rule red red 1 2 3\nfriction 1\nglow 1\npour sand disc 1 1 1\nedges wrap", true},
                 {THREE "particles red 1", false},
                 {THREE "seed 1", false},
                 {THREE "cell 3", false},
                 {THREE "fill sand disc 1 1 1", false}};
    SlRecipe *recipe = parse_valid(THREE);
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlRecipe *other = parse_valid(cases[i].text);
        assert_int_equal(sl_recipe_same_start(recipe, other), cases[i].same);
        sl_recipe_release(other);
    }
    sl_recipe_release(recipe);
}

TEST(a_fill_is_the_same_by_its_material_and_not_by_its_id)
{
    scratch_file("salt.json", "{\"salt\": {\"color\": \"#ffffff\"}}");
    scratch_file("tar.json", "{\"tar\": {\"color\": \"#111111\"}}");
    SlRecipe *recipes[] = {parse_valid(THREE "materials salt.json\nfill salt disc 1 1 1"),
                           parse_valid(THREE "materials tar.json\nfill tar disc 1 1 1"),
                           parse_valid(THREE "materials tar.json\nmaterials salt.json\nfill salt disc 1 1 1")};
    assert_false(sl_recipe_same_start(recipes[0], recipes[1]));
    assert_true(sl_recipe_same_start(recipes[0], recipes[2]));
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) { sl_recipe_release(recipes[i]); }
}

static int find_generator(const char *name)
{
    int generator = 0;
    while (strcmp(sl_generator_name(generator), name) != 0) { generator++; }
    return generator;
}

TEST(generators_have_the_pattern_of_their_names)
{
    SlRecipe *recipe = parse_valid(THREE);
    for (uint64_t seed = 0; seed < 20; seed++) {
        assert_true(sl_generate_rules(recipe, find_generator("symmetric"), seed));
        assert_true(recipe->rules[1].peak == recipe->rules[3].peak && recipe->rules[1].peak != recipe->rules[2].peak);
        assert_true(sl_generate_rules(recipe, find_generator("predator and prey"), seed));
        assert_true(recipe->rules[1].peak < 0 && recipe->rules[3].peak > 0);
    }
    sl_recipe_release(recipe);
}

TEST(generated_and_mutated_rules_are_valid_for_any_species_count)
{
    SlRecipe *recipe = parse_valid("window 100 100");
    for (int generator = 0; sl_generator_name(generator); generator++) {
        assert_true(sl_recipe_override(recipe, &(SlOverrides){.law = &(SlForceLaw){generator % SL_LAW_COUNT}}, NULL));
        assert_true(sl_generate_rules(recipe, generator, 1));
        assert_int_equal(recipe->rule_count, generator * generator);
        SlRecipe *mutant = sl_recipe_copy(recipe);
        sl_mutate_rules(mutant, 2);
        for (int i = 0; i < recipe->rule_count; i++) {
            assert_true(fabsf(mutant->rules[i].second / recipe->rules[i].second - 1) < 0.1F);
        }
        if (generator > 0) { assert_memory_not_equal(mutant->rules, recipe->rules, sizeof(SlRule)); }
        assert_survives_writing(mutant);
        sl_recipe_release(mutant);
        sl_recipe_add_species(recipe, 50);
    }
    sl_recipe_release(recipe);
}

TEST(a_seed_decides_the_generated_recipe)
{
    SlError err;
    SlRecipe *recipes[] = {sl_generate_recipe(5, &err), sl_generate_recipe(5, &err), sl_generate_recipe(6, &err)};
    require(recipes[0] && recipes[1] && recipes[2]);
    assert_same_recipe(recipes[0], recipes[1]);
    assert_memory_not_equal(recipes[0]->rules, recipes[2]->rules, sizeof(SlRule));
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) {
        assert_survives_writing(recipes[i]);
        sl_recipe_release(recipes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_a_rule_replaces_or_adds_and_holds_to_the_limits),
        cmocka_unit_test(removing_a_species_renumbers_every_list),
        cmocka_unit_test(species_are_added_up_to_the_limit_and_recounted_in_proportion),
        cmocka_unit_test(palettes_give_every_species_its_own_colour_and_recolouring_keeps_them),
        cmocka_unit_test(copied_rules_paste_onto_another_recipe),
        cmocka_unit_test(only_what_a_world_starts_with_needs_a_restart),
        cmocka_unit_test(a_fill_is_the_same_by_its_material_and_not_by_its_id),
        cmocka_unit_test(generators_have_the_pattern_of_their_names),
        cmocka_unit_test(generated_and_mutated_rules_are_valid_for_any_species_count),
        cmocka_unit_test(a_seed_decides_the_generated_recipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
