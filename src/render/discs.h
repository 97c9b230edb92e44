// Particles as smooth figures, one over the other, in one batch.
#pragma once
#include "containers/array.h"
#include "render/dots.h"

typedef enum SlDiscPass {
    SL_PASS_FIGURES,
    SL_PASS_STREAKS, // a line back along each one's motion
    SL_PASS_BODIES,  // a soft heap of colour around those that have a body
    SL_DISC_PASSES
} SlDiscPass;

// Starts as {0}.
typedef struct SlDiscs {
    SlVariant programs[SL_DISC_PASSES];
    GLuint buffer;
    SlDotList visible; // on their way to `buffer`: host particles, and then their bonds
    int particle_count;
    float longest_bond;
} SlDiscs;

void sl_discs_free(SlDiscs *discs);
bool sl_discs_prepare(SlDiscs *discs, const SlDots *dots, SlError *err);

// Each draws what was prepared into the bound framebuffer.
bool sl_discs_draw(SlDiscs *discs, const SlDots *dots, SlError *err); // over their bonds
bool sl_discs_draw_streaks(SlDiscs *discs, const SlDots *dots, float steps, SlError *err);
// That framebuffer has a texel for each `shrink` pixels of the view.
bool sl_discs_draw_bodies(SlDiscs *discs, const SlDots *dots, int shrink, SlError *err);
