#include "render/dots.h"
#include "frame/device_dots.h"

enum { FARTHEST_TILE = 16 };

// From rest to the fastest: they grow lighter all the way, so that the order reads without telling hues apart.
static const uint32_t SPEED_COLORS[] = {0x2b3f9e, 0x2f8fe0, 0x4fe0c0, 0xf5e356, 0xfff7ec};

static uint32_t speed_color(int shade)
{
    const int position = shade * (SL_COUNT_OF(SPEED_COLORS) - 1), stop = position / SL_DOT_SHADES;
    const uint32_t share = (uint32_t)(position % SL_DOT_SHADES);
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t from = SPEED_COLORS[stop] >> shift & 0xff, to = SPEED_COLORS[stop + 1] >> shift & 0xff;
        color |= (from * (SL_DOT_SHADES - share) + to * share) / SL_DOT_SHADES << shift;
    }
    return color;
}

static int tile_of(double position, int period)
{
    return (int)SL_CLAMP(floor(position / period), -FARTHEST_TILE, FARTHEST_TILE);
}

static void find_tiles(SlDots *dots, const SlCamera *camera)
{
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, 0});
    dots->corners[0] = corner;
    dots->tile_count = !camera->tiled;
    if (!camera->tiled) { return; }
    const double margin = dots->radius + 1;
    const SlPoint low = sl_camera_to_world(camera, (SlPoint){-margin, -margin});
    const SlPoint high = sl_camera_to_world(camera, (SlPoint){camera->width + margin, camera->height + margin});
    const int width = camera->world_width, height = camera->world_height;
    for (int row = tile_of(low.y, height); row <= tile_of(high.y, height); row++) {
        for (int column = tile_of(low.x, width); column <= tile_of(high.x, width); column++) {
            dots->corners[dots->tile_count++] = (SlPoint){corner.x - column * width, corner.y - row * height};
        }
    }
}

void sl_dots_describe(SlDots *dots, const SlView *view)
{
    const SlFrame *frame = view->frame;
    const bool by_speed = view->look.coloring == SL_COLOR_BY_SPEED;
    dots->view = view;
    dots->device = frame->device && frame->particles.count == 0 ? sl_device_dots(frame)->buffer : 0;
    dots->count = dots->device ? frame->particle_count : frame->particles.count;
    dots->zoom = (float)view->camera.zoom;
    dots->radius = fmax(view->look.radius * dots->zoom, 0.5f); // anything smaller would flicker as it moved
    dots->shade_shift = by_speed ? 8 : 0;
    // The view's look may differ from the recipe's.
    for (int shade = 0; shade < (by_speed ? SL_DOT_SHADES : frame->recipe->species_count); shade++) {
        dots->colors[shade] = sl_rgba_bytes(
            by_speed ? speed_color(shade) : sl_recipe_color_in(frame->recipe, shade, view->look.palette), 0xff);
    }
    find_tiles(dots, &view->camera);
}

void sl_dots_set_uniforms(const SlDots *dots, GLuint program)
{
    sl_set_texture(program, "palette", 0, GL_TEXTURE_2D, dots->palette);
    sl_set_int(program, "shade_shift", dots->shade_shift);
    sl_set_float(program, "radius", dots->radius);
    sl_set_float(program, "zoom", dots->device ? dots->zoom : 1);
    sl_set_vec2(program, "corner", 0, 0);
    sl_set_vec2(program, "view_size", dots->view->camera.width, dots->view->camera.height);
}

int sl_dots_gather(const SlDots *dots, int tile, int first, int count, SlDot *visible)
{
    const SlParticles particles = dots->view->frame->particles;
    const float left = (float)dots->corners[tile].x, top = (float)dots->corners[tile].y, zoom = dots->zoom;
    const float half_width = dots->view->camera.width / 2.0f, half_height = dots->view->camera.height / 2.0f;
    const float reach_x = half_width + dots->radius + 0.5f, reach_y = half_height + dots->radius + 0.5f;
    const bool by_speed = dots->shade_shift != 0;
    const float lag = dots->view->lag;
    int found = 0;
    for (int i = first; i < first + count; i++) {
        const SlDot dot = {(particles.x[i] - lag * particles.vx[i] - left) * zoom,
                           (particles.y[i] - lag * particles.vy[i] - top) * zoom,
                           by_speed ? sl_speed_shade(particles.vx[i], particles.vy[i]) << 8 : particles.species[i]};
        // With no branch, since whether a particle shows cannot be predicted.
        visible[found] = dot;
        found += (int)(fabs(dot.x - half_width) < reach_x) & (fabs(dot.y - half_height) < reach_y);
    }
    return found;
}
