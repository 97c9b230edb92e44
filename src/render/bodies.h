// Close packs of particles as one soft body: each adds a heap to a coarse image, and the skin is a contour of the sum.
#pragma once
#include "render/discs.h"

// Starts as {0}.
typedef struct SlBodies {
    SlVariant shade;
    GLuint place, copy;
    SlImage heaps, shaded, finished;
} SlBodies;

void sl_bodies_free(SlBodies *bodies);
// The discs are prepared.
bool sl_bodies_draw(SlBodies *bodies, SlDiscs *discs, const SlDots *dots, SlError *err);
