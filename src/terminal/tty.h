// The terminal itself, through ncurses: its modes, keys, mouse, size and suspension.
#pragma once
#include "input/bindings.h"
#include "terminal/canvas.h"

typedef struct SlTty SlTty;

typedef enum SlTerminalEventKind {
    SL_TERMINAL_KEY,
    SL_TERMINAL_DRAG, // the left button is down at a character
    SL_TERMINAL_RELEASE,
    SL_TERMINAL_REDRAW, // the screen is blank, and may have another size
} SlTerminalEventKind;

typedef struct SlTerminalEvent {
    SlTerminalEventKind kind;
    SlKey key;
    int column, row;
} SlTerminalEvent;

// The size of the terminal on standard output, or 80 x 24.
SlArea sl_terminal_size(void);
// What standard output can show, for printing on it without taking it over.
SlTerminalStyle sl_printing_style(void);

// Takes over the screen. Returns NULL with `err` set. The first event is a redraw.
SlTty *sl_tty_open(SlError *err);
void sl_tty_close(SlTty *device);
// Never waits, except that Ctrl-Z stops the program in here.
bool sl_tty_poll(SlTty *device, SlTerminalEvent *event);
// A canvas the size of the screen; of no size if memory ran out.
const SlCanvas *sl_tty_canvas(const SlTty *device);
// Sends what has changed on the canvas.
void sl_tty_present(SlTty *device);
