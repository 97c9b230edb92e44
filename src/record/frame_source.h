// What a replay needs from a kind of file: ours, or the original SomeLife's.
#pragma once
#include "frame/frame.h"
#include "record/entry.h"
#include "record/journal.h"

// Why a frame could not be had, or what damage was worked around in one that could.
typedef struct SlDamage {
    bool found;
    bool is_sound;       // the file is not damaged: the cause is another, such as too little memory
    SlFrameRange frames; // around that frame: all that are known to be lost with it; -1 if none is
    SlError cause;
} SlDamage;

typedef struct SlFrameSource SlFrameSource;
struct SlFrameSource {
    int64_t frame_count; // 1 or more
    bool ends_early;
    // Returns a frame to release, or NULL. `damage` comes in as not found, with the range of this frame alone.
    const SlFrame *(*read)(SlFrameSource *source, int64_t number, SlDamage *damage);
    // The latest frame up to `number` that was written with an exact state, or -1.
    int64_t (*last_exact)(SlFrameSource *source, int64_t number);
    // Adds what led to a frame from the one before. NULL for a file that does not say.
    bool (*journal)(SlFrameSource *source, int64_t number, SlJournal *journal, SlError *err);
    void (*close)(SlFrameSource *source);
};

// Each returns NULL with `err` set. `input` must outlive the source.
SlFrameSource *sl_recording_open(const SlInputFile *input, SlError *err); // a file that starts with our magic
SlFrameSource *sl_original_open(const SlInputFile *input, SlError *err);  // any other
