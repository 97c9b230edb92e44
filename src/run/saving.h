// Saving what a run shows now, under a name in the working directory that overwrites nothing.
#pragma once
#include "run/source.h"

// Each tells the source's listener where, or why not, and returns whether it was saved.
bool sl_save_world(SlSource *source);
bool sl_save_recipe(SlSource *source);
// A frame with an exact state, as a saved world.
bool sl_save_under_free_name(const SlFrame *frame, SlPath *path, SlError *err);
