// The figures that the controls show, and the populations over time. They change only a few times a second, so that
// they can be read and so that the panel need not be drawn again for each frame. Starts as {0}.
#pragma once
#include "studio/studio.h"

enum { SL_MAX_SAMPLES = 128 };

typedef struct SlSample {
    uint64_t step;
    int populations[SL_MAX_SPECIES];
} SlSample;

typedef struct SlReadings {
    double taken_at, fps, step_ms;
    uint64_t seed, step;
    int particle_count, species_count;
    SlSample samples[SL_MAX_SAMPLES]; // by step, over the whole run; the last is the present
    int sample_count;
} SlReadings;

void sl_readings_update(SlReadings *readings, const SlScene *scene);
