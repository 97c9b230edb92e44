// Shortcuts on keyboards that have no Latin letters.
#pragma once
#include "input/bindings.h"
#include <stdint.h>

// The shortcut that a typed character stands for: itself if it is ASCII, and for a Cyrillic or Greek letter what the
// same key types on a US keyboard. Otherwise SL_KEY_NONE.
SlKey sl_key_for_character(uint32_t character);
