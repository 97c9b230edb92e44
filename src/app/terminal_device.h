// The terminal itself, through ncurses: its modes, keys, mouse, size and suspension.
#pragma once
#include "app/terminal_canvas.h"
#include "ui/bindings.h"

typedef struct SlTerminalDevice SlTerminalDevice;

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
SlTerminalDevice *sl_device_open(SlError *err);
void sl_device_close(SlTerminalDevice *device);
// Never waits, except that Ctrl-Z stops the program in here.
bool sl_device_poll(SlTerminalDevice *device, SlTerminalEvent *event);
// A canvas the size of the screen; of no size if memory ran out.
const SlCanvas *sl_device_canvas(const SlTerminalDevice *device);
// Sends what has changed on the canvas.
void sl_device_present(SlTerminalDevice *device);
