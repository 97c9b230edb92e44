// Opening and saving worlds, and the name of the one in force.
#include "recipe/bundled.h"
#include "recipe/import.h"
#include "run/kept_worlds.h"
#include "run/opening.h"
#include "run/saving.h"
#include "window/host_state.h"
#include "window/recent.h"
#include <string.h>

void sl_host_set_title(SlWindowHost *window)
{
    SlBuffer title = {0};
    sl_buffer_printf(&title, "%s - somelife", window->name.text);
    if (!title.failed) { sl_window_set_title(window->system, title.data); }
    sl_buffer_free(&title);
}

static void name_after(SlWindowHost *window, SlWorldFile file)
{
    window->file = file;
    window->name = sl_world_file_name(&file);
    sl_host_set_title(window);
}

void sl_host_turn_to(SlWindowHost *window, const SlRecipe *recipe)
{
    name_after(window, sl_world_file(&window->files, recipe));
}

// Each recipe in a recording has a lineage of its own, so a replay keeps its name, also once it is taken over.
void sl_host_follow_world(SlWindowHost *window, const SlScene *scene)
{
    const SlRecipe *recipe = sl_studio_recipe(window->studio, scene->frame);
    const bool was_replay = window->was_replay;
    window->was_replay = scene->status.is_replay || scene->status.is_starting;
    if (window->was_replay || sl_recipe_lineage(recipe) == window->file.lineage) { return; }
    if (was_replay) { sl_world_files_note(&window->files, recipe, window->file.source.text, NULL, false); }
    sl_host_turn_to(window, recipe);
}

static bool open_recipe(SlWindowHost *window, const char *path)
{
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_open(path, &messages);
    if (recipe) {
        sl_studio_adopt(window->studio, recipe, true);
        sl_world_files_note(&window->files, recipe, path, NULL, false);
    }
    if (!recipe || messages.size > 0) {
        sl_studio_notify(window->studio,
                         recipe ? sl_summarise(SL_MESSAGE_PLAIN, "Opened", path, &messages)
                                : sl_summarise(SL_MESSAGE_REFUSAL, "That file cannot be opened.", path, &messages));
    }
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
    return recipe != NULL;
}

static bool open_saved_world(SlWindowHost *window, const char *path)
{
    SlError err;
    const SlFrame *frame = sl_read_saved_world(path, &err);
    if (frame) {
        sl_studio_load(window->studio, frame);
        sl_world_files_note(&window->files, frame->recipe, path, NULL, true);
    } else {
        sl_studio_notify(window->studio, sl_message(SL_MESSAGE_REFUSAL, "%s", err.message));
    }
    sl_frame_release(frame);
    return frame != NULL;
}

// A run cannot turn into a replay, nor a replay into another world, so those start anew once the file is known to open.
void sl_host_open_file(SlWindowHost *window, const SlScene *scene, const char *path)
{
    const SlFileContent content = sl_file_content(path);
    const bool opens =
        content == SL_CONTENT_RECORDING || (content == SL_CONTENT_WORLD ? open_saved_world : open_recipe)(window, path);
    const bool is_bundled = sl_same_file(path, sl_path_in(sl_bundled_recipe_folder().text, sl_path_name(path)).text);
    if (opens && !is_bundled && !sl_is_kept_world(path)) { sl_recent_add(path); }
    if (opens && (content == SL_CONTENT_RECORDING || scene->status.is_replay)) {
        *window->desc.next = sl_path(path);
        window->quits = true;
    }
}

void sl_host_follow_saves(SlWindowHost *window, SlSession *session)
{
    const bool is_over = !sl_session_status(session).busy;
    for (SlPath path; sl_session_take_saved(session, &path);) {
        sl_recent_add(path.text);
        if (strcmp(path.text, window->saving_as.text) == 0) { window->saving_as.text[0] = '\0'; }
    }
    if (!is_over || !window->saving_as.text[0]) { return; }
    window->saving_as.text[0] = '\0';
    SL_ARRAY_ADD(&window->files, window->before_save);
    if (window->file.lineage == window->before_save.lineage) { name_after(window, window->before_save); }
}

void sl_host_follow_recording(SlWindowHost *window, SlSession *session)
{
    const bool is_recording = session && sl_session_status(session).is_recording;
    if (is_recording == (window->recording.text[0] != '\0')) { return; }
    if (!is_recording) { sl_recent_add(window->recording.text); }
    window->recording = is_recording ? sl_session_recording(session) : sl_path("");
}

void sl_host_save(SlWindowHost *window, SlSession *session, const SlScene *scene, SlPath path)
{
    const SlRecipe *recipe = sl_studio_recipe(window->studio, scene->frame);
    window->saving_as = path;
    window->before_save = window->file;
    sl_session_save_as(session, path.text);
    if (sl_names_recipe_file(path.text) && window->file.may_save) { return; }
    sl_world_files_note(&window->files, recipe, path.text, NULL, !sl_names_recipe_file(path.text));
    sl_host_turn_to(window, recipe);
}
