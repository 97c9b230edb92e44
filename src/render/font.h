// The system's sans-serif font at one size, as an atlas of glyphs. No OpenGL. Text is UTF-8 on one line.
// It has Latin-1, Latin Extended-A, Cyrillic, and – — ‘ ’ “ ” • … ← ↑ → ↓ −; any other character shows as '?'.
#pragma once
#include "base/error.h"
#include <stdint.h>

typedef struct SlFont SlFont;

// `pixels` is the size of the em. Returns NULL with `err` set, or a font to destroy.
SlFont *sl_font_create(int pixels, bool bold, SlError *err);
void sl_font_destroy(SlFont *font); // Accepts NULL.

int sl_font_line_height(const SlFont *font);
// Of the first `length` bytes, or of all for a negative length.
int sl_font_measure(const SlFont *font, const char *text, int length);
// How many bytes of whole characters fit in `width` pixels.
int sl_font_fit(const SlFont *font, const char *text, int width);

typedef struct SlGlyph {
    int left, top; // from the pen, which is at the top of the line
    int width, height, advance;
    int atlas_x, atlas_y;
} SlGlyph;
// The glyph of the character at *text, which moves on past it.
const SlGlyph *sl_font_next_glyph(const SlFont *font, const char **text);

enum { SL_ATLAS_WIDTH = 1024 };
typedef struct SlAtlas {
    const uint8_t *coverage; // SL_ATLAS_WIDTH x height
    int height;
    uint64_t hash; // tells one font's from another's
} SlAtlas;
SlAtlas sl_font_atlas(const SlFont *font);
