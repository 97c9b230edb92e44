// Frames to pixels, with OpenGL 3.3 core. Every call needs the context in which the renderer was made to be current.
#pragma once
#include "frame/frame.h"
#include "render/camera.h"

typedef struct SlRenderer SlRenderer;

// Returns NULL with `err` set, also where the context is too old.
SlRenderer *sl_renderer_create(SlError *err);
void sl_renderer_destroy(SlRenderer *renderer); // Accepts NULL.
// The glow that a look gets. One that leaves it to the renderer gets none at the quality `fast`.
float sl_renderer_glow(const SlRenderer *renderer, const SlLook *look);

// Covers camera->width x camera->height pixels at the lower left of the bound framebuffer. `look` may be NULL for that
// of the frame's recipe. The picture moves with the frame's step, not with the clock: drawing a frame again changes
// nothing. Trails are made of the frames drawn before, and start afresh when the world jumps.
// Fails without memory, or on a shader that the driver cannot compile.
// For slow motion, the particles are `share` of the way from the step before (0) to the frame's (1).
bool sl_renderer_draw(SlRenderer *renderer, const SlFrame *frame, double share, const SlCamera *camera,
                      const SlLook *look, SlError *err);
// How many frames a look's trails reach back.
int sl_trail_length(const SlLook *look);
