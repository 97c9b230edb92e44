#include "record/recorder.h"
#include "platform/clock.h"
#include "platform/output_file.h"
#include "platform/thread.h"
#include "record/frame_writer.h"
#include <stdlib.h>

// What waits in the queue is what a crash loses, so it is bounded in frames and in seconds as well as in bytes.
enum { QUEUE_FRAMES = 16, QUEUE_BYTES = 64 << 20 };
static const double QUEUE_SECONDS = 0.5;

// Exact states lie at most a minute apart: of play at 60 frames a second, or of the run if that is slower.
enum { STATE_SECONDS = 60, STATE_FRAMES = 60 * STATE_SECONDS };
// Whoever carries on from a frame waits while all since the last one is simulated again. So one is also due
enum {
    SHORT_WAIT_SECONDS = 2,    // after this much simulation,
    CHEAP_STATE_GROWTH = 20,   // once the frames since outweigh it so many times,
    LONGEST_WAIT_SECONDS = 15, // and after this much whatever it weighs
};

typedef struct Waiting {
    const SlFrame *frame;
    SlJournal journal;
    size_t bytes;
    double since;
} Waiting;

struct SlRecorder {
    SlFrameWriter *writer;
    SlThread thread;
    _Atomic double growth; // sl_frame_writer_growth

    // These belong to the thread that adds.
    SlJournal journal; // since the last frame
    bool needs_state;  // the journal alone does not lead to the next frame
    int64_t frames_since_state;
    double state_time, seconds_since_state; // on the clock, and of simulation

    SlMonitor monitor;           // guards the rest
    Waiting queue[QUEUE_FRAMES]; // a ring; the oldest stays in it while it is written
    int oldest, count;
    size_t bytes;
    bool closing, failed;
    SlError error;
};

static void write_frames(void *argument)
{
    SlRecorder *recorder = argument;
    sl_monitor_lock(&recorder->monitor);
    while (recorder->count > 0 || !recorder->closing) {
        if (recorder->count == 0) {
            sl_monitor_wait(&recorder->monitor);
            continue;
        }
        Waiting next = recorder->queue[recorder->oldest];
        sl_monitor_unlock(&recorder->monitor);
        // Only this thread sets `failed`, and no other reads the error before that.
        const bool failed =
            recorder->failed || !sl_frame_writer_add(recorder->writer, next.frame, &next.journal, &recorder->error);
        recorder->growth = sl_frame_writer_growth(recorder->writer);
        sl_frame_release(next.frame);
        sl_journal_free(&next.journal);
        sl_monitor_lock(&recorder->monitor);
        recorder->failed = failed;
        recorder->oldest = (recorder->oldest + 1) % QUEUE_FRAMES;
        recorder->count--;
        recorder->bytes -= next.bytes;
        sl_monitor_notify(&recorder->monitor);
    }
    sl_monitor_unlock(&recorder->monitor);
}

static bool destroy(SlRecorder *recorder, SlError *err)
{
    const bool closed = !recorder->writer || sl_frame_writer_close(recorder->writer, err);
    sl_journal_free(&recorder->journal);
    sl_monitor_destroy(&recorder->monitor);
    free(recorder);
    return closed;
}

SlRecorder *sl_recorder_open(SlOutput *output, SlError *err)
{
    SlRecorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        sl_fail(err, "%s: not enough memory to record", output->path.text);
        sl_output_abandon(output);
        return NULL;
    }
    sl_monitor_init(&recorder->monitor);
    recorder->needs_state = true;
    recorder->writer = sl_frame_writer_open(output, err);
    if (recorder->writer && sl_thread_create(&recorder->thread, write_frames, recorder, err)) { return recorder; }
    SlError ignored;
    destroy(recorder, &ignored);
    return NULL;
}

void sl_recorder_note(SlRecorder *recorder, const SlDeed *deed, double seconds)
{
    if (!deed->is_step && !sl_command_changes_world(&deed->command)) { return; }
    const bool noted = sl_journal_add(&recorder->journal, deed);
    recorder->needs_state |= !noted || !(deed->is_step || sl_journal_can_repeat(&deed->command));
    recorder->seconds_since_state += seconds;
}

bool sl_recorder_wants_state(const SlRecorder *recorder)
{
    const int longest_wait = recorder->growth >= CHEAP_STATE_GROWTH ? SHORT_WAIT_SECONDS : LONGEST_WAIT_SECONDS;
    return recorder->needs_state || recorder->seconds_since_state >= longest_wait ||
           recorder->frames_since_state >= STATE_FRAMES || sl_now() - recorder->state_time >= STATE_SECONDS;
}

static size_t frame_bytes(const SlFrame *frame)
{
    const size_t area = frame->cells ? (size_t)frame->cells->columns * (size_t)frame->cells->rows : 0;
    return (size_t)frame->particles.count * sl_particle_size(frame->particles.optional) + (frame->wind ? 3 : 2) * area +
           frame->state.size;
}

static bool has_room(const SlRecorder *recorder, size_t bytes)
{
    return recorder->count == 0 || (recorder->count < QUEUE_FRAMES && recorder->bytes + bytes <= QUEUE_BYTES &&
                                    sl_now() - recorder->queue[recorder->oldest].since < QUEUE_SECONDS);
}

bool sl_recorder_add(SlRecorder *recorder, const SlFrame *frame, SlError *err)
{
    if (frame->state.size > 0) {
        recorder->needs_state = false;
        recorder->frames_since_state = 0;
        recorder->seconds_since_state = 0;
        recorder->state_time = sl_now();
    }
    recorder->frames_since_state++;
    const size_t bytes = frame_bytes(frame);
    sl_monitor_lock(&recorder->monitor);
    while (!has_room(recorder, bytes)) { sl_monitor_wait(&recorder->monitor); }
    const int slot = (recorder->oldest + recorder->count++) % QUEUE_FRAMES;
    recorder->queue[slot] = (Waiting){sl_frame_retain(frame), recorder->journal, bytes, sl_now()};
    recorder->journal = (SlJournal){0};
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
