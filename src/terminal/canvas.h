// A screenful of characters, drawn off screen and sent to the terminal afterwards.
#pragma once
#include "base/common.h"
#include "base/error.h"
#include <stdint.h>

// Colours are 0xRRGGBB, or this for the terminal's own.
enum { SL_INK_DEFAULT = 1 << 24 };
enum { SL_UPPER_HALF = 0x2580, SL_WIDE_TAIL = 0 }; // the tail is the column that a wide character also covers

typedef struct SlTile {
    int32_t character;
    uint32_t ink, paper;
} SlTile;

typedef enum SlColorDepth { SL_COLORS_NONE, SL_COLORS_8, SL_COLORS_16, SL_COLORS_256, SL_COLORS_TRUE } SlColorDepth;

// What the terminal can show.
typedef struct SlTerminalStyle {
    SlColorDepth colors;
    bool unicode;
} SlTerminalStyle;

static inline bool sl_style_has_blocks(SlTerminalStyle style)
{
    return style.unicode && style.colors != SL_COLORS_NONE;
}

// Starts as {.style = ...}.
typedef struct SlCanvas {
    SlTerminalStyle style;
    int columns, rows;
    SlTile *tiles;
} SlCanvas;

typedef struct SlArea {
    int left, top, columns, rows;
} SlArea;

// Writes along one row, and never at or past `limit`.
typedef struct SlPen {
    const SlCanvas *canvas;
    int column, row, limit;
    uint32_t paper;
} SlPen;

void sl_canvas_free(SlCanvas *canvas);
bool sl_canvas_resize(SlCanvas *canvas, int columns, int rows); // and blanks it
void sl_canvas_blank(const SlCanvas *canvas, SlArea area, uint32_t paper);

// Text that does not fit ends in an ellipsis. What the terminal cannot print shows as '?'.
void sl_pen_write(SlPen *pen, uint32_t ink, const char *format, ...) SL_PRINTF(3);
// Draws `fancy` where the terminal has Unicode, and `plain` elsewhere.
void sl_pen_repeat(SlPen *pen, uint32_t ink, int32_t fancy, char plain, int count);
static inline int sl_pen_room(const SlPen *pen) { return pen->limit - pen->column; }
