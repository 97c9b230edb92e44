// A canvas that is shown on the terminal, and the events that come from there.
#pragma once
#include "platform/console.h"
#include "terminal/canvas.h"

typedef struct SlTty SlTty;

// The size of the terminal on standard output, or 80 x 24.
SlArea sl_terminal_size(void);
// What standard output can show. Not while the screen is taken over.
SlTerminalStyle sl_terminal_style(void);

// Takes over the screen. Returns NULL with `err` set. The first event is a redraw.
SlTty *sl_tty_open(SlError *err);
void sl_tty_close(SlTty *device);
// Never waits, except that Ctrl-Z stops the program in here.
bool sl_tty_poll(SlTty *device, SlTerminalEvent *event);
// A canvas the size of the screen; of no size if memory ran out.
const SlCanvas *sl_tty_canvas(const SlTty *device);
// Sends what has changed on the canvas.
void sl_tty_present(SlTty *device);
