#include "cli/plan.h"
#include "platform/output_file.h"
#include "record/story.h"
#include "run/engine.h"

static const atomic_bool NEVER = false;

static void on_message(void *context, const SlMessage *message) { sl_buffer_printf(context, "%s\n", message->text); }

typedef struct Run {
    SlOptions options;
    SlPlan plan;
    SlEngine engine;
    SlBuffer heard;
} Run;

static bool try_to_start(Run *run, SlOptions options, const atomic_bool *stop)
{
    *run = (Run){.options = options};
    run->options.program = "somelife";
    run->options.steps = 1000;
    run->options.threads = 1;
    run->options.backend = SL_BACKEND_CPU;
    const SlPath config = scratch_file("empty.conf", "");
    run->options.config = config.text;
    require(sl_plan_make(&run->plan, &run->options) == SL_EXIT_DONE);
    run->options.config = NULL;
    return sl_engine_open(&run->engine, &run->plan.run, NULL, (SlListener){on_message, &run->heard}, stop);
}

static void start(Run *run, SlOptions options) { require(try_to_start(run, options, &NEVER)); }

static void quit(Run *run)
{
    sl_engine_close(&run->engine, -1);
    sl_plan_free(&run->plan);
    sl_buffer_free(&run->heard);
}

TEST(take_over_goes_on_from_the_frame_that_is_shown_with_the_look_that_is_shown)
{
    enum { FRAMES = 30, TAKEN = 17 };
    const SlPath recipe = scratch_file("life.txt", "window 60 40\nseed 2\nparticles red 9\nrule red red 5 30 -0.1\n");
    const SlPath path = scratch_path("run.rec");
    Run run;
    start(&run, (SlOptions){.recipe = recipe.text, .outputs.record = path.text});
    uint64_t hash = 0;
    for (int number = 1; number < FRAMES; number++) {
        sl_engine_apply(&run.engine,
                        &(SlCommand){SL_COMMAND_PAINT, .stroke = {9, 9, (float)number, 9, 3, SL_SAND, false}});
        sl_engine_advance(&run.engine, 1, NULL);
        if (number == TAKEN) { hash = world_hash(run.engine.source.world); }
    }
    quit(&run);

    start(&run, (SlOptions){.replay = path.text});
    SlLook look = run.plan.run.recipe->look;
    look.trails = 0.75f;
    sl_engine_seek(&run.engine, TAKEN);
    sl_engine_take_over(&run.engine, &look, &NEVER);
    require(run.engine.source.world);
    assert_int_equal(world_hash(run.engine.source.world), hash);
    assert_contains(run.heard.data, "Live from step 17");

    // It must reach what is saved, too.
    SlError err;
    SlBuffer packed = {0};
    sl_recipe_pack(sl_source_recipe(&run.engine.source), &packed);
    const SlRecipe *stored = sl_recipe_unpack(packed.data, packed.size, &err);
    assert_true(stored && stored->look.trails == 0.75f);
    sl_recipe_release(stored);
    sl_buffer_free(&packed);
    quit(&run);
}

TEST(take_over_in_version_1_says_where_it_goes_on_from)
{
    Run run;
    start(&run, (SlOptions){.replay = SL_SOURCE_DIR "/tests/fixtures/version-1.rec"});
    sl_engine_seek(&run.engine, 3);
    sl_engine_take_over(&run.engine, NULL, &NEVER);
    require(run.engine.source.world);
    assert_int_equal(sl_world_info(run.engine.source.world).step, 0);
    assert_contains(run.heard.data, "at step 0, not from step 3");
    quit(&run);
}

TEST(a_stop_ends_the_wait_for_a_cut_recording_and_writes_nothing)
{
    const SlPath recipe = scratch_file("one.txt", "window 60 40\nseed 2\nparticles red 1\n");
    const SlPath cut = scratch_path("cut.rec"), more = scratch_path("more.rec");
    Run run;
    start(&run, (SlOptions){.recipe = recipe.text, .outputs.record = cut.text});
    sl_engine_advance(&run.engine, 1, NULL);
    quit(&run);
    SlBuffer bytes = {0};
    SlError err;
    require(sl_buffer_add_file(&bytes, cut.text, 1 << 20, &err) &&
            sl_file_write(cut.text, bytes.data, bytes.size - 1, &err));
    sl_buffer_free(&bytes);

    const atomic_bool stop = true;
    assert_false(try_to_start(&run, (SlOptions){.resume = cut.text, .outputs.record = more.text}, &stop));
    assert_contains(run.heard.data, "stopped while catching up");
    assert_false(sl_file_info(more.text).exists);
    sl_plan_free(&run.plan);
    sl_buffer_free(&run.heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(take_over_goes_on_from_the_frame_that_is_shown_with_the_look_that_is_shown),
        cmocka_unit_test(take_over_in_version_1_says_where_it_goes_on_from),
        cmocka_unit_test(a_stop_ends_the_wait_for_a_cut_recording_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
