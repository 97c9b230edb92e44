#include "render/bodies.h"
#include "render/body.frag.h"
#include "render/body_shade.frag.h"

// The texels along the radius of the smallest heap, and the most pixels that a texel may span.
static const struct {
    float texels;
    int coarsest;
} QUALITIES[] = {[SL_QUALITY_FAST] = {3.5f, 6}, [SL_QUALITY_FINE] = {8, 4}, [SL_QUALITY_BEST] = {16, 2}};

enum { UNSEEN_BLUR = 3 }; // at the quality `fast`, texels of up to so many pixels are just stretched
static const float SHARPEST = 40;

void sl_bodies_free(SlBodies *bodies)
{
    glDeleteProgram(bodies->shade.program);
    glDeleteProgram(bodies->copy);
    glDeleteProgram(bodies->place);
    sl_image_free(&bodies->heaps);
    sl_image_free(&bodies->shaded);
    sl_image_free(&bodies->finished);
}

// On screen.
static float smallest_heap(const SlDots *dots)
{
    float smallest = INFINITY;
    for (int i = 0; i < dots->view->frame->recipe->species_count; i++) {
        const float body = dots->view->look.styles[i].body;
        if (body > 0) { smallest = fminf(smallest, body * dots->zoom); }
    }
    return smallest;
}

// Over the view, with `shrink` pixels to a texel.
static bool stretch(SlBodies *bodies, const SlView *view, const SlImage *image, int shrink, SlError *err)
{
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    const SlPoint size = {(double)view->camera.width / (image->width * shrink),
                          (double)view->camera.height / (image->height * shrink)};
    return sl_pass_copy(&bodies->copy, image, (SlPoint){0, 0}, size, err);
}

// From the shaded image into the bound one, in whose pixels `radius` and `shrink` are.
static bool make_jelly(SlBodies *bodies, float radius, double shrink, SlError *err)
{
    if (!sl_pass_use(&bodies->place, body_frag, err)) { return false; }
    sl_set_texture(bodies->place, "shaded", 0, GL_TEXTURE_2D, bodies->shaded.texture);
    sl_set_vec2(bodies->place, "per_pixel", 1 / (bodies->shaded.width * shrink), 1 / (bodies->shaded.height * shrink));
    sl_set_float(bodies->place, "sharpness", fminf(radius, SHARPEST));
    sl_pass_run();
    return true;
}

bool sl_bodies_draw(SlBodies *bodies, SlDiscs *discs, const SlDots *dots, SlError *err)
{
    const SlView *view = dots->view;
    const float radius = smallest_heap(dots);
    const SlQuality quality = view->look.quality;
    const int shrink = (int)SL_CLAMP(roundf(radius / QUALITIES[quality].texels), 1, QUALITIES[quality].coarsest);
    const int width = sl_divide_up(view->camera.width, shrink), height = sl_divide_up(view->camera.height, shrink);
    sl_image_resize(&bodies->heaps, GL_RGBA16F, width, height);
    sl_image_resize(&bodies->shaded, GL_RGBA8, width, height);
    sl_image_clear(&bodies->heaps);
    sl_blend(SL_BLEND_OVER);
    glBlendFunc(GL_ONE, GL_ONE);
    if (!sl_discs_draw_bodies(discs, dots, shrink, err)) { return false; }

    const bool is_stretched = shrink <= (quality == SL_QUALITY_FAST ? UNSEEN_BLUR : 1);
    if (!sl_pass_use_variant(&bodies->shade, is_stretched ? "#define FINISHED\n" : "", body_shade_frag, err)) {
        return false;
    }
    sl_image_bind(&bodies->shaded);
    sl_blend(SL_BLEND_NONE);
    sl_set_texture(bodies->shade.program, "heaps", 0, GL_TEXTURE_2D, bodies->heaps.texture);
    sl_set_float(bodies->shade.program, "steepness", radius / shrink);
    sl_set_float(bodies->shade.program, "sharpness", 0.8 * radius / shrink);
    sl_pass_run();

    if (is_stretched) { return stretch(bodies, view, &bodies->shaded, shrink, err); }
    if (quality != SL_QUALITY_FAST) {
        sl_view_bind(view);
        sl_blend(SL_BLEND_OVER);
        return make_jelly(bodies, radius, shrink, err);
    }
    sl_image_resize(&bodies->finished, GL_RGBA8, sl_divide_up(view->camera.width, 2),
                    sl_divide_up(view->camera.height, 2));
    sl_image_bind(&bodies->finished);
    return make_jelly(bodies, radius / 2, shrink / 2.0, err) && stretch(bodies, view, &bodies->finished, 2, err);
}
