#include "terminal/escapes.h"
#include <string.h>
#include <utf8proc.h>

enum {
    LOWER_HALF = 0x2584,
    TILE_BYTES = 64,   // the most that two colours and a character take
    SHORTEST_JUMP = 3, // drawing fewer unchanged tiles again is cheaper than moving over them
    FOREGROUND = 30,   // the first of the SGR codes for each
    BACKGROUND = 40,
    BRIGHT = 60,
    CUBE_START = 16,
    GREYS_START = 232,
    GREY_COUNT = 24,
};

// xterm has a 6 x 6 x 6 cube and a ramp of greys. The cube has few dark or muted colours, and by distance alone a brown
// would come out grey and a slate purple. So a dull colour becomes grey, and any other is made bolder first.
static uint32_t nearest_of_256(const int channels[3])
{
    enum { LEAST_CHROMA = 36, DIM = 72, SECOND_LEVEL = 135 };
    const int strongest = SL_MAX(channels[0], SL_MAX(channels[1], channels[2]));
    const int chroma = strongest - SL_MIN(channels[0], SL_MIN(channels[1], channels[2]));
    if (chroma < LEAST_CHROMA) {
        const int step = ((channels[0] + channels[1] + channels[2]) / 3 - 3) / 10;
        return (uint32_t)(GREYS_START + SL_CLAMP(step, 0, GREY_COUNT - 1));
    }
    const int lifted = strongest > DIM ? SL_MAX(strongest, SECOND_LEVEL) : strongest;
    const int boldness = strongest < 160 ? 6 : 4; // in quarters
    int index = 0;
    for (int i = 0; i < 3; i++) {
        const int value = lifted - (strongest - channels[i]) * lifted * boldness / (4 * strongest);
        index = index * 6 + (value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40);
    }
    return (uint32_t)(CUBE_START + index);
}

// With so few colours, keeping the hue matters more than the distance: nothing dim may vanish into black.
static uint32_t nearest_of_16(const int channels[3], bool has_bright)
{
    enum { DARK = 48, LIGHT = 200, WHITE = 7, BRIGHTER = 8 };
    const int strongest = SL_MAX(channels[0], SL_MAX(channels[1], channels[2]));
    if (strongest < DARK) { return 0; }
    uint32_t index = 0;
    for (int i = 0; i < 3; i++) { index |= (uint32_t)(channels[i] * 8 >= strongest * 5) << i; }
    if (has_bright && index == WHITE && strongest < LIGHT * 2 / 3) { return BRIGHTER; }
    return has_bright && strongest >= LIGHT ? index + BRIGHTER : index;
}

// The colour as the terminal names it, so that two which look the same there compare equal.
static uint32_t reduce(uint32_t color, SlColorDepth depth)
{
    if (depth == SL_COLORS_NONE) { return SL_INK_DEFAULT; }
    if (depth == SL_COLORS_TRUE || color == SL_INK_DEFAULT) { return color; }
    const int channels[3] = {(int)(color >> 16), (int)(color >> 8 & 0xff), (int)(color & 0xff)};
    return depth == SL_COLORS_256 ? nearest_of_256(channels) : nearest_of_16(channels, depth == SL_COLORS_16);
}

static SlTile reduce_tile(SlTile tile, SlColorDepth depth)
{
    const uint32_t paper = reduce(tile.paper, depth);
    const uint32_t ink = tile.character == ' ' || tile.ink == tile.paper ? paper : reduce(tile.ink, depth);
    return (SlTile){tile.character == SL_UPPER_HALF && ink == paper ? ' ' : tile.character, ink, paper};
}

// Knows the colours that the terminal is drawing in.
typedef struct Printer {
    SlBuffer *bytes;
    SlColorDepth depth;
    uint32_t ink, paper;
    SlMoveCursor *move;
} Printer;

static char *put_number(char *text, uint32_t number)
{
    if (number >= 100) { *text++ = (char)('0' + number / 100); }
    if (number >= 10) { *text++ = (char)('0' + number / 10 % 10); }
    *text++ = (char)('0' + number % 10);
    *text++ = ';';
    return text;
}

static char *put_color(char *text, uint32_t layer, uint32_t color, SlColorDepth depth)
{
    if (color == SL_INK_DEFAULT) { return put_number(text, layer + 9); }
    if (depth < SL_COLORS_256) { return put_number(text, layer + color % 8 + (color >= 8 ? BRIGHT : 0)); }
    text = put_number(text, layer + 8);
    if (depth == SL_COLORS_256) { return put_number(put_number(text, 5), color); }
    return put_number(put_number(put_number(put_number(text, 2), color >> 16), color >> 8 & 0xff), color & 0xff);
}

// A pair of pixels can be drawn either way up, and a blank needs one colour. Picks what changes the fewest colours.
static SlTile cheapest_form(const Printer *printer, SlTile tile)
{
    if (tile.character == ' ') { return (SlTile){' ', printer->ink, tile.paper}; }
    if (tile.character == SL_UPPER_HALF && tile.paper != SL_INK_DEFAULT &&
        (tile.ink == printer->paper || tile.paper == printer->ink)) {
        return (SlTile){LOWER_HALF, tile.paper, tile.ink};
    }
    return tile;
}

static char *put_text(char *end, const char *text)
{
    while (*text) { *end++ = *text++; }
    return end;
}

static void print_tile(Printer *printer, SlTile tile)
{
    if (tile.character == SL_WIDE_TAIL) { return; }
    tile = cheapest_form(printer, tile);
    char text[TILE_BYTES], *end = text;
    if (tile.ink != printer->ink || tile.paper != printer->paper) {
        end = put_text(end, "\033[");
        if (tile.ink != printer->ink) { end = put_color(end, FOREGROUND, tile.ink, printer->depth); }
        if (tile.paper != printer->paper) { end = put_color(end, BACKGROUND, tile.paper, printer->depth); }
        end[-1] = 'm';
        printer->ink = tile.ink;
        printer->paper = tile.paper;
    }
    switch (tile.character) {
    case ' ': *end++ = ' '; break;
    case SL_UPPER_HALF: end = put_text(end, "▀"); break;
    case LOWER_HALF: end = put_text(end, "▄"); break;
    default: end += utf8proc_encode_char(tile.character, (uint8_t *)end);
    }
    sl_buffer_add(printer->bytes, text, (size_t)(end - text));
}

static void reset_colors(Printer *printer)
{
    if (printer->ink != SL_INK_DEFAULT || printer->paper != SL_INK_DEFAULT) {
        sl_buffer_printf(printer->bytes, "\033[m");
    }
    printer->ink = printer->paper = SL_INK_DEFAULT;
}

// Bridges a short gap in a row by drawing it again, if that needs no change of colour.
static void move_cursor(Printer *printer, const SlTile *shown_row, int row, int from, int to)
{
    bool can_redraw = from >= 0 && to - from < SHORTEST_JUMP;
    for (int column = from; can_redraw && column < to; column++) {
        can_redraw = shown_row[column].character == ' ' && shown_row[column].paper == printer->paper;
    }
    if (can_redraw) {
        sl_buffer_add(printer->bytes, "  ", (size_t)(to - from));
        return;
    }
    const SlCursorMove move = printer->move(row, from, to);
    sl_buffer_add(printer->bytes, move.text, strlen(move.text));
}

void sl_escapes_for_changes(const SlCanvas *canvas, const SlCanvas *shown, SlMoveCursor *move, SlBuffer *bytes)
{
    Printer printer = {bytes, canvas->style.colors, SL_INK_DEFAULT, SL_INK_DEFAULT, move};
    for (int row = 0; row < canvas->rows; row++) {
        SlTile *shown_row = shown->tiles + row * canvas->columns;
        int cursor = -1;
        for (int column = 0; column < canvas->columns; column++) {
            const SlTile tile = reduce_tile(canvas->tiles[row * canvas->columns + column], printer.depth);
            if (memcmp(&tile, &shown_row[column], sizeof tile) == 0) { continue; }
            shown_row[column] = tile;
            if (tile.character == SL_WIDE_TAIL) {
                cursor = -1;
                continue;
            }
            if (cursor != column) { move_cursor(&printer, shown_row, row, cursor, column); }
            print_tile(&printer, tile);
            cursor = column + 1;
            if (cursor < canvas->columns && shown_row[cursor].character == SL_WIDE_TAIL) { cursor = -1; }
        }
    }
    reset_colors(&printer);
}

void sl_escapes_for_lines(const SlCanvas *canvas, SlBuffer *bytes)
{
    Printer printer = {bytes, canvas->style.colors, SL_INK_DEFAULT, SL_INK_DEFAULT, NULL};
    for (int row = 0; row < canvas->rows; row++) {
        const SlTile *tiles = canvas->tiles + row * canvas->columns;
        int length = canvas->columns;
        while (length > 0 && tiles[length - 1].character == ' ' &&
               reduce(tiles[length - 1].paper, printer.depth) == SL_INK_DEFAULT) {
            length--;
        }
        for (int i = 0; i < length; i++) { print_tile(&printer, reduce_tile(tiles[i], printer.depth)); }
        reset_colors(&printer);
        sl_buffer_u8(bytes, '\n');
    }
}
