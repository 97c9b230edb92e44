#include "recipe/edit.h"
#include "record/story.h"
#include "world/world.h"

// Records as a run does, and keeps each exact frame's hash by its number.
static SlPath record_run(int steps, uint64_t *hashes)
{
    const SlPath path = scratch_path("run.rec");
    SlError err;
    SlWorld *world = world_from("window 60 40\nparticles red 6\nrule red red 5 30 -0.1\nfill sand rect 0 0 20 20\n", 3);
    SlRecorder *recorder = open_recorder(path.text);
    for (int step = 0; step <= steps; step++) {
        if (step > 0) { step_world(world, 1); }
        const SlFrameParts parts = SL_FRAME_PARTICLES | (sl_recorder_wants_state(recorder) ? SL_FRAME_STATE : 0);
        const SlFrame *frame = sl_world_frame(world, parts, &err);
        require(frame && sl_recorder_add(recorder, frame, &err));
        hashes[step] = frame->hash;
        sl_frame_release(frame);
    }
    const SlFrame *last = world_frame(world);
    require(sl_recorder_close(recorder, last, &err));
    hashes[steps] = last->hash;
    sl_frame_release(last);
    sl_world_destroy(world);

    return path;
}

static uint64_t hash_after_loading(const SlFrame *frame, int steps)
{
    SlError err;
    SlWorld *world = sl_world_load(&(SlWorldDesc){.threads = 1}, frame->recipe, &frame->state, &err);
    require(world);
    step_world(world, steps);
    const uint64_t hash = world_hash(world);
    sl_world_destroy(world);
    return hash;
}

TEST(the_nearest_exact_state_is_found_and_loads)
{
    enum { STEPS = 7500 };
    uint64_t hashes[STEPS + 1];
    SlReplay *replay = open_replay(record_run(STEPS, hashes).text);
    assert_int_equal(sl_replay_frame_count(replay), STEPS + 1);
    static const int64_t NEAREST[][2] = {{0, 0},       {1700, 0},    {1900, 3600},      {3600, 3600},
                                         {7300, 7200}, {7400, 7500}, {INT64_MAX, STEPS}};
    for (int i = 0; i < SL_COUNT_OF(NEAREST); i++) {
        SlError err;
        const SlFrame *frame = sl_replay_exact_frame(replay, NEAREST[i][0], &err);
        require(frame);
        assert_int_equal(frame->step, NEAREST[i][1]);
        assert_false(frame->velocities_estimated);
        assert_int_equal(frame->hash, hashes[frame->step]);
        assert_int_equal(hash_after_loading(frame, 0), frame->hash);
        sl_frame_release(frame);
    }
    sl_replay_close(replay);
}

TEST(a_saved_world_is_one_exact_frame)
{
    uint64_t hash = 0;
    SlReplay *replay = open_replay(record_run(0, &hash).text);
    assert_int_equal(sl_replay_frame_count(replay), 1);
    const SlFrame *frame = frame_at(replay, 0);
    assert_int_equal(hash_after_loading(frame, 0), hash);
    SlError warning;
    assert_false(sl_replay_take_warning(replay, &warning));
    sl_frame_release(frame);
    sl_replay_close(replay);
}

// Saves the world, and steps both it and the one that the file gives.
static void assert_resumes_in_step(SlWorld *world)
{
    enum { STEPS = 15 };
    const SlFrame *saved = world_frame(world);
    SlReplay *replay = open_replay(record_frames("edited.rec", &saved, 1).text);
    const SlFrame *read = frame_at(replay, 0);
    step_world(world, STEPS);
    assert_int_not_equal(world_hash(world), saved->hash);
    assert_int_equal(hash_after_loading(read, STEPS), world_hash(world));
    sl_frame_release(saved);
    sl_frame_release(read);
    sl_replay_close(replay);
}

TEST(a_world_resumes_exactly_after_edits_undo_and_redo)
{
    SlWorld *world = world_with(&(SlWorldDesc){.threads = 1, .undo_memory = 1 << 20},
                                "window 90 60\nparticles red 30\nparticles blue 30\nrule red blue 5 30 -0.1\n"
                                "rule blue blue 5 20 0.1\npour plant rect 0 50 90 10\nsense blue plant 30 -0.1\n"
                                "meet blue plant 0.1 make fire breed\n",
                                3);
    assert_resumes_in_step(world);
    SlRecipe *edited = sl_recipe_copy(sl_world_info(world).recipe);
    require(edited);
    sl_recipe_remove_species(edited, 0);
    const int added = sl_recipe_add_species(edited, 20);
    require(sl_recipe_set_rule(edited, (SlRule){.mover = added, .first = 10.0f / 3, .second = 25, .peak = -1.0f / 7}));
    const SlCommand commands[] = {
        {.kind = SL_COMMAND_CHECKPOINT},
        {SL_COMMAND_SET_RECIPE, .recipe = edited},
        {SL_COMMAND_SPAWN, .swarm = {.x = 40, .y = 30, .radius = 20, .species = added, .count = 20}},
        {SL_COMMAND_FLING, .stroke = {10, 20, 14, 18, 7, SL_WATER, false}, .vx = 3, .vy = -2},
        {SL_COMMAND_GRAB, .stroke = {12, 20, 12, 20, 30, SL_WATER, false}, .vx = -2, .vy = -4},
        {SL_COMMAND_WIND, .stroke = {.from_x = 10, .from_y = 40, .to_x = 50, .to_y = 40, .diameter = 9}},
        {.kind = SL_COMMAND_UNDO},
        {.kind = SL_COMMAND_REDO},
        {SL_COMMAND_RESTART, .has_seed = true, .seed = 8},
    };
    for (int i = 0; i < SL_COUNT_OF(commands); i++) {
        command_world(world, commands[i]);
        assert_resumes_in_step(world);
    }
    sl_recipe_release(edited);
    sl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_exact_state_is_found_and_loads),
        cmocka_unit_test(a_saved_world_is_one_exact_frame),
        cmocka_unit_test(a_world_resumes_exactly_after_edits_undo_and_redo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
