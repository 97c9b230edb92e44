// What --stats says of a run and its last frame. A path may be "-".
#pragma once
#include "frame/frame.h"
#include "frame/measures.h"

typedef struct SlRunFigures {
    int64_t steps;
    const char *backend, *simd;
    int threads;
    double ms_per_step;
    double fps; // negative where no frames were shown
    uint64_t hash;
    const SlScore *score; // NULL where the run was not measured
} SlRunFigures;

bool sl_write_stats(const char *path, const SlFrame *frame, const SlRunFigures *figures, SlError *err);
// Whether a file that starts with this text is just one such summary, and not, say, a collection of them.
bool sl_is_own_stats(const char *start, size_t size);
// For a replayed frame that has no exact state: covers what it shows.
uint64_t sl_hash_of_picture(const SlFrame *frame);
