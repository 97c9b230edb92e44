#include "render/particle_layer.h"
#include "render/glow.frag.h"
#include "render/level.frag.h"
#include "render/renderer.h"
#include "render/trail.frag.h"
#include <stdlib.h>

enum {
    LONGEST_TRAIL = 120, // frames
    // From this many particles on, summing them is quicker than rasterising them.
    MANY_IN_SOFTWARE = 12000,
    MANY_IN_HARDWARE = 1000000,
};
static const float SMALLEST_DISC = 1; // radius on screen
static const double TRAIL_END = 0.08; // what fading alone leaves of a trail at its end
static const double GLOW_GAIN = 3.0, GLOW_OCTAVES = 3.5;

void sl_particle_layer_free(SlParticleLayer *layer)
{
    glDeleteProgram(layer->fade);
    glDeleteProgram(layer->add_trails);
    glDeleteProgram(layer->add_glow);
    sl_discs_free(&layer->discs);
    sl_density_free(&layer->density);
    sl_bloom_free(&layer->bloom);
    sl_image_free(&layer->palette);
    sl_image_free(&layer->trails);
    sl_image_free(&layer->alone);
}

int sl_trail_length(const SlLook *look) { return (int)ceil(look->trails * LONGEST_TRAIL); }

static bool prepare(SlParticleLayer *layer, SlError *err)
{
    SlDots *dots = &layer->dots;
    sl_image_upload(&layer->palette, GL_RGBA8, SL_DOT_SHADES, 1, dots->colors);
    dots->palette = layer->palette.texture;
    const bool many = dots->count >= (layer->is_software ? MANY_IN_SOFTWARE : MANY_IN_HARDWARE);
    layer->as_density = (many || dots->radius < SMALLEST_DISC) && sl_density_can_draw(dots);
    return layer->as_density ? sl_density_prepare(&layer->density, dots, err)
                             : sl_discs_prepare(&layer->discs, dots, err);
}

static bool paint(SlParticleLayer *layer, SlError *err)
{
    sl_blend(SL_BLEND_OVER);
    if (layer->as_density) { return sl_density_draw(&layer->density, &layer->dots, err); }
    sl_discs_draw(&layer->discs, &layer->dots);
    return true;
}

static bool same_view(const SlCamera *a, const SlCamera *b)
{
    return a->center.x == b->center.x && a->center.y == b->center.y && a->zoom == b->zoom && a->tiled == b->tiled;
}

static bool fade_trails(SlParticleLayer *layer, int length, SlError *err)
{
    if (!sl_pass_use(&layer->fade, level_frag, err)) { return false; }
    sl_image_bind(&layer->trails);
    sl_blend(SL_BLEND_OVER);
    glBlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
    const double kept = pow(TRAIL_END, 1.0 / length);
    glBlendColor(0, 0, 0, (float)kept);
    // Taking a little off as well ends a trail on time. Less than one level would be lost in the rounding.
    sl_set_float(layer->fade, "level", fmax(TRAIL_END * (1 - kept) / (1 - TRAIL_END), 1.0 / 0xff));
    sl_pass_run();
    return true;
}

// Whether the frame follows from those in the trails by steps alone: not by an edit, a restart, an undo or a seek.
static bool continues_trails(const SlTrailEnd *end, const SlFrame *frame)
{
    if (frame->seed != end->seed || frame->recipe->species_count != end->species_count) { return false; }
    const int64_t steps = (int64_t)(frame->step - end->step);
    if (steps == 0) { return memcmp(frame->populations, end->populations, sizeof end->populations) == 0; }
    return frame->step != 0 && llabs(steps) <= LONGEST_TRAIL && steps * end->direction >= 0;
}

static void note_trail_end(SlTrailEnd *end, const SlView *view)
{
    const SlFrame *frame = view->frame;
    if (frame->step != end->step) { end->direction = frame->step > end->step ? 1 : -1; }
    end->camera = view->camera;
    end->seed = frame->seed;
    end->step = frame->step;
    end->species_count = frame->recipe->species_count;
    memcpy(end->populations, frame->populations, sizeof end->populations);
}

static bool extend_trails(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    SlTrailEnd *end = &layer->trail_end;
    const bool resized = sl_image_resize(&layer->trails, GL_RGBA8, view->camera.width, view->camera.height);
    const bool stepped = view->frame->step != end->step;
    const bool afresh =
        resized || !layer->has_trails || !same_view(&view->camera, &end->camera) || !continues_trails(end, view->frame);
    note_trail_end(end, view);
    if (afresh) {
        end->direction = 0;
        sl_image_clear(&layer->trails);
        return paint(layer, err);
    }
    return !stepped || (fade_trails(layer, sl_trail_length(&view->look), err) && paint(layer, err));
}

static bool draw_trails(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    if (!extend_trails(layer, view, err) || !sl_pass_use(&layer->add_trails, trail_frag, err)) { return false; }
    sl_view_bind(view);
    sl_blend(SL_BLEND_OVER);
    sl_set_texture(layer->add_trails, "trails", 0, GL_TEXTURE_2D, layer->trails.texture);
    sl_pass_run();
    return true;
}

static bool paint_glowing(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    sl_image_resize(&layer->alone, GL_RGBA8, view->camera.width, view->camera.height);
    sl_image_clear(&layer->alone);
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

bool sl_particle_layer_draw(SlParticleLayer *layer, const SlView *view, SlError *err)
{
    sl_dots_describe(&layer->dots, view);
    if (layer->dots.count == 0) {
        layer->has_trails = false;
        return true;
    }
    const bool has_trails = view->look.trails > 0;
    if (!prepare(layer, err) || (has_trails && !draw_trails(layer, view, err))) { return false; }
    layer->has_trails = has_trails;
    if (view->look.glow > 0) { return paint_glowing(layer, view, err); }
    sl_view_bind(view);
    return paint(layer, err);
}
