// Start from here: a moment of a world as the start of its recipe.
#pragma once
#include "frame/frame.h"

// The frame's recipe, with a `start` file of that moment in the place of all its lines that fill the world. The frame
// needs SL_FRAME_STATE. Returns a recipe to release, or NULL with `err` set.
const SlRecipe *sl_recipe_starting_at(const SlFrame *frame, SlError *err);
