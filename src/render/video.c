#include "render/video.h"
#include "base/common.h"
#include "platform/thread.h"
#include "render/ffmpeg.h"
#include "render/numbered_pictures.h"
#include <stdlib.h>

enum { SLOTS = 3 };

struct SlVideo {
    SlVideoDesc desc;
    SlPath path;
    SlFfmpeg *ffmpeg; // NULL for numbered pictures
    uint32_t *memory;
    SlThread thread;

    SlMonitor monitor; // guards the rest
    int64_t added, written;
    bool is_closing, has_failed, has_told;
    SlError failure;
};

int sl_video_frame_rate(const char *path, int wanted)
{
    return sl_is_numbered_name(path) ? wanted : SL_MIN(wanted, sl_ffmpeg_max_rate(path));
}

static int even(int side) { return side + side % 2; }
static size_t slot_pixels(const SlVideoDesc *desc) { return (size_t)even(desc->width) * (size_t)even(desc->height); }

static SlVideoPicture picture_of(const SlVideo *video, int64_t number)
{
    const int stride = even(video->desc.width), rows_below = video->desc.height % 2;
    return (SlVideoPicture){video->memory + number % SLOTS * slot_pixels(&video->desc) + rows_below * stride, stride};
}

static void write_pictures(void *context)
{
    SlVideo *video = context;
    sl_monitor_lock(&video->monitor);
    while (!video->has_failed && (!video->is_closing || video->written < video->added)) {
        if (video->written == video->added) {
            sl_monitor_wait(&video->monitor);
            continue;
        }
        const int64_t number = video->written;
        sl_monitor_unlock(&video->monitor);
        const SlVideoPicture picture = picture_of(video, number);
        const bool written = video->ffmpeg ? sl_ffmpeg_add(video->ffmpeg, picture, &video->failure)
                                           : sl_write_numbered_picture(&video->desc, number, picture, &video->failure);
        sl_monitor_lock(&video->monitor);
        video->written++;
        video->has_failed = !written;
        sl_monitor_notify(&video->monitor);
    }
    sl_monitor_unlock(&video->monitor);
}

static void destroy(SlVideo *video)
{
    sl_monitor_destroy(&video->monitor);
    free(video->memory);
    free(video);
}

static bool start(SlVideo *video, SlError *err)
{
    if (!video->memory) { return sl_fail(err, "%s: not enough memory for a frame", video->path.text); }
    if (!sl_is_numbered_name(video->path.text)) {
        video->ffmpeg = sl_ffmpeg_open(&video->desc, err);
        if (!video->ffmpeg) { return false; }
    }
    if (sl_thread_create(&video->thread, write_pictures, video, err)) { return true; }
    if (video->ffmpeg) { sl_ffmpeg_close(video->ffmpeg, false, &video->failure); }
    return false;
}

SlVideo *sl_video_open(const SlVideoDesc *desc, SlError *err)
{
    SlVideo *video = malloc(sizeof *video);
    if (!video) {
        sl_fail(err, "%s: not enough memory for a video", desc->path);
        return NULL;
    }
    *video = (SlVideo){*desc, sl_path(desc->path), .memory = calloc(SLOTS * slot_pixels(desc), sizeof(uint32_t))};
    video->desc.path = video->path.text;
    sl_monitor_init(&video->monitor);
    if (start(video, err)) { return video; }
    destroy(video);
    return NULL;
}

SlVideoPicture sl_video_room(SlVideo *video)
{
    sl_monitor_lock(&video->monitor);
    while (!video->has_failed && video->added - video->written == SLOTS) { sl_monitor_wait(&video->monitor); }
    sl_monitor_unlock(&video->monitor);
    return picture_of(video, video->added);
}

// Each failure is told once.
static bool check_writer(SlVideo *video, SlError *err)
{
    if (!video->has_failed || video->has_told) { return true; }
    video->has_told = true;
    *err = video->failure;
    return false;
}

bool sl_video_add(SlVideo *video, SlError *err)
{
    sl_monitor_lock(&video->monitor);
    video->added++;
    const bool is_well = check_writer(video, err);
    sl_monitor_notify(&video->monitor);
    sl_monitor_unlock(&video->monitor);
    return is_well;
}

bool sl_video_close(SlVideo *video, bool keep, SlError *err)
{
    if (!video) { return true; }
    sl_monitor_lock(&video->monitor);
    video->is_closing = true;
    sl_monitor_notify(&video->monitor);
    sl_monitor_unlock(&video->monitor);
    sl_thread_join(video->thread);
    const bool written = check_writer(video, err);
    const bool finished = !video->ffmpeg || sl_ffmpeg_close(video->ffmpeg, keep, err);
    destroy(video);
    return written && finished;
}
