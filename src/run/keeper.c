#include "run/keeper.h"
#include "platform/output_file.h"
#include "recipe/edit.h"
#include "run/kept_worlds.h"
#include "run/saving.h"
#include "text/words.h"

enum { KEEP_SECONDS = 60 };

void sl_keeper_open(SlKeeper *keeper, SlSource *source)
{
    *keeper = (SlKeeper){.source = source};
    const char *opened = source->desc->recording_path;
    keeper->has_hold = opened && sl_kept_world_hold(&keeper->hold, opened);
}

static bool is_changed(const SlKeeper *keeper) { return keeper->is_painted || keeper->is_tuned; }

static void tell_how_to_reopen(const SlKeeper *keeper, const char *which, const SlPath *path)
{
    SlBuffer command = {0};
    sl_buffer_printf(&command, "%s ", keeper->source->desc->resume_command);
    sl_add_shell_word(&command, path->text);
    sl_notify(&keeper->source->listener, SL_MESSAGE_WARNING, "kept %s; reopen it with: %s", which,
              command.failed ? path->text : command.data);
    sl_buffer_free(&command);
}

// Until it is joined, `path` and `keeping` are this thread's.
static void write_frame(void *context)
{
    SlKeeper *keeper = context;
    SlKeeping *keeping = &keeper->keeping;
    keeping->succeeded = sl_kept_world_write(&keeper->path, keeping->frame, &keeping->error);
    keeping->is_done = true;
}

static void warn_once(SlKeeper *keeper, const SlError *err)
{
    if (!keeper->has_warned) {
        sl_notify(&keeper->source->listener, SL_MESSAGE_WARNING, "cannot keep the changed world: %s", err->message);
    }
    keeper->has_warned = keeper->is_stale = true;
}

static void finish_writing(SlKeeper *keeper)
{
    SlKeeping *keeping = &keeper->keeping;
    if (!keeping->frame) { return; }
    sl_thread_join(keeping->thread);
    sl_frame_release(keeping->frame);
    keeping->frame = NULL;
    if (!keeping->succeeded) { warn_once(keeper, &keeping->error); }
    if (keeping->is_left && keeper->path.text[0]) {
        SL_ARRAY_ADD(&keeper->left, keeper->path);
        keeper->path.text[0] = '\0';
    }
}

static void start_writing(SlKeeper *keeper, bool is_left)
{
    finish_writing(keeper);
    SlKeeping *keeping = &keeper->keeping;
    SlError err;
    *keeping = (SlKeeping){.is_left = is_left};
    keeping->frame = sl_frame_retain(sl_source_frame(keeper->source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err));
    keeper->is_stale = false;
    if (keeping->frame && sl_thread_create(&keeping->thread, write_frame, keeper, &err)) { return; }
    sl_frame_release(keeping->frame);
    keeping->frame = NULL;
    warn_once(keeper, &err);
}

static bool opens_another_recipe(const SlCommand *command)
{
    return command->kind == SL_COMMAND_RESTART && command->recipe;
}

// A plain restart loses the strokes, but not the tuning.
bool sl_keeper_before(SlKeeper *keeper, const SlCommand *command)
{
    if (!sl_command_starts_over(command, sl_source_recipe(keeper->source))) { return false; }
    if (opens_another_recipe(command) ? is_changed(keeper) : keeper->is_painted) { start_writing(keeper, true); }
    return true;
}

void sl_keeper_after(SlKeeper *keeper, const SlCommand *command, bool started_over)
{
    if (started_over) {
        keeper->is_painted = false;
        keeper->newest.text[0] = '\0';
    }
    switch (command->kind) {
    case SL_COMMAND_RESTART: keeper->is_tuned &= !opens_another_recipe(command); break;
    case SL_COMMAND_SET_RECIPE: keeper->is_tuned |= !sl_recipe_is_as_loaded(command->recipe); break;
    case SL_COMMAND_UNDO:
    case SL_COMMAND_REDO: keeper->is_painted |= keeper->was_ever_changed; break;
    default: keeper->is_painted = true;
    }
    keeper->was_ever_changed |= is_changed(keeper);
    keeper->is_stale = true;
}

// An older copy of a world that has been saved would only make its owner doubt the save.
void sl_keeper_note_saved_world(SlKeeper *keeper, const char *path)
{
    keeper->newest = sl_path(path);
    keeper->is_painted = keeper->is_tuned = false;
    finish_writing(keeper);
    if (!keeper->path.text[0]) { return; }
    sl_file_remove(keeper->path.text);
    keeper->path.text[0] = '\0';
}

void sl_keeper_note_saved_recipe(SlKeeper *keeper)
{
    if (keeper->is_tuned) { keeper->newest.text[0] = '\0'; }
    keeper->is_tuned = false;
}

void sl_keeper_tick(SlKeeper *keeper, double now)
{
    if (keeper->keeping.frame && !keeper->keeping.is_done) { return; }
    finish_writing(keeper);
    if (!is_changed(keeper)) {
        keeper->due = 0;
    } else if (now >= keeper->due) {
        // Other runs may have pushed out the file of one that has long been paused.
        const bool lacks_file = keeper->is_stale || !sl_file_info(keeper->path.text).exists;
        if (keeper->due > 0 && lacks_file) { start_writing(keeper, false); }
        keeper->due = now + KEEP_SECONDS;
    }
}

// Where the user's folder will not take it, the working directory may.
static void keep_at_the_end(SlKeeper *keeper)
{
    SlError err, later;
    SlPath beside = {""};
    const SlFrame *frame = sl_source_frame(keeper->source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err);
    if (frame && sl_kept_world_write(&keeper->path, frame, &err)) {
        tell_how_to_reopen(keeper, "the changed world", &keeper->path);
        keeper->newest = keeper->path;
    } else if (frame && sl_save_under_free_name(frame, &beside, &later)) {
        warn_once(keeper, &err);
        tell_how_to_reopen(keeper, "it in the working directory instead", &beside);
        keeper->newest = beside;
    } else {
        sl_notify(&keeper->source->listener, SL_MESSAGE_FAILURE, "cannot keep the changed world: %s", err.message);
        if (keeper->path.text[0]) { tell_how_to_reopen(keeper, "it as it was earlier", &keeper->path); }
    }
}

void sl_keeper_close(SlKeeper *keeper)
{
    finish_writing(keeper);
    for (int i = 0; i < keeper->left.count; i++) {
        const SlPath *path = &keeper->left.items[i];
        if (sl_file_info(path->text).exists) { tell_how_to_reopen(keeper, "an earlier changed world", path); }
    }
    if (is_changed(keeper)) { keep_at_the_end(keeper); }
    SL_ARRAY_FREE(&keeper->left);
    if (keeper->has_hold) { sl_output_abandon(&keeper->hold); }
}
