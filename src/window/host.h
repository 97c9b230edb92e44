// The window host: hands events to the studio, and carries out what the studio asks for.
#pragma once
#include "recipe/edit.h"
#include "run/host.h"

// Whatever it points to outlives the host.
typedef struct SlWindowHostDesc {
    const SlRecipe *recipe; // the first frame's
    const char *path;       // of the file that the run comes from, or NULL
    const char *home;       // that the world is named after, where `path` is a copy that was kept unasked; or NULL
    SlPath *next;           // is set where the user opens a file that needs a run of its own, which ends this one
    float scale;            // of the controls; 0 follows the screen
    bool vsync;
    bool adds_room;          // for the controls, to a window that is otherwise of the world's size
    const char *recipe_path; // or NULL
    SlOverrides overrides;   // they hold whenever that file is loaded again
} SlWindowHostDesc;

bool sl_window_host_check_display(SlError *err);
// Returns NULL with `err` set.
SlHost *sl_window_host_open(const SlWindowHostDesc *desc, SlError *err);
