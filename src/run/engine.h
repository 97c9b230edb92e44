// A source joined to the outputs that must see its every frame, and to those that are written at the end.
// It runs on one thread, and tells its listener of whatever fails.
#pragma once
#include "frame/measures.h"
#include "record/recorder.h"
#include "run/filming.h"
#include "run/host.h"
#include "run/keeper.h"
#include "run/log.h"
#include "run/source.h"

// The file of an output that is written at the end, as it was when the run began.
typedef struct SlLateOutput {
    const char *path;
    int64_t modified;
} SlLateOutput;

typedef struct SlEngine {
    SlSource source;
    SlKeeper keeper;
    SlRecorder *recorder;
    SlPath record_path;
    SlFilming filming;

    SlLateOutput save, screenshot, stats, dump_particles, dump_cells, dump_heat;
    SlLog *log;
    SlMeasures *measures;
    bool unseen;      // the outputs have not had the present moment
    bool finished;    // --steps is reached, or the run cannot go on
    bool interactive; // by a user, who would rather lose an output than the world
} SlEngine;

// Makes frame 0. `host` may be NULL. If this fails there is nothing to close.
bool sl_engine_open(SlEngine *engine, const SlRunDesc *desc, const SlHost *host, SlListener listener,
                    const atomic_bool *stop);
// Writes the outputs of the end. `fps` is negative where no frames were shown.
void sl_engine_close(SlEngine *engine, double fps);
// Ends it with none of those, and removes its video.
void sl_engine_cancel(SlEngine *engine);

// One step, or `distance` frames of a replay.
SlAdvance sl_engine_advance(SlEngine *engine, int distance, const atomic_bool *abandon);
// For a run that nobody watches: goes on as far as no output misses a frame. Returns false once it is over.
bool sl_engine_hasten(SlEngine *engine, const atomic_bool *stop);
// Draws the rest of a film that has outlasted its replay, if it has.
void sl_engine_finish_film(SlEngine *engine, const atomic_bool *stop);
void sl_engine_apply(SlEngine *engine, const SlCommand *command);
void sl_engine_seek(SlEngine *engine, int64_t position);
void sl_engine_take_over(SlEngine *engine, const SlLook *look, const atomic_bool *stop);
// Gives the outputs what has changed with no step, and hears of a write that failed meanwhile.
void sl_engine_catch_up(SlEngine *engine);
// The steps or frames until the run ends by itself, or -1.
int64_t sl_engine_steps_left(const SlEngine *engine);

void sl_engine_start_here(SlEngine *engine); // as one step of the history
void sl_engine_toggle_recording(SlEngine *engine);
