#include "render/particle_layer.h"
#include "render/glow.frag.h"

enum {
    // From this many particles on, summing them is quicker than rasterising them.
    MANY_IN_SOFTWARE = 12000,
    MANY_IN_HARDWARE = 1000000,
    STYLES_ARE_WORTH = 5, // times as many, since sums show no size, figure or bond
};
static const float SMALLEST_DISC = 1; // reach on screen
static const double GLOW_GAIN = 3.0, GLOW_OCTAVES = 3.5;

void sl_particle_layer_free(SlParticleLayer *layer)
{
    glDeleteProgram(layer->add_glow);
    sl_dots_free(&layer->dots);
    sl_discs_free(&layer->discs);
    sl_density_free(&layer->density);
    sl_trails_free(&layer->trails);
    sl_bodies_free(&layer->bodies);
    sl_bloom_free(&layer->bloom);
    sl_image_free(&layer->palette);
    sl_image_free(&layer->alone);
}

static bool prepare(SlParticleLayer *layer, SlError *err)
{
    SlDots *dots = &layer->dots;
    sl_image_upload(&layer->palette, GL_RGBA8, SL_MAX_SPECIES, dots->shade_count, dots->colors);
    dots->palette = layer->palette.texture;
    const int many = (layer->is_software ? MANY_IN_SOFTWARE : MANY_IN_HARDWARE) *
                     (dots->is_styled || dots->view->frame->particles.holds ? STYLES_ARE_WORTH : 1);
    layer->as_density = (dots->count >= many || dots->reach < SMALLEST_DISC) && sl_density_can_draw(dots);
    if (layer->as_density && !sl_density_prepare(&layer->density, dots, err)) { return false; }
    return (layer->as_density && !dots->has_bodies) || sl_discs_prepare(&layer->discs, dots, err);
}

static bool paint(SlParticleLayer *layer, SlError *err)
{
    return layer->as_density ? sl_density_draw(&layer->density, &layer->dots, err)
                             : sl_discs_draw(&layer->discs, &layer->dots, err);
}

static bool draw_trails(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    float steps;
    if (!sl_trails_advance(&layer->trails, view, &steps, err)) { return false; }
    const bool extended =
        steps == 0 ||
        (layer->as_density ? paint(layer, err) : sl_discs_draw_streaks(&layer->discs, &layer->dots, steps, err));
    return extended && sl_trails_draw(&layer->trails, view, err);
}

static bool paint_glowing(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    sl_image_resize(&layer->alone, GL_RGBA8, view->camera.width, view->camera.height);
    sl_image_clear(&layer->alone);
    sl_blend(SL_BLEND_OVER);
    if (!paint(layer, err)) { return false; }
    const GLuint light =
        sl_bloom_apply(&layer->bloom, &layer->alone, GL_RGBA16F, GLOW_OCTAVES + log2(layer->dots.radius), err);
    if (!light || !sl_pass_use(&layer->add_glow, glow_frag, err)) { return false; }
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    sl_set_texture(layer->add_glow, "particles", 0, GL_TEXTURE_2D, layer->alone.texture);
    sl_set_texture(layer->add_glow, "light", 1, GL_TEXTURE_2D, light);
    sl_set_float(layer->add_glow, "gain", GLOW_GAIN * view->look.glow);
    sl_pass_run();
    return true;
}

bool sl_particle_layer_draw(SlParticleLayer *layer, const SlView *view, const SlLightLayer *light, SlError *err)
{
    SlDots *dots = &layer->dots;
    if (!sl_dots_describe(dots, view, light)) {
        return sl_fail(err, "not enough memory to draw %d particles", dots->count);
    }
    const bool has_trails = view->look.trails > 0 && dots->count > 0;
    layer->trails.exist &= has_trails;
    if (dots->count == 0) { return true; }
    if (!prepare(layer, err) || (has_trails && !draw_trails(layer, view, err))) { return false; }
    if (dots->has_bodies && !sl_bodies_draw(&layer->bodies, &layer->discs, dots, err)) { return false; }
    if (view->look.glow > 0) { return paint_glowing(layer, view, err); }
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    return paint(layer, err);
}
