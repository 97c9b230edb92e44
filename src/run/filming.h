// The pictures of a run: its video, with or without a film, and its last screenshot.
#pragma once
#include "render/capture.h"
#include "render/director.h"
#include "run/source.h"

// Starts as {0}, which makes no pictures.
typedef struct SlFilming {
    const SlRunDesc *desc;
    SlCapture *capture;  // NULL without pictures
    SlDirector director; // with no film, for a video of every frame
    int64_t film_frame;  // the next to draw
    bool is_up_to_date;  // the last picture is of the present moment
    bool has_stopped;    // after a failure
    bool has_warned;
} SlFilming;

// Fails at once, before a long run, where pictures cannot be made. Close it whether or not this succeeds.
bool sl_filming_open(SlFilming *filming, const SlRunDesc *desc, SlContextSource contexts, SlError *err);
bool sl_filming_start_video(SlFilming *filming, SlError *err);
// Draws what is due now. `steps_left` is -1 for a run with no end. A failure ends the video.
bool sl_filming_feed(SlFilming *filming, SlSource *source, int64_t steps_left, SlError *err);
// How far a replay can go on at once without passing a frame that is to be drawn.
int64_t sl_filming_stride(const SlFilming *filming, const SlSource *source, int64_t steps_left);
// Draws the rest of a film that has outlasted its replay.
bool sl_filming_hold_last_frame(SlFilming *filming, SlSource *source, const atomic_bool *stop, SlError *err);
bool sl_filming_save_screenshot(SlFilming *filming, SlSource *source, const char *path, SlError *err);
// Finishes the video, or unless `keep` removes it.
bool sl_filming_close(SlFilming *filming, bool keep, SlError *err);

// The steps, or frames of a replay, that a run's film takes.
int64_t sl_film_length(const SlRunDesc *desc);
