#include "render/wind.h"
#include <math.h>

enum { SPACING = 22, ARROW_COLOR = 0xbfe6ff };
static const float CALM = 0.03f, MIDDLE_SPEED = 1.0f; // pixels a step
static const float THICKNESS = 1.2f, HEAD_LENGTH = 0.3f, HEAD_WIDTH = 0.18f;

static void add_arrow(SlQuads *quads, float x, float y, float vx, float vy)
{
    const float speed = hypotf(vx, vy);
    if (speed < CALM) { return; }
    const float strength = sqrtf(speed / (speed + MIDDLE_SPEED));
    const float dx = vx / speed * strength * SPACING, dy = vy / speed * strength * SPACING;
    const uint32_t color = (uint32_t)ARROW_COLOR << 8 | (uint32_t)(strength * 0xe0);
    const float tip_x = x + dx / 2, tip_y = y + dy / 2;
    sl_quads_line(quads, tip_x - dx, tip_y - dy, tip_x, tip_y, THICKNESS, color);
    for (int side = -1; side <= 1; side += 2) {
        sl_quads_line(quads, tip_x, tip_y, tip_x - dx * HEAD_LENGTH + side * dy * HEAD_WIDTH,
                      tip_y - dy * HEAD_LENGTH - side * dx * HEAD_WIDTH, THICKNESS, color);
    }
}

void sl_wind_arrows(const SlView *view, SlQuads *quads)
{
    const SlCamera *camera = &view->camera;
    const SlRecipe *recipe = view->frame->recipe;
    const int air_pixels = recipe->cell << SL_AIR_SHIFT, air_columns = sl_divide_up(recipe->columns, 1 << SL_AIR_SHIFT);
    for (int y = SPACING / 2; y < camera->height; y += SPACING) {
        for (int x = SPACING / 2; x < camera->width; x += SPACING) {
            const SlPoint at = sl_camera_wrap(camera, sl_camera_to_world(camera, (SlPoint){x, y}));
            if (at.x < 0 || at.y < 0 || at.x >= recipe->width || at.y >= recipe->height) { continue; }
            const float *wind = view->frame->wind + 2 * ((int)at.y / air_pixels * air_columns + (int)at.x / air_pixels);
            add_arrow(quads, x, y, wind[0], wind[1]);
        }
    }
}
