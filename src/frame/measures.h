// How much a run looks alive, judged from a few of its last frames. docs/discovery.md defines each measure.
#pragma once
#include "frame/frame.h"

typedef struct SlMeasures SlMeasures;

// Each is from 0 to 1. What too few frames or particles cannot show is 0.
typedef struct SlScore {
    double structure, mobility, persistence, score;
    double survival, turnover, pattern, ecology; // these four are for creatures
} SlScore;

// For a run from one step to another. Returns NULL without memory; the others accept that, and measure nothing.
SlMeasures *sl_measures_create(uint64_t first_step, uint64_t last_step);
void sl_measures_destroy(SlMeasures *measures);
// True for at most four steps of the run, the last among them.
bool sl_measures_wants(const SlMeasures *measures, uint64_t step);
// The frame must hold SL_FRAME_PARTICLES. Takes one pass over them, and keeps no hold of it.
void sl_measures_add(SlMeasures *measures, const SlFrame *frame);
// Whether it has had every frame that it wanted. The result of a run that ended early means nothing.
bool sl_measures_are_complete(const SlMeasures *measures);
SlScore sl_measures_result(const SlMeasures *measures);
