// Whatever a card does, a world that the select looks after has the bits of its twin on the CPU.
#include "support/testing.h"

#include "gpu/backend_select.h"
#include "gpu/bad_driver.h"
#include "gpu/device.h"
#include "support/worlds.h"
#include <math.h>

#define CROWD "window 900 900\nparticles red 22000\nrule red red 3 16 -0.1\n"
#define MEADOW                                                                                                         \
    CROWD                                                                                                              \
    "cell 9\nfill plant rect 0 0 900 400\npour sand rect 0 500 900 9 0.1\nsense red plant 30 -0.2\nstir red 0.2\n"     \
    "meet red plant 0.05 make empty breed\nmeet red empty 0.01 die\n"

typedef struct Run {
    SlBackendSelect select;
    SlBackendChoice choice;
    SlWorld *world, *twin;
    int warnings;
    SlError warning;
} Run;

#define succeeds(call)                                                                                                 \
    do {                                                                                                               \
        SlError err;                                                                                                   \
        if (!(call)) { fail_msg("%s", err.message); }                                                                  \
    } while (0)

static void note_warning(void *listener, const char *line)
{
    Run *run = listener;
    run->warnings++;
    sl_fail(&run->warning, "%s", line);
}

static SlContext *create_headless(void *owner, int version, SlError *err)
{
    (void)owner;
    return sl_context_create_headless(version, err);
}

// On whatever OpenGL there is, which passes for a card.
static void start(Run *run, const char *text, SlBackendChoice choice)
{
    *run = (Run){.choice = choice, .world = world_from(text, 7), .twin = world_from(text, 7)};
    run->select = (SlBackendSelect){.desc = {.threads = 1, .simd = sl_simd_best()},
                                    .contexts.create = create_headless,
                                    .warn = note_warning,
                                    .listener = run};
    succeeds(run->select.gpu = sl_gpu_open(run->select.contexts, &err));
    run->select.gpu->is_software = false;
}

static void finish(Run *run)
{
    bad_driver_remove();
    sl_world_destroy(run->world);
    sl_world_destroy(run->twin);
    sl_backend_select_close(&run->select);
}

static int remove_bad_driver(void **state)
{
    (void)state;
    bad_driver_remove();
    return 0;
}

static void step(Run *run, int steps)
{
    for (int i = 0; i < steps; i++) {
        succeeds(sl_backend_select_apply(&run->select, run->world, run->choice, &err));
        succeeds(sl_backend_select_step(&run->select, run->world, NULL, &err) == SL_STEP_DONE);
    }
    step_world(run->twin, steps);
}

static void command(Run *run, SlCommand command)
{
    succeeds(sl_backend_select_command(&run->select, run->world, &command, &err));
    command_world(run->twin, command);
}

// No check or mark comes by the clock from now on.
static void stop_checking(Run *run)
{
    run->select.gpu->next_check = run->select.next_mark = INFINITY;
    run->select.gpu->check_spacing = 1e12;
}

static void assert_right_on(Run *run, const char *backend)
{
    uint64_t hash = 0;
    succeeds(sl_backend_select_hash(&run->select, run->world, &hash, &err));
    assert_int_equal(hash, world_hash(run->twin));
    assert_string_equal(sl_world_info(run->world).backend, backend);
}

static void assert_gave_up(Run *run, const char *cause)
{
    assert_right_on(run, "cpu");
    step(run, 2);
    assert_right_on(run, "cpu");
    assert_int_equal(run->warnings, 1);
    assert_contains(run->warning.message, "particles are stepped on the CPU: ");
    assert_contains(run->warning.message, cause);
}

// So that libepoxy has looked up what a bad driver replaces.
static int warm_up(void **state)
{
    (void)state;
    Run run;
    start(&run, CROWD, SL_BACKEND_GPU);
    step(&run, 1);
    finish(&run);
    return 0;
}

static SlContext *refuse(void *owner, int version, SlError *err)
{
    (void)owner;
    sl_fail(err, "no version %d here", version);
    return NULL;
}

TEST(auto_says_once_why_it_stays_on_the_cpu_and_gpu_fails)
{
    Run run;
    start(&run, "window 900 900\nparticles red 19999\n", SL_BACKEND_AUTO);
    sl_backend_select_close(&run.select);
    run.select.contexts.create = refuse;
    step(&run, 1);
    assert_int_equal(run.warnings, 0);
    command(&run, (SlCommand){SL_COMMAND_RECOUNT, .swarm.count = 20000});
    assert_gave_up(&run, "no version 43 here");
    SlError err;
    assert_false(sl_backend_select_apply(&run.select, run.world, SL_BACKEND_GPU, &err));
    assert_string_equal(err.message, "cannot step particles on the GPU: no version 43 here");
    finish(&run);
}

TEST(auto_takes_only_hardware_and_switching_changes_nothing)
{
    const struct {
        SlBackendChoice choice;
        bool is_software;
        const char *expected;
    } turns[] = {{SL_BACKEND_AUTO, false, "gpu"},
                 {SL_BACKEND_CPU, false, "cpu"},
                 {SL_BACKEND_GPU, true, "gpu"},
                 {SL_BACKEND_AUTO, true, "cpu"}};
    Run run;
    start(&run, CROWD, SL_BACKEND_AUTO);
    for (int i = 0; i < SL_COUNT_OF(turns); i++) {
        run.select.gpu->is_software = turns[i].is_software;
        run.choice = turns[i].choice;
        step(&run, 2);
        assert_right_on(&run, turns[i].expected);
    }
    assert_int_equal(run.warnings, 0);
    finish(&run);
}

TEST(a_driver_whose_clears_land_late_passes_every_check)
{
    const char *const worlds[] = {CROWD "edges wrap\nrule red red 2 30 1e-6\n", MEADOW};
    for (int i = 0; i < SL_COUNT_OF(worlds); i++) {
        Run run;
        start(&run, worlds[i], SL_BACKEND_AUTO);
        bad_driver_install(CLEARS_LATE);
        run.select.gpu->check_spacing = 0;
        step(&run, 8);
        stop_checking(&run);
        step(&run, 2);
        assert_right_on(&run, "gpu"); // the check of a read must change nothing
        step(&run, 2);
        assert_right_on(&run, "gpu");
        finish(&run);
    }
}

TEST(a_driver_that_is_bad_from_the_start_takes_no_step)
{
    for (Fault fault = LOSES_LARGE_WRITES; fault <= FALLS_SILENT; fault++) {
        Run run;
        start(&run, MEADOW, SL_BACKEND_AUTO);
        bad_driver_install(fault);
        step(&run, 1);
        assert_string_equal(sl_world_info(run.world).backend, "cpu");
        assert_gave_up(&run, "");
        finish(&run);
    }
}

// No sample looks at the sums of stirring.
TEST(the_first_step_is_compared_whole)
{
    Run run;
    start(&run, MEADOW, SL_BACKEND_AUTO);
    command(&run, (SlCommand){SL_COMMAND_PUSH, .swarm = {400, 400, 900, .strength = 30}});
    succeeds(run.select.gpu->programs[false][SL_PASS_STIR] = sl_compute_create(
                 "",
                 "layout(local_size_x = 256) in; uniform ivec2 range;\n"
                 "layout(std430, binding = 7) buffer List { uint words[]; };\n"
                 "void main() { int i = int(gl_GlobalInvocationID.x);\n"
                 "    for (int n = 1; n < 8 && i < range.y; n++) { words[8 * i + n] = uint(n == 1); } }",
                 &err));
    step(&run, 1);
    assert_gave_up(&run, "gives other bits than the CPU");
    finish(&run);
}

TEST(a_sample_finds_a_driver_that_goes_wrong_after_some_steps)
{
    const char *const worlds[] = {CROWD, MEADOW};
    for (int i = 0; i < SL_COUNT_OF(worlds); i++) {
        Run run;
        start(&run, worlds[i], SL_BACKEND_AUTO);
        step(&run, 3);
        stop_checking(&run);
        bad_driver_install(MISCOMPUTES);
        step(&run, 3);
        assert_string_equal(sl_world_info(run.world).backend, "gpu");
        if (i == 0) {
            run.select.gpu->next_check = 0;
        } else {
            run.select.next_mark = 0; // which must not keep a wrong state
        }
        step(&run, 1);
        assert_string_equal(sl_world_info(run.world).backend, "cpu");
        assert_gave_up(&run, "gives other bits than the CPU");
        finish(&run);
    }
}

TEST(a_fault_at_any_time_loses_no_step_and_no_command)
{
    const SlRecipe *other = parse_recipe(MEADOW "rule red red 2 20 0.05\n");
    const SlCommand commands[] = {
        {.kind = SL_COMMAND_CHECKPOINT},
        {SL_COMMAND_PUSH, .swarm = {400, 400, 200, .species = -1, .strength = 3}},
        {SL_COMMAND_PAINT, .stroke = {10, 600, 800, 700, 3, SL_WALL, false}},
        {SL_COMMAND_SET_RECIPE, .recipe = other},
        {SL_COMMAND_REMOVE, .swarm = {300, 300, 45, .species = -1}},
        {.kind = SL_COMMAND_UNDO},
        {SL_COMMAND_SPAWN, .swarm = {40, 40, 20, .species = 0, .count = 400}},
        {.kind = SL_COMMAND_REDO},
    };
    const char *const causes[] = {
        [MISCOMPUTES] = "other bits", [LOSES_CONTEXT] = "context was lost", [FALLS_SILENT] = ""};
    for (int moment = 0; moment < SL_COUNT_OF(commands); moment++) {
        const Fault fault = MISCOMPUTES + moment % 3;
        Run run;
        start(&run, MEADOW, SL_BACKEND_AUTO);
        step(&run, 1);
        for (int i = 0; i < SL_COUNT_OF(commands); i++) {
            stop_checking(&run);
            if (i == 2) { run.select.next_mark = 0; }
            step(&run, 1);
            if (i == moment) { bad_driver_install(fault); }
            command(&run, commands[i]);
        }
        step(&run, 1);
        assert_gave_up(&run, causes[fault]);
        finish(&run);
    }
    sl_recipe_release(other);
}

TEST(no_frame_gets_particles_from_a_driver_that_went_wrong)
{
    Run run;
    start(&run, CROWD, SL_BACKEND_AUTO);
    step(&run, 2);
    stop_checking(&run);
    bad_driver_install(MISCOMPUTES);
    step(&run, 2);
    const SlFrame *frame = NULL, *expected = world_frame(run.twin);
    succeeds(frame = sl_backend_select_frame(&run.select, run.world, SL_FRAME_PARTICLES, &err));
    require(frame);
    assert_int_equal(sl_particles_hash(&frame->particles), sl_particles_hash(&expected->particles));
    sl_frame_release(frame);
    sl_frame_release(expected);
    assert_gave_up(&run, "gives other bits than the CPU");
    finish(&run);
}

TEST(a_context_that_is_lost_after_a_checked_step_gives_no_hash_and_no_count)
{
    for (int wants_frame = 0; wants_frame < 2; wants_frame++) {
        Run run;
        start(&run, CROWD, SL_BACKEND_AUTO);
        step(&run, 1);
        bad_driver_install(FALLS_SILENT);
        if (wants_frame) {
            const SlFrame *frame = NULL;
            succeeds(frame = sl_backend_select_frame(&run.select, run.world, 0, &err));
            require(frame);
            assert_int_equal(frame->populations[0], count_species(run.twin, "red"));
            sl_frame_release(frame);
        }
        assert_gave_up(&run, "");
        finish(&run);
    }
}

TEST(where_the_gpu_was_asked_for_a_fault_fails_the_run_and_leaves_the_world_right)
{
    Run run;
    start(&run, MEADOW, SL_BACKEND_GPU);
    step(&run, 3);
    bad_driver_install(LOSES_CONTEXT);
    SlError err;
    assert_int_equal(sl_backend_select_step(&run.select, run.world, NULL, &err), SL_STEP_FAILED);
    assert_contains(err.message, "cannot step particles on the GPU: ");
    assert_right_on(&run, "cpu");
    assert_false(sl_backend_select_apply(&run.select, run.world, SL_BACKEND_GPU, &err));
    finish(&run);
}

TEST(auto_goes_on_with_the_cpu_when_births_outgrow_the_card)
{
    Run run;
    start(&run, CROWD "cell 9\nmeet red empty 0.5 breed\nmeet red empty 0.2 die\n", SL_BACKEND_AUTO);
    run.select.gpu->max_buffer_size = 1 << 20;
    step(&run, 1);
    assert_right_on(&run, "gpu");
    step(&run, 3);
    assert_gave_up(&run, "this world needs a GPU buffer");
    finish(&run);
}

TEST(creatures_too_crowded_for_the_drivers_loops_go_on_with_the_cpu)
{
    SlBuffer text = {0};
    sl_buffer_printf(
        &text, "window 900 900\nparticles red 1\nparticles blue 20000 disc 50 50 1\nparticles red 1 disc 50 50 1\n");
    for (int i = 0; i < 9; i++) { sl_buffer_printf(&text, "touch red green 9 1 die\n"); }
    sl_buffer_printf(&text, "touch red blue 9 1 become blue\n");
    Run run;
    start(&run, text.data, SL_BACKEND_AUTO);
    step(&run, 1);
    if (run.warnings) {
        assert_gave_up(&run, "too crowded for this driver");
    } else { // cards have no such limit, nor has Mesa 25
        assert_right_on(&run, "gpu");
    }
    finish(&run);
    sl_buffer_free(&text);
}

TEST(a_command_that_is_refused_is_no_fault_of_the_card)
{
    Run run;
    start(&run, CROWD, SL_BACKEND_AUTO);
    step(&run, 1);
    SlError err;
    const SlCommand too_many = {SL_COMMAND_RECOUNT, .swarm.count = SL_MAX_PARTICLES + 1};
    assert_false(sl_backend_select_command(&run.select, run.world, &too_many, &err));
    assert_contains(err.message, "would pass the limit");
    assert_right_on(&run, "gpu");
    finish(&run);
}

#define CASE(test) cmocka_unit_test_teardown(test, remove_bad_driver)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(auto_says_once_why_it_stays_on_the_cpu_and_gpu_fails),
        CASE(auto_takes_only_hardware_and_switching_changes_nothing),
        CASE(a_driver_whose_clears_land_late_passes_every_check),
        CASE(a_driver_that_is_bad_from_the_start_takes_no_step),
        CASE(the_first_step_is_compared_whole),
        CASE(a_sample_finds_a_driver_that_goes_wrong_after_some_steps),
        CASE(a_fault_at_any_time_loses_no_step_and_no_command),
        CASE(no_frame_gets_particles_from_a_driver_that_went_wrong),
        CASE(a_context_that_is_lost_after_a_checked_step_gives_no_hash_and_no_count),
        CASE(where_the_gpu_was_asked_for_a_fault_fails_the_run_and_leaves_the_world_right),
        CASE(auto_goes_on_with_the_cpu_when_births_outgrow_the_card),
        CASE(creatures_too_crowded_for_the_drivers_loops_go_on_with_the_cpu),
        CASE(a_command_that_is_refused_is_no_fault_of_the_card),
    };
    return cmocka_run_group_tests(tests, warm_up, NULL);
}
