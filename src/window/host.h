// The window host: hands events to the studio, and carries out what the studio asks for.
#pragma once
#include "run/host.h"

// Whatever it points to outlives the host.
typedef struct SlWindowHostDesc {
    const SlRecipe *recipe; // the first frame's
    const char *name;       // of the file that the run comes from, or NULL
    float scale;            // of the controls; 0 follows the screen
    bool vsync;
    // What takes the place of the law and the seed whenever the file at `recipe_path` is loaded again; each may be
    // NULL.
    const char *recipe_path;
    const SlForceLaw *law;
    const uint64_t *seed;
} SlWindowHostDesc;

// Returns NULL with `err` set.
SlHost *sl_window_host_open(const SlWindowHostDesc *desc, SlError *err);
