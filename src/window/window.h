// A window with an OpenGL context, and its input.
#pragma once
#include "gl/context.h"
#include "input/event.h"

typedef struct SlWindow SlWindow;

typedef struct SlWindowDesc {
    int width, height; // in points; a window larger than the screen is made to fit
    float scale;       // screen pixels for each point; 0 follows the screen
    bool vsync;
} SlWindowDesc;

typedef struct SlSurface {
    int width, height; // in screen pixels
    float scale;
    bool is_fullscreen;
    bool is_closed; // the user asked to close it, or it was taken away
} SlSurface;

// Returns a window whose context is current, or NULL with `err` set.
SlWindow *sl_window_open(const SlWindowDesc *desc, SlError *err);
void sl_window_close(SlWindow *window); // Accepts NULL.
SlSurface sl_window_surface(const SlWindow *window);
// Opens the window anew, with a new context: first destroy all that was made in the old one.
void sl_window_toggle_fullscreen(SlWindow *window);
void sl_window_set_title(SlWindow *window, const char *title);

bool sl_window_next_event(SlWindow *window, SlEvent *event);
// Whether part of the window has lost its picture since this was last asked.
bool sl_window_take_damage(SlWindow *window);
void sl_window_present(SlWindow *window);

// For SlContextSource: a context that shares its objects with the window's.
SlContext *sl_window_create_context(void *owner, int version, SlError *err);
