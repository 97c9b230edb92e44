#include "run/skip.h"
#include "run/source.h"
#include <inttypes.h>

static bool skip_frames(SlSource *source, int64_t frames, SlError *err)
{
    const int64_t last = sl_replay_frame_count(source->desc->replay) - 1;
    return frames <= last ? sl_source_seek(source, frames, err)
                          : sl_fail(err, "cannot skip %" PRId64 " frames: the last of %s is frame %" PRId64, frames,
                                    source->desc->recording_path, last);
}

static bool skip_steps(SlSource *source, int64_t steps, const atomic_bool *stop, SlError *err)
{
    while (source->steps < steps && !*stop) {
        if (sl_source_advance(source, 1, stop, err) == SL_ADVANCE_FAILED) { return false; }
    }
    return true;
}

bool sl_skip_ahead(SlRunDesc *desc, int64_t steps, SlListener listener, const atomic_bool *stop, SlError *err)
{
    SlSource source;
    const bool skipped = sl_source_open(&source, desc, (SlContextSource){0}, listener, stop, err) &&
                         (source.world ? skip_steps(&source, steps, stop, err) : skip_frames(&source, steps, err));
    const SlFrame *first = skipped ? sl_frame_retain(sl_source_frame(&source, SL_FRAME_STATE, err)) : NULL;
    const bool is_live = source.world != NULL;
    const int64_t position = source.position;
    sl_source_close(&source);
    if (!first) { return false; }
    sl_frame_release(desc->first);
    sl_recipe_release(desc->recipe);
    desc->first = first;
    desc->first_index = position;
    desc->recipe = sl_recipe_retain(first->recipe);
    if (is_live) {
        sl_replay_close(desc->replay);
        desc->replay = NULL;
    }
    return true;
}
