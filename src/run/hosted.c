// The run loop that every host shares.
#include "platform/clock.h"
#include "run/run.h"
#include "run/session_state.h"

// Input is read at least this often, however low the frame rate.
static const double LONGEST_TICK = 1.0 / 50;
static const double FPS_PERIOD = 0.5;
// A frame that is less late than this is made up for, so that a hiccup does not lower the rate.
static const double MOST_CATCH_UP = 0.05;

typedef struct FrameCounter {
    double seconds;
    int64_t frames;
} FrameCounter;

typedef struct Pacer {
    double period; // 0 is unlimited
    double next_frame, last_tick;
    FrameCounter whole, lately; // of the time when the run was not paused
} Pacer;

static bool frame_is_due(Pacer *pacer, double now)
{
    if (now < pacer->next_frame) { return false; }
    pacer->next_frame = SL_MAX(pacer->next_frame + pacer->period, now - MOST_CATCH_UP);
    return true;
}

static double rate_of(FrameCounter counter)
{
    return counter.seconds > 0 ? (double)counter.frames / counter.seconds : 0;
}

static void count_frame(Pacer *pacer, SlSession *session, bool is_new, double now)
{
    const double seconds = now - pacer->last_tick;
    pacer->last_tick = now;
    if (session->status.playback.paused || session->status.is_starting) { return; }
    pacer->whole = (FrameCounter){pacer->whole.seconds + seconds, pacer->whole.frames + is_new};
    pacer->lately = (FrameCounter){pacer->lately.seconds + seconds, pacer->lately.frames + is_new};
    if (pacer->lately.seconds >= SL_MAX(FPS_PERIOD, 2 * pacer->period)) {
        session->status.fps = rate_of(pacer->lately);
        pacer->lately = (FrameCounter){0};
    }
}

// The host draws one frame while the session's thread steps to the next.
static double loop(SlHost *host, SlSession *session, const SlRunDesc *desc, const atomic_bool *stop)
{
    host->show(host, session); // before the clock starts, because the first frame compiles shaders
    Pacer pacer = {.period = desc->frame_rate > 0 ? 1.0 / desc->frame_rate : 0, .next_frame = sl_now()};
    pacer.last_tick = pacer.next_frame;
    for (bool was_new = true; !*stop && !session->status.finished && host->poll(host, session);) {
        const double now = sl_now();
        const bool is_new = sl_session_tick(session, frame_is_due(&pacer, now));
        count_frame(&pacer, session, is_new, now);
        host->show(host, session);
        if (!host->covers_terminal) { sl_session_print_log(session); }

        const double latest = now + LONGEST_TICK;
        if (pacer.next_frame <= sl_now()) {
            sl_session_wait(session, latest);
        } // a tick before that would show nothing new
        const bool idle = !is_new && !was_new && pacer.period < LONGEST_TICK / 2;
        sl_sleep((idle ? latest : SL_MIN(pacer.next_frame, latest)) - sl_now());
        was_new = is_new;
    }
    return rate_of(pacer.whole);
}

bool sl_run_hosted(const SlRunDesc *desc, SlHost *host, const atomic_bool *stop)
{
    const bool covers_terminal = host->covers_terminal;
    SlSession session;
    const double fps = sl_session_open(&session, desc, host) ? loop(host, &session, desc, stop) : 0;
    // What goes to standard output must not land on a screen that is about to be restored.
    if (covers_terminal) { host->close(host); }
    sl_session_stop(&session, fps);
    if (!covers_terminal) {
        host->last_world = session.last_world;
        host->close(host);
    }
    return sl_session_close(&session);
}
