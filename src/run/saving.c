#include "run/saving.h"
#include "platform/output_file.h"
#include "record/frame_writer.h"
#include "record/world_picture.h"
#include "render/capture.h"
#include "run/session.h"
#include <stdlib.h>
#include <strings.h>

bool sl_claim_file_name(const char *extension, SlPath *path, SlError *err)
{
    SlOutput claim;
    if (!sl_output_claim_numbered(&claim, "somelife", extension, err)) { return false; }
    *path = claim.path;
    return sl_output_finish(&claim, err);
}

bool sl_check_not_in_use(const char *path, SlError *err)
{
    SlOutput claim;
    if (!sl_output_would_replace(path)) { return true; }
    if (!sl_output_claim(&claim, path, true, err)) { return false; }
    sl_output_abandon(&claim);
    return true;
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

static bool check_state(const SlFrame *frame, SlError *err)
{
    return frame->state.size > 0 || sl_fail(err, "this frame has no exact state; take the replay over first");
}

bool sl_save_under_free_name(const SlFrame *frame, SlPath *path, SlError *err)
{
    return check_state(frame, err) && sl_claim_file_name(".rec", path, err) &&
           remove_unless(sl_write_saved_world(path->text, frame, err), path);
}

static SlPictureShape portrait_shape(const SlRunOutputs *outputs, const SlRecipe *recipe)
{
    enum { SHORTEST = 640, LONGEST = 1920, LEAST_SIDE = 64 }; // the first two are of the longer side
    const int side = SL_MAX(recipe->width, recipe->height), wanted = SL_CLAMP(side, SHORTEST, LONGEST);
    return outputs->width ? (SlPictureShape){outputs->width, outputs->height, outputs->fit}
                          : (SlPictureShape){SL_MAX(recipe->width * wanted / side, LEAST_SIDE),
                                             SL_MAX(recipe->height * wanted / side, LEAST_SIDE), SL_FIT_WHOLE};
}

static bool write_picture(const SlSource *source, const SlFrame *frame, const char *path, SlError *err)
{
    SlError ignored;
    const SlPictureShape shape = portrait_shape(&source->desc->outputs, frame->recipe);
    const SlPortrait portrait = {malloc((size_t)shape.width * (size_t)shape.height * 3), shape.width, shape.height};
    if (!portrait.pixels) { return sl_fail(err, "%s: not enough memory for the picture", path); }
    SlCapture *capture =
        sl_capture_open(&(SlCaptureDesc){shape, .contexts = source->select.contexts}, frame->recipe, err);
    const bool drawn = capture && sl_capture_draw(capture, frame, (SlTake){.between = 1}, err) &&
                       sl_capture_read(capture, portrait.pixels, err);
    sl_capture_close(capture, false, &ignored);
    const bool written = drawn && sl_write_world_picture(path, frame, portrait, err);
    free(portrait.pixels);
    return written;
}

bool sl_write_world(SlSource *source, const char *path, SlError *err)
{
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_PARTICLES | SL_FRAME_STATE, err);
    if (!frame || !check_state(frame, err) || !sl_check_not_in_use(path, err)) { return false; }
    return strcasecmp(sl_path_extension(path), ".png") == 0 ? write_picture(source, frame, path, err)
                                                            : sl_write_saved_world(path, frame, err);
}

bool sl_save_world(SlSource *source, SlPath *path)
{
    SlError err;
    const SlFrame *frame = sl_source_frame(source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err);
    const bool saved = frame && (path->text[0] ? sl_write_world(source, path->text, &err)
                                               : sl_save_under_free_name(frame, path, &err));
    return tell_outcome(source, saved, "world", path, &err);
}

bool sl_names_recipe_file(const char *path) { return strcasecmp(sl_path_extension(path), ".txt") == 0; }

static bool save_recipe(SlSource *source, SlPath *path, SlError *err)
{
    const SlFrame *frame = sl_source_frame(source, 0, err);
    if (!frame) { return false; }
    const SlRecipe *recipe = sl_frame_seeded_recipe(frame);
    if (!recipe) { return sl_fail(err, "not enough memory"); }
    const bool saved = path->text[0] ? sl_recipe_save(recipe, path->text, err)
                                     : sl_claim_file_name(".txt", path, err) &&
                                           remove_unless(sl_recipe_save(recipe, path->text, err), path);
    sl_recipe_release(recipe);
    return saved;
}

bool sl_save_recipe(SlSource *source, SlPath *path)
{
    SlError err;
    const bool is_edited = source->world && sl_world_info(source->world).can_undo;
    const char *what = !is_edited                        ? "recipe"
                       : sl_source_recipe(source)->start ? "recipe (without strokes made since its start)"
                                                         : "recipe (without brush strokes)";
    return tell_outcome(source, save_recipe(source, path, &err), what, path, &err);
}
