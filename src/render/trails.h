// What the particles have left behind: an image of the view, which fades with the world's time and moves with the
// camera.
#pragma once
#include "render/view.h"

// Starts as {0}.
typedef struct SlTrails {
    GLuint fade, move, add;
    SlImage image, spare;
    bool exist;     // the image is of the frames before; clear it to start afresh
    double unfaded; // steps, too few to take a whole level off

    // The last frame that went into them.
    SlCamera camera;
    uint64_t seed, step;
    float lag;
    int direction; // in which time has gone: 1, -1, or 0 before it has
    int species_count, populations[SL_MAX_SPECIES];
} SlTrails;

void sl_trails_free(SlTrails *trails);
// Brings the image up to a view and makes it ready to be drawn into. `steps` is how far back the particles are now to
// be drawn into it, which is negative in reverse, and 0 if no time has passed.
bool sl_trails_advance(SlTrails *trails, const SlView *view, float *steps, SlError *err);
bool sl_trails_draw(SlTrails *trails, const SlView *view, SlError *err);
