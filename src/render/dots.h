// The particles of a view, as both ways of drawing them need them.
#pragma once
#include "dual/dot.h"
#include "render/view.h"

enum { SL_MAX_TILES = 33 * 33 };

typedef struct SlDots {
    const SlView *view;
    GLuint device; // a buffer of SlDots, or 0 where the frame has the particles in host arrays
    int count;
    float radius, zoom;             // on screen
    int shade_shift;                // brings the byte of SlDot.shades that counts down to the lowest
    uint32_t colors[SL_DOT_SHADES]; // of each shade, as OpenGL's bytes
    GLuint palette;                 // a texture of the same
    int tile_count;                 // the copies of the world in view
    SlPoint corners[SL_MAX_TILES];  // for each, the point of the world at the top left of the view
} SlDots;

// Fills in all but `palette`.
void sl_dots_describe(SlDots *dots, const SlView *view);
// For a program that includes dots.glsl.
void sl_dots_set_uniforms(const SlDots *dots, GLuint program);

// Writes, with their positions on screen, those of `count` host particles from `first` on that show in a tile, and
// returns how many. They lie less than radius + 1 outside the view.
int sl_dots_gather(const SlDots *dots, int tile, int first, int count, SlDot *visible);
