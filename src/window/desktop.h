// What the window needs from the desktop and CSFML does not offer. Each window system has one desktop_*.c.
#pragma once
#include "base/error.h"
#include <stdint.h>

typedef struct SlDesktop SlDesktop;

// Call it before anything of CSFML's, which crashes where this fails. Returns NULL with `err` set.
SlDesktop *sl_desktop_open(SlError *err);
void sl_desktop_close(SlDesktop *desktop);
float sl_desktop_scale(const SlDesktop *desktop); // screen pixels for each point, as the user chose

// Turns to a window, by the system's handle for it.
void sl_desktop_watch(SlDesktop *desktop, uintptr_t window);
// Whether part of that window has lost its picture since this was last asked.
bool sl_desktop_take_damage(SlDesktop *desktop);
// Whether the window, or the whole desktop, was taken from the program. From then on nothing can be shown, and the
// window and its contexts cannot even be destroyed. Any thread may ask.
bool sl_desktop_is_lost(void);

// On a layout whose digits need Shift, as the French one's do: what the key in their row that types `character` without
// Shift types on a US keyboard. Otherwise 0.
char sl_desktop_digit_row_key(const SlDesktop *desktop, uint32_t character);
