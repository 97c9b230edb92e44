// A made-up run that does everything a recording has to follow, and a comparison of what comes back.
#pragma once
#include "record/chunk.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "support/testing.h"
#include "support/worlds.h"

enum { STORY_FRAMES = 130 };

typedef struct Story {
    const SlFrame *frames[STORY_FRAMES];
} Story;

// Particles move, cross edges, jump, are born, die and change; cells fall, age and rest; rules are edited, the run is
// paused and undone, and another world takes its place. No frame has an exact state.
Story story_create(uint32_t seed);
void story_destroy(const Story *story);
// Each replaces the file.
SlRecorder *open_recorder(const char *path);
SlChunkWriter open_chunk_writer(const char *path);
SlPath record_frames(const char *name, const SlFrame *const *frames, int count);

SlReplay *open_replay(const char *path);
const SlFrame *frame_at(SlReplay *replay, int64_t index); // which must be whole
void assert_plays_as(const SlFrame *played, const SlFrame *recorded);
