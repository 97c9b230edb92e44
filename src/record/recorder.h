// Writes frames to a recording, on a thread of its own. See docs/recording-format.md.
#pragma once
#include "frame/frame.h"
#include "platform/output_file.h"
#include "record/journal.h"

typedef struct SlRecorder SlRecorder;

// Takes over a claimed output, also where it returns NULL with `err` set.
SlRecorder *sl_recorder_open(SlOutput *output, SlError *err);
// Tells of each step, and each Command that succeeded, on the way to the next frame, and of how long it took.
void sl_recorder_note(SlRecorder *recorder, const SlDeed *deed, double seconds);
// Whether the next frame should be made with SL_FRAME_STATE: the first, one after an undo, and one from time to time.
bool sl_recorder_wants_state(const SlRecorder *recorder);
// Retains a frame made with SL_FRAME_PARTICLES. Waits while the queue is full. Fails once any write has.
bool sl_recorder_add(SlRecorder *recorder, const SlFrame *frame, SlError *err);
// Fails once any write has. For a paused run, which adds nothing.
bool sl_recorder_check(SlRecorder *recorder, SlError *err);
// Finishes the file and destroys the recorder. `last` is the frame that was added last, made again with SL_FRAME_STATE,
// or NULL if that could not be had.
bool sl_recorder_close(SlRecorder *recorder, const SlFrame *last, SlError *err);
