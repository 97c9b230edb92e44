#include "terminal/canvas.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { LONGEST_TEXT = 1024 };

void sl_canvas_free(SlCanvas *canvas)
{
    free(canvas->tiles);
    *canvas = (SlCanvas){.style = canvas->style};
}

bool sl_canvas_resize(SlCanvas *canvas, int columns, int rows)
{
    sl_canvas_free(canvas);
    canvas->tiles = calloc((size_t)columns * (size_t)rows, sizeof *canvas->tiles);
    if (!canvas->tiles) { return false; }
    canvas->columns = columns;
    canvas->rows = rows;
    sl_canvas_blank(canvas, (SlArea){0, 0, columns, rows}, SL_INK_DEFAULT);
    return true;
}

void sl_canvas_blank(const SlCanvas *canvas, SlArea area, uint32_t paper)
{
    for (int row = area.top; row < area.top + area.rows; row++) {
        SlTile *tiles = canvas->tiles + row * canvas->columns + area.left;
        for (int i = 0; i < area.columns; i++) { tiles[i] = (SlTile){' ', SL_INK_DEFAULT, paper}; }
    }
}

static void put(SlPen *pen, uint32_t ink, int32_t character)
{
    const SlCanvas *canvas = pen->canvas;
    if (pen->column >= SL_MIN(pen->limit, canvas->columns) || pen->row >= canvas->rows) { return; }
    canvas->tiles[pen->row * canvas->columns + pen->column++] = (SlTile){character, ink, pen->paper};
}

void sl_pen_repeat(SlPen *pen, uint32_t ink, int32_t fancy, char plain, int count)
{
    for (int i = 0; i < count; i++) { put(pen, ink, pen->canvas->style.unicode ? fancy : plain); }
}

static bool is_printable(int32_t character, bool unicode)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return (unicode || character < 0x7f) && category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CN;
}

// One entry for each column. Returns how many.
static int to_columns(const char *text, bool unicode, int32_t columns[LONGEST_TEXT])
{
    int count = 0;
    while (*text) {
        int32_t character;
        const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &character);
        if (length <= 0 || !is_printable(character, unicode)) { character = '?'; }
        const int width = utf8proc_charwidth(character);
        if (width != 0) { columns[count++] = character; }
        if (width == 2) { columns[count++] = SL_WIDE_TAIL; }
        text += SL_MAX(length, 1);
    }
    return count;
}

void sl_pen_write(SlPen *pen, uint32_t ink, const char *format, ...)
{
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int32_t columns[LONGEST_TEXT] = {0};
    const int count = to_columns(text, pen->canvas->style.unicode, columns), room = sl_pen_room(pen);
    int shown = count <= room ? count : room - 1;
    if (shown > 0 && shown < count && columns[shown] == SL_WIDE_TAIL) { shown--; }
    for (int i = 0; i < shown; i++) { put(pen, ink, columns[i]); }
    if (shown < count) { sl_pen_repeat(pen, ink, L'…', '~', 1); }
}
