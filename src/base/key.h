// The keys of a keyboard, whichever system and host they come through.
#pragma once

// A key is the ASCII character that was typed, or one of these. With SL_KEY_CTRL, a letter is in lower case.
// SL_KEY_SHIFT goes only with keys that type nothing.
typedef int SlKey;
enum {
    SL_KEY_NONE = 0,
    SL_KEY_LEFT = 128,
    SL_KEY_RIGHT,
    SL_KEY_UP,
    SL_KEY_DOWN,
    SL_KEY_HOME,
    SL_KEY_END,
    SL_KEY_PAGE_UP,
    SL_KEY_PAGE_DOWN,
    SL_KEY_TAB,
    SL_KEY_ESCAPE,
    SL_KEY_DELETE,
    SL_KEY_ENTER,
    SL_KEY_BACKSPACE,
    SL_KEY_F1, // Fn is SL_KEY_F1 + n - 1
    SL_KEY_F6 = SL_KEY_F1 + 5,
    SL_KEY_F9 = SL_KEY_F1 + 8,
    SL_KEY_F11 = SL_KEY_F1 + 10,
    SL_KEY_F12,
    SL_KEY_CTRL = 256,
    SL_KEY_SHIFT = 512,
};
