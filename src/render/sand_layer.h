// Draws the cells, their light and the smoke. They are shaded once for each change, at no more than the grid's size,
// and a pixel of the view then costs one sample.
#pragma once
#include "render/bloom.h"

// Starts as {0}.
typedef struct SlSandLayer {
    GLuint emit, shade, place;
    SlBloom bloom;
    SlBuffer colors; // on their way to `cells`
    SlImage cells, smoke, emission, shaded;
    GLuint halo; // the bloom's texture

    // What the images show. Both are retained, so that another cannot come to have the same address.
    const SlFrameCells *shown_cells;
    const SlRecipe *shown_recipe;
    uint64_t shown_step;
    bool is_blank, glows, shimmers;
} SlSandLayer;

void sl_sand_layer_free(SlSandLayer *layer);
// Covers the world.
bool sl_sand_layer_draw(SlSandLayer *layer, const SlView *view, SlError *err);
