// What the window needs from the desktop and CSFML does not offer. Each operating system has one desktop_*.c.
#pragma once
#include "base/error.h"
#include "containers/buffer.h"
#include <stdint.h>

typedef struct SlDesktop SlDesktop;
struct sfWindow;

// Call it before anything of CSFML's, which crashes where this fails. Returns NULL with `err` set.
SlDesktop *sl_desktop_open(SlError *err);
void sl_desktop_close(SlDesktop *desktop);
float sl_desktop_scale(const SlDesktop *desktop); // screen pixels for each point, as the user chose

// Turns to a new window, and gives it the program's icon.
void sl_desktop_watch(SlDesktop *desktop, struct sfWindow *window);
// Whether part of that window has lost its picture since this was last asked.
bool sl_desktop_take_damage(SlDesktop *desktop);
// Whether the window, or the whole desktop, was taken from the program. From then on nothing can be shown, and the
// window and its contexts cannot even be destroyed. Any thread may ask.
bool sl_desktop_is_lost(void);

// All text is UTF-8, with lines that end in '\n'.
void sl_desktop_set_title(struct sfWindow *window, const char *title);
void sl_desktop_copy(const char *text);
void sl_desktop_paste(SlBuffer *text);

// On a layout whose digits need Shift, as the French one's do: what the key in their row that types `character` without
// Shift types on a US keyboard. Otherwise 0.
char sl_desktop_digit_row_key(const SlDesktop *desktop, uint32_t character);
