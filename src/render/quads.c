#include "render/quads.h"
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static const SlRect EVERYWHERE = {0, 0, 65536, 65536};

void sl_quads_free(SlQuads *quads)
{
    SL_ARRAY_FREE(&quads->list);
    *quads = (SlQuads){0};
}

void sl_quads_clear(SlQuads *quads)
{
    quads->list.count = 0;
    *quads = (SlQuads){.list = quads->list};
}

void sl_quads_clip(SlQuads *quads, const SlRect *clip)
{
    quads->clipped = clip != NULL;
    if (clip) { quads->clip = *clip; }
}

// Whether a span, which may run backwards, comes within `margin` of another.
static bool spans_meet(float start, float length, float margin, float other_start, float other_length)
{
    return fminf(start, start + length) - margin < other_start + other_length &&
           fmaxf(start, start + length) + margin > other_start;
}

static void add(SlQuads *quads, SlQuad quad)
{
    quad.clip = quads->clipped ? quads->clip : EVERYWHERE;
    const bool is_line = quad.kind == SL_QUAD_LINE;
    const float margin = is_line ? quad.thickness : 0;
    if ((is_line || (quad.rect.width > 0 && quad.rect.height > 0)) &&
        spans_meet(quad.rect.x, quad.rect.width, margin, quad.clip.x, quad.clip.width) &&
        spans_meet(quad.rect.y, quad.rect.height, margin, quad.clip.y, quad.clip.height)) {
        SL_ARRAY_ADD(&quads->list, quad);
    }
}

void sl_quads_outline(SlQuads *quads, SlRect rect, float radius, float thickness, uint32_t color)
{
    add(quads, (SlQuad){SL_QUAD_RECT, rect, .color = color, .radius = radius, .thickness = thickness});
}

void sl_quads_line(SlQuads *quads, float x1, float y1, float x2, float y2, float thickness, uint32_t color)
{
    add(quads, (SlQuad){SL_QUAD_LINE, {x1, y1, x2 - x1, y2 - y1}, .color = color, .thickness = thickness});
}

static int font_index(SlQuads *quads, const SlFont *font)
{
    int index = 0;
    while (index < SL_MAX_FONTS - 1 && quads->fonts[index] && quads->fonts[index] != font) { index++; }
    assert(!quads->fonts[index] || quads->fonts[index] == font);
    quads->fonts[index] = font;
    return index;
}

float sl_quads_text(SlQuads *quads, const SlFont *font, float x, float y, const char *text, int length, uint32_t color)
{
    const int index = font_index(quads, font);
    const char *end = text + strnlen(text, length < 0 ? INT_MAX : (size_t)length);
    // Whole pixels keep the glyphs sharp.
    float pen = roundf(x);
    while (text < end) {
        const SlGlyph *glyph = sl_font_next_glyph(font, &text);
        const SlRect rect = {pen + glyph->left, roundf(y) + glyph->top, glyph->width, glyph->height};
        add(quads, (SlQuad){SL_QUAD_GLYPH, rect, .color = color, .font = index, .atlas_x = glyph->atlas_x,
                            .atlas_y = glyph->atlas_y});
        pen += glyph->advance;
    }
    return pen;
}
