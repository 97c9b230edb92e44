// Pictures to a video file, or to numbered PNG files. A thread of its own writes one while the next is drawn.
#pragma once
#include "base/error.h"
#include "simd/dispatch.h"
#include <stdint.h>

#define SL_VIDEO_ENDINGS ".mp4, .webm or .gif"

typedef struct SlVideo SlVideo;

typedef struct SlVideoDesc {
    const char *path; // its ending chooses the kind
    int width, height, frame_rate;
    SlSimd simd;
} SlVideoDesc;

// Pixels of four bytes, blue first, in rows from the bottom up. Black lies beside and below an odd side, to make it
// even.
typedef struct SlVideoPicture {
    uint32_t *pixels;
    int stride;
} SlVideoPicture;

// The frames a second that a video of that name will show. 0 for a name of no known kind.
int sl_video_frame_rate(const char *path, int wanted);
// An .mp4 with an odd side gains a row or a column, as players need.
SlVideo *sl_video_open(const SlVideoDesc *desc, SlError *err);
// Room for the next picture, to fill and then add. Waits while the writer has none.
SlVideoPicture sl_video_room(SlVideo *video);
// Fails once the writing of any picture has. The file is then gone, and the video can only be closed.
bool sl_video_add(SlVideo *video, SlError *err);
// Finishes the file, or unless `keep` removes it, and destroys the video. Numbered pictures stay. Accepts NULL.
bool sl_video_close(SlVideo *video, bool keep, SlError *err);
