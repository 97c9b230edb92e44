#include "render/quad.frag.h"
#include "render/quad.vert.h"
#include "render/quads.h"
#include "render/view.h"
#include <math.h>
#include <stdlib.h>

// Every shape is a rounded box that may be turned; a glyph is one whose cover comes from the atlas instead.
typedef struct Vertex {
    float x, y;
    float center_x, center_y, axis_x, axis_y; // for a glyph, the first two lead from the screen into the atlas
    float half_width, half_height, radius, thickness;
    uint32_t color;
} Vertex;
static const float IS_GLYPH = -1; // as a thickness

struct SlQuadPainter {
    GLuint program, vertex_array, buffer;
    SL_ARRAY(Vertex) vertices;
    SlImage atlas; // those of the fonts, one above the other
    uint64_t atlas_hashes[SL_MAX_FONTS];
    int atlas_tops[SL_MAX_FONTS];
};

static void describe_attribute(GLuint index, int size, GLenum type, size_t offset)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(index, size, type, GL_TRUE, sizeof(Vertex), (void *)offset);
    glEnableVertexAttribArray(index);
}

SlQuadPainter *sl_quad_painter_create(SlError *err)
{
    SlQuadPainter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        sl_fail(err, "not enough memory to draw the controls");
        return NULL;
    }
    painter->program = sl_program_create(quad_vert, quad_frag, err);
    if (!painter->program) {
        free(painter);
        return NULL;
    }
    glGenBuffers(1, &painter->buffer);
    glGenVertexArrays(1, &painter->vertex_array);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    describe_attribute(0, 2, GL_FLOAT, offsetof(Vertex, x));
    describe_attribute(1, 4, GL_FLOAT, offsetof(Vertex, center_x));
    describe_attribute(2, 4, GL_FLOAT, offsetof(Vertex, half_width));
    describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    return painter;
}

void sl_quad_painter_destroy(SlQuadPainter *painter)
{
    if (!painter) { return; }
    glDeleteProgram(painter->program);
    glDeleteBuffers(1, &painter->buffer);
    glDeleteVertexArrays(1, &painter->vertex_array);
    SL_ARRAY_FREE(&painter->vertices);
    sl_image_free(&painter->atlas);
    free(painter);
}

static void update_atlas(SlQuadPainter *painter, const SlQuads *quads)
{
    bool stale = false;
    for (int i = 0; i < SL_MAX_FONTS && quads->fonts[i]; i++) {
        stale |= sl_font_atlas(quads->fonts[i]).hash != painter->atlas_hashes[i];
    }
    if (!stale) { return; }
    SlBuffer pixels = {0};
    for (int i = 0; i < SL_MAX_FONTS; i++) {
        const SlAtlas atlas = quads->fonts[i] ? sl_font_atlas(quads->fonts[i]) : (SlAtlas){0};
        painter->atlas_hashes[i] = atlas.hash;
        painter->atlas_tops[i] = (int)(pixels.size / SL_ATLAS_WIDTH);
        if (atlas.coverage) { sl_buffer_add(&pixels, atlas.coverage, (size_t)atlas.height * SL_ATLAS_WIDTH); }
    }
    sl_image_upload(&painter->atlas, GL_R8, SL_ATLAS_WIDTH, (int)(pixels.size / SL_ATLAS_WIDTH), pixels.data);
    sl_buffer_free(&pixels);
}

static Vertex shape_of(const SlQuadPainter *painter, const SlQuad *quad)
{
    const SlRect rect = quad->rect;
    Vertex shape = {.center_x = rect.x + rect.width / 2,
                    .center_y = rect.y + rect.height / 2,
                    .axis_x = 1,
                    .color = __builtin_bswap32(quad->color)};
    if (quad->kind == SL_QUAD_GLYPH) {
        shape.center_x = rect.x - quad->atlas_x;
        shape.center_y = rect.y - (quad->atlas_y + painter->atlas_tops[quad->font]);
        shape.thickness = IS_GLYPH;
    } else if (quad->kind == SL_QUAD_LINE) {
        const float length = hypotf(rect.width, rect.height);
        shape.axis_x = length > 0 ? rect.width / length : 1;
        shape.axis_y = length > 0 ? rect.height / length : 0;
        shape.half_height = shape.radius = quad->thickness / 2;
        shape.half_width = length / 2 + shape.radius;
    } else {
        shape.half_width = rect.width / 2;
        shape.half_height = rect.height / 2;
        shape.radius = fminf(quad->radius, fminf(shape.half_width, shape.half_height));
        shape.thickness = quad->thickness;
    }
    return shape;
}

static void add_box(SlQuadPainter *painter, const Vertex *shape, float left, float top, float right, float bottom)
{
    static const int CORNERS[] = {0, 1, 2, 2, 1, 3};
    if (left >= right || top >= bottom) { return; }
    Vertex *vertices = SL_ARRAY_EXTEND(&painter->vertices, SL_COUNT_OF(CORNERS));
    for (int i = 0; vertices && i < SL_COUNT_OF(CORNERS); i++) {
        vertices[i] = *shape;
        vertices[i].x = CORNERS[i] % 2 ? right : left;
        vertices[i].y = CORNERS[i] / 2 ? bottom : top;
    }
}

// Covers the whole pixels that the shape touches inside its clip, but not the hole of an outline.
static void add_triangles(SlQuadPainter *painter, const SlQuad *quad)
{
    const SlRect rect = quad->rect, clip = quad->clip;
    const float margin = quad->kind == SL_QUAD_LINE ? quad->thickness / 2 : 0;
    const float xs[] = {fmaxf(floorf(rect.x + fminf(rect.width, 0) - margin), clip.x),
                        fminf(ceilf(rect.x + fmaxf(rect.width, 0) + margin), clip.x + clip.width)};
    const float ys[] = {fmaxf(floorf(rect.y + fminf(rect.height, 0) - margin), clip.y),
                        fminf(ceilf(rect.y + fmaxf(rect.height, 0) + margin), clip.y + clip.height)};
    if (xs[0] >= xs[1] || ys[0] >= ys[1]) { return; }
    const Vertex shape = shape_of(painter, quad);
    const float rim = shape.radius + quad->thickness + 1;
    const float left = fmaxf(ceilf(rect.x + rim), xs[0]), right = fminf(floorf(rect.x + rect.width - rim), xs[1]);
    const float top = fmaxf(ceilf(rect.y + rim), ys[0]), bottom = fminf(floorf(rect.y + rect.height - rim), ys[1]);
    if (quad->kind != SL_QUAD_RECT || quad->thickness == 0 || left >= right || top >= bottom) {
        add_box(painter, &shape, xs[0], ys[0], xs[1], ys[1]);
        return;
    }
    add_box(painter, &shape, xs[0], ys[0], xs[1], top);
    add_box(painter, &shape, xs[0], top, left, bottom);
    add_box(painter, &shape, right, top, xs[1], bottom);
    add_box(painter, &shape, xs[0], bottom, xs[1], ys[1]);
}

void sl_quad_painter_draw(SlQuadPainter *painter, const SlQuads *quads, int width, int height)
{
    update_atlas(painter, quads);
    painter->vertices.count = 0;
    for (int i = 0; i < sl_quads_count(quads); i++) { add_triangles(painter, &sl_quads_items(quads)[i]); }
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)SL_ARRAY_BYTES(&painter->vertices), painter->vertices.items,
                 GL_STREAM_DRAW);
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
    sl_blend(SL_BLEND_OVER);
    glUseProgram(painter->program);
    sl_set_texture(painter->program, "atlas", 0, GL_TEXTURE_2D, painter->atlas.texture);
    sl_set_vec2(painter->program, "view_size", width, height);
    glDrawArrays(GL_TRIANGLES, 0, painter->vertices.count);
}
