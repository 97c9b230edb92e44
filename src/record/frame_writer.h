// Turns frames into chunks, on the caller's thread.
#pragma once
#include "frame/frame.h"
#include "platform/output_file.h"
#include "record/journal.h"

typedef struct SlFrameWriter SlFrameWriter;

// Takes over the output, also where it returns NULL with `err` set.
SlFrameWriter *sl_frame_writer_open(SlOutput *output, SlError *err);
bool sl_frame_writer_add(SlFrameWriter *writer, const SlFrame *frame, const SlJournal *journal, SlError *err);
// What has been written since the last frame with an exact state, in multiples of that frame's size.
double sl_frame_writer_growth(const SlFrameWriter *writer);
// Marks the file as finished. `last` is NULL, or the frame that was added last with its exact state.
bool sl_frame_writer_finish(SlFrameWriter *writer, const SlFrame *last, SlError *err);
bool sl_frame_writer_close(SlFrameWriter *writer, SlError *err);

// A recording of one frame with an exact state. On failure, what `path` held stays.
bool sl_write_saved_world(const char *path, const SlFrame *frame, SlError *err);
bool sl_output_saved_world(SlOutput *output, const SlFrame *frame, SlError *err); // takes over the output
