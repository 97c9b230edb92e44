// Turns a canvas into the bytes that draw it. Curses' own refresh is not used: its colour pairs cannot carry the 24-bit
// colour that most terminals offer under a 256-colour name.
#pragma once
#include "containers/buffer.h"
#include "platform/console.h"
#include "terminal/canvas.h"

typedef SlCursorMove SlMoveCursor(int row, int from, int to); // as sl_console_move

// Adds what turns the screen from `shown` into `canvas`, and updates `shown`. Both have one size.
void sl_escapes_for_changes(const SlCanvas *canvas, const SlCanvas *shown, SlMoveCursor *move, SlBuffer *bytes);
// Adds the canvas as lines of text, which leave the cursor below it.
void sl_escapes_for_lines(const SlCanvas *canvas, SlBuffer *bytes);
