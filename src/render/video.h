// Pictures to a video file, through ffmpeg.
#pragma once
#include "base/error.h"

#define SL_VIDEO_ENDINGS ".mp4, .webm or .gif"

typedef struct SlVideo SlVideo;

bool sl_video_has_known_ending(const char *path);
// The name's ending chooses the kind. An .mp4 with an odd side gains a row or a column, as players need.
SlVideo *sl_video_open(const char *path, int width, int height, int frame_rate, SlError *err);
// `pixels` are four bytes each, red first, in rows from the bottom up.
// After a failure the file is gone, and the video can only be closed.
bool sl_video_add(SlVideo *video, const void *pixels, SlError *err);
// Finishes the file and destroys the video. Accepts NULL.
bool sl_video_close(SlVideo *video, SlError *err);
