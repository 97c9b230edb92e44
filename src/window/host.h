// The window host: hands events to the studio, and carries out what the studio asks for.
#pragma once
#include "recipe/edit.h"
#include "run/host.h"

// Whatever it points to outlives the host.
typedef struct SlWindowHostDesc {
    const SlRecipe *recipe; // the first frame's
    const char *name;       // of the file that the run comes from, or NULL
    float scale;            // of the controls; 0 follows the screen
    bool vsync;
    const char *recipe_path; // or NULL
    SlOverrides overrides;   // they hold whenever that file is loaded again
} SlWindowHostDesc;

// Returns NULL with `err` set.
SlHost *sl_window_host_open(const SlWindowHostDesc *desc, SlError *err);
