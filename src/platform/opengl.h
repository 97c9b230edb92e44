// The system's way to an OpenGL context with no window. Each operating system has one opengl_*.c.
#pragma once
#include <stdbool.h>

typedef struct SlNativeContext SlNativeContext;

// A core context of at least a version (33 for 3.3), current on the calling thread, and on a hardware device where
// there is one; or NULL. It shares its objects with `sibling`, unless that is NULL.
SlNativeContext *sl_native_context_create(const SlNativeContext *sibling, int version);
void sl_native_context_destroy(SlNativeContext *context);
bool sl_native_context_make_current(SlNativeContext *context);
bool sl_native_may_have_graphics_card(void);                            // far quicker than making a context
extern const char sl_native_opengl_source[], sl_native_opengl_advice[]; // for the message when there is no context
