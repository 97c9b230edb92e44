// What a session's two threads share, and what the run loop needs of it.
#pragma once
#include "platform/thread.h"
#include "run/engine.h"

enum { SL_MESSAGES_KEPT = 8 };

typedef SL_ARRAY(SlRequest) SlRequests;

struct SlSession {
    const SlRunDesc *desc;
    const SlHost *host;
    SlThread thread;
    atomic_bool abandon; // the step under way; changed with the monitor held

    // The host's thread alone. The frame and the status change only at a tick, so each tick shows one step.
    const SlFrame *shown;
    SlStatus status;
    uint64_t requests_sent;
    double steps_since_shown; // by the clock, since the step of the frame that is shown began

    SlMonitor monitor; // guards the rest
    // From the host.
    SlRequests requests;
    SL_ARRAY(SlPath) save_paths; // one for each SL_REQUEST_SAVE_AS
    SlPlayback playback;
    SlFrameParts parts;
    SlShot shot;
    double steps_due;
    atomic_bool stopping;
    double mean_fps; // once stopping

    // From the simulation.
    const SlFrame *newest; // NULL until the first
    SlStatus newest_status;
    uint64_t requests_done;
    double working_since; // 0 while it waits
    bool may_interrupt;   // not where the work is what the user asked for, such as a single step
    bool ended, failed;
    SlPath recording;       // the newest one's
    SlPath last_world;      // once ended; see SlHost
    SL_ARRAY(SlPath) saved; // that the host has yet to hear of
    SlMessage messages[SL_MESSAGES_KEPT];
    int message_count;
    SlBuffer log; // lines for stderr
};

// session_thread.c
void sl_session_simulate(void *context);

// session.c. Returns once there is a frame to show, or the run has failed; either way it is closed later.
bool sl_session_open(SlSession *session, const SlRunDesc *desc, const SlHost *host);
// Takes the newest frame, and with `advance` asks for the next one's steps. Returns whether the frame is a new one.
bool sl_session_tick(SlSession *session, bool advance);
// Returns when the steps that are due are done, or at the deadline.
void sl_session_wait(SlSession *session, double deadline);
// Prints on stderr what the user should still see once the host is gone.
void sl_session_print_log(SlSession *session);
// Abandons the step under way, writes the outputs and ends the thread.
void sl_session_stop(SlSession *session, double mean_fps);
// Prints the log. Returns whether the run succeeded.
bool sl_session_close(SlSession *session);
