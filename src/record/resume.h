// Brings a frame of a recording back to life: loads the last exact state up to it, does again what the journals say
// happened since, and checks the result against the frame.
#pragma once
#include "record/replay.h"
#include "world/world.h"

typedef struct SlResumeDesc {
    SlWorldDesc world;
    // Does one deed to the world, on whatever back end it chooses. Failing ends the attempt.
    bool (*repeat)(void *context, SlWorld *world, const SlDeed *deed, SlError *err);
    void *context;
} SlResumeDesc;

// `frame` is the replay's frame number `index`. Returns a world to destroy, or NULL with the cause in `err`; the
// nearest exact state may still do then.
SlWorld *sl_resume_frame(SlReplay *replay, int64_t index, const SlFrame *frame, const SlResumeDesc *desc, SlError *err);
