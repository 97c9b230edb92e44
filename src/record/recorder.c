#include "record/recorder.h"
#include "base/clock.h"
#include "base/thread.h"
#include "record/frame_writer.h"
#include <stdlib.h>

// What waits in the queue is what a crash loses, so it is bounded in frames and in seconds as well as in bytes.
enum { QUEUE_FRAMES = 16, QUEUE_BYTES = 64 << 20 };
static const double QUEUE_SECONDS = 0.5;

// Exact states lie a minute apart: of play at 60 frames a second, or of the run if that is slower.
enum { STATE_SECONDS = 60, STATE_FRAMES = 60 * STATE_SECONDS };

typedef struct Waiting {
    const SlFrame *frame;
    size_t bytes;
    double since;
} Waiting;

struct SlRecorder {
    SlFrameWriter *writer;
    SlThread thread;
    int64_t frames_since_state; // these two belong to the thread that adds
    double state_time;

    SlMonitor monitor;           // guards the rest
    Waiting queue[QUEUE_FRAMES]; // a ring; the oldest stays in it while it is written
    int oldest, count;
    size_t bytes;
    bool closing, failed;
    SlError error;
};

static void *write_frames(void *argument)
{
    SlRecorder *recorder = argument;
    sl_monitor_lock(&recorder->monitor);
    while (recorder->count > 0 || !recorder->closing) {
        if (recorder->count == 0) {
            sl_monitor_wait(&recorder->monitor);
            continue;
        }
        const Waiting next = recorder->queue[recorder->oldest];
        sl_monitor_unlock(&recorder->monitor);
        // Only this thread sets `failed`, and no other reads the error before that.
        const bool failed = recorder->failed || !sl_frame_writer_add(recorder->writer, next.frame, &recorder->error);
        sl_frame_release(next.frame);
        sl_monitor_lock(&recorder->monitor);
        recorder->failed = failed;
        recorder->oldest = (recorder->oldest + 1) % QUEUE_FRAMES;
        recorder->count--;
        recorder->bytes -= next.bytes;
        sl_monitor_notify(&recorder->monitor);
    }
    sl_monitor_unlock(&recorder->monitor);
    return NULL;
}

static bool destroy(SlRecorder *recorder, SlError *err)
{
    const bool closed = !recorder->writer || sl_frame_writer_close(recorder->writer, err);
    sl_monitor_destroy(&recorder->monitor);
    free(recorder);
    return closed;
}

SlRecorder *sl_recorder_open(const char *path, SlError *err)
{
    SlRecorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        sl_fail(err, "%s: not enough memory to record", path);
        return NULL;
    }
    sl_monitor_init(&recorder->monitor);
    recorder->frames_since_state = STATE_FRAMES;
    recorder->writer = sl_frame_writer_open(path, err);
    if (recorder->writer && sl_thread_start(&recorder->thread, write_frames, recorder, err)) { return recorder; }
    SlError ignored;
    destroy(recorder, &ignored);
    return NULL;
}

bool sl_recorder_wants_state(const SlRecorder *recorder)
{
    return recorder->frames_since_state >= STATE_FRAMES || sl_now() - recorder->state_time >= STATE_SECONDS;
}

static size_t frame_bytes(const SlFrame *frame)
{
    const size_t area = frame->cells ? (size_t)frame->cells->columns * (size_t)frame->cells->rows : 0;
    return (size_t)frame->particles.count * SL_PARTICLE_BYTES + (frame->wind ? 3 : 2) * area + frame->state.size;
}

static bool has_room(const SlRecorder *recorder, size_t bytes)
{
    return recorder->count == 0 || (recorder->count < QUEUE_FRAMES && recorder->bytes + bytes <= QUEUE_BYTES &&
                                    sl_now() - recorder->queue[recorder->oldest].since < QUEUE_SECONDS);
}

bool sl_recorder_add(SlRecorder *recorder, const SlFrame *frame, SlError *err)
{
    if (frame->state.size > 0) {
        recorder->frames_since_state = 0;
        recorder->state_time = sl_now();
    }
    recorder->frames_since_state++;
    const size_t bytes = frame_bytes(frame);
    sl_monitor_lock(&recorder->monitor);
    while (!has_room(recorder, bytes)) { sl_monitor_wait(&recorder->monitor); }
    const int slot = (recorder->oldest + recorder->count++) % QUEUE_FRAMES;
    recorder->queue[slot] = (Waiting){sl_frame_retain(frame), bytes, sl_now()};
    recorder->bytes += bytes;
    sl_monitor_notify(&recorder->monitor);
    sl_monitor_unlock(&recorder->monitor);
    return sl_recorder_check(recorder, err);
}

bool sl_recorder_check(SlRecorder *recorder, SlError *err)
{
    sl_monitor_lock(&recorder->monitor);
    const bool failed = recorder->failed;
    sl_monitor_unlock(&recorder->monitor);
    if (failed) { *err = recorder->error; }
    return !failed;
}

bool sl_recorder_close(SlRecorder *recorder, const SlFrame *last, SlError *err)
{
    sl_monitor_lock(&recorder->monitor);
    recorder->closing = true;
    sl_monitor_notify(&recorder->monitor);
    sl_monitor_unlock(&recorder->monitor);
    sl_thread_join(recorder->thread);
    const bool finished = sl_recorder_check(recorder, err) && sl_frame_writer_finish(recorder->writer, last, err);
    SlError later;
    return destroy(recorder, finished ? err : &later) && finished;
}
