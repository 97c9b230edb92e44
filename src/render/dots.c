#include "render/dots.h"
#include "base/color.h"
#include "frame/creatures.h"
#include "frame/device_dots.h"

enum { RUN = 32 };                      // particles
static const float FIGURE_REACH = 2.3f; // in radii, as in disc.vert

// From rest to the fastest: they grow lighter all the way, so that the order reads without telling hues apart.
static const uint32_t SPEED_COLORS[] = {0x2b3f9e, 0x2f8fe0, 0x4fe0c0, 0xf5e356, 0xfff7ec};

static int tile_of(double position, int period)
{
    return (int)SL_CLAMP(floor(position / period), -SL_FARTHEST_TILE, SL_FARTHEST_TILE);
}

static void find_tiles(SlDots *dots, const SlCamera *camera)
{
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, 0});
    dots->corners[0] = corner;
    dots->tile_count = !camera->tiled;
    if (!camera->tiled) { return; }
    const double margin = dots->reach + 1;
    const SlPoint low = sl_camera_to_world(camera, (SlPoint){-margin, -margin});
    const SlPoint high = sl_camera_to_world(camera, (SlPoint){camera->width + margin, camera->height + margin});
    const int width = camera->world_width, height = camera->world_height;
    for (int row = tile_of(low.y, height); row <= tile_of(high.y, height); row++) {
        for (int column = tile_of(low.x, width); column <= tile_of(high.x, width); column++) {
            dots->corners[dots->tile_count++] = (SlPoint){corner.x - column * width, corner.y - row * height};
        }
    }
}

static void describe_styles(SlDots *dots, const SlView *view)
{
    dots->reach = dots->radius;
    dots->has_limbs = dots->has_bodies = dots->is_styled = false;
    for (int species = 0; species < view->frame->recipe->species_count; species++) {
        const SlStyle *style = &view->look.styles[species];
        const bool has_limbs = style->figure >= SL_FIGURE_DROP;
        const float radii = style->size * (has_limbs || style->shine > 0 ? FIGURE_REACH : 1);
        dots->reach = SL_MAX(dots->reach, SL_MAX(dots->radius * radii, style->body * dots->zoom));
        dots->has_limbs |= has_limbs;
        dots->has_bodies |= style->body > 0;
        dots->is_styled |= radii != 1;
    }
}

void sl_dots_free(SlDots *dots) { SL_ARRAY_FREE(&dots->shades); }

// The view's look may differ from the recipe's.
static bool choose_colors(SlDots *dots, const SlView *view)
{
    const SlRecipe *recipe = view->frame->recipe;
    const bool by_speed = view->look.coloring == SL_COLOR_BY_SPEED;
    const bool has_shades = !by_speed && !dots->device && sl_look_has_shades(recipe, &view->look);
    dots->shade_count = by_speed || has_shades ? SL_DOT_SHADES : 1;
    for (int species = 0; species < recipe->species_count; species++) {
        for (int shade = 0; shade < dots->shade_count; shade++) {
            const uint32_t color = by_speed ? sl_ramp_color(SPEED_COLORS, SL_COUNT_OF(SPEED_COLORS), shade)
                                            : sl_shade_color(recipe, &view->look, species, shade);
            dots->colors[shade][species] = sl_rgba_bytes(color, 0xff);
        }
    }
    dots->shades.count = 0;
    if (!has_shades || dots->count == 0) { return true; }
    if (!SL_ARRAY_EXTEND(&dots->shades, dots->count)) { return false; }
    sl_frame_shades(view->frame, &view->look, dots->shades.items);
    return true;
}

bool sl_dots_describe(SlDots *dots, const SlView *view, const SlLightLayer *light)
{
    const SlFrame *frame = view->frame;
    dots->view = view;
    dots->light = light;
    dots->device = frame->device && frame->particles.count == 0 ? sl_device_dots(frame)->buffer : 0;
    dots->count = dots->device ? frame->particle_count : frame->particles.count;
    dots->zoom = (float)view->camera.zoom;
    dots->radius = fmax(view->look.radius * dots->zoom, 0.5f); // anything smaller would flicker as it moved
    describe_styles(dots, view);
    find_tiles(dots, &view->camera);
    return choose_colors(dots, view);
}

void sl_dots_set_uniforms(const SlDots *dots, GLuint program)
{
    sl_set_texture(program, "palette", 0, GL_TEXTURE_2D, dots->palette);
    sl_set_int(program, "shade_mask", dots->shade_count - 1);
    sl_set_float(program, "lag", dots->device ? dots->view->lag : 0);
    sl_set_float(program, "radius", dots->radius);
    sl_set_float(program, "zoom", dots->device ? dots->zoom : 1);
    sl_set_vec2(program, "corner", 0, 0);
    sl_set_vec2(program, "view_size", dots->view->camera.width, dots->view->camera.height);
}

// Where particles are drawn on one tile, and which of them show.
typedef struct Placing {
    float left, top, zoom, lag, half_width, half_height, reach_x, reach_y;
} Placing;

SL_INLINE SlDot place_of(const Placing *placing, const SlParticles *particles, int i)
{
    return (SlDot){.x = (particles->x[i] - placing->lag * particles->vx[i] - placing->left) * placing->zoom,
                   .y = (particles->y[i] - placing->lag * particles->vy[i] - placing->top) * placing->zoom};
}

SL_INLINE int shows(const Placing *placing, SlDot dot)
{
    return (int)(fabsf(dot.x - placing->half_width) < placing->reach_x) &
           (fabsf(dot.y - placing->half_height) < placing->reach_y);
}

// A close view, and the sliver of a neighbouring tile, show few. The compiler vectorises this.
SL_INLINE bool shows_any_of_run(const Placing *placing, const SlParticles *particles, int first)
{
    int any = 0;
    for (int i = 0; i < RUN; i++) { any |= shows(placing, place_of(placing, particles, first + i)); }
    return any;
}

int sl_dots_gather(const SlDots *dots, int tile, float reach, int first, int count, SlDot *visible)
{
    const SlParticles particles = dots->view->frame->particles;
    const float half_width = dots->view->camera.width / 2.0f, half_height = dots->view->camera.height / 2.0f;
    const Placing placing = {(float)dots->corners[tile].x,
                             (float)dots->corners[tile].y,
                             dots->zoom,
                             dots->view->lag,
                             half_width,
                             half_height,
                             half_width + reach + 0.5f,
                             half_height + reach + 0.5f};
    const uint8_t *shades = dots->shades.count > 0 ? dots->shades.items : NULL;
    const bool by_speed = dots->shade_count > 1;
    int found = 0;
    for (const int end = first + count; first < end; first += RUN) {
        if (first + RUN <= end && !shows_any_of_run(&placing, &particles, first)) { continue; }
        for (int i = first; i < SL_MIN(first + RUN, end); i++) {
            const float vx = particles.vx[i], vy = particles.vy[i];
            const uint32_t shade = shades ? shades[i] : by_speed ? sl_speed_shade(vx, vy) : 0;
            SlDot dot = place_of(&placing, &particles, i);
            dot.shades = sl_dot_shades(particles.species[i], shade, particles.id[i]);
            dot.motion = sl_dot_motion(vx, vy);
            // With no branch, since whether a particle shows cannot be predicted.
            visible[found] = dot;
            found += shows(&placing, dot);
        }
    }
    return found;
}

// Along one axis, as they are drawn, and the short way round if the world wraps.
static float way_between(const SlView *view, const float *positions, const float *speeds, int from, int to, int side)
{
    const float way = positions[to] - positions[from] - view->lag * (speeds[to] - speeds[from]);
    return view->frame->recipe->wrap ? way - side * rintf(way / side) : way;
}

float sl_dots_gather_bonds(const SlDots *dots, SlDotList *bonds)
{
    const SlView *view = dots->view;
    const SlParticles *particles = &view->frame->particles;
    float longest = 0;
    for (int i = 0; particles->holds && i < particles->count; i++) {
        const int held = sl_creature_held(view->frame, i);
        if (held < 0) { continue; }
        const float dx = way_between(view, particles->x, particles->vx, held, i, view->frame->recipe->width);
        const float dy = way_between(view, particles->y, particles->vy, held, i, view->frame->recipe->height);
        const float length = sqrtf(dx * dx + dy * dy) * dots->zoom;
        for (int tile = 0; tile < dots->tile_count; tile++) {
            SlDot dot;
            if (!sl_dots_gather(dots, tile, dots->reach + length, i, 1, &dot)) { continue; }
            dot.motion = sl_dot_motion(dx, dy);
            SL_ARRAY_ADD(bonds, dot);
            longest = fmaxf(longest, length);
        }
    }
    return longest;
}
