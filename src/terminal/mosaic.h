// A frame as coarse pixels, two to a character.
#pragma once
#include "frame/frame.h"
#include "terminal/canvas.h"

// Where a world lies on the screen.
typedef struct SlViewport {
    SlArea area;
    int width, height; // pixels
} SlViewport;

typedef struct SlPixel {
    uint32_t color;
    char symbol;  // what stands for it where there are no blocks; a space if it is empty
    uint8_t glow; // how much of its colour it casts around it
} SlPixel;

// Starts as {0}.
typedef struct SlMosaic {
    SlViewport viewport;
    const SlFrame *frame; // retained
    SlPixel *ground;      // the cells alone
    SlPixel *pixels;      // with the particles
    uint32_t *crowds;     // particles of each species in each pixel
    uint8_t *shades;      // of one of each such crowd, where the look has any
    uint64_t crowd_hash;
    int cell_count; // that are not empty
} SlMosaic;

// The largest view of the world that `area` holds, in its middle.
SlViewport sl_viewport_fit(const SlRecipe *recipe, SlArea area);
char sl_material_symbol(const SlMaterials *materials, int material);
// A colour, lightened if it would not show against the night.
uint32_t sl_visible_ink(uint32_t color);
uint32_t sl_species_ink(const SlRecipe *recipe, int species);

void sl_mosaic_free(SlMosaic *picture);
// Returns whether anything may look different. Without memory the picture has no size.
bool sl_mosaic_update(SlMosaic *picture, const SlFrame *frame, SlViewport viewport, SlTerminalStyle style);

// Where the brush is, in pixels of the picture.
typedef struct SlMarker {
    int x, y, diameter;
    uint32_t color;
} SlMarker;

void sl_mosaic_draw(const SlMosaic *picture, const SlMarker *marker, const SlCanvas *canvas); // `marker` may be NULL
