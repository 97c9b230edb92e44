// OpenGL contexts that have no window of their own.
#pragma once
#include "base/error.h"

typedef struct SlContext SlContext;
struct SlContext {
    bool (*make_current)(SlContext *context); // on the calling thread
    void (*destroy)(SlContext *context);
    bool shares_with_window; // or with a capture: whatever draws the frames
};

// Makes a core context of at least a version (33 for 3.3), current on the calling thread, or NULL with `err` set.
typedef struct SlContextSource {
    SlContext *(*create)(void *owner, int version, SlError *err);
    void *owner;
} SlContextSource;

// Such a context with no window: on a hardware device where there is one.
SlContext *sl_context_create_headless(int version, SlError *err);
bool sl_context_has_hardware(void); // far quicker than making a context
// From the source, or headless if that is zero.
SlContext *sl_context_create(SlContextSource source, int version, SlError *err);
// Makes contexts that share objects with a headless one, which must exist while they are made.
SlContextSource sl_context_siblings(SlContext *headless);

// These ask the current context.
const char *sl_gl_device_name(void);
bool sl_gl_is_software(void);
int sl_gl_integer(unsigned name);
// Fails if a call since the last check did. `what` starts the message, as in "cannot draw".
bool sl_gl_check(const char *what, SlError *err);
