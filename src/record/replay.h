// Reads a recording, ours or the original SomeLife's, in any order. One thread at a time.
#pragma once
#include "frame/frame.h"
#include "record/journal.h"

typedef struct SlReplay SlReplay;

// Returns a recording with at least one frame, or NULL with `err` set.
SlReplay *sl_replay_open(const char *path, SlError *err);
void sl_replay_close(SlReplay *replay); // Accepts NULL.
bool sl_is_recording(const char *path);
int64_t sl_replay_frame_count(const SlReplay *replay);

// Returns frame `*index` to release, or NULL with `err` set. It has host particles; where the file has an exact state
// for it, it has `state`, `hash` and exact velocities too. If that frame is damaged, `*index` moves on in `direction`
// (1 or -1) to the nearest whole one, or back the other way if there is none. A lack of memory fails, and skips
// nothing.
const SlFrame *sl_replay_frame(SlReplay *replay, int64_t *index, int direction, SlError *err);
// The frame with an exact state that lies nearest to `index`. Fails on a file that has none.
const SlFrame *sl_replay_exact_frame(SlReplay *replay, int64_t index, SlError *err);
// The last frame up to `*index` that has an exact state; `*index` becomes its number.
const SlFrame *sl_replay_exact_frame_before(SlReplay *replay, int64_t *index, SlError *err);
bool sl_replay_check_resumable(SlReplay *replay, SlError *err); // that some frame was written with an exact state

// Files of version 1, and the original's, have none.
bool sl_replay_has_journals(const SlReplay *replay);
// Adds what led to frame `index` from the one before. Free the journal whether or not this succeeds.
bool sl_replay_journal(SlReplay *replay, int64_t index, SlJournal *journal, SlError *err);

// Takes the next thing that the user should hear of: an early end, or damage that was skipped.
bool sl_replay_take_warning(SlReplay *replay, SlError *warning);
