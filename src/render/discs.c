#include "render/discs.h"
#include "gl/context.h"
#include "render/disc.frag.h"
#include "render/disc.vert.h"

// Points are cheaper than squares, but drivers limit their size, and drop one whose centre leaves the viewport.
enum { POINT_MARGIN = 31, BLOCK = 4096 };
enum { POSITION, SHADES };

void sl_discs_free(SlDiscs *discs)
{
    glDeleteProgram(discs->program);
    glDeleteBuffers(1, &discs->buffer);
    SL_ARRAY_FREE(&discs->visible);
}

bool sl_discs_prepare(SlDiscs *discs, const SlDots *dots, SlError *err)
{
    if (!discs->program) { discs->program = sl_program_create(disc_vert, disc_frag, err); }
    if (!discs->program) { return false; }
    if (dots->device) { return true; }
    discs->visible.count = 0;
    for (int tile = 0; tile < dots->tile_count; tile++) {
        for (int first = 0; first < dots->count; first += BLOCK) {
            const int count = SL_MIN(dots->count - first, BLOCK);
            SlDot *room = SL_ARRAY_EXTEND(&discs->visible, count);
            if (room) { discs->visible.count -= count - sl_dots_gather(dots, tile, first, count, room); }
        }
    }
    if (discs->visible.failed) { return sl_fail(err, "not enough memory to draw %d particles", dots->count); }
    if (!discs->buffer) { glGenBuffers(1, &discs->buffer); }
    glBindBuffer(GL_ARRAY_BUFFER, discs->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)SL_ARRAY_BYTES(&discs->visible), discs->visible.items, GL_STREAM_DRAW);
    return true;
}

static void draw_batch(int count, bool as_points)
{
    if (as_points) {
        glDrawArrays(GL_POINTS, 0, count);
    } else {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

void sl_discs_draw(const SlDiscs *discs, const SlDots *dots)
{
    const GLuint program = discs->program;
    const int width = dots->view->camera.width, height = dots->view->camera.height;
    const bool as_points = dots->radius + 1 < POINT_MARGIN &&
                           SL_MAX(width, height) + 2 * POINT_MARGIN <= sl_gl_integer(GL_MAX_TEXTURE_SIZE);
    const int margin = as_points ? POINT_MARGIN : 0;
    glUseProgram(program);
    sl_dots_set_uniforms(dots, program);
    sl_set_float(program, "margin", margin);
    glViewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindBuffer(GL_ARRAY_BUFFER, dots->device ? dots->device : discs->buffer);
    glVertexAttribPointer(POSITION, 2, GL_FLOAT, GL_FALSE, sizeof(SlDot), NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribIPointer(SHADES, 1, GL_UNSIGNED_INT, sizeof(SlDot), (void *)offsetof(SlDot, shades));
    for (GLuint attribute = POSITION; attribute <= SHADES; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, !as_points);
    }
    if (!dots->device) { draw_batch(discs->visible.count, as_points); }
    for (int tile = 0; dots->device && tile < dots->tile_count; tile++) {
        sl_set_vec2(program, "corner", dots->corners[tile].x, dots->corners[tile].y);
        draw_batch(dots->count, as_points);
    }
    glDisableVertexAttribArray(POSITION);
    glDisableVertexAttribArray(SHADES);
    glViewport(0, 0, width, height);
}
