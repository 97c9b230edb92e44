#include "dual/random.h"
#include "platform/clock.h"
#include "platform/output_file.h"
#include "recipe/edit.h"
#include "record/story.h"
#include <math.h>
#include <string.h>

static void check_frame(SlReplay *replay, const Story *story, int index)
{
    const SlFrame *frame = frame_at(replay, index);
    assert_plays_as(frame, story->frames[index]);
    sl_frame_release(frame);
}

TEST(every_frame_comes_back_in_any_order)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        const Story story = story_create(seed);
        SlReplay *replay = open_replay(record_frames("story.rec", story.frames, STORY_FRAMES).text);
        assert_int_equal(sl_replay_frame_count(replay), STORY_FRAMES);
        for (int i = 0; i < STORY_FRAMES; i++) { check_frame(replay, &story, i); }
        for (int i = STORY_FRAMES - 1; i >= 0; i--) { check_frame(replay, &story, i); }
        for (uint32_t i = 0; i < 100; i++) { check_frame(replay, &story, (int)(sl_random(seed, i) % STORY_FRAMES)); }
        SlError warning;
        assert_false(sl_replay_take_warning(replay, &warning));
        sl_replay_close(replay);
        story_destroy(&story);
    }
}

static SlBuffer recorded_with(const Story *story, const char *simd)
{
    set_variable("SOMELIFE_SIMD", simd);
    const SlPath path = record_frames("simd.rec", story->frames, STORY_FRAMES);
    set_variable("SOMELIFE_SIMD", "");
    SlBuffer bytes = {0};
    SlError err;
    require(sl_buffer_add_file(&bytes, path.text, SIZE_MAX / 2, &err));
    return bytes;
}

TEST(every_instruction_set_writes_the_same_file)
{
    const Story story = story_create(4);
    SlBuffer baseline = recorded_with(&story, "baseline");
    for (SlSimd simd = SL_SIMD_SSSE3; simd <= SL_SIMD_AVX512; simd++) {
        SlBuffer other = recorded_with(&story, sl_simd_name(simd));
        require(other.size == baseline.size);
        assert_memory_equal(other.data, baseline.data, baseline.size);
        sl_buffer_free(&other);
    }
    sl_buffer_free(&baseline);
    story_destroy(&story);
}

// One particle that glides through a wrapped edge at (3, -0.5) pixels a step, over a grid of noise that rests.
static SlFrame *glider(const SlRecipe *recipe, const SlFrameCells *cells, int step, float speed)
{
    SlFrame *frame = sl_frame_create(recipe);
    SlError err;
    require(frame && sl_particles_reserve(&frame->particles, 1, &err));
    const float distance = speed * (float)step;
    sl_particles_set(&frame->particles, frame->particles.count++,
                     (SlParticle){.x = fmodf(3 * distance, 100), .y = 99 - fmodf(distance / 2, 99)});
    sl_frame_count_particles(frame, &frame->particles);
    frame->step = (uint64_t)step;
    frame->cells = sl_frame_cells_retain(cells);
    return frame;
}

static SlFrameCells *noise(const SlRecipe *recipe)
{
    SlFrameCells *cells = sl_frame_cells_create(recipe->columns, recipe->rows);
    require(cells);
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        cells->materials[i] = SL_SAND;
        cells->tints[i] = sl_random(1, (uint32_t)i) % SL_TINTS;
    }
    memset(cells->smoke, 0, (size_t)cells->air_columns * (size_t)cells->air_rows);
    return cells;
}

// With `dragging`, a rule changes on every frame.
static SlPath record_glider(int count, float speed, bool dragging)
{
    const SlPath path = scratch_path("glider.rec");
    const SlRecipe *recipe = parse_recipe("window 100 100\nedges wrap\nparticles red 1\nrule red red 5 50 0.1\n");
    SlFrameCells *cells = noise(recipe);
    SlError err;
    SlRecorder *recorder = open_recorder(path.text);
    for (int step = 0; step < count; step++) {
        if (dragging) {
            SlRecipe *edited = sl_recipe_copy(recipe);
            SlRule rule = edited->rules[0];
            rule.peak = (float)step / 700;
            require(sl_recipe_set_rule(edited, rule));
            sl_recipe_release(recipe);
            recipe = edited;
        }
        SlFrame *frame = glider(recipe, cells, step, speed);
        require(sl_recorder_add(recorder, frame, &err));
        sl_frame_release(frame);
    }
    require(sl_recorder_close(recorder, NULL, &err));
    sl_frame_cells_release(cells);
    sl_recipe_release(recipe);
    return path;
}

TEST(velocities_are_estimated_across_edges_and_keys)
{
    SlReplay *replay = open_replay(record_glider(120, 1, false).text);
    for (int i = 119; i > 0; i--) {
        const SlFrame *frame = frame_at(replay, i);
        assert_true(frame->velocities_estimated);
        assert_true(frame->particles.vx[0] == 3 && frame->particles.vy[0] == -0.5f);
        sl_frame_release(frame);
    }
    sl_replay_close(replay);
}

TEST(a_world_at_rest_costs_under_100_bytes_a_frame_and_keeps_its_pointers)
{
    enum { FRAMES = 6000 }; // enough for the recipe and the cells to be stored again
    const SlPath path = record_glider(FRAMES, 0, false);
    assert_in_range(sl_file_info(path.text).size, FRAMES, 100 * FRAMES);
    SlReplay *replay = open_replay(path.text);
    const SlFrame *first = frame_at(replay, 0);
    for (int i = 1; i < FRAMES; i += 37) {
        const SlFrame *frame = frame_at(replay, i);
        assert_ptr_equal(frame->recipe, first->recipe);
        assert_ptr_equal(frame->cells, first->cells);
        sl_frame_release(frame);
    }
    sl_frame_release(first);
    sl_replay_close(replay);
}

TEST(dragging_a_slider_stores_only_the_edits)
{
    enum { FRAMES = 300 };
    const uint64_t still = sl_file_info(record_glider(FRAMES, 0, false).text).size;
    const SlPath path = record_glider(FRAMES, 0, true);
    assert_in_range(sl_file_info(path.text).size - still, FRAMES, 150 * FRAMES);
    SlReplay *replay = open_replay(path.text);
    for (int i = FRAMES - 1; i >= 0; i -= 23) {
        const SlFrame *frame = frame_at(replay, i);
        assert_true(frame->recipe->rules[0].peak == (float)i / 700);
        sl_frame_release(frame);
    }
    sl_replay_close(replay);
}

TEST(a_frame_reaches_the_file_without_waiting_for_the_next)
{
    const Story story = story_create(5);
    const SlPath path = scratch_path("paused.rec");
    SlError err;
    SlRecorder *recorder = open_recorder(path.text);
    require(recorder && sl_recorder_wants_state(recorder) && sl_recorder_add(recorder, story.frames[9], &err));
    SlReplay *replay = NULL;
    for (int tries = 0; tries < 60000 && !(replay = sl_replay_open(path.text, &err)); tries++) { sl_sleep(0.001); }
    require(replay && sl_replay_take_warning(replay, &err));
    assert_contains(err.message, "ends early");
    const SlFrame *frame = frame_at(replay, 0);
    assert_plays_as(frame, story.frames[9]);
    assert_null(sl_replay_exact_frame(replay, 0, &err));
    assert_contains(err.message, "no exact state");
    sl_frame_release(frame);
    sl_replay_close(replay);
    require(sl_recorder_close(recorder, NULL, &err));
    story_destroy(&story);
}

TEST(a_file_that_cannot_be_written_is_refused_at_once)
{
    SlError err;
    SlOutput claim;
    assert_false(sl_output_claim(&claim, scratch_path("missing/run.rec").text, false, &err));
    assert_contains(err.message, "run.rec: cannot write: No such file");
    require(sl_output_claim(&claim, "/dev/full", false, &err));
    assert_null(sl_recorder_open(&claim, &err));
    assert_contains(err.message, "No space left");
}

static SlPath write_original(int frames, size_t cut, float last_x)
{
    SlBuffer bytes = {0};
    sl_buffer_add(&bytes, (int32_t[]){300, 240, 3}, 3 * sizeof(int32_t));
    for (int i = 0; i < 3 * frames; i++) {
        const int frame = i / 3, particle = (i + frame) % 3; // the order changes from frame to frame
        const float x = i == 3 * frames - 1 ? last_x : (float)(10 * particle + frame);
        sl_buffer_add(&bytes, (float[]){x, 240, 0.25f, -1}, 4 * sizeof(float));
        sl_buffer_u32(&bytes, particle == 2 ? 0xff563412 : 0xff0000ff);
    }
    const SlPath path = scratch_path("original.rec");
    SlError err;
    require(sl_file_write(path.text, bytes.data, bytes.size - cut, &err));
    sl_buffer_free(&bytes);
    return path;
}

TEST(the_original_programs_files_play)
{
    SlReplay *replay = open_replay(write_original(5, 0, 1).text);
    assert_int_equal(sl_replay_frame_count(replay), 5);
    const SlFrame *frame = frame_at(replay, 2);
    assert_int_equal(frame->recipe->width, 300);
    assert_string_equal(frame->recipe->species[0].name, "red");
    assert_int_equal(frame->recipe->species[1].color, 0x123456);
    assert_true(frame->populations[0] == 2 && frame->populations[1] == 1 && !frame->velocities_estimated);
    const SlParticle first = sl_particles_get(&frame->particles, 0);
    assert_true(first.species == 1 && first.x == 22 && first.y < 240 && first.y > 239.9f && first.vx == 0.25f);
    SlError err;
    assert_false(sl_replay_take_warning(replay, &err));
    assert_null(sl_replay_exact_frame(replay, 0, &err));
    sl_frame_release(frame);
    sl_replay_close(replay);
}

TEST(a_cut_or_damaged_original_says_so)
{
    SlError err;
    SlReplay *replay = open_replay(write_original(5, 7, 1).text);
    assert_int_equal(sl_replay_frame_count(replay), 4);
    require(sl_replay_take_warning(replay, &err));
    assert_contains(err.message, "ends early");
    sl_replay_close(replay);

    replay = open_replay(write_original(5, 0, NAN).text);
    int64_t index = 4;
    sl_frame_release(sl_replay_frame(replay, &index, 1, &err));
    assert_int_equal(index, 3);
    require(sl_replay_take_warning(replay, &err));
    assert_contains(err.message, "frame 4 is damaged");
    sl_replay_close(replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_comes_back_in_any_order),
        cmocka_unit_test(every_instruction_set_writes_the_same_file),
        cmocka_unit_test(velocities_are_estimated_across_edges_and_keys),
        cmocka_unit_test(a_world_at_rest_costs_under_100_bytes_a_frame_and_keeps_its_pointers),
        cmocka_unit_test(dragging_a_slider_stores_only_the_edits),
        cmocka_unit_test(a_frame_reaches_the_file_without_waiting_for_the_next),
        cmocka_unit_test(a_file_that_cannot_be_written_is_refused_at_once),
        cmocka_unit_test(the_original_programs_files_play),
        cmocka_unit_test(a_cut_or_damaged_original_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
