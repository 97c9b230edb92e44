#include "dual/random.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include "text/lines.h"
#include <string.h>

#define WINDOW "window 800 600\n"

TEST(the_original_commands_fill_the_recipe)
{
    SlRecipe *recipe = parse_valid("# Two kinds\n# more\n" WINDOW "friction 0.5 red\nfriction 0.25\nparticles cyan 10\n"
                                   "particles red 5\nparticles cyan 1\nrule red cyan 5 2 -0.5\nrule red cyan 1 9 1\n");
    assert_string_equal(recipe->description, "Two kinds");
    const SlPhysics physics = sl_recipe_physics(recipe);
    assert_true(physics.width == 800 && physics.height == 600 && !physics.wrap && physics.law == SL_LAW_RAMP);
    assert_true(physics.species_count == 2 && physics.friction[0] == 0.5F && physics.friction[1] == 0.25F);
    assert_int_equal(physics.rule_count, 2);
    assert_memory_equal(physics.rules, (&(SlRule){0, 1, 5, 2, -0.5F}), sizeof(SlRule));
    assert_int_equal(sl_recipe_particle_count(recipe), 16);
    assert_int_equal(sl_recipe_capacity(recipe), 10000);
    assert_true(!recipe->has_seed && recipe->look.radius == 2 && recipe->look.glow < 0);
    sl_recipe_release(recipe);
}

TEST(sand_and_ecology_commands_fill_the_recipe)
{
    SlRecipe *recipe =
        parse_valid(WINDOW "color Moth 102030\nparticles moth 5000 ring 1 2 3 4\nlaw tent\n"
                           "fill water line 1 2 3 4 5 0.5\npour sand disc 1 2 3\nwind -1 2 rect 0 0 9 9\n"
                           "drag moth wood 0.1\ndrag moth wood 0.5\nsense moth fire 20 -1\n"
                           "meet moth plant 0.25 make empty become red breed\nstir moth 0.5\n");
    assert_true(recipe->species[0].color == 0x102030 && recipe->species[0].stir == 0.5F && recipe->core == 1);
    assert_true(recipe->placements[0].shape.kind == SL_SHAPE_RING && recipe->placements[0].shape.ring.outer == 4);
    const SlFill *fill = &recipe->layers[0].fill;
    assert_true(fill->material == SL_WATER && fill->shape.line.thickness == 5 && fill->chance == 0.5F);
    assert_true(recipe->pours[0].material == SL_SAND && recipe->pours[0].chance == 1);
    assert_true(recipe->fans[0].vx == -1 && recipe->fans[0].vy == 2);
    assert_true(recipe->drag_count == 1 && recipe->drags[0].drag == 0.5F);
    assert_memory_equal(recipe->senses, (&(SlSense){0, SL_FIRE, 20, -1}), sizeof(SlSense));
    const SlMeet *meet = recipe->meets;
    assert_true(meet->material == SL_PLANT && meet->actions.make == SL_EMPTY && meet->actions.become == 1 &&
                meet->actions.breed && !meet->actions.die);
    assert_int_equal(sl_recipe_capacity(recipe), 20000);
    sl_recipe_release(recipe);
}

TEST(the_default_cell_keeps_the_grid_within_2048)
{
    const struct {
        const char *text;
        int cell, columns;
    } cases[] = {
        {"window 1 1", 2, 1}, {"window 4096 9", 2, 2048}, {"window 4097 9", 3, 1366}, {"window 9 32768", 16, 1}};
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlRecipe *recipe = parse_valid(cases[i].text);
        assert_int_equal(recipe->cell, cases[i].cell);
        assert_int_equal(recipe->columns, cases[i].columns);
        sl_recipe_release(recipe);
    }
}

TEST(text_as_people_save_it_gives_the_same_recipe)
{
    static const char *const variants[] = {
        "\xef\xbb\xbfwindow 800 600\r\nparticles red 100\r\nrule red red 1 .5 1e-2\r\n",
        "window 800 600\rparticles red 100\rrule red red +1 0.50 0.01",
        "\n\t WINDOW\t800  600 \n  Particles RED 1e2# some\n\n\nrule Red red 1. 0.5 +.01 # it's \"so\n",
        ("window\xc2\xa0"
         "800 600\xc2\xa0\nparticles \"red\" 100.0\nrule red red 001 5E-1 0.01\n"),
    };
    SlRecipe *clean = parse_valid(WINDOW "particles red 100\nrule red red 1 0.5 0.01\n");
    for (int i = 0; i < SL_COUNT_OF(variants); i++) {
        SlRecipe *recipe = parse_valid(variants[i]);
        assert_same_recipe(clean, recipe);
        sl_recipe_release(recipe);
    }
    sl_recipe_release(clean);
}

TEST(each_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"friction 0,5", "decimal comma"},
        {"friction 1\u200b", "not plain ASCII"},
        {"cells \u201ca.png", "plain \" marks"},
        {"friction nan", "a number from 0 to 1, but found 'nan'"},
        {"rule red red 1 inf 0", "SECOND"},
        {"particles red 12abc", "'12abc'"},
        {"particles red 2.5", "whole number"},
        {"particles red 1.000", "thousands"},
        {"particles red 0x10", "'0x10'"},
        {"rule red red -1 5 0", "FIRST"},
        {"rule red red 1 5", "PEAK in 'rule A B FIRST SECOND PEAK'"},
        {"friction 0.1 red blue", "found 'blue'"},
        {"partcles red 1", "did you mean 'particles'?"},
        {"particles gren 1", "did you mean 'green'?"},
        {"fill watr disc 1 1 1", "did you mean 'water'?"},
        {"fill sand rec 1 1 1 1", "did you mean 'rect'?"},
        {"meet red sand 1 bread", "did you mean 'breed'?"},
        {"meet red sand 1.5 die", "CHANCE"},
        {"meet red sand 1", "ACTION"},
        {"meet red sand 1 die die", "twice"},
        {"law ramp 2", "found '2'"},
        {"color pink #ff80", "six hex digits"},
        {"color =cmd ffffff", "starts with a letter"},
        {"particles red 1 disc -50 -50 10", "outside"},
        {"fill sand ring 9 9 5 2", "OUTER"},
        {"seed -1", "'-1'"},
        {"seed 18446744073709551616", "18446744073709551615"},
        {"window 5 5", "here and on line 1"},
        {"picture \"a.png", "closing quote"},
        {"picture my file.png", "in quotes"},
        {"materials none.json", "cannot read"},
        {"\x1b[2J", "'?[2J'"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, WINDOW "\r\n%s\n", cases[i][0]);
        SlBuffer messages = messages_of(text, false);
        assert_contains(messages.data, "r.txt:3: ");
        assert_contains(messages.data, cases[i][1]);
        assert_string_equal(strchr(messages.data, '\n'), "\n"); // and no false error follows from it
        sl_buffer_free(&messages);
    }
    assert_refused("", "empty");
    assert_refused("friction 0\n" WINDOW, "r.txt:1: expected 'window W H' first");
}

TEST(all_errors_come_in_one_go)
{
    SlBuffer messages = messages_of("window 0 5\nrule red x 1 y 0\nfriction 1\nedges warp\n", false);
    static const char *const parts[] = {":1: W ", ":2: B ", ":2: SECOND ", "did you mean 'wrap'"};
    for (int i = 0; i < SL_COUNT_OF(parts); i++) { assert_contains(messages.data, parts[i]); }
    sl_buffer_free(&messages);
}

TEST(harmless_oddities_are_warnings)
{
    SlBuffer messages = messages_of(WINDOW "seed 1\nseed 2\nfill sand disc -9 -9 1\n", true);
    assert_contains(messages.data, ":3: warning: this replaces the 'seed' of line 2");
    assert_contains(messages.data, ":4: warning: the shape lies outside");
    sl_buffer_free(&messages);
}

TEST(values_that_cannot_act_as_written_say_what_will)
{
    static const char *const cases[][3] = {
        {"wind 8 0 disc 1 1 1", "wind -20 0 disc 1 1 1",
         "VX -20 acts as -8: air moves at most 4 cells a step; 'cell 5'"},
        {"wind 0 20 disc 1 1 1\ncell 5", "wind 0 0.001 disc 1 1 1", "VY 0.001 acts as 0"},
        {"sense red sand 2 1", "sense red sand 3 1\ncell 4", "RANGE 3 acts as 4"},
        {"meet red sand 1e-7 die", "meet red sand 1e-10 die", "CHANCE 1e-10 acts as 0"},
        {"meet red wall 1 die", "meet red wall 1 make sand", "nothing changes wall"},
        {"friction 1e-6", "friction 1e-8", "F 1e-08 acts as 0"},
        {"drag red sand 0", "drag red sand 1e-8", "D 1e-08 acts as 0"},
        {"stir red 0.001", "stir red 1e-5", "too little to move still air"},
        {"rule red red 1 2 1e-9", "rule red red 1 2 -1e-12", "PEAK -1e-12 acts roughly or not at all"},
        {"law tent 0", "law tent 1e-12", "CORE 1e-12 acts roughly"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases) * 2; i++) {
        char text[200];
        snprintf(text, sizeof text, WINDOW "%s\n", cases[i / 2][i % 2]);
        SlBuffer messages = messages_of(text, true);
        assert_int_equal(text_contains(messages.data, "r.txt:2: warning: "), i % 2);
        if (i % 2) { assert_contains(messages.data, cases[i / 2][2]); }
        sl_buffer_free(&messages);
    }
}

TEST(a_recipe_in_the_original_commands_has_two_meanings_where_the_curves_differ_much)
{
#define PUSHING WINDOW "friction 0.2\nparticles red 900\nrule red red 9 30 0.3\n"
    const struct {
        const char *text;
        bool expected;
    } cases[] = {{PUSHING, true},
                 {WINDOW "particles red 900\nrule red red 20 40 -0.05\n", true},
                 {WINDOW "particles red 900\nrule red red 5 80 -0.05\n", false},
                 {WINDOW "particles red 900\n", false},
                 {PUSHING "law ramp", false},
                 {PUSHING "friction 0 red", false},
                 {PUSHING "particles red 1 disc 1 1 1", false}};
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlRecipe *recipe = parse_valid(cases[i].text);
        SlError notice;
        assert_int_equal(sl_recipe_has_two_meanings(recipe, &notice), cases[i].expected);
        if (cases[i].expected) { assert_contains(notice.message, "'law original'"); }
        sl_recipe_release(recipe);
    }
}

TEST(values_pass_at_their_limit_and_fail_past_it)
{
    static const char *const cases[][3] = {
        {"window 32768 1", "window 32769 1", "to 32768, but found '32769'"},
        {"window 4096 1\ncell 1", "window 4097 1\ncell 1", "4097 cells along a side of the grid; the limit is 4096"},
        {WINDOW "particles red 50000000", WINDOW "particles red 50000000\nparticles blue 1",
         "50000001 particles; the limit is 50000000"},
        {WINDOW "rule red red 0 0 -60", WINDOW "rule red red 0 0 -60.01", "-60 to 60"},
        {WINDOW "law tent 60", WINDOW "law tent 61", "to 60, but found '61'"},
        {WINDOW "capacity 50000000", WINDOW "capacity 1e99", "50000000"},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        sl_recipe_release(parse_valid(cases[i][0]));
        assert_refused(cases[i][1], cases[i][2]);
    }
}

TEST(lists_pass_at_their_limit_and_fail_past_it)
{
    const struct {
        const char *before, *after;
        int limit;
    } cases[] = {{"color c", " ffffff", SL_MAX_SPECIES},
                 {"rule red red 1 ", " 0", SL_MAX_RULES_PER_PAIR},
                 {"sense red sand ", " 1", SL_MAX_SENSES},
                 {"meet red sand 0.", " die", SL_MAX_MEETS}};
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlBuffer text = {0};
        sl_buffer_printf(&text, WINDOW);
        for (int line = 1; line <= cases[i].limit + 1; line++) {
            if (line > cases[i].limit) { sl_recipe_release(parse_valid(text.data)); }
            sl_buffer_printf(&text, "%s%d%s\n", cases[i].before, line, cases[i].after);
        }
        char part[40];
        snprintf(part, sizeof part, "the limit is %d", cases[i].limit);
        assert_refused(text.data, part);
        sl_buffer_free(&text);
    }
}

TEST(a_recipe_may_have_16_mib_and_no_more)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, WINDOW "#%*s", SL_MAX_RECIPE_BYTES - (int)sizeof WINDOW, "");
    sl_recipe_release(parse_valid(text.data));
    sl_buffer_add(&text, " ", 1);
    assert_refused(text.data, "16777217 bytes; the limit is 16 MiB");
    sl_buffer_free(&text);
}

TEST(files_of_another_kind_get_few_messages)
{
    SlBuffer text = {0}, messages = {0};
    assert_null(sl_recipe_parse("\xff\xfew\0i\0", 6, "r.txt", &messages));
    assert_contains(messages.data, "UTF-16");
    sl_buffer_free(&messages);
    for (int i = 0; i < 10 * SL_MAX_MESSAGES; i++) { sl_buffer_printf(&text, "junk\n"); }
    messages = messages_of(text.data, false);
    assert_contains(messages.data, ":201: more follow");
    assert_null(strstr(messages.data, ":202:"));
    sl_buffer_free(&messages);
    sl_buffer_free(&text);
}

TEST(damaged_text_gives_a_recipe_or_a_message)
{
    int refused = 0;
    for (uint32_t seed = 0; seed < 500; seed++) {
        static const char damage[] = "\n \"'#-.e0,9x\xc2\xff";
        SlBuffer text = {0}, messages = {0};
        write_random_recipe(seed, &text);
        for (uint32_t i = 0; i <= seed % 3; i++) {
            text.data[sl_random(seed, i) % text.size] = damage[sl_random(i, seed) % sizeof damage];
        }
        SlRecipe *recipe = sl_recipe_parse(text.data, text.size, "r.txt", &messages);
        if (!recipe) { assert_contains(messages.data, "r.txt:"); }
        refused += !recipe;
        sl_recipe_release(recipe);
        sl_buffer_free(&text);
        sl_buffer_free(&messages);
    }
    assert_in_range(refused, 100, 490);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_original_commands_fill_the_recipe),
        cmocka_unit_test(sand_and_ecology_commands_fill_the_recipe),
        cmocka_unit_test(the_default_cell_keeps_the_grid_within_2048),
        cmocka_unit_test(text_as_people_save_it_gives_the_same_recipe),
        cmocka_unit_test(each_mistake_is_named_with_its_line),
        cmocka_unit_test(all_errors_come_in_one_go),
        cmocka_unit_test(harmless_oddities_are_warnings),
        cmocka_unit_test(values_that_cannot_act_as_written_say_what_will),
        cmocka_unit_test(a_recipe_in_the_original_commands_has_two_meanings_where_the_curves_differ_much),
        cmocka_unit_test(values_pass_at_their_limit_and_fail_past_it),
        cmocka_unit_test(lists_pass_at_their_limit_and_fail_past_it),
        cmocka_unit_test(a_recipe_may_have_16_mib_and_no_more),
        cmocka_unit_test(files_of_another_kind_get_few_messages),
        cmocka_unit_test(damaged_text_gives_a_recipe_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
