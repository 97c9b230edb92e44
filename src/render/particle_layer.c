#include "render/particle_layer.h"
#include "gl/context.h"
#include "render/glow.frag.h"
#include "render/renderer.h"
#include "render/scale.frag.h"

enum {
    LONGEST_TRAIL = 120, // frames
    // From this many particles on, summing them is quicker than rasterising them.
    MANY_IN_SOFTWARE = 12000,
    MANY_IN_HARDWARE = 1000000,
};
static const float SMALLEST_DISC = 1; // radius on screen
static const double TRAIL_END = 0.08; // what fading alone leaves of a trail at its end
static const double TRAIL_OPACITY = 0.6, GLOW_GAIN = 3.0, GLOW_OCTAVES = 3.5;

bool sl_particle_layer_init(SlParticleLayer *layer, SlError *err)
{
    layer->is_software = sl_gl_is_software();
    layer->scale = sl_pass_create(scale_frag, err);
    layer->add_glow = sl_pass_create(glow_frag, err);
    return layer->scale && layer->add_glow && sl_discs_init(&layer->discs, err) &&
           sl_density_init(&layer->density, err) && sl_bloom_init(&layer->bloom, err);
}

void sl_particle_layer_free(SlParticleLayer *layer)
{
    glDeleteProgram(layer->scale);
    glDeleteProgram(layer->add_glow);
    sl_discs_free(&layer->discs);
    sl_density_free(&layer->density);
    sl_bloom_free(&layer->bloom);
    sl_image_free(&layer->palette);
    sl_image_free(&layer->trails);
    sl_image_free(&layer->alone);
}

int sl_trail_length(const SlLook *look) { return (int)ceil(look->trails * LONGEST_TRAIL); }

static bool prepare(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    SlDots *dots = &layer->dots;
    sl_dots_describe(dots, view);
    sl_image_upload(&layer->palette, GL_RGBA8, SL_DOT_SHADES, 1, dots->colors);
    dots->palette = layer->palette.texture;
    const bool many = dots->count >= (layer->is_software ? MANY_IN_SOFTWARE : MANY_IN_HARDWARE);
    layer->as_density = dots->count > 0 && (many || dots->radius < SMALLEST_DISC) && sl_density_can_draw(dots);
    return layer->as_density ? sl_density_prepare(&layer->density, dots, err)
                             : sl_discs_prepare(&layer->discs, dots, err);
}

static void paint(const SlParticleLayer *layer)
{
    sl_blend(SL_BLEND_OVER);
    if (layer->as_density) {
        sl_density_draw(&layer->density, &layer->dots);
    } else {
        sl_discs_draw(&layer->discs, &layer->dots);
    }
}

static void draw_scaled(const SlParticleLayer *layer, GLuint texture, double gain, double offset)
{
    glUseProgram(layer->scale);
    sl_set_texture(layer->scale, "source", 0, GL_TEXTURE_2D, texture);
    sl_set_vec2(layer->scale, "gain_and_offset", gain, offset);
    sl_pass_run();
}

static bool same_view(const SlCamera *a, const SlCamera *b)
{
    return a->center.x == b->center.x && a->center.y == b->center.y && a->zoom == b->zoom && a->tiled == b->tiled;
}

static void fade_trails(SlParticleLayer *layer, int length)
{
    sl_blend(SL_BLEND_OVER);
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    const double kept = pow(TRAIL_END, 1.0 / length);
    glBlendColor(0, 0, 0, (float)kept);
    // Taking a little off as well ends a trail on time. Less than one level would be lost in the rounding.
    draw_scaled(layer, layer->palette.texture, 0, fmax(TRAIL_END * (1 - kept) / (1 - TRAIL_END), 1.0 / 0xff));
}

static void draw_trails(SlParticleLayer *layer, const SlView *view)
{
    const bool resized = sl_image_resize(&layer->trails, GL_RGBA8, view->camera.width, view->camera.height);
    const uint64_t step = view->frame->step;
    const bool afresh = resized || !layer->has_trails || !same_view(&view->camera, &layer->trail_camera) ||
                        (step == 0 && layer->trail_step != 0);
    if (afresh) {
        sl_image_clear(&layer->trails);
    } else if (step != layer->trail_step) {
        sl_image_bind(&layer->trails);
        fade_trails(layer, sl_trail_length(&view->look));
    }
    if (afresh || step != layer->trail_step) { paint(layer); }
    layer->trail_camera = view->camera;
    layer->trail_step = step;
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    draw_scaled(layer, layer->trails.texture, TRAIL_OPACITY, 0);
}

static void paint_glowing(SlParticleLayer *layer, const SlView *view)
{
    sl_image_resize(&layer->alone, GL_RGBA8, view->camera.width, view->camera.height);
    sl_image_clear(&layer->alone);
    paint(layer);
    const GLuint light =
        sl_bloom_apply(&layer->bloom, &layer->alone, GL_RGBA16F, GLOW_OCTAVES + log2(layer->dots.radius));
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    glUseProgram(layer->add_glow);
    sl_set_texture(layer->add_glow, "particles", 0, GL_TEXTURE_2D, layer->alone.texture);
    sl_set_texture(layer->add_glow, "light", 1, GL_TEXTURE_2D, light);
    sl_set_float(layer->add_glow, "gain", GLOW_GAIN * view->look.glow);
    sl_pass_run();
}

bool sl_particle_layer_draw(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    if (!prepare(layer, view, err)) { return false; }
    const bool any = layer->dots.count > 0, trails = any && view->look.trails > 0;
    if (trails) { draw_trails(layer, view); }
    layer->has_trails = trails;
    if (any && view->look.glow > 0) {
        paint_glowing(layer, view);
    } else if (any) {
        sl_view_bind(view);
        paint(layer);
    }
    return true;
}
