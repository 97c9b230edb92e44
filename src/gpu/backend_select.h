// Keeps a world on the back end that the user chose, or that suits it, and keeps it right whatever a card does.
// Use it from one thread.
#pragma once
#include "backend/choice.h"
#include "gpu/gpu.h"
#include "world/rewind.h"

typedef enum SlPlace {
    SL_ON_CPU,
    SL_NEW_ON_GPU, // its first step there is yet to be compared with the CPU's
    SL_ON_GPU,
} SlPlace;

// Starts with only the first four set.
typedef struct SlBackendSelect {
    SlWorldDesc desc;
    SlContextSource contexts;                       // of whatever draws the frames; zero if nothing does
    void (*warn)(void *listener, const char *line); // hears, once, why `auto` gave up the GPU
    void *listener;

    SlBackendChoice choice;
    SlPlace place;
    SlGpu *gpu;
    bool auto_avoids_gpu;    // there is no card, or it has failed
    SlRewind rewind;         // while on the GPU
    double next_mark;        // the time at which that is brought up to date
    double start_up_seconds; // what the last step spent on comparing a first step; no part of its own cost
} SlBackendSelect;

// Moves the world if need be. It costs nothing otherwise, so call it whenever the number of particles may have changed.
// On failure the world stays where it was. A GPU that will not do is no failure for `auto`.
bool sl_backend_select_apply(SlBackendSelect *select, SlWorld *world, SlBackendChoice choice, SlError *err);
// Once the world is destroyed. It can then look after another.
void sl_backend_select_close(SlBackendSelect *select);

// A world that may be on the GPU must be reached through these, in place of their twins in world.h. If the GPU fails or
// is found wrong, they make the world again on the CPU. Then they carry on, unless the choice is `gpu`.
SlStepResult sl_backend_select_step(SlBackendSelect *select, SlWorld *world, const atomic_bool *abandon, SlError *err);
bool sl_backend_select_command(SlBackendSelect *select, SlWorld *world, const SlCommand *command, SlError *err);
const SlFrame *sl_backend_select_frame(SlBackendSelect *select, SlWorld *world, SlFrameParts parts, SlError *err);
bool sl_backend_select_hash(SlBackendSelect *select, SlWorld *world, uint64_t *hash, SlError *err);
