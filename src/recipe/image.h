// PNG files as cells. Private to this folder.
#pragma once
#include "recipe/files.h"

// Sets `file->image` from its bytes: the picture keeps its proportions, and is as large as fits in the middle of the
// recipe's grid. `unknown` counts the pixels of a cell image whose id no material has; they give empty cells.
bool sl_image_decode(SlRecipeFile *file, const SlRecipe *recipe, int *unknown, SlError *err);
