// All that is settled before a run starts. Whatever it points to outlives the run.
#pragma once
#include "backend/choice.h"
#include "gl/context.h"
#include "record/replay.h"
#include "render/film.h"
#include "world/world.h"

// Each path is NULL where that output is not wanted.
typedef struct SlRunOutputs {
    const char *record, *video, *screenshot, *stats, *dump_particles, *dump_cells, *dump_heat, *log, *save;
    int64_t log_every; // steps
    bool force;        // a recording may replace a file
    int width, height; // of screenshots and video; 0 for the world's
    SlFit fit;
    SlShot shot;
    bool has_recorded_camera; // each frame's own shot counts instead
} SlRunOutputs;

typedef struct SlRunDesc {
    SlWorldDesc world;
    SlBackendChoice backend;
    int frame_rate; // 0 is unlimited
    int64_t steps;  // -1 for no end
    SlRunOutputs outputs;
    const SlFilm *film;         // for the video; or NULL
    const SlLook *look;         // of the pictures, in place of the frames' own; or NULL
    SlContextSource contexts;   // for a run with no host; zero is headless
    const char *resume_command; // for a shell: with a file's name after it, it resumes that world as this run is shown

    const SlRecipe *recipe; // the first frame's
    uint64_t seed;          // for a run that starts from the recipe

    // For one that starts from a recording.
    const char *recording_path;
    bool resumes;         // it simulates on from the last frame, and does not play
    SlReplay *replay;     // NULL where it resumes from a frame with an exact state
    const SlFrame *first; // to play, or to resume from
    int64_t first_index;  // `steps` counts from there
} SlRunDesc;

// Whether the run starts with a wait, while a recording that was cut short is simulated up to its last frame.
static inline bool sl_run_resimulates(const SlRunDesc *desc) { return desc->resumes && desc->replay; }
