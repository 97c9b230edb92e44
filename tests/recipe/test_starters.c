// The starters work as they come.
#include "recipe/starters.h"
#include "support/testing.h"
#include "support/worlds.h"

static const char TOP_VIEW[] = "window 480 320\nfriction 0.15\nedges wrap\ncell 4\n",
                  SIDE_VIEW[] = "window 480 320\nfriction 0.15\n";

static SlWorld *world_with_starter(const char *text, SlStarter starter, uint64_t seed)
{
    SlBuffer messages = {0};
    SlError err;
    const SlRecipe *blank = parse_recipe(text);
    SlRecipe *recipe = sl_recipe_copy(blank);
    require(sl_recipe_add_starter(recipe, (SlStarterDesc){starter, .victim = -1}, &messages) >= 0);
    if (messages.size > 0) { fail_msg("%s", messages.data); }
    SlWorld *world = sl_world_create(&(SlWorldDesc){.threads = 1}, recipe, seed, &err);
    require(world);
    sl_recipe_release(recipe);
    sl_recipe_release(blank);
    return world;
}

TEST(each_is_alive_in_a_small_blank_world_after_its_founders_have_gone)
{
    static const char *const lasting[SL_STARTERS] = {"sheep", "wolf", "immune", "tail"};
    for (int run = 0; run < 2 * SL_STARTERS; run++) {
        const SlStarter starter = (SlStarter)(run % SL_STARTERS);
        SlWorld *world = world_with_starter(run < SL_STARTERS ? TOP_VIEW : SIDE_VIEW, starter, (uint64_t)run);
        step_world(world, 1200);
        if (count_species(world, lasting[starter]) < 5) { fail_msg("run %d has no %s left", run, lasting[starter]); }
        sl_world_destroy(world);
    }
}

TEST(they_can_be_piled_up_in_any_world_until_a_limit_refuses_and_changes_nothing)
{
    const SlRecipe *loaded = parse_recipe("window 200 200\ncolor sheep 123456\nparticles sheep 9\nparticles red 9");
    SlRecipe *recipe = sl_recipe_copy(loaded);
    SlBuffer messages = {0};
    int added = 0, lines = 0;
    for (int species = 0; species >= 0; added++) {
        lines = recipe->document.lines.count;
        sl_buffer_truncate(&messages, 0);
        species = sl_recipe_add_starter(recipe, (SlStarterDesc){(SlStarter)(added % SL_STARTERS), .victim = species},
                                        &messages);
    }
    assert_true(added > 2 * SL_STARTERS && recipe->document.lines.count == lines &&
                recipe->species[0].color == 0x123456);
    assert_contains(messages.data, "limit");
    sl_buffer_free(&messages);
    sl_recipe_release(recipe);
    sl_recipe_release(loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_alive_in_a_small_blank_world_after_its_founders_have_gone),
        cmocka_unit_test(they_can_be_piled_up_in_any_world_until_a_limit_refuses_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
