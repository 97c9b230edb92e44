// Where a run's frames come from: a live world or a replay.
#pragma once
#include "base/message.h"
#include "gpu/backend_select.h"
#include "run/desc.h"
#include "run/status.h"

typedef struct SlSource {
    const SlRunDesc *desc;
    SlListener listener;
    SlWorld *world; // NULL in a replay
    SlBackendChoice choice;
    SlBackendSelect select;
    int64_t position; // in a replay

    const SlFrame *frame; // of the present moment, if one was made
    SlFrameParts parts;   // that it holds

    SlShot shot; // that a live world's frames are given

    int64_t steps;  // in this run
    double seconds; // that they took
} SlSource;

typedef enum SlAdvance { SL_ADVANCED, SL_ABANDONED, SL_AT_END, SL_ADVANCE_FAILED } SlAdvance;

// Close it whether or not this succeeds. `contexts` may be zero. `stop` ends a wait for --resume, as a failure.
bool sl_source_open(SlSource *source, const SlRunDesc *desc, SlContextSource contexts, SlListener listener,
                    const atomic_bool *stop, SlError *err);
void sl_source_close(SlSource *source);

// The present moment with at least these parts, borrowed until the next call here; or NULL with `err` set.
// A replay's frames have what they have.
const SlFrame *sl_source_frame(SlSource *source, SlFrameParts parts, SlError *err);
const SlRecipe *sl_source_recipe(const SlSource *source);
// Of the exact state; or, for a replay's frame that has none, of its picture.
bool sl_source_hash(SlSource *source, uint64_t *hash, SlError *err);
// The steps, or the frames of a replay, since the start of the run.
int64_t sl_source_progress(const SlSource *source);
void sl_source_describe(const SlSource *source, SlStatus *status);

// One step of a world, or `distance` frames of a replay, backward if negative.
SlAdvance sl_source_advance(SlSource *source, int distance, const atomic_bool *abandon, SlError *err);
// Each does nothing to the other kind of source.
bool sl_source_apply(SlSource *source, const SlCommand *command, SlError *err);
bool sl_source_set_backend(SlSource *source, SlBackendChoice choice, SlError *err);
bool sl_source_seek(SlSource *source, int64_t position, SlError *err);
// Goes live from the frame that is shown, or says from where else. `look` is NULL for that frame's own.
bool sl_source_take_over(SlSource *source, const SlLook *look, const atomic_bool *stop, SlError *err);
