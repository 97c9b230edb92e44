// Tries generated recipes, each on one thread, and finds the liveliest.
#pragma once
#include "world/world.h"

typedef struct SlSearchDesc {
    bool is_for_ecology;
    uint64_t first_seed;
    int64_t trials, steps;
    int threads; // trials at once; never changes the result
    SlSimd simd;
} SlSearchDesc;

typedef struct SlFinding {
    int64_t tried;
    uint64_t seed; // of the best so far; of equals, the first
    double score;
} SlFinding;

// Hears of each trial's end, from one thread at a time.
typedef void SlSearchProgress(const SlSearchDesc *desc, const SlFinding *finding);

// Once `stop` is set it ends at once, with the best of the trials that were finished, which may be none.
bool sl_search(const SlSearchDesc *desc, SlSearchProgress *progress, const atomic_bool *stop, SlFinding *finding,
               SlError *err);
// Adds the text of the recipe that a seed stands for.
bool sl_write_generated(bool is_ecology, uint64_t seed, SlBuffer *text, SlError *err);
