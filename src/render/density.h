// Small particles as sums: each pixel adds up the colours that cover it, and shows their mean, as bright as they are
// many. That shows structure where discs would hide each other, and it passes by the rasteriser, which is slow in
// software and on data-centre cards.
#pragma once
#include "render/dots.h"

#define SL_MAX_SPLAT_RADIUS 3.5f

// Starts as {0}.
typedef struct SlDensity {
    SlVariant resolve;
    GLuint splat, zero;
    GLuint buffer, texture;
    size_t buffer_size;
    SlBuffer sums; // of host particles, on their way to `buffer`
    int unit;      // what a wholly covered pixel adds
} SlDensity;

void sl_density_free(SlDensity *density);
// Whether the discs are small enough, and the driver's buffers large enough.
bool sl_density_can_draw(const SlDots *dots);
bool sl_density_prepare(SlDensity *density, const SlDots *dots, SlError *err);
// Draws what was prepared into the bound framebuffer.
bool sl_density_draw(SlDensity *density, const SlDots *dots, SlError *err);
