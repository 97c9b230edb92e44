// The particles of a view, as both ways of drawing them need them.
#pragma once
#include "dual/dot.h"
#include "render/light_layer.h"

enum { SL_MAX_TILES = (2 * SL_FARTHEST_TILE + 1) * (2 * SL_FARTHEST_TILE + 1) };

typedef SL_ARRAY(SlDot) SlDotList;

typedef struct SlDots {
    const SlView *view;
    const SlLightLayer *light;
    GLuint device; // a buffer of SlDots, or 0 where the frame has the particles in host arrays
    int count;
    float radius, zoom; // on screen
    float reach;        // on screen: the farthest that a particle's figure, halo or body extends
    bool has_limbs, has_bodies, is_styled;
    int shade_count;                                // 1 where the species alone gives the colour
    uint32_t colors[SL_DOT_SHADES][SL_MAX_SPECIES]; // as OpenGL's bytes
    SL_ARRAY(uint8_t) shades;                       // of each host particle, where they are not those of its speed
    GLuint palette;                                 // a texture of the same
    int tile_count;                                 // the copies of the world in view
    SlPoint corners[SL_MAX_TILES];                  // for each, the point of the world at the top left of the view
} SlDots;

void sl_dots_free(SlDots *dots);
// Fills in all but `palette`. Returns whether there was memory.
bool sl_dots_describe(SlDots *dots, const SlView *view, const SlLightLayer *light);
// For a program that includes dots.glsl.
void sl_dots_set_uniforms(const SlDots *dots, GLuint program);

// Writes, with their positions on screen, those of `count` host particles from `first` on that show in a tile, and
// returns how many. They lie less than `reach` + 1 outside the view.
int sl_dots_gather(const SlDots *dots, int tile, float reach, int first, int count, SlDot *visible);
// Adds a dot for each bond that shows, at the particle that holds, with the way from the other end as its motion.
// Returns the length of the longest on screen.
float sl_dots_gather_bonds(const SlDots *dots, SlDotList *bonds);
