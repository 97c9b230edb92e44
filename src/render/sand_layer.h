// Draws the cells and the smoke in their light. They are shaded once for each change, at no more than the grid's size,
// and except in a close-up a pixel of the view then costs one sample.
#pragma once
#include "render/light_layer.h"

// Starts as {0}.
typedef struct SlSandLayer {
    SlVariant shade, place;
    GLuint copy;
    SlBuffer colors; // on their way to `cells`
    SlImage cells, smoke, shaded, enlarged;

    // What the images show. Both are retained, so that another cannot come to have the same address.
    const SlFrameCells *shown_cells;
    const SlRecipe *shown_recipe;
    uint64_t shown_step, shown_light;
    bool is_blank, shimmers, shows_heat, is_close;
    bool has_had_smoke; // with this recipe, so that its coming and going compiles no shaders
    SlImage busy_tiles; // where a block of cells need not be looked at, 0
} SlSandLayer;

void sl_sand_layer_free(SlSandLayer *layer);
// Covers the world.
bool sl_sand_layer_draw(SlSandLayer *layer, const SlView *view, SlLightLayer *light, SlError *err);
