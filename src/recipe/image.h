// PNG files as cells, and the grid that they call for. Private to this folder.
#pragma once
#include "recipe/files.h"

typedef struct SlImageSize {
    int width, height;
} SlImageSize;
SlImageSize sl_image_size(const SlRecipeFile *file); // from its header; 0 x 0 for what is no PNG

// Reads all of a PNG. `has_cells` is whether it is one of sandspiel's saved worlds.
bool sl_image_inspect(const SlBuffer *bytes, SlImageSize *size, bool *has_cells, SlError *err);

// The side of a cell where a recipe does not give one.
int sl_usual_cell(const SlRecipe *recipe);      // by its size alone
int sl_finest_cell(const SlRecipe *recipe);     // within the limit of the grid
int sl_cell_for_images(const SlRecipe *recipe); // the usual one, or as much finer as its cell images need

// Sets `file->image` from its bytes: the picture keeps its proportions, and is as large as fits in the middle of the
// recipe's grid. `unknown` counts the pixels of a cell image whose id no material has; they give empty cells.
bool sl_image_decode(SlRecipeFile *file, const SlRecipe *recipe, int *unknown, SlError *err);
