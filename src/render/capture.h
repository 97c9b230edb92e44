// Frames to a PNG or a video, with no window. It has its own OpenGL context; use it from the thread that opened it.
#pragma once
#include "gl/context.h"
#include "render/shot.h"
#include "render/video.h"

typedef struct SlCapture SlCapture;

typedef struct SlCaptureDesc {
    SlPictureShape shape; // sides of 0 for the world's, fitted within 3840 x 2160
    // The window's, or zero. A thread cannot take turns with contexts of two kinds, and the GPU back end has one too.
    SlContextSource contexts;
    const SlLook *look; // in place of the frames' own; or NULL
} SlCaptureDesc;

// How one frame is drawn.
typedef struct SlTake {
    SlShot shot;
    bool roams;    // as sl_shot_camera takes it
    float between; // how far its particles have come since the step before; 1 is all the way
} SlTake;

// Fails at once, before a long run, without OpenGL or on a size that cannot be made.
SlCapture *sl_capture_open(const SlCaptureDesc *desc, const SlRecipe *recipe, SlError *err);
// Replaces the file at `path`. Fails without ffmpeg.
bool sl_capture_start_video(SlCapture *capture, const char *path, int frame_rate, SlSimd simd, SlError *err);
// Ends a video early, and keeps what it has. The capture and its context live on.
void sl_capture_end_video(SlCapture *capture);
// Makes contexts from which this capture can draw particles that stay on the GPU.
SlContextSource sl_capture_contexts(SlCapture *capture);
// How many frames before a screenshot must be drawn too, for its trails.
int sl_capture_history(const SlCapture *capture, const SlRecipe *recipe);
// Draws a frame, and adds it to the video if there is one.
bool sl_capture_draw(SlCapture *capture, const SlFrame *frame, SlTake take, SlError *err);
// Saves what was drawn last.
bool sl_capture_save_png(SlCapture *capture, const char *path, SlError *err);
// The same as three bytes a pixel, from the bottom row up.
bool sl_capture_read(SlCapture *capture, uint8_t *pixels, SlError *err);
// Finishes the video, or unless `keep` removes it, and destroys the capture. Accepts NULL.
bool sl_capture_close(SlCapture *capture, bool keep, SlError *err);
