#include "studio/readings.h"
#include "frame/creatures.h"
#include <math.h>
#include <string.h>

static const double SECONDS_BETWEEN_READINGS = 0.25;

// Makes room by dropping the sample whose neighbours are closest together, which keeps them evenly spread.
static void thin_out(SlReadings *readings)
{
    SlSample *samples = readings->samples;
    int crowded = 1;
    for (int i = 2; i < readings->sample_count - 1; i++) {
        if (samples[i + 1].step - samples[i - 1].step < samples[crowded + 1].step - samples[crowded - 1].step) {
            crowded = i;
        }
    }
    readings->sample_count--;
    memmove(&samples[crowded], &samples[crowded + 1], (readings->sample_count - crowded) * sizeof *samples);
}

static void read_genes(SlReadings *readings, const SlFrame *frame, SlSample *sample)
{
    memset(readings->histograms, 0, sizeof readings->histograms);
    for (int i = 0; i < SL_MAX_PLOTTED_GENES; i++) {
        int counts[SL_TOP_LEVEL + 1];
        double total = 0, sum = 0;
        sample->values[SL_GENE_VALUES + i] = NAN;
        if (i >= frame->recipe->gene_count) { continue; }
        sl_frame_gene_histogram(frame, &frame->recipe->genes[i], counts);
        for (int level = 0; level <= SL_TOP_LEVEL; level++) {
            readings->histograms[i][level * SL_HISTOGRAM_BARS / (SL_TOP_LEVEL + 1)] += counts[level];
            total += counts[level];
            sum += (double)level * counts[level];
        }
        if (total > 0) {
            sample->values[SL_GENE_VALUES + i] = (float)sl_gene_at_level(&frame->recipe->genes[i], sum / total);
        }
    }
}

static void add_sample(SlReadings *readings, const SlFrame *frame, bool is_another_world)
{
    // Removing a species or a gene renumbers the later ones, which would inherit one another's past.
    if (frame->seed != readings->seed || frame->recipe->species_count < readings->species_count ||
        frame->recipe->gene_count < readings->gene_count || is_another_world) {
        readings->sample_count = 0;
    }
    // Undo, a restart and a replay can all go back in time.
    while (readings->sample_count > 0 && readings->samples[readings->sample_count - 1].step >= frame->step) {
        readings->sample_count--;
    }
    if (readings->sample_count == SL_MAX_SAMPLES) { thin_out(readings); }
    SlSample *sample = &readings->samples[readings->sample_count++];
    sample->step = frame->step;
    int cells[SL_MAX_MATERIALS];
    sl_frame_count_cells(frame, cells);
    for (int i = 0; i < SL_MAX_SPECIES; i++) { sample->values[SL_SPECIES_VALUES + i] = (float)frame->populations[i]; }
    for (int id = 0; id < SL_MAX_MATERIALS; id++) { sample->values[SL_MATERIAL_VALUES + id] = (float)cells[id]; }
    memcpy(readings->populations, frame->populations, sizeof readings->populations);
    read_genes(readings, frame, sample);
}

void sl_readings_update(SlReadings *readings, const SlScene *scene)
{
    const SlFrame *frame = scene->frame;
    const bool is_due = readings->sample_count == 0 || scene->now - readings->taken_at >= SECONDS_BETWEEN_READINGS;
    if (is_due && !scene->status.playback.paused) {
        readings->fps = scene->status.fps;
        readings->step_ms = scene->status.step_ms;
    }
    if (is_due || (scene->status.playback.paused && frame != readings->frame) || frame->step < readings->step) {
        // Each recipe in a recording is read by itself, so there a lineage means nothing.
        const uint64_t lineage = scene->status.is_replay ? 0 : sl_recipe_lineage(frame->recipe);
        add_sample(readings, frame,
                   lineage != readings->lineage && readings->lineage != 0 && !sl_recipe_path(frame->recipe));
        readings->lineage = lineage;
        readings->frame = frame;
        readings->gene_count = frame->recipe->gene_count;
        readings->taken_at = scene->now;
        readings->seed = frame->seed;
        readings->step = frame->step;
        readings->particle_count = frame->particle_count;
        readings->species_count = frame->recipe->species_count;
    }
}
