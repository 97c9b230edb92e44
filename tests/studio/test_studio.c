// The toolbar, the panel and what floats over them.
#include "base/hash.h"
#include "dual/random.h"
#include "recipe/edit.h"
#include "studio/rig.h"
#include <math.h>
#include <string.h>

// In the Rules tab, with two species.
static const SlPoint RED_BY_GREEN = {646, 175}, PAUSE_BUTTON = {20, 20};

static SlRule rule_of(const Rig *rig, int mover, int source)
{
    SlRule rule;
    sl_recipe_get_rule(rig->frame->recipe, mover, source, &rule);
    return rule;
}

static Rig *open_tab(const char *name)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig_click_text(rig, name);
    return rig;
}

TEST(a_newcomer_can_pause_and_pick_a_recipe_and_is_told_the_keys)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    assert_true(rig_shows(rig, "Drag to paint"));
    rig_pointer(rig, SL_EVENT_MOVE, PAUSE_BUTTON);
    assert_false(rig_shows(rig, "Pause or play"));
    rig_wait(rig, 0.5);
    assert_true(rig_shows(rig, "Pause or play") && rig_shows(rig, "Space"));
    rig_click(rig, PAUSE_BUTTON);
    assert_true(rig_asked_for(rig, SL_CONTROL_PAUSE));
    rig_click_text(rig, "Second one");
    assert_true(rig->actions[1].kind == SL_ACTION_OPEN_FILE && strcmp(rig->actions[1].path, "second-one.txt") == 0);
    rig_close(rig);
}

TEST(help_lists_every_binding_in_a_small_window_and_covers_the_rest)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig_key(rig, '?');
    for (int i = 0; sl_binding(i); i++) {
        if (!(sl_binding(i)->scope & SL_IN_WINDOW)) { continue; }
        rig_wheel(rig, (SlPoint){400, 300}, 100);
        if (!rig_shows(rig, sl_binding(i)->description)) { rig_wheel(rig, (SlPoint){400, 300}, -100); }
        rig_find(rig, sl_binding(i)->description);
    }
    rig_click(rig, (SlPoint){200, 300});
    assert_int_equal(rig->action_count, 0);
    rig_key(rig, SL_KEY_ESCAPE);
    assert_false(rig_shows(rig, "Flood fill"));
    rig_close(rig);
}

TEST(dragging_a_cell_changes_only_that_rule_as_one_undo_step)
{
    Rig *rig = open_tab("Rules");
    rig_click(rig, RED_BY_GREEN);
    assert_true(rig_shows(rig, "Red flees green"));
    assert_int_equal(rig->action_count, 0);
    rig_drag(rig, RED_BY_GREEN, (SlPoint){RED_BY_GREEN.x - 120, RED_BY_GREEN.y});
    assert_true(rig_shows(rig, "Red is drawn to green"));
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 1);
    assert_int_equal(rig_count(rig, SL_COMMAND_SET_RECIPE), 3);
    assert_true(rule_of(rig, 0, 1).peak < 0 && rule_of(rig, 0, 1).second == 60 && rule_of(rig, 1, 0).peak == -0.1F);
    rig_close(rig);
}

TEST(each_of_a_pairs_rules_can_be_reached)
{
    Rig *rig = rig_open("window 800 600\nparticles red 1\nparticles green 1\nrule red green 1 10 0.1\n"
                        "rule red green 2 20 0.2\nrule green red 9 90 0.9\nrule red green 3 30 0.3\n"
                        "rule red green 4 40 0.4\nrule red green 5 50 0.5\n",
                        1);
    rig_click_text(rig, "Rules");
    const SlPoint third_stripe = {RED_BY_GREEN.x + 8, RED_BY_GREEN.y};
    rig_drag(rig, third_stripe, (SlPoint){third_stripe.x - 200, third_stripe.y});
    rig_click_text(rig, "Rule 3 of 5");
    rig_click_text(rig, "Rule 4 of 5");
    rig_click(rig, (SlPoint){560, rig_find(rig, "Peak").y});
    const SlRule *rules = rig->frame->recipe->rules;
    assert_int_equal(rig->frame->recipe->rule_count, 6);
    assert_true(rules[3].peak < 0 && rules[3].second == 30 && rules[5].peak < 0 && rules[5].second == 50);
    assert_true(rules[0].peak == 0.1F && rules[1].peak == 0.2F && rules[2].peak == 0.9F && rules[4].peak == 0.4F);
    rig_key(rig, 'g');
    assert_false(rig_shows(rig, "of 5"));
    rig_close(rig);
}

TEST(scrolling_the_panel_past_the_grid_changes_no_rule)
{
    Rig *rig = open_tab("Rules");
    const SlPoint beside = {790, 300};
    rig->scene.height = 400;
    rig_wheel(rig, beside, -10);
    rig_pointer(rig, SL_EVENT_MOVE, RED_BY_GREEN);
    for (int notch = 0; notch < 10; notch++) { rig_wheel(rig, RED_BY_GREEN, 1); }
    assert_true(rig_shows(rig, "attracts"));
    assert_int_equal(rig->action_count, 0);
    rig_close(rig);
}

TEST(edits_add_up_while_a_slow_step_holds_the_frame_back)
{
    Rig *rig = open_tab("Rules");
    rig->lags = true;
    float second = 60;
    rig_click(rig, (SlPoint){740, 115}); // the grid's third field
    for (int notch = 0; notch < 3; notch++) {
        rig_wheel(rig, RED_BY_GREEN, 1);
        rig_wait(rig, 0.1);
        SlRule rule;
        sl_recipe_get_rule(rig_last(rig, SL_COMMAND_SET_RECIPE)->recipe, 0, 1, &rule);
        assert_true(rule.second > second && rule.peak == 0.02F);
        second = rule.second;
    }
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 1);
    rig_close(rig);
}

TEST(species_can_be_added_recounted_recoloured_and_removed)
{
    Rig *rig = open_tab("Rules");
    rig_click_text(rig, "Add a species");
    assert_int_equal(rig->frame->recipe->species_count, 3);
    assert_int_equal(rig_last(rig, SL_COMMAND_RECOUNT)->swarm.count, 200);
    assert_true(rule_of(rig, 2, 0).peak != 0 && rule_of(rig, 0, 1).peak == 0.02F);

    rig_forget(rig);
    const SlPoint green = rig_find(rig, "Green");
    rig_drag(rig, green, (SlPoint){green.x + 100, green.y});
    assert_int_equal(rig_count(rig, SL_COMMAND_RECOUNT), 1);
    const SlSwarm swarm = rig_last(rig, SL_COMMAND_RECOUNT)->swarm;
    assert_true(swarm.species == 1 && swarm.count > 1000);
    assert_int_equal(sl_recipe_species_population(rig->frame->recipe, 1), swarm.count);

    rig_click(rig, (SlPoint){green.x - 24, green.y});
    const SlPoint hue = rig_find(rig, "Hue");
    rig_click(rig, (SlPoint){hue.x + 110, hue.y});
    const uint32_t color = rig->frame->recipe->species[1].color;
    assert_true((color & 0xff) > 0xc0 && (color >> 8 & 0xff) < 0x80);

    rig_click(rig, (SlPoint){776, green.y});
    assert_int_equal(sl_recipe_find_species(rig->frame->recipe, "green"), -1);
    rig_close(rig);
}

TEST(the_plot_does_not_give_a_removed_species_past_to_another)
{
    Rig *rig = open_tab("Rules");
    rig->frame->populations[0] = 777;
    rig_wait(rig, 0.5);
    rig->frame->step++;
    rig_click(rig, (SlPoint){776, rig_find(rig, "Red").y});
    assert_int_equal(rig->frame->recipe->species_count, 1);
    rig_click_text(rig, "World");
    rig_wait(rig, 0.5);
    assert_true(rig_shows(rig, "OVER TIME") && !rig_shows(rig, "777"));
    rig_close(rig);
}

TEST(generators_give_new_rules_each_time_and_mutation_similar_ones)
{
    Rig *rig = open_tab("Rules");
    rig_click_text(rig, "Mutate");
    assert_true(rule_of(rig, 1, 0).second != 80 && fabsf(rule_of(rig, 1, 0).second - 80) < 30);
    rig_click_text(rig, "Symmetric");
    const float peak = rule_of(rig, 0, 1).peak;
    rig_key(rig, 'g');
    assert_true(rule_of(rig, 0, 1).peak != peak && rule_of(rig, 0, 1).peak == rule_of(rig, 1, 0).peak);
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 3);
    rig_close(rig);
}

TEST(physics_and_look_are_edits_of_the_recipe)
{
    Rig *rig = open_tab("World");
    rig_click_text(rig, "Wrap");
    rig_click_text(rig, "Tent");
    rig_click_text(rig, "Friction");
    rig_click_text(rig, "GPU");
    assert_true(rig->actions[rig->action_count - 1].request.kind == SL_REQUEST_BACKEND);
    rig_click_text(rig, "Look");
    rig_click_text(rig, "Trails");
    rig_click_text(rig, "Speed");
    rig_click_text(rig, "Colorblind");
    rig_click_text(rig, "Show the wind");
    const SlRecipe *recipe = rig->frame->recipe;
    assert_true(recipe->wrap && recipe->law == SL_LAW_TENT && recipe->friction < 0.1F);
    assert_true(recipe->look.trails > 0 && recipe->look.coloring == SL_COLOR_BY_SPEED && recipe->look.show_wind);
    assert_string_equal(sl_palette_name(recipe->look.palette), "colorblind");
    assert_true(recipe->look.glow < 0); // still the renderer's choice
    assert_int_equal(rig_count(rig, SL_COMMAND_CHECKPOINT), 7);
    rig_close(rig);
}

TEST(the_look_tab_sets_the_light_the_quality_and_a_figure)
{
    Rig *rig = open_tab("Look");
    rig_click_text(rig, "Dusk");
    rig_click_text(rig, "Best");
    rig_click_text(rig, "Fish");
    const SlLook *look = &rig->frame->recipe->look;
    assert_true(look->lighting.sky != SL_NO_COLOR && look->quality == SL_QUALITY_BEST);
    assert_true(look->styles[0].figure == SL_FIGURE_FISH && look->styles[1].figure == SL_FIGURE_BEAD);
    rig_click_text(rig, "Plain");
    assert_int_equal(rig->frame->recipe->look.lighting.sky, SL_NO_COLOR);
    rig_close(rig);
}

TEST(a_replay_seeks_and_restyles_but_sends_no_command)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    rig->scene.status.is_replay = true;
    rig->scene.status.length = 1001;
    rig_drag(rig, (SlPoint){100, 58}, (SlPoint){900, 300});
    assert_true(rig->actions[0].request.kind == SL_REQUEST_SEEK && rig->actions[0].request.frame > 100 &&
                rig->actions[0].request.frame < 400);
    assert_int_equal(rig->actions[rig->action_count - 1].request.frame, 1000);
    rig_forget(rig);
    rig_drag(rig, (SlPoint){100, 300}, (SlPoint){200, 300});
    rig_click_text(rig, "Rules");
    rig_drag(rig, RED_BY_GREEN, (SlPoint){100, 300});
    rig_click_text(rig, "Look");
    rig_click_text(rig, "Trails");
    rig_wait(rig, 0);
    assert_true(sl_studio_draw_list(rig->studio)->look.trails > 0);
    assert_int_equal(rig->action_count, 0);
    rig_click_text(rig, "Take over");
    assert_true(rig_asked_for(rig, SL_CONTROL_TAKE_OVER));
    rig_close(rig);
}

TEST(notices_fade_and_problems_stay)
{
    Rig *rig = rig_open(RIG_TWO_SPECIES, 1);
    sl_studio_notify(rig->studio, sl_message(SL_MESSAGE_PLAIN, "Saved it"));
    sl_studio_show_problem(rig->studio, "life.txt:3: wrong");
    assert_true(rig_shows(rig, "Saved it"));
    rig->scene.now += 60;
    assert_true(!rig_shows(rig, "Saved it") && rig_shows(rig, "life.txt:3: wrong"));
    rig_key(rig, SL_KEY_ESCAPE);
    assert_false(rig_shows(rig, "life.txt:3: wrong"));
    rig_close(rig);
}

static uint64_t docked_hash(const Rig *rig)
{
    const SlQuads *quads = &sl_studio_draw_list(rig->studio)->docked;
    return sl_hash_bytes(0, quads->list.items, SL_ARRAY_BYTES(&quads->list));
}

TEST(the_panel_of_a_running_world_changes_only_a_few_times_a_second)
{
    Rig *rig = open_tab("World");
    rig_wait(rig, 0);
    int changes = 0;
    for (int tick = 0; tick < 60; tick++) {
        const uint64_t before = docked_hash(rig);
        rig->frame->step++;
        rig->frame->populations[0] = tick;
        rig->scene.status.fps = 50 + tick % 20;
        rig_wait(rig, 0);
        changes += docked_hash(rig) != before;
    }
    assert_in_range(changes, 2, 5);
    rig_close(rig);
}

static SlEvent random_event(uint32_t key, const SlScene *scene)
{
    static const SlEventKind kinds[] = {SL_EVENT_TICK,    SL_EVENT_MOVE,  SL_EVENT_PRESS,
                                        SL_EVENT_RELEASE, SL_EVENT_WHEEL, SL_EVENT_KEY};
    int bindings = 0;
    while (sl_binding(bindings)) { bindings++; }
    const SlBinding *binding = sl_binding((int)(sl_random(key, 4) % SL_MAX(bindings, 1)));
    const SlKey pressed =
        binding->control == SL_CONTROL_SAVE || binding->control == SL_CONTROL_SAVE_AS ? SL_KEY_ENTER : binding->keys[0];
    // Half of the events go to the panel.
    const float span = sl_random(key, 0) % 2 ? (float)scene->width : 270;
    return (SlEvent){kinds[sl_random(key, 1) % SL_COUNT_OF(kinds)],
                     scene->width - sl_random_unit(sl_random(key, 2)) * span,
                     sl_random_unit(sl_random(key, 3)) * scene->height, .wheel = sl_random(key, 5) % 2 ? 1 : -1,
                     .key = pressed == SL_KEY_TAB || pressed == '?' ? SL_KEY_NONE : pressed};
}

TEST(any_input_in_any_window_leaves_a_recipe_that_loads)
{
    static const int sizes[][2] = {{800, 600}, {1, 1}, {300, 900}, {1400, 120}, {640, 1000}};
    static const char *const tabs[] = {"Rules", "World", "Life", "Build"};
    int edits = 0;
    for (int run = 0; run < 2 * SL_COUNT_OF(sizes); run++) {
        const int size = run % SL_COUNT_OF(sizes);
        Rig *rig = open_tab(tabs[run % SL_COUNT_OF(tabs)]);
        rig->scene.width = sizes[size][0];
        rig->scene.height = sizes[size][1];
        for (int i = 0; i < 1200; i++) {
            const SlEvent event = random_event(sl_random_key(1, i, run), &rig->scene);
            rig->scene.now += 0.05;
            rig->frame->step++;
            rig_send(rig, event);
            if (i % 4 == 0) { rig_click(rig, (SlPoint){event.x, event.y}); }
            if (i % 16 == 0) { rig_key(rig, SL_KEY_ESCAPE); }
            edits += rig_count(rig, SL_COMMAND_SET_RECIPE);
            rig_forget(rig);
        }
        SlBuffer text = {0}, messages = {0};
        sl_recipe_write(rig->frame->recipe, &text);
        SlRecipe *loaded = sl_recipe_parse(text.data, text.size, "saved.txt", &messages);
        if (!loaded) { fail_msg("%s", messages.data); }
        assert_true(isfinite(rig_to_world(rig, (SlPoint){0, 0}).x));
        sl_recipe_release(loaded);
        sl_buffer_free(&text);
        sl_buffer_free(&messages);
        rig_close(rig);
    }
    assert_true(edits > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_can_pause_and_pick_a_recipe_and_is_told_the_keys),
        cmocka_unit_test(help_lists_every_binding_in_a_small_window_and_covers_the_rest),
        cmocka_unit_test(dragging_a_cell_changes_only_that_rule_as_one_undo_step),
        cmocka_unit_test(each_of_a_pairs_rules_can_be_reached),
        cmocka_unit_test(scrolling_the_panel_past_the_grid_changes_no_rule),
        cmocka_unit_test(edits_add_up_while_a_slow_step_holds_the_frame_back),
        cmocka_unit_test(species_can_be_added_recounted_recoloured_and_removed),
        cmocka_unit_test(the_plot_does_not_give_a_removed_species_past_to_another),
        cmocka_unit_test(generators_give_new_rules_each_time_and_mutation_similar_ones),
        cmocka_unit_test(physics_and_look_are_edits_of_the_recipe),
        cmocka_unit_test(the_look_tab_sets_the_light_the_quality_and_a_figure),
        cmocka_unit_test(a_replay_seeks_and_restyles_but_sends_no_command),
        cmocka_unit_test(notices_fade_and_problems_stay),
        cmocka_unit_test(the_panel_of_a_running_world_changes_only_a_few_times_a_second),
        cmocka_unit_test(any_input_in_any_window_leaves_a_recipe_that_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
