// A list of flat shapes and text, filled with no OpenGL and drawn in one batch, in order.
// Lengths are screen pixels from the top left. Colours are 0xRRGGBBAA, not premultiplied.
#pragma once
#include "containers/array.h"
#include "render/font.h"

enum { SL_MAX_FONTS = 4 }; // in one list

typedef struct SlRect {
    float x, y, width, height;
} SlRect;

typedef enum SlQuadKind { SL_QUAD_RECT, SL_QUAD_LINE, SL_QUAD_GLYPH } SlQuadKind;

typedef struct SlQuad {
    SlQuadKind kind;
    SlRect rect; // a line runs from (x, y) to (x + width, y + height)
    SlRect clip;
    uint32_t color;
    float radius;               // of a rectangle's corners
    float thickness;            // of a line, or of a rectangle's outline; 0 fills the rectangle
    int font, atlas_x, atlas_y; // a glyph's; `font` is an index into the list's
} SlQuad;

// Starts as {0}.
typedef struct SlQuads {
    SL_ARRAY(SlQuad) list;
    const SlFont *fonts[SL_MAX_FONTS];
    bool clipped;
    SlRect clip;
} SlQuads;

void sl_quads_free(SlQuads *quads);
void sl_quads_clear(SlQuads *quads); // keeps the memory, and ends clipping
static inline int sl_quads_count(const SlQuads *quads) { return quads->list.count; }
static inline const SlQuad *sl_quads_items(const SlQuads *quads) { return quads->list.items; }
// What is added from now on shows only inside `clip`; NULL ends that. What lies wholly outside is left out.
void sl_quads_clip(SlQuads *quads, const SlRect *clip);

// The outline lies inside `rect`, and a thickness of 0 fills it. A radius of half the side makes a ring, or a disc.
void sl_quads_outline(SlQuads *quads, SlRect rect, float radius, float thickness, uint32_t color);
void sl_quads_line(SlQuads *quads, float x1, float y1, float x2, float y2, float thickness, uint32_t color);
// (x, y) is the top left of the line. `length` is as for sl_font_measure. The font must outlive the list's drawing.
// Returns the x at which the text ends.
float sl_quads_text(SlQuads *quads, const SlFont *font, float x, float y, const char *text, int length, uint32_t color);

// The OpenGL side. Every call needs the context in which the painter was made to be current.
typedef struct SlQuadPainter SlQuadPainter;
SlQuadPainter *sl_quad_painter_create(SlError *err);
void sl_quad_painter_destroy(SlQuadPainter *painter); // Accepts NULL.
// Blends the list over the bound framebuffer, which has that size.
void sl_quad_painter_draw(SlQuadPainter *painter, const SlQuads *quads, int width, int height);
