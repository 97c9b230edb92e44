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
};

// Each returns NULL with `err` set. `recipe` is that of the first frame.
SlHost *sl_window_host_open(const SlOptions *options, const SlConfig *config, const SlRecipe *recipe, SlError *err);
SlHost *sl_terminal_host_open(const SlOptions *options, const SlConfig *config, const SlRecipe *recipe, SlError *err);

// The scene of --fetch, sized to the terminal, or to sl_fetch_print if it is to be `printed`.
// Returns a recipe to release, or NULL with `err` set.
SlRecipe *sl_fetch_recipe(bool printed, SlError *err);
// Prints a frame beside the system panel on standard output, for --once and for a pipe.
bool sl_fetch_print(const SlFrame *frame, SlError *err);
