#include "fuzz/targets.h"
#include "cli/config.h"
#include "fuzz/exercise.h"
#include "fuzz/loose.h"
#include "fuzz/seeds.h"
#include "input/stamp.h"
#include "platform/output_file.h"
#include "platform/parallel.h"
#include "recipe/edit.h"
#include "recipe/import.h"
#include "recipe/start_file.h"
#include "record/chunk.h"
#include "record/replay.h"
#include "render/film.h"
#include "run/opening.h"
#include "support/testing.h"
#include "support/worlds.h"
#include <string.h>

enum { PLAYED_FRAMES = 12 };

static const char *write_input(const char *name, const char *bytes, size_t size)
{
    SlError err;
    require(sl_file_write(name, bytes, size, &err));
    return name;
}

// With no slash in it, a recipe can name no file outside the scratch folder.
static SlBuffer confine(const char *bytes, size_t size)
{
    SlBuffer text = {0};
    sl_buffer_add(&text, bytes, size);
    for (char *slash = text.data; (slash = memchr(slash, '/', size - (size_t)(slash - text.data)));) { *slash = '_'; }
    return text;
}

// Releases both.
static bool use_recipe(SlRecipe *recipe, SlBuffer *messages)
{
    const bool accepted = recipe != NULL;
    if (!accepted || messages->size > 0) { check_message(messages->data); }
    if (accepted) { exercise_recipe(recipe); }
    sl_recipe_release(recipe);
    sl_buffer_free(messages);
    return accepted;
}

static bool run_recipe(const char *bytes, size_t size)
{
    SlBuffer text = confine(bytes, size), messages = {0};
    SlRecipe *recipe = sl_recipe_parse(text.data, size, "fuzzed.txt", &messages);
    sl_buffer_free(&text);
    return use_recipe(recipe, &messages);
}

static bool run_clipboard(const char *bytes, size_t size)
{
    const SlRecipe *before = parse_recipe(SMALL_WORLD);
    SlBuffer text = confine(bytes, size), messages = {0};
    SlRecipe *pasted = sl_recipe_paste(before, text.data, size, &messages);
    if (pasted) { exercise_change(before, pasted); }
    sl_buffer_free(&text);
    sl_recipe_release(before);
    return use_recipe(pasted, &messages);
}

static bool run_preset(const char *bytes, size_t size)
{
    SlBuffer text = {0}, messages = {0};
    const SlImport result = sl_import_file(write_input("fuzzed.preset", bytes, size), &text, &messages);
    if (result == SL_NOT_IMPORTABLE) { sl_explain_no_preset("fuzzed.preset", &messages); }
    // A preset may ask for millions of particles, so its recipe is only read.
    SlRecipe *recipe = result == SL_IMPORTED ? sl_recipe_parse(text.data, text.size, "fuzzed.txt", &messages) : NULL;
    require((recipe != NULL) == (result == SL_IMPORTED));
    if (!recipe) { check_message(messages.data); }
    sl_recipe_release(recipe);
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    return result == SL_IMPORTED;
}

static bool run_film(const char *bytes, size_t size)
{
    SlFilm film = {0};
    SlBuffer messages = {0};
    const bool accepted = sl_film_parse(&film, bytes, size, (SlShot){0}, &messages);
    if (!accepted) { check_message(messages.data); }
    double steps = 0;
    for (int tenth = 0; accepted && tenth <= 10; tenth++) {
        const double time = sl_film_seconds(&film) * tenth / 10, share = sl_film_moment(&film, time).share;
        require(share >= 0 && share <= 1 && sl_film_steps(&film, time, 60) >= steps);
        steps = sl_film_steps(&film, time, 60);
    }
    sl_film_free(&film);
    sl_buffer_free(&messages);
    return accepted;
}

// Mixes the last few materials, which a file may have added, with all the others.
static void write_mixture(const SlMaterials *materials, SlBuffer *text)
{
    for (int id = SL_MAX_MATERIALS - 1; id > SL_EMPTY; id--) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        if (info) { sl_buffer_printf(text, "fill %s rect 0 0 70 20 %g\n", info->name, id > SL_MUD ? 0.1 : 0.03); }
    }
}

static bool run_materials(const char *bytes, size_t size)
{
    SlBuffer text = {0}, messages = {0};
    sl_buffer_printf(&text, "window 70 24\ncell 1\nparticles red 20\nwind 2 -1 disc 9 9 6\nmaterials %s\n",
                     write_input("fuzzed.json", bytes, size));
    SlRecipe *recipe = sl_recipe_parse(text.data, text.size, "fuzzed.txt", &messages);
    if (recipe) {
        write_mixture(recipe->materials, &text);
        sl_recipe_release(recipe);
        recipe = sl_recipe_parse(text.data, text.size, "fuzzed.txt", &messages);
        require(recipe);
    }
    sl_buffer_free(&text);
    return use_recipe(recipe, &messages);
}

static bool run_config(const char *bytes, size_t size)
{
    SlConfig config;
    SlBuffer messages = {0};
    SlError err;
    require(sl_config_load(write_input("fuzzed.conf", bytes, size), &config, &messages, &err));
    require(config.target_fps >= 0 && config.undo_memory >= 0);
    require(config.threads >= 0 && config.threads <= SL_MAX_THREADS);
    require(config.ui_scale == 0 || (config.ui_scale >= 0.5F && config.ui_scale <= 4));
    const bool accepted = messages.size == 0;
    if (!accepted) { check_message(messages.data); }
    sl_buffer_free(&messages);
    return accepted;
}

// Plays some frames from one end, and returns whether there was any.
static bool play(SlReplay *replay, int direction)
{
    const int64_t count = sl_replay_frame_count(replay);
    int64_t index = direction > 0 ? 0 : count - 1;
    for (int i = 0; i < PLAYED_FRAMES && index >= 0 && index < count; i++, index += direction) {
        SlError err;
        const SlFrame *frame = sl_replay_frame(replay, &index, direction, &err);
        if (!frame) {
            check_message(err.message);
            return false;
        }
        require(index >= 0 && index < count);
        check_frame(frame);
        sl_frame_release(frame);
    }
    return true;
}

static bool use_recording(const char *path)
{
    SlError err;
    SlReplay *replay = sl_replay_open(path, &err);
    if (!replay) {
        check_message(err.message);
        return false;
    }
    const bool played = play(replay, 1) && play(replay, -1);
    const SlFrame *exact = sl_replay_exact_frame(replay, sl_replay_frame_count(replay), &err);
    if (exact) { exercise_state(exact); }
    sl_frame_release(exact);
    while (sl_replay_take_warning(replay, &err)) { check_message(err.message); }
    sl_replay_close(replay);
    return played;
}

static bool run_original(const char *bytes, size_t size)
{
    return use_recording(write_input("fuzzed.rec", bytes, size));
}

// Bytes with our signature are a file as it is. Others are its loose form, which gets past the checksums.
static bool run_recording(const char *bytes, size_t size)
{
    if (size >= SL_MAGIC_BYTES && memcmp(bytes, SL_RECORDING_MAGIC, SL_MAGIC_BYTES) == 0) {
        return run_original(bytes, size);
    }
    write_from_loose((SlReader){.next = bytes, .left = size}, "fuzzed.rec");
    return use_recording("fuzzed.rec");
}

static bool run_picture(const char *bytes, size_t size)
{
    const char *path = write_input("fuzzed.png", bytes, size);
    const SlFileContent content = sl_file_content(path);
    const bool played = use_recording(path);
    require(!played || content != SL_CONTENT_OTHER);
    return played;
}

static void count_box(void *cells, SlCellBox box, int material)
{
    require(material > 0 && material < SL_MAX_MATERIALS);
    *(int *)cells += (box.right - box.left + 1) * (box.bottom - box.top + 1);
}

static bool run_stamp(const char *bytes, size_t size)
{
    SlStamp stamp = {0}, again = {0};
    SlBuffer text = {0}, messages = {0};
    const bool accepted = sl_stamp_read(&stamp, bytes, size, "fuzzed.stamp", &messages);
    if (accepted) {
        int boxed = 0, filled = 0;
        sl_stamp_write(&stamp, &text);
        require(sl_stamp_read(&again, text.data, text.size, "again.stamp", &messages) && sl_stamp_turn(&again));
        sl_stamp_visit(&again, count_box, &boxed);
        for (int i = 0; i < stamp.columns * stamp.rows; i++) { filled += stamp.cells[i] != SL_EMPTY; }
        require(boxed == filled);
    } else {
        check_message(messages.data);
    }
    sl_stamp_free(&stamp);
    sl_stamp_free(&again);
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    return accepted;
}

// Bytes with a start file's signature are one as it is. Others are its state, which gets past the checksum.
static bool run_start(const char *bytes, size_t size)
{
    static const char TEXT[] = "window 40 30\nstart fuzzed.start\nparticles red 9\nenergy red 5 0.1\n";
    SlError err;
    SlBuffer given = {0}, wrapped = {0}, messages = {0};
    sl_buffer_add(&given, bytes, size);
    const SlRecipe *old = parse_recipe(SMALL_WORLD);
    require(sl_start_file_write(old, &given, &wrapped, &err));
    const SlBuffer *file = size > 0 && bytes[0] == wrapped.data[0] ? &given : &wrapped;
    write_input("fuzzed.start", file->data, file->size);
    SlRecipe *recipe = sl_recipe_parse(TEXT, strlen(TEXT), "fuzzed.txt", &messages);
    SlWorld *world = recipe ? sl_world_create(&(SlWorldDesc){.threads = 1}, recipe, 1, &err) : NULL;
    const bool accepted = world != NULL;
    if (accepted) {
        step_world(world, 2);
    } else {
        check_message(recipe ? err.message : messages.data);
    }
    sl_world_destroy(world);
    sl_recipe_release(recipe);
    sl_recipe_release(old);
    sl_buffer_free(&given);
    sl_buffer_free(&wrapped);
    sl_buffer_free(&messages);
    return accepted;
}

const FuzzTarget *fuzz_target(const char *name)
{
    static const FuzzTarget targets[] = {
        {"picture", run_picture, add_picture_seeds},
        {"stamp", run_stamp, add_stamp_seeds},
        {"recipe", run_recipe, add_recipe_seeds},
        {"config", run_config, add_config_seeds},
        {"materials", run_materials, add_materials_seeds},
        {"clipboard", run_clipboard, add_clipboard_seeds},
        {"preset", run_preset, add_preset_seeds},
        {"film", run_film, add_film_seeds},
        {"recording", run_recording, add_recording_seeds},
        {"original", run_original, add_original_seeds},
        {"start", run_start, add_start_seeds},
    };
    for (int i = 0; i < SL_COUNT_OF(targets); i++) {
        if (strcmp(targets[i].name, name) == 0) { return &targets[i]; }
    }
    return NULL;
}
