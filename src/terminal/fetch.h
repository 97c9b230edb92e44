// The scene of --fetch.
#pragma once
#include "frame/frame.h"
#include "terminal/canvas.h"

// A world with one cell for each half of a character in `area`. Returns a recipe to release, or NULL with `err` set.
SlRecipe *sl_fetch_scene(SlArea area, SlError *err);
// That scene, sized to the terminal, or to sl_fetch_print if it is to be `printed`.
SlRecipe *sl_fetch_recipe(bool printed, SlError *err);
// Prints a frame beside the system panel on standard output, for --once and for a pipe.
bool sl_fetch_print(const SlFrame *frame, SlError *err);
