// Turns a canvas into the bytes that draw it. Curses' own refresh is not used: its colour pairs cannot carry the 24-bit
// colour that most terminals offer under a 256-colour name.
#pragma once
#include "containers/buffer.h"
#include "terminal/canvas.h"

// Of standard output, from the locale, the environment and the terminal description that curses has loaded.
SlTerminalStyle sl_terminal_style(void);
// The same for output that no terminal is known to show.
SlTerminalStyle sl_plain_style(void);

// Adds what turns the screen from `shown` into `canvas`, and updates `shown`. Both have one size.
void sl_escapes_for_changes(const SlCanvas *canvas, const SlCanvas *shown, SlBuffer *bytes);
// Adds the canvas as lines of text, which leave the cursor below it.
void sl_escapes_for_lines(const SlCanvas *canvas, SlBuffer *bytes);
