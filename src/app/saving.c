#include "app/saving.h"
#include "app/session.h"
#include "base/path.h"
#include "record/recorder.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool sl_claim_file_name(const char *extension, SlPath *path, SlError *err)
{
    for (int number = 1;; number++) {
        snprintf(path->text, sizeof path->text, "somelife-%03d%s", number, extension);
        FILE *file = fopen(path->text, "wx");
        if (file) {
            char *absolute = sl_absolute_path(path->text);
            if (absolute) { snprintf(path->text, sizeof path->text, "%s", absolute); }
            free(absolute);
            return sl_output_close(file, path->text, err);
        }
        if (errno != EEXIST) {
            sl_fail(err, "%s: cannot write: %s", path->text, strerror(errno));
            path->text[0] = '\0';
            return false;
        }
    }
}

// `path` is empty unless a file was made for it.
static void tell_outcome(const SlSource *source, bool saved, const char *what, const SlPath *path, const SlError *err)
{
    if (saved) {
        sl_tell(&source->listener, SL_NEWS_PLAIN, "Saved the %s as %s", what, path->text);
    } else {
        if (path->text[0]) { remove(path->text); }
        sl_tell(&source->listener, SL_NEWS_REFUSAL, "Could not save the %s: %s", what, err->message);
    }
}

static bool save_world(SlSource *source, SlPath *path, SlError *err)
{
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_PARTICLES | SL_FRAME_STATE, err);
    if (!frame) { return false; }
    if (frame->state.size == 0) { return sl_fail(err, "this frame has no exact state; take the replay over first"); }
    SlRecorder *recorder = sl_claim_file_name(".rec", path, err) ? sl_recorder_open(path->text, err) : NULL;
    if (!recorder) { return false; }
    SlError later;
    const bool added = sl_recorder_add(recorder, frame, err);
    return sl_recorder_close(recorder, frame, added ? err : &later) && added;
}

void sl_save_world(SlSource *source)
{
    SlError err;
    SlPath path = {""};
    tell_outcome(source, save_world(source, &path, &err), "world", &path, &err);
}

static bool save_recipe(SlSource *source, SlPath *path, SlError *err)
{
    const SlFrame *frame = sl_source_frame(source, 0, err);
    if (!frame) { return false; }
    const SlRecipe *recipe = sl_frame_seeded_recipe(frame);
    if (!recipe) { return sl_fail(err, "not enough memory"); }
    const bool saved = sl_claim_file_name(".txt", path, err) && sl_recipe_save(recipe, path->text, err);
    sl_recipe_release(recipe);
    return saved;
}

void sl_save_recipe(SlSource *source)
{
    SlError err;
    SlPath path = {""};
    const bool is_edited = source->world && sl_world_info(source->world).can_undo;
    tell_outcome(source, save_recipe(source, &path, &err), is_edited ? "recipe (without brush strokes)" : "recipe",
                 &path, &err);
}
