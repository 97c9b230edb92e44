// Draws the particles, as discs or as density, with their trails and glow.
#pragma once
#include "render/bloom.h"
#include "render/density.h"
#include "render/discs.h"

// The last frame that went into the trails.
typedef struct SlTrailEnd {
    SlCamera camera;
    uint64_t seed, step;
    int direction; // in which the steps have gone: 1, -1, or 0 before the first
    int species_count, populations[SL_MAX_SPECIES];
} SlTrailEnd;

// Starts as {.is_software = ...}.
typedef struct SlParticleLayer {
    bool is_software;
    SlDots dots;
    SlImage palette;
    SlDiscs discs;
    SlDensity density;
    bool as_density;

    GLuint fade, add_trails, add_glow;
    SlImage trails, alone; // `alone` has only the particles, for their glow
    SlBloom bloom;
    bool has_trails;
    SlTrailEnd trail_end;
} SlParticleLayer;

void sl_particle_layer_free(SlParticleLayer *layer);
// The view's glow is not negative.
bool sl_particle_layer_draw(SlParticleLayer *layer, const SlView *view, SlError *err);
