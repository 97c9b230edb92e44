// The figures that the controls show, and those over time. They change only a few times a second, so that
// they can be read and so that the panel need not be drawn again for each frame. Starts as {0}.
#pragma once
#include "studio/studio.h"

enum { SL_MAX_SAMPLES = 200, SL_MAX_PLOTTED_GENES = 32, SL_HISTOGRAM_BARS = 32 };

// Where each kind starts among a sample's values: populations, counts of cells, and the means of genes.
enum {
    SL_SPECIES_VALUES = 0,
    SL_MATERIAL_VALUES = SL_MAX_SPECIES,
    SL_GENE_VALUES = SL_MATERIAL_VALUES + SL_MAX_MATERIALS,
    SL_SAMPLE_VALUES = SL_GENE_VALUES + SL_MAX_PLOTTED_GENES,
};

typedef struct SlSample {
    uint64_t step;
    float values[SL_SAMPLE_VALUES]; // NAN for a gene that nobody has
} SlSample;

typedef struct SlReadings {
    double taken_at, fps, step_ms;
    uint64_t seed, step;
    int particle_count, species_count, gene_count;
    uint64_t lineage;
    const SlFrame *frame; // only to tell it from the next
    int populations[SL_MAX_SPECIES];
    int histograms[SL_MAX_PLOTTED_GENES][SL_HISTOGRAM_BARS];
    SlSample samples[SL_MAX_SAMPLES]; // by step, over the whole run; the last is the present
    int sample_count;
} SlReadings;

void sl_readings_update(SlReadings *readings, const SlScene *scene);
