#include "studio/readings.h"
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

static void add_sample(SlReadings *readings, const SlFrame *frame)
{
    // Removing a species renumbers the later ones, which would inherit one another's past.
    if (frame->seed != readings->seed || frame->recipe->species_count < readings->species_count) {
        readings->sample_count = 0;
    }
    // Undo, a restart and a replay can all go back in time.
    while (readings->sample_count > 0 && readings->samples[readings->sample_count - 1].step >= frame->step) {
        readings->sample_count--;
    }
    if (readings->sample_count == SL_MAX_SAMPLES) { thin_out(readings); }
    SlSample *sample = &readings->samples[readings->sample_count++];
    sample->step = frame->step;
    memcpy(sample->populations, frame->populations, sizeof sample->populations);
}

void sl_readings_update(SlReadings *readings, const SlScene *scene)
{
    const SlFrame *frame = scene->frame;
    const bool is_due = readings->sample_count == 0 || scene->now - readings->taken_at >= SECONDS_BETWEEN_READINGS;
    if (is_due && !scene->status.playback.paused) {
        readings->fps = scene->status.fps;
        readings->step_ms = scene->status.step_ms;
    }
    if (is_due || scene->status.playback.paused || frame->step < readings->step) {
        add_sample(readings, frame);
        readings->taken_at = scene->now;
        readings->seed = frame->seed;
        readings->step = frame->step;
        readings->particle_count = frame->particle_count;
        readings->species_count = frame->recipe->species_count;
    }
}
