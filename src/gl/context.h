// OpenGL contexts that have no window of their own.
#pragma once
#include "base/error.h"

typedef struct SlContext SlContext;
struct SlContext {
    bool (*make_current)(SlContext *context); // on the calling thread
    void (*destroy)(SlContext *context);
    bool shares_with_window;
};

// Makes a core context of at least a version (33 for 3.3), current on the calling thread, or NULL with `err` set.
typedef struct SlContextSource {
    SlContext *(*create)(void *owner, int version, SlError *err);
    void *owner;
} SlContextSource;

// Such a context through EGL, with no display: on a hardware device where there is one.
SlContext *sl_context_create_headless(int version, SlError *err);
