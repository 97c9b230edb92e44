// The terminal on standard output: its modes, keys, mouse and size. Each operating system has one console_*.c.
#pragma once
#include "base/error.h"
#include "base/key.h"

enum { SL_CONSOLE_LARGEST_SIDE = 1024 }; // characters

typedef struct SlConsoleTraits {
    int colors; // 0 where there is no terminal
    bool unicode;
} SlConsoleTraits;
SlConsoleTraits sl_console_traits(void); // Not while a console is open.

typedef struct SlConsoleSize {
    int columns, rows; // 0 where there is no terminal
} SlConsoleSize;
SlConsoleSize sl_console_size(void);

// Prints UTF-8 with ANSI colours on standard output, without taking it over.
bool sl_console_print(const char *text, SlError *err);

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

typedef struct SlConsole SlConsole;
// Takes over the screen. Returns NULL with `err` set. The first event is a redraw.
SlConsole *sl_console_open(SlError *err);
void sl_console_close(SlConsole *console);
// Never waits, except that Ctrl-Z stops the program in here.
bool sl_console_poll(SlConsole *console, SlTerminalEvent *event);
void sl_console_send(SlConsole *console, const char *text);

typedef struct SlCursorMove {
    char text[48];
} SlCursorMove;
// What moves an open console's cursor. `from` is the column at which it already is in that row, or -1.
SlCursorMove sl_console_move(int row, int from, int to);
