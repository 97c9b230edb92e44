// The scene of --fetch.
#pragma once
#include "recipe/recipe.h"
#include "terminal/canvas.h"

// A world with one cell for each half of a character in `area`. Returns a recipe to release, or NULL with `err` set.
SlRecipe *sl_fetch_scene(SlArea area, SlError *err);
