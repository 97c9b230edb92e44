// The scene of --fetch.
#pragma once
#include "app/terminal_canvas.h"
#include "recipe/recipe.h"

// A world with one cell for each half of a character in `area`. Returns a recipe to release, or NULL with `err` set.
SlRecipe *sl_fetch_scene(SlArea area, SlError *err);
