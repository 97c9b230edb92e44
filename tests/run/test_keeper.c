#include "platform/clock.h"
#include "platform/output_file.h"
#include "recipe/edit.h"
#include "record/story.h"
#include "run/engine.h"
#include "run/kept_worlds.h"
#include <string.h>
#include <utime.h>

typedef struct Run {
    SlRunDesc desc;
    SlEngine engine;
    SlBuffer heard;
} Run;

static const SlCommand STROKE = {SL_COMMAND_PAINT, .stroke = {9, 9, 30, 9, 3, SL_SAND, false}};

static void on_message(void *context, const SlMessage *message) { sl_buffer_printf(context, "%s\n", message->text); }

static SlPath use_state_folder(const char *name)
{
    set_variable("XDG_STATE_HOME", scratch_path(name).text);
    return sl_user_state_path("somelife");
}

// `resumed` only names the file that the run is said to have begun with.
static Run *start(const char *resumed)
{
    static const atomic_bool never = false;
    Run *run = calloc(1, sizeof *run);
    require(run);
    run->desc = (SlRunDesc){.steps = -1,
                            .backend = SL_BACKEND_CPU,
                            .recording_path = resumed,
                            .resume_command = "somelife --resume",
                            .world = {.threads = 1, .undo_memory = 1 << 20},
                            .recipe = parse_recipe("window 60 40\nparticles red 6\nrule red red 5 30 -0.1\n")};
    sl_buffer_printf(&run->heard, "\n");
    require(sl_engine_open(&run->engine, &run->desc, NULL, (SlListener){on_message, &run->heard}, &never));
    return run;
}

// Returns how many worlds the user was told how to reopen.
static int quit(Run *run)
{
    sl_engine_close(&run->engine, -1);
    int count = 0;
    for (const char *at = run->heard.data; (at = strstr(at, " --resume ")); at++) { count++; }
    sl_recipe_release(run->desc.recipe);
    sl_buffer_free(&run->heard);
    free(run);
    return count;
}

static uint64_t paint_and_step(Run *run)
{
    sl_engine_apply(&run->engine, &STROKE);
    require(sl_engine_advance(&run->engine, 1, NULL) == SL_ADVANCED);
    return world_hash(run->engine.source.world);
}

static int count_files(const SlPath *folder)
{
    SlNames names = sl_folder_names(folder->text, "");
    const int count = names.count;
    sl_names_free(&names);
    return count;
}

// Empty if no file holds that world.
static SlPath find_world(const SlPath *folder, uint64_t hash)
{
    SlPath found = {""};
    SlNames names = sl_folder_names(folder->text, "");
    for (int i = 0; i < names.count; i++) {
        const SlPath path = sl_path_in(folder->text, names.names[i]);
        if (!sl_is_recording(path.text)) { continue; }
        SlReplay *replay = open_replay(path.text);
        const SlFrame *frame = frame_at(replay, 0);
        if (frame->hash == hash) { found = path; }
        sl_frame_release(frame);
        sl_replay_close(replay);
    }
    sl_names_free(&names);
    return found;
}

static bool is_kept(const SlPath *folder, uint64_t hash) { return find_world(folder, hash).text[0]; }

static void tick(Run *run, double now)
{
    SlKeeper *keeper = &run->engine.keeper;
    sl_keeper_tick(keeper, now);
    while (keeper->keeping.frame && !keeper->keeping.is_done) { sl_sleep(0.001); }
}

TEST(a_world_that_was_only_watched_or_was_saved_is_not_kept)
{
    const SlPath folder = use_state_folder("watched");
    Run *run = start(NULL);
    sl_engine_advance(&run->engine, 1, NULL);
    sl_engine_apply(&run->engine, &(SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_RESTART, .recipe = run->desc.recipe});
    sl_engine_apply(&run->engine, &(SlCommand){.kind = SL_COMMAND_UNDO});
    tick(run, 1);
    tick(run, 100);
    assert_int_equal(quit(run), 0);

    run = start(NULL);
    paint_and_step(run);
    sl_keeper_note_saved_world(&run->engine.keeper, "saved.rec");
    assert_int_equal(quit(run), 0);
    assert_false(sl_file_info(folder.text).exists);

    run = start(NULL);
    paint_and_step(run);
    tick(run, 1);
    tick(run, 100);
    const SlPath kept = run->engine.keeper.path;
    assert_true(sl_file_info(kept.text).exists);
    sl_keeper_note_saved_world(&run->engine.keeper, "saved.rec");
    assert_int_equal(quit(run), 0);
    assert_false(sl_file_info(kept.text).exists);
}

// As the window does when the file is saved.
static void reload(Run *run, const char *text)
{
    const SlPath path = scratch_path("reloaded.txt");
    SlError err;
    SlBuffer messages = {0};
    require(sl_file_write(path.text, text, strlen(text), &err));
    SlRecipe *recipe = sl_recipe_load(path.text, &messages);
    require(recipe && sl_recipe_keep_edits(recipe, sl_source_recipe(&run->engine.source)));
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe});
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

TEST(an_edit_that_is_in_the_recipes_file_pushes_out_no_kept_world)
{
    use_state_folder("reloaded");
    for (int tunes = 0; tunes < 2; tunes++) {
        Run *run = start(NULL);
        reload(run, "window 60 40\nparticles red 6\nrule red red 5 30 -0.2\n");
        if (tunes) {
            SlRecipe *tuned = sl_recipe_copy(sl_source_recipe(&run->engine.source));
            require(tuned && sl_recipe_set(tuned, "rule red red 5 31 -0.2"));
            sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = tuned});
            sl_recipe_release(tuned);
        }
        reload(run, "window 60 40\nparticles red 6\nrule red red 5 30 -0.3\n");
        assert_int_equal(quit(run), tunes);
    }
}

TEST(a_changed_world_is_kept_each_minute_and_at_the_end_in_one_file)
{
    const SlPath folder = use_state_folder("minutes");
    Run *run = start(NULL);
    for (int minute = 0; minute < 3; minute++) {
        const uint64_t hash = paint_and_step(run);
        tick(run, 60 * minute + 1);
        tick(run, 60 * minute + 60);
        assert_false(is_kept(&folder, hash));
        tick(run, 60 * minute + 61);
        assert_true(is_kept(&folder, hash));
    }
    const uint64_t last = paint_and_step(run);
    assert_int_equal(quit(run), 1);
    assert_true(is_kept(&folder, last));
    assert_int_equal(count_files(&folder), 1);
}

TEST(a_changed_world_is_kept_when_another_takes_its_place)
{
    const SlPath folder = use_state_folder("left");
    Run *run = start(NULL);
    const uint64_t painted = paint_and_step(run);
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_RESTART, .recipe = run->desc.recipe});
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = run->desc.recipe});
    const uint64_t tuned = world_hash(run->engine.source.world);
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_RESTART, .recipe = run->desc.recipe});
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_RESTART, .has_seed = true, .seed = 4});
    const uint64_t restarted = paint_and_step(run);
    sl_engine_apply(&run->engine, &(SlCommand){.kind = SL_COMMAND_RESTART});
    assert_int_equal(quit(run), 3);
    assert_true(is_kept(&folder, painted) && is_kept(&folder, tuned) && is_kept(&folder, restarted));
}

TEST(nothing_that_follows_a_restart_replaces_what_was_painted_before_it)
{
    const SlPath folder = use_state_folder("restarted");
    Run *run = start(NULL);
    sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = run->desc.recipe});
    uint64_t painted[SL_KEPT_WORLDS + 2];
    for (int i = 0; i < SL_COUNT_OF(painted); i++) {
        painted[i] = paint_and_step(run);
        sl_engine_apply(&run->engine, &(SlCommand){SL_COMMAND_RESTART, .has_seed = true, .seed = (uint64_t)i + 1});
    }
    const uint64_t tuned = world_hash(run->engine.source.world);
    assert_int_equal(quit(run), SL_COUNT_OF(painted) + 1);
    assert_true(is_kept(&folder, tuned));
    for (int i = 0; i < SL_COUNT_OF(painted); i++) { assert_true(is_kept(&folder, painted[i])); }
}

// As if that had been long ago, and after the one before.
static uint64_t keep_one(int strokes)
{
    Run *run = start(NULL);
    uint64_t hash = 0;
    for (int i = 0; i < strokes; i++) { hash = paint_and_step(run); }
    assert_int_equal(quit(run), 1);
    static time_t seconds = 1000000000;
    seconds += 1;
    const SlPath folder = sl_kept_worlds_folder();
    require(utime(find_world(&folder, hash).text, &(struct utimbuf){seconds, seconds}) == 0);
    return hash;
}

TEST(only_our_own_oldest_go_and_never_one_that_is_being_resumed)
{
    const SlPath folder = use_state_folder("many");
    const SlPath resumed = find_world(&folder, keep_one(1));
    const SlPath renamed = sl_path_in(folder.text, "my best.rec");
    const SlPath notes = sl_path_in(folder.text, "world-2001-01-01-000000-001.rec");
    SlBuffer bytes = {0};
    SlError err;
    require(sl_buffer_add_file(&bytes, resumed.text, 1 << 20, &err) &&
            sl_file_write(renamed.text, bytes.data, bytes.size, &err) && sl_file_write(notes.text, "notes", 5, &err));
    sl_buffer_free(&bytes);

    Run *resuming = start(resumed.text);
    uint64_t hashes[SL_KEPT_WORLDS + 2];
    for (int i = 0; i < SL_COUNT_OF(hashes); i++) { hashes[i] = keep_one(2 + i); }
    for (int i = 0; i < SL_COUNT_OF(hashes); i++) { assert_int_equal(is_kept(&folder, hashes[i]), i >= 2); }
    assert_true(sl_is_recording(resumed.text));
    quit(resuming);
    keep_one(SL_KEPT_WORLDS * 2);
    assert_int_equal(count_files(&folder), SL_KEPT_WORLDS + 2);
    assert_true(sl_file_info(renamed.text).exists && sl_file_info(notes.text).exists);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_was_only_watched_or_was_saved_is_not_kept),
        cmocka_unit_test(an_edit_that_is_in_the_recipes_file_pushes_out_no_kept_world),
        cmocka_unit_test(a_changed_world_is_kept_each_minute_and_at_the_end_in_one_file),
        cmocka_unit_test(a_changed_world_is_kept_when_another_takes_its_place),
        cmocka_unit_test(nothing_that_follows_a_restart_replaces_what_was_painted_before_it),
        cmocka_unit_test(only_our_own_oldest_go_and_never_one_that_is_being_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
