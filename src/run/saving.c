#include "run/saving.h"
#include "platform/output_file.h"
#include "record/frame_writer.h"
#include "run/session.h"

bool sl_claim_file_name(const char *extension, SlPath *path, SlError *err)
{
    SlOutput claim;
    if (!sl_output_claim_numbered(&claim, "somelife", extension, err)) { return false; }
    *path = claim.path;
    return sl_output_finish(&claim, err);
}

static bool remove_unless(bool saved, const SlPath *path)
{
    if (!saved) { sl_file_remove(path->text); }
    return saved;
}

static bool tell_outcome(const SlSource *source, bool saved, const char *what, const SlPath *path, const SlError *err)
{
    if (saved) {
        sl_notify(&source->listener, SL_MESSAGE_PLAIN, "Saved the %s as %s", what, path->text);
    } else {
        sl_notify(&source->listener, SL_MESSAGE_REFUSAL, "Could not save the %s: %s", what, err->message);
    }
    return saved;
}

bool sl_save_under_free_name(const SlFrame *frame, SlPath *path, SlError *err)
{
    if (frame->state.size == 0) { return sl_fail(err, "this frame has no exact state; take the replay over first"); }
    return sl_claim_file_name(".rec", path, err) && remove_unless(sl_write_saved_world(path->text, frame, err), path);
}

bool sl_save_world(SlSource *source)
{
    SlError err;
    SlPath path;
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err);
    return tell_outcome(source, frame && sl_save_under_free_name(frame, &path, &err), "world", &path, &err);
}

static bool save_recipe(SlSource *source, SlPath *path, SlError *err)
{
    const SlFrame *frame = sl_source_frame(source, 0, err);
    if (!frame) { return false; }
    const SlRecipe *recipe = sl_frame_seeded_recipe(frame);
    if (!recipe) { return sl_fail(err, "not enough memory"); }
    const bool saved =
        sl_claim_file_name(".txt", path, err) && remove_unless(sl_recipe_save(recipe, path->text, err), path);
    sl_recipe_release(recipe);
    return saved;
}

bool sl_save_recipe(SlSource *source)
{
    SlError err;
    SlPath path;
    const bool is_edited = source->world && sl_world_info(source->world).can_undo;
    return tell_outcome(source, save_recipe(source, &path, &err),
                        is_edited ? "recipe (without brush strokes)" : "recipe", &path, &err);
}
