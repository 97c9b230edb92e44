// The colours that need no `color` line. Private to this folder.
#pragma once
#include "recipe/recipe.h"

enum { SL_BUILTIN_COLORS = 8 };

// With no friction of its own and no stir. Past the built-in ones, the name is numbered and the colour derived.
SlSpecies sl_default_species(int index);
bool sl_find_builtin_species(const char *name, SlSpecies *species);
