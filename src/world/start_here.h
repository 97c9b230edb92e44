// Turns a moment of a world into the way it starts.
#pragma once
#include "frame/frame.h"

// The frame's recipe, with a picture of its cells in the place of all that lay there at the start, and with each
// species in a few boxes around where it is now. The frame holds its particles. Returns a recipe to release, or NULL.
const SlRecipe *sl_recipe_starting_at(const SlFrame *frame, SlError *err);
