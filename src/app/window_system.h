// A window with an OpenGL context, its input and the clipboard. The only file that knows CSFML.
#pragma once
#include "base/buffer.h"
#include "gl/context.h"
#include "ui/event.h"

typedef struct SlSystem SlSystem;

typedef struct SlSystemDesc {
    int width, height; // in points; a window larger than the screen is made to fit
    float scale;       // screen pixels for each point; 0 follows the screen
    bool vsync;
} SlSystemDesc;

typedef struct SlSurface {
    int width, height; // in screen pixels
    float scale;
    bool is_fullscreen;
    bool is_closed; // the user asked to close it, or it was taken away
} SlSurface;

// Returns a window whose context is current, or NULL with `err` set.
SlSystem *sl_system_open(const SlSystemDesc *desc, SlError *err);
void sl_system_close(SlSystem *system); // Accepts NULL.
SlSurface sl_system_surface(const SlSystem *system);
// Opens the window anew, with a new context: first destroy all that was made in the old one.
void sl_system_toggle_fullscreen(SlSystem *system);
void sl_system_set_title(SlSystem *system, const char *title);

bool sl_system_next_event(SlSystem *system, SlEvent *event);
// Whether part of the window has lost its picture since this was last asked.
bool sl_system_take_damage(SlSystem *system);
void sl_system_present(SlSystem *system);

// Both are UTF-8.
void sl_system_copy(const char *text);
void sl_system_paste(SlBuffer *text);

// For SlContextSource: a context that shares its objects with the window's.
SlContext *sl_system_create_context(void *owner, int version, SlError *err);
