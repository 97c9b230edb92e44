// Keeps a world on the back end that the user chose, or that suits it. Use it from one thread.
#pragma once
#include "gpu/gpu.h"
#include "world/backend_choice.h"
#include "world/world.h"

// Starts with only the first two set.
typedef struct SlChooser {
    SlWorldDesc desc;
    SlContextSource contexts; // of whatever draws the frames; zero if nothing does
    SlGpu *gpu;
    bool checked, unfit; // `auto` does not try an unfit GPU again
    SlError gave_out;    // why the GPU did, in mid-run; else empty
} SlChooser;

// Moves the world if need be. It costs nothing otherwise, so call it whenever the number of particles may have changed.
// On failure the world stays where it was. For `auto` that is no error: `err` is a line for the user, given once.
bool sl_chooser_apply(SlChooser *chooser, SlWorld *world, SlBackendChoice choice, SlError *err);
// Once the world is destroyed.
void sl_chooser_close(SlChooser *chooser);
