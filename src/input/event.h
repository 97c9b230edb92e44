// What happens in a window, in no library's terms.
#pragma once
#include "input/bindings.h"
#include <stdint.h>

typedef enum SlEventKind {
    SL_EVENT_TICK, // time has passed, and a picture is wanted
    SL_EVENT_MOVE,
    SL_EVENT_PRESS,
    SL_EVENT_RELEASE,
    SL_EVENT_WHEEL,
    SL_EVENT_KEY,
    SL_EVENT_LEAVE,   // the pointer left the window
    SL_EVENT_UNFOCUS, // the release of a held button may never come
} SlEventKind;

typedef struct SlEvent {
    SlEventKind kind;
    float x, y;         // screen pixels, for a move, a press, a release and the wheel
    bool secondary;     // a press or a release of any button but the left
    float wheel;        // notches, positive away from the user
    bool ctrl;          // with the wheel
    SlKey key;          // as a shortcut; SL_KEY_NONE for a character that stands for none
    uint32_t character; // that the key types, or 0
    bool shift;         // with the pointer's events
} SlEvent;
