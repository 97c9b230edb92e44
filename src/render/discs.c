#include "render/discs.h"
#include "gl/context.h"
#include "render/body_heap.frag.h"
#include "render/disc.frag.h"
#include "render/disc.vert.h"
#include "render/streak.frag.h"

// Points are cheaper than squares, but drivers limit their size, and drop one whose centre leaves the viewport.
enum { POINT_MARGIN = 31, BLOCK = 4096 };
enum { POSITION, BITS };
enum { STROKE_STEPS = 32 };                            // a fin or a wing beats once in so many
static const float USUAL_SPEED = 4, FLAT_UP_TO = 2.5f; // pixels a step; a radius on screen

void sl_discs_free(SlDiscs *discs)
{
    for (int i = 0; i < SL_DISC_PASSES; i++) { glDeleteProgram(discs->programs[i].program); }
    glDeleteBuffers(1, &discs->buffer);
    SL_ARRAY_FREE(&discs->visible);
}

bool sl_discs_prepare(SlDiscs *discs, const SlDots *dots, SlError *err)
{
    discs->visible.count = discs->particle_count = 0;
    if (dots->device) { return true; }
    for (int tile = 0; tile < dots->tile_count; tile++) {
        for (int first = 0; first < dots->count; first += BLOCK) {
            const int count = SL_MIN(dots->count - first, BLOCK);
            SlDot *room = SL_ARRAY_EXTEND(&discs->visible, count);
            if (room) { discs->visible.count -= count - sl_dots_gather(dots, tile, dots->reach, first, count, room); }
        }
    }
    discs->particle_count = discs->visible.count;
    discs->longest_bond = sl_dots_gather_bonds(dots, &discs->visible);
    if (discs->visible.failed) { return sl_fail(err, "not enough memory to draw %d particles", dots->count); }
    if (!discs->buffer) { glGenBuffers(1, &discs->buffer); }
    glBindBuffer(GL_ARRAY_BUFFER, discs->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)SL_ARRAY_BYTES(&discs->visible), discs->visible.items, GL_STREAM_DRAW);
    return true;
}

static void set_uniforms(const SlDots *dots, GLuint program)
{
    const SlView *view = dots->view;
    float styles[SL_MAX_SPECIES][4];
    for (int i = 0; i < SL_MAX_SPECIES; i++) {
        const SlStyle *style = &view->look.styles[i];
        memcpy(styles[i], (float[]){style->size, style->shine, style->body * dots->zoom, style->figure},
               sizeof *styles);
    }
    glUniform4fv(glGetUniformLocation(program, "styles"), SL_MAX_SPECIES, styles[0]);
    sl_dots_set_uniforms(dots, program);
    sl_light_set_uniforms(dots->light, view, program);
    sl_set_float(program, "dimness", dots->light->is_dim);
    sl_set_float(program, "stroke", ((double)(view->frame->step % STROKE_STEPS) - view->lag) / STROKE_STEPS);
}

static void draw_batch(int count, bool as_points)
{
    if (as_points) {
        glDrawArrays(GL_POINTS, 0, count);
    } else {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

typedef struct Batch {
    int first, count; // of the host's dots
    float reach;      // in pixels of the view
    int shrink;
} Batch;

// With the program in use.
static void draw(const SlDiscs *discs, const SlDots *dots, GLuint program, Batch batch)
{
    const int shrink = batch.shrink;
    const int width = sl_divide_up(dots->view->camera.width, shrink);
    const int height = sl_divide_up(dots->view->camera.height, shrink);
    const bool as_points = batch.reach / shrink + 1 < POINT_MARGIN &&
                           SL_MAX(width, height) + 2 * POINT_MARGIN <= sl_gl_integer(GL_MAX_TEXTURE_SIZE);
    const int margin = as_points ? POINT_MARGIN : 0;
    set_uniforms(dots, program);
    sl_set_float(program, "margin", margin);
    sl_set_float(program, "shrink", shrink);
    sl_set_vec2(program, "target_size", width, height);
    glViewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindBuffer(GL_ARRAY_BUFFER, dots->device ? dots->device : discs->buffer);
    const size_t offset = (size_t)batch.first * sizeof(SlDot);
    // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(POSITION, 2, GL_FLOAT, GL_FALSE, sizeof(SlDot), (void *)offset);
    glVertexAttribIPointer(BITS, 2, GL_UNSIGNED_INT, sizeof(SlDot), (void *)(offset + offsetof(SlDot, shades)));
    // NOLINTEND(performance-no-int-to-ptr)
    for (GLuint attribute = POSITION; attribute <= BITS; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, !as_points);
    }
    if (!dots->device) { draw_batch(batch.count, as_points); }
    for (int tile = 0; dots->device && tile < dots->tile_count; tile++) {
        sl_set_vec2(program, "corner", dots->corners[tile].x, dots->corners[tile].y);
        draw_batch(dots->count, as_points);
    }
    glDisableVertexAttribArray(POSITION);
    glDisableVertexAttribArray(BITS);
    glViewport(0, 0, width, height);
}

// Back from each dot, by `scale` times its motion.
static bool draw_lines(SlDiscs *discs, const SlDots *dots, int first, int count, float scale, float longest,
                       SlError *err)
{
    SlVariant *variant = &discs->programs[SL_PASS_STREAKS];
    if (!sl_variant_use(variant, "#define STREAKS\n", disc_vert, streak_frag, err)) { return false; }
    sl_set_float(variant->program, "streak_scale", scale * dots->zoom);
    sl_set_float(variant->program, "longest_streak", longest);
    draw(discs, dots, variant->program, (Batch){first, count, dots->reach + longest / 2, 1});
    return true;
}

bool sl_discs_draw(SlDiscs *discs, const SlDots *dots, SlError *err)
{
    const int bonds = discs->visible.count - discs->particle_count;
    if (bonds > 0 && !draw_lines(discs, dots, discs->particle_count, bonds, 1, discs->longest_bond, err)) {
        return false;
    }
    // Software runs every line of a shader on every pixel, so each look gets only what it needs.
    const char *prelude = dots->has_limbs                                ? "#define LIMBS\n#define RELIEF\n"
                          : dots->is_styled || dots->radius > FLAT_UP_TO ? "#define RELIEF\n"
                                                                         : "";
    SlVariant *variant = &discs->programs[SL_PASS_FIGURES];
    if (!sl_variant_use(variant, prelude, disc_vert, disc_frag, err)) { return false; }
    draw(discs, dots, variant->program, (Batch){0, discs->particle_count, dots->reach, 1});
    return true;
}

bool sl_discs_draw_streaks(SlDiscs *discs, const SlDots *dots, float steps, SlError *err)
{
    const float longest = 2 * USUAL_SPEED * fabsf(steps) * dots->zoom;
    return draw_lines(discs, dots, 0, discs->particle_count, steps, longest, err);
}

bool sl_discs_draw_bodies(SlDiscs *discs, const SlDots *dots, int shrink, SlError *err)
{
    SlVariant *variant = &discs->programs[SL_PASS_BODIES];
    if (!sl_variant_use(variant, "#define BODIES\n", disc_vert, body_heap_frag, err)) { return false; }
    draw(discs, dots, variant->program, (Batch){0, discs->particle_count, dots->reach, shrink});
    return true;
}
