// What the parts of the renderer share about the picture that is being drawn.
#pragma once
#include "frame/frame.h"
#include "gl/image.h"
#include "gl/program.h"
#include "render/camera.h"

enum {
    SL_RENDER_GL_VERSION = 33,
    SL_SURROUND = 0x020204, // outside the world
};

typedef struct SlView {
    const SlFrame *frame;
    SlCamera camera;
    SlLook look;        // with its glow and quality settled
    GLuint framebuffer; // where the picture goes
    float lag;          // the share of a step by which the particles are drawn behind the frame
} SlView;

typedef enum SlBlend { SL_BLEND_NONE, SL_BLEND_OVER } SlBlend;
void sl_blend(SlBlend blend); // colours are premultiplied

// Binds the view's framebuffer, and limits drawing to the part that the world covers.
void sl_view_bind(const SlView *view);
// These fill that part with the background, and the rest of the view with the surround.
void sl_view_clear_world(const SlView *view);
void sl_view_clear_surround(const SlView *view);

// Uses a program that runs a fragment shader on every pixel, with `uv` from 0 to 1. `*program` starts as 0 and is
// compiled on first use, so that no frame waits for one that it does not need.
bool sl_pass_use(GLuint *program, const char *fragment, SlError *err);
bool sl_pass_use_variant(SlVariant *variant, const char *prelude, const char *fragment, SlError *err);
void sl_pass_run(void);
// Stretches a part of an image over the viewport. Its lower left `corner` and its `size` are shares of the image's.
bool sl_pass_copy(GLuint *program, const SlImage *image, SlPoint corner, SlPoint size, SlError *err);
// The same for an image that covers `extent` pixels of the world from its top left, as the camera sees it.
bool sl_view_copy_world(const SlView *view, GLuint *program, const SlImage *image, SlPoint extent, SlError *err);

// 0xRRGGBB as OpenGL's four bytes.
static inline uint32_t sl_rgba_bytes(uint32_t color, uint32_t alpha) { return __builtin_bswap32(color << 8 | alpha); }
static inline float sl_channel(uint32_t color, int shift) { return (float)(color >> shift & 0xff) / 0xff; }
