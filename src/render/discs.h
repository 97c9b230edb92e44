// Particles as smooth discs, one over the other, in one batch.
#pragma once
#include "containers/array.h"
#include "render/dots.h"

// Starts as {0}.
typedef struct SlDiscs {
    GLuint program, buffer;
    SL_ARRAY(SlDot) visible; // host particles on their way to `buffer`
} SlDiscs;

void sl_discs_free(SlDiscs *discs);
bool sl_discs_prepare(SlDiscs *discs, const SlDots *dots, SlError *err);
// Draws what was prepared into the bound framebuffer.
void sl_discs_draw(const SlDiscs *discs, const SlDots *dots);
