#include "render/capture.h"
#include "gl/image.h"
#include "render/renderer.h"
#include "render/screenshot.h"
#include "render/view.h"
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_MAX_WIDTH = 3840, DEFAULT_MAX_HEIGHT = 2160 };

struct SlCapture {
    int width, height;
    SlFit fit;
    const SlLook *look;
    SlContextSource source;
    SlContext *context;
    SlRenderer *renderer;
    SlImage picture;
    SlVideo *video;
};

static void choose_size(SlCapture *capture, const SlCaptureDesc *desc, const SlRecipe *recipe)
{
    const double fit =
        fmin(sl_camera_fit(DEFAULT_MAX_WIDTH, DEFAULT_MAX_HEIGHT, recipe->width, recipe->height).zoom, 1);
    capture->width = desc->shape.width ? desc->shape.width : (int)fmax(round(recipe->width * fit), 1);
    capture->height = desc->shape.height ? desc->shape.height : (int)fmax(round(recipe->height * fit), 1);
}

static bool prepare_drawing(SlCapture *capture, SlError *err)
{
    capture->context = sl_context_create(capture->source, SL_RENDER_GL_VERSION, err);
    if (!capture->context) { return sl_fail(err, "cannot make pictures: %s", err->message); }
    const int limit = sl_gl_integer(GL_MAX_TEXTURE_SIZE);
    if (capture->width > limit || capture->height > limit) {
        return sl_fail(err, "a picture of %dx%d is too large: the limit of this OpenGL is %d a side", capture->width,
                       capture->height, limit);
    }
    capture->renderer = sl_renderer_create(err);
    if (!capture->renderer) { return false; }
    sl_image_resize(&capture->picture, GL_RGBA8, capture->width, capture->height);
    sl_image_clear(&capture->picture);
    return sl_gl_check("cannot make a picture of that size", err);
}

SlCapture *sl_capture_open(const SlCaptureDesc *desc, const SlRecipe *recipe, SlError *err)
{
    SlCapture *capture = calloc(1, sizeof *capture);
    if (!capture) {
        sl_fail(err, "not enough memory to make pictures");
        return NULL;
    }
    capture->source = desc->contexts;
    capture->fit = desc->shape.fit;
    capture->look = desc->look;
    choose_size(capture, desc, recipe);
    if (prepare_drawing(capture, err)) { return capture; }
    sl_capture_close(capture, false, err);
    return NULL;
}

bool sl_capture_start_video(SlCapture *capture, const char *path, int frame_rate, SlSimd simd, SlError *err)
{
    capture->video = sl_video_open(&(SlVideoDesc){path, capture->width, capture->height, frame_rate, simd}, err);
    return capture->video != NULL;
}

void sl_capture_end_video(SlCapture *capture)
{
    sl_video_close(capture->video, true, &(SlError){""});
    capture->video = NULL;
}

SlContextSource sl_capture_contexts(SlCapture *capture)
{
    return capture->source.create ? capture->source : sl_context_siblings(capture->context);
}

int sl_capture_history(const SlCapture *capture, const SlRecipe *recipe)
{
    return sl_trail_length(capture->look ? capture->look : &recipe->look);
}

static bool enter(SlCapture *capture, SlError *err)
{
    if (!capture->context->make_current(capture->context)) { return sl_fail(err, "the OpenGL context was lost"); }
    sl_image_bind(&capture->picture);
    return true;
}

bool sl_capture_draw(SlCapture *capture, const SlFrame *frame, SlTake take, SlError *err)
{
    const SlPictureShape shape = {capture->width, capture->height, capture->fit};
    const SlCamera camera = sl_shot_camera(take.shot, take.roams, shape, frame->recipe);
    if (!enter(capture, err) ||
        !sl_renderer_draw(capture->renderer, frame, take.between, &camera, capture->look, err)) {
        return false;
    }
    if (!capture->video) { return true; }
    const SlVideoPicture room = sl_video_room(capture->video);
    glPixelStorei(GL_PACK_ROW_LENGTH, room.stride);
    glReadPixels(0, 0, capture->width, capture->height, GL_BGRA, GL_UNSIGNED_BYTE,
                 room.pixels); // as the image has them
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    return sl_video_add(capture->video, err);
}

bool sl_capture_save_png(SlCapture *capture, const char *path, SlError *err)
{
    return enter(capture, err) && sl_save_framebuffer(capture->width, capture->height, path, err);
}

bool sl_capture_read(SlCapture *capture, uint8_t *pixels, SlError *err)
{
    if (!enter(capture, err)) { return false; }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, capture->width, capture->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return true;
}

bool sl_capture_close(SlCapture *capture, bool keep, SlError *err)
{
    if (!capture) { return true; }
    const bool finished = sl_video_close(capture->video, keep, err);
    if (capture->context) {
        capture->context->make_current(capture->context);
        sl_renderer_destroy(capture->renderer);
        sl_image_free(&capture->picture);
        capture->context->destroy(capture->context);
    }
    free(capture);
    return finished;
}
