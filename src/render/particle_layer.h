// Draws the particles, with their trails, bodies and glow.
#pragma once
#include "render/bloom.h"
#include "render/bodies.h"
#include "render/density.h"
#include "render/trails.h"

// Starts as {.is_software = ...}.
typedef struct SlParticleLayer {
    bool is_software;
    SlDots dots;
    SlImage palette;
    SlDiscs discs;
    SlDensity density;
    bool as_density;
    SlTrails trails;
    SlBodies bodies;

    GLuint add_glow;
    SlImage alone; // only the particles, for their glow
    SlBloom bloom;
} SlParticleLayer;

void sl_particle_layer_free(SlParticleLayer *layer);
bool sl_particle_layer_draw(SlParticleLayer *layer, const SlView *view, const SlLightLayer *light, SlError *err);
