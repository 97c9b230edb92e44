// Saving what a run shows now.
#pragma once
#include "run/source.h"

// Each tells the source's listener where, or why not, and returns whether it was saved. An empty `path` is given a
// name in the working directory that overwrites nothing.
bool sl_save_world(SlSource *source, SlPath *path);
bool sl_save_recipe(SlSource *source, SlPath *path);
bool sl_names_recipe_file(const char *path); // by its ending
// As a picture that carries it, if the name ends in .png.
bool sl_write_world(SlSource *source, const char *path, SlError *err);
// A frame with an exact state, as a saved world.
bool sl_save_under_free_name(const SlFrame *frame, SlPath *path, SlError *err);
// Fails if a run is writing to `path`, which would be lost if a whole file took its place.
bool sl_check_not_in_use(const char *path, SlError *err);
