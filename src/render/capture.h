// Frames to a PNG or a video, with no window. It has its own OpenGL context; use it from the thread that opened it.
#pragma once
#include "frame/frame.h"
#include "gl/context.h"

typedef struct SlCapture SlCapture;

typedef struct SlCaptureDesc {
    int width, height; // 0 for the world's, fitted within 3840 x 2160
    // The window's, or zero. A thread cannot take turns with contexts of two kinds, and the GPU back end has one too.
    SlContextSource contexts;
} SlCaptureDesc;

// Fails at once, before a long run, without OpenGL or on a size that cannot be made.
SlCapture *sl_capture_open(const SlCaptureDesc *desc, const SlRecipe *recipe, SlError *err);
// Replaces the file at `path`. Fails without ffmpeg.
bool sl_capture_start_video(SlCapture *capture, const char *path, int frame_rate, SlError *err);
// Makes contexts from which this capture can draw particles that stay on the GPU.
SlContextSource sl_capture_contexts(SlCapture *capture);
// How many frames before a screenshot must be drawn too, for its trails.
int sl_capture_history(const SlRecipe *recipe);
// Draws a frame, and adds it to the video if there is one.
bool sl_capture_draw(SlCapture *capture, const SlFrame *frame, SlError *err);
// Saves what was drawn last.
bool sl_capture_save_png(SlCapture *capture, const char *path, SlError *err);
// Finishes the video and destroys the capture. Accepts NULL.
bool sl_capture_close(SlCapture *capture, SlError *err);
