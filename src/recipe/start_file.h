// The file of a `start` line: a world's exact state, and the recipe that gives its species and materials their names.
#pragma once
#include "recipe/recipe.h"

#define SL_START_ENDING ".start"

bool sl_start_file_write(const SlRecipe *recipe, const SlBuffer *state, SlBuffer *file, SlError *err);
bool sl_start_file_check(const SlBuffer *file, SlError *err); // that it is of this kind, and not cut short
// Adds to `state`, unless NULL; it is not trusted. Returns a recipe to release, or NULL with `err` set.
SlRecipe *sl_start_file_read(const SlBuffer *file, SlBuffer *state, SlError *err);
