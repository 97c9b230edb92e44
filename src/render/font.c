#include "render/font.h"
#include "base/common.h"
#include "base/hash.h"
#include "containers/buffer.h"
#include "platform/fonts.h"
#include <ft2build.h>
#include FT_FREETYPE_H
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static const uint32_t SYMBOLS[] = {0x2013, 0x2014, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
                                   0x2026, 0x2190, 0x2191, 0x2192, 0x2193, 0x2212};
enum { LATIN_END = 0x180, CYRILLIC = 0x400, CYRILLIC_COUNT = 0x60, LETTER_COUNT = LATIN_END + CYRILLIC_COUNT };
enum { GLYPH_COUNT = LETTER_COUNT + SL_COUNT_OF(SYMBOLS), SUBPIXEL_SHIFT = 6 };

struct SlFont {
    SlGlyph glyphs[GLYPH_COUNT];
    int line_height, ascent;
    SlBuffer atlas;
    uint64_t hash;
    int shelf_x, shelf_y; // where the next glyph goes
};

static FT_Face open_face(FT_Library library, bool bold)
{
    const SlFontFile file = sl_sans_serif_font(bold);
    FT_Face face = NULL;
    return FT_New_Face(library, file.path.text, file.index, &face) == 0 ? face : NULL;
}

static SlGlyph add_to_atlas(SlFont *font, FT_GlyphSlot slot)
{
    const FT_Bitmap *bitmap = &slot->bitmap;
    const int width = SL_MIN((int)bitmap->width, SL_ATLAS_WIDTH), height = (int)bitmap->rows;
    if (font->shelf_x + width > SL_ATLAS_WIDTH) {
        font->shelf_x = 0;
        font->shelf_y = sl_font_atlas(font).height;
    }
    const size_t missing = (size_t)SL_MAX(font->shelf_y + height - sl_font_atlas(font).height, 0) * SL_ATLAS_WIDTH;
    char *added = sl_buffer_extend(&font->atlas, missing);
    if (!added) { return (SlGlyph){0}; }
    memset(added, 0, missing);
    for (int row = 0; row < height; row++) {
        memcpy(font->atlas.data + (font->shelf_y + row) * SL_ATLAS_WIDTH + font->shelf_x,
               bitmap->buffer + row * bitmap->pitch, (size_t)width);
    }
    font->shelf_x += width;
    return (SlGlyph){.left = slot->bitmap_left,
                     .top = font->ascent - slot->bitmap_top,
                     .width = width,
                     .height = height,
                     .advance = (int)(slot->advance.x >> SUBPIXEL_SHIFT),
                     .atlas_x = font->shelf_x - width,
                     .atlas_y = font->shelf_y};
}

static void render_glyphs(SlFont *font, FT_Face face)
{
    font->ascent = (int)(face->size->metrics.ascender >> SUBPIXEL_SHIFT);
    font->line_height = font->ascent - (int)(face->size->metrics.descender >> SUBPIXEL_SHIFT);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        const uint32_t code = i < LATIN_END      ? (uint32_t)i
                              : i < LETTER_COUNT ? (uint32_t)(CYRILLIC + i - LATIN_END)
                                                 : SYMBOLS[i - LETTER_COUNT];
        const bool known = code >= ' ' && FT_Get_Char_Index(face, code) != 0;
        if (FT_Load_Char(face, known ? code : '?', FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) == 0) {
            font->glyphs[i] = add_to_atlas(font, face->glyph);
        }
    }
    font->hash = sl_hash_bytes(0, font->atlas.data, font->atlas.size);
}

SlFont *sl_font_create(int pixels, bool bold, SlError *err)
{
    SlFont *font = calloc(1, sizeof *font);
    FT_Library library = NULL;
    FT_Face face = font && FT_Init_FreeType(&library) == 0 ? open_face(library, bold) : NULL;
    if (face && FT_Set_Pixel_Sizes(face, 0, (FT_UInt)pixels) == 0) { render_glyphs(font, face); }
    FT_Done_FreeType(library);
    if (font && font->atlas.size > 0 && !font->atlas.failed) { return font; }
    sl_font_destroy(font);
    sl_fail(err, "no sans-serif font could be loaded; install one, such as DejaVu Sans");
    return NULL;
}

void sl_font_destroy(SlFont *font)
{
    if (font) { sl_buffer_free(&font->atlas); }
    free(font);
}

int sl_font_line_height(const SlFont *font) { return font->line_height; }

const SlGlyph *sl_font_next_glyph(const SlFont *font, const char **text)
{
    utf8proc_int32_t read;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &read);
    *text += SL_MAX(length, 1);
    const uint32_t code = length > 0 ? (uint32_t)read : '?';
    if (code < LATIN_END) { return &font->glyphs[code]; }
    if (code - CYRILLIC < CYRILLIC_COUNT) { return &font->glyphs[LATIN_END + code - CYRILLIC]; }
    for (int i = 0; i < SL_COUNT_OF(SYMBOLS); i++) {
        if (SYMBOLS[i] == code) { return &font->glyphs[LETTER_COUNT + i]; }
    }
    return &font->glyphs['?'];
}

int sl_font_measure(const SlFont *font, const char *text, int length)
{
    int width = 0;
    for (const char *end = text + strnlen(text, length < 0 ? INT_MAX : (size_t)length); text < end;) {
        width += sl_font_next_glyph(font, &text)->advance;
    }
    return width;
}

int sl_font_fit(const SlFont *font, const char *text, int width)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        width -= sl_font_next_glyph(font, &next)->advance;
        if (width < 0) { break; }
    }
    return (int)(end - text);
}

SlAtlas sl_font_atlas(const SlFont *font)
{
    return (SlAtlas){(const uint8_t *)font->atlas.data, (int)(font->atlas.size / SL_ATLAS_WIDTH), font->hash};
}
