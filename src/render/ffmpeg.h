// A video file that ffmpeg encodes, with the kind that its name's ending says.
#pragma once
#include "render/video.h"

typedef struct SlFfmpeg SlFfmpeg;

// The most frames a second that such a file can show, or 0 for an ending that is not known.
int sl_ffmpeg_max_rate(const char *path);
SlFfmpeg *sl_ffmpeg_open(const SlVideoDesc *desc, SlError *err);
// After a failure the file is gone, and it can only be closed.
bool sl_ffmpeg_add(SlFfmpeg *ffmpeg, SlVideoPicture picture, SlError *err);
// Finishes the file, or unless `keep` removes it.
bool sl_ffmpeg_close(SlFfmpeg *ffmpeg, bool keep, SlError *err);
