#include "platform/output_file.h"
#include "recipe/edit.h"
#include "record/resume.h"
#include "record/story.h"
#include "support/dice.h"

enum { FRAMES = 90 };

static const SlWorldDesc DESC = {.threads = 1, .undo_memory = 8 << 20};
static const char RECIPE[] = "window 120 80\nparticles red 30\nparticles blue 30\nrule red blue 5 30 -0.1\n"
                             "rule blue blue 5 20 0.1\nfill plant rect 0 70 120 10\npour sand rect 40 0 9 2 0.3\n"
                             "meet blue plant 0.1 make fire breed\n";

static bool repeat(void *context, SlWorld *world, const SlDeed *deed, SlError *err)
{
    (void)context;
    return deed->is_step ? sl_world_step(world, NULL, err) == SL_STEP_DONE : sl_world_apply(world, &deed->command, err);
}

static const SlRecipe *edit_at_random(Dice *dice, const SlRecipe *recipe)
{
    if (one_in(dice, 8)) {
        return parse_recipe(one_in(dice, 2) ? RECIPE : "window 70 90\nedges wrap\nparticles green 9\n");
    }
    SlRecipe *edited = sl_recipe_copy(recipe);
    require(edited);
    if (one_in(dice, 4) && edited->species_count > 1) {
        sl_recipe_remove_species(edited, 0);
    } else if (one_in(dice, 4)) {
        sl_recipe_add_species(edited, 5);
    } else {
        require(sl_recipe_set_rule(
            edited, (SlRule){.first = roll_float(dice, 2, 9), .second = 25, .peak = roll_float(dice, -1, 1)}));
    }
    return edited;
}

static SlCommand roll_command(Dice *dice, const SlRecipe *recipe)
{
    static const int MATERIALS[] = {SL_EMPTY, SL_SAND, SL_WATER, SL_FIRE};
    const float x = roll_float(dice, -9, 130), y = roll_float(dice, -9, 90);
    SlCommand command = {.kind = (SlCommandKind)roll_int(dice, 0, SL_COMMAND_RESTART)};
    command.stroke = (SlStroke){.from_x = x, .from_y = y, .to_x = x + 7.3f, .to_y = y - 11.1f};
    command.stroke.diameter = roll_int(dice, 1, 15);
    command.stroke.material = MATERIALS[roll_int(dice, 0, 3)];
    command.stroke.replace = one_in(dice, 2);
    command.swarm = (SlSwarm){.x = x, .y = y, .radius = 21.5f, .species = roll_int(dice, -1, 2)};
    command.swarm.count = roll_int(dice, 0, 40);
    command.swarm.strength = roll_float(dice, -2, 2);
    command.has_seed = one_in(dice, 2);
    command.seed = roll(dice);
    if (command.kind == SL_COMMAND_SET_RECIPE || (command.kind == SL_COMMAND_RESTART && one_in(dice, 2))) {
        command.recipe = edit_at_random(dice, recipe);
    }
    return command;
}

static void act(SlWorld *world, SlRecorder *recorder, const SlDeed *deed)
{
    SlError err;
    require(repeat(NULL, world, deed, &err));
    sl_recorder_note(recorder, deed, 0);
}

static void add_frame(SlWorld *world, SlRecorder *recorder)
{
    SlError err;
    const SlFrameParts parts = SL_FRAME_PARTICLES | (sl_recorder_wants_state(recorder) ? SL_FRAME_STATE : 0);
    const SlFrame *frame = sl_world_frame(world, parts, &err);
    require(frame && sl_recorder_add(recorder, frame, &err));
    sl_frame_release(frame);
}

// Several Commands may come before one frame, and a frame need not have a step, as when the run is paused.
static SlPath record_at_random(Dice *dice, uint64_t *hashes)
{
    const SlPath path = scratch_path("random.rec");
    SlError err;
    SlWorld *world = world_with(&DESC, RECIPE, roll(dice));
    SlRecorder *recorder = open_recorder(path.text);
    for (int number = 0; number < FRAMES; number++) {
        while (one_in(dice, 2)) {
            const SlCommand command = roll_command(dice, sl_world_info(world).recipe);
            act(world, recorder, &(SlDeed){.command = command});
            sl_recipe_release(command.recipe);
        }
        if (!one_in(dice, 6)) { act(world, recorder, &(SlDeed){.is_step = true}); }
        add_frame(world, recorder);
        hashes[number] = world_hash(world);
    }
    require(sl_recorder_close(recorder, NULL, &err));
    sl_world_destroy(world);
    return path;
}

static SlWorld *resume(SlReplay *replay, int64_t index, bool *was_simulated, SlError *err)
{
    const SlFrame *frame = frame_at(replay, index);
    SlWorld *world = sl_resume_frame(replay, index, frame, &(SlResumeDesc){DESC, .repeat = repeat}, err);
    *was_simulated = frame->state.size == 0;
    sl_frame_release(frame);
    return world;
}

// Returns whether the frame had to be simulated again.
static bool assert_resumes(SlReplay *replay, int64_t index, const uint64_t *hashes)
{
    SlError err;
    bool was_simulated = false;
    SlWorld *world = resume(replay, index, &was_simulated, &err);
    if (!world) { fail_msg("frame %d: %s", (int)index, err.message); }
    assert_int_equal(world_hash(world), hashes[index]);
    sl_world_destroy(world);
    return was_simulated;
}

TEST(any_frame_of_any_run_resumes_exactly_wherever_the_file_is_cut)
{
    int simulated = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Dice dice = {.seed = seed};
        uint64_t hashes[FRAMES];
        const SlPath path = record_at_random(&dice, hashes), cut = scratch_path("cut.rec");
        SlBuffer bytes = {0};
        SlError err;
        require(sl_buffer_add_file(&bytes, path.text, SIZE_MAX / 2, &err));
        for (int round = 0; round < 6; round++) {
            sl_file_remove(cut.text);
            require(sl_file_write(cut.text, bytes.data, (size_t)roll_int(&dice, (int)bytes.size / 4, (int)bytes.size),
                                  &err));
            SlReplay *replay = open_replay(cut.text);
            const int last = (int)sl_replay_frame_count(replay) - 1;
            simulated += assert_resumes(replay, last, hashes);
            simulated += assert_resumes(replay, roll_int(&dice, 0, last), hashes);
            sl_replay_close(replay);
        }
        sl_buffer_free(&bytes);
    }
    assert_true(simulated > 90);
}

// A stroke that the journal does not know of stands for a release that steps otherwise.
TEST(a_world_that_turns_out_otherwise_than_recorded_is_refused)
{
    const SlCommand unnoted[] = {
        {SL_COMMAND_PAINT,
         .stroke = {.from_x = 9, .from_y = 9, .to_x = 9, .to_y = 9, .diameter = 1, .material = SL_SAND}},
        {SL_COMMAND_PUSH, .swarm = {.x = 60, .y = 40, .radius = 30, .strength = 1}},
    };
    for (int i = 0; i < SL_COUNT_OF(unnoted); i++) {
        const SlPath path = scratch_path("otherwise.rec");
        SlError err;
        SlWorld *world = world_with(&DESC, RECIPE, 1);
        SlRecorder *recorder = open_recorder(path.text);
        require(recorder);
        for (int number = 0; number < 4; number++) {
            if (number == 2) { command_world(world, unnoted[i]); }
            act(world, recorder, &(SlDeed){.is_step = true});
            add_frame(world, recorder);
        }
        require(sl_recorder_close(recorder, NULL, &err));
        sl_world_destroy(world);
        SlReplay *replay = open_replay(path.text);
        bool was_simulated = false;
        world = resume(replay, 1, &was_simulated, &err);
        assert_true(world && was_simulated);
        sl_world_destroy(world);
        assert_null(resume(replay, 3, &was_simulated, &err));
        assert_contains(err.message, "otherwise than it was recorded");
        sl_replay_close(replay);
    }
}

TEST(slow_steps_bring_the_next_exact_state_nearer)
{
    SlError err;
    SlWorld *world = world_with(&DESC, RECIPE, 1);
    SlRecorder *recorder = open_recorder(scratch_path("slow.rec").text);
    add_frame(world, recorder);
    int seconds = 0;
    for (; seconds < 100 && !sl_recorder_wants_state(recorder); seconds++) {
        sl_recorder_note(recorder, &(SlDeed){.is_step = true}, 1);
    }
    assert_int_equal(seconds, 15);
    require(sl_recorder_close(recorder, NULL, &err));
    sl_world_destroy(world);
}

TEST(a_forged_journal_is_refused_or_harmless)
{
    Dice dice = {.seed = 5};
    const SlRecipe *recipe = parse_recipe(RECIPE);
    SlBuffer packed = {0};
    sl_recipe_pack(recipe, &packed);
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        SlJournal journal = {0};
        SlBuffer bytes = {0};
        SlError err;
        const SlCommand command = roll_command(&dice, recipe);
        require(sl_journal_add(&journal, &(SlDeed){.command = command}));
        sl_recipe_release(command.recipe);
        sl_journal_encode(&journal, &packed, &bytes);
        sl_journal_free(&journal);
        bytes.data[roll(&dice) % bytes.size] = (char)(one_in(&dice, 2) ? 0xff : roll(&dice));
        const bool read =
            sl_journal_decode((SlReader){.next = bytes.data, .left = bytes.size}, &packed, &journal, &err);
        refused += !read;
        for (int i = 0; read && i < journal.count; i++) {
            const SlDeed *deed = &journal.items[i];
            SlWorld *world = sl_world_create(&DESC, recipe, 1, &err);
            require(world);
            if (deed->command.swarm.count < 10000 && repeat(NULL, world, deed, &err)) { step_world(world, 1); }
            sl_world_destroy(world);
        }
        sl_journal_free(&journal);
        sl_buffer_free(&bytes);
    }
    assert_in_range(refused, 100, 350);
    sl_buffer_free(&packed);
    sl_recipe_release(recipe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_of_any_run_resumes_exactly_wherever_the_file_is_cut),
        cmocka_unit_test(a_world_that_turns_out_otherwise_than_recorded_is_refused),
        cmocka_unit_test(slow_steps_bring_the_next_exact_state_nearer),
        cmocka_unit_test(a_forged_journal_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
