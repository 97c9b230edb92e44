// What the run loop needs from a window or a terminal. The loop paces the frames and asks the session for the steps.
#pragma once
#include "gl/context.h"
#include "run/session.h"

typedef struct SlHost SlHost;
struct SlHost {
    // Handles waiting input, once for each tick of the loop. Returns false when the user quits.
    bool (*poll)(SlHost *host, SlSession *session);
    // Shows the newest frame, once for each tick. It skips the work when nothing would look different.
    void (*show)(SlHost *host, SlSession *session);
    // Restores the screen and destroys the host, after the session's thread has ended.
    void (*close)(SlHost *host);
    SlFrameParts parts; // the form in which it wants particles
    // Makes contexts that share objects with the window's, for the GPU back end. Zero in a terminal.
    SlContextSource contexts;
    SlPath last_world;    // by the time it is closed: where the run's last world was saved or kept, or empty
    bool covers_terminal; // so nothing may be printed until it is closed
};
