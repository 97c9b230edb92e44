#include "render/camera.h"
#include "base/common.h"
#include <math.h>

static const double SMALLEST_SHARE_OF_FIT = 0.25;

static double fitting_zoom(const SlCamera *camera)
{
    return fmin((double)SL_MAX(camera->width, 1) / camera->world_width,
                (double)SL_MAX(camera->height, 1) / camera->world_height);
}

SlCamera sl_camera_fit(int width, int height, int world_width, int world_height)
{
    SlCamera camera = {width, height, world_width, world_height, .center = {world_width / 2.0, world_height / 2.0}};
    camera.zoom = fitting_zoom(&camera);
    return camera;
}

void sl_camera_zoom_at(SlCamera *camera, SlPoint screen, double factor)
{
    const SlPoint before = sl_camera_to_world(camera, screen);
    const double fit = fitting_zoom(camera);
    camera->zoom = SL_CLAMP(camera->zoom * factor, fit * SMALLEST_SHARE_OF_FIT, fmax(fit, SL_MAX_ZOOM));
    const SlPoint after = sl_camera_to_world(camera, screen);
    sl_camera_pan(camera, (after.x - before.x) * camera->zoom, (after.y - before.y) * camera->zoom);
}

void sl_camera_pan(SlCamera *camera, double dx, double dy)
{
    const SlPoint moved = {camera->center.x - dx / camera->zoom, camera->center.y - dy / camera->zoom};
    const SlPoint center = sl_camera_wrap(camera, moved);
    camera->center = (SlPoint){SL_CLAMP(center.x, 0, camera->world_width), SL_CLAMP(center.y, 0, camera->world_height)};
}

SlPoint sl_camera_to_world(const SlCamera *camera, SlPoint screen)
{
    return (SlPoint){camera->center.x + (screen.x - camera->width / 2.0) / camera->zoom,
                     camera->center.y + (screen.y - camera->height / 2.0) / camera->zoom};
}

SlPoint sl_camera_to_screen(const SlCamera *camera, SlPoint world)
{
    SlPoint away = {world.x - camera->center.x, world.y - camera->center.y};
    if (camera->tiled) {
        away = (SlPoint){remainder(away.x, camera->world_width), remainder(away.y, camera->world_height)};
    }
    return (SlPoint){camera->width / 2.0 + away.x * camera->zoom, camera->height / 2.0 + away.y * camera->zoom};
}

static double wrap(double value, int period)
{
    const double inside = value - floor(value / period) * period;
    return inside < period ? inside : 0; // a tiny negative value rounds up to the period
}

SlPoint sl_camera_wrap(const SlCamera *camera, SlPoint world)
{
    if (!camera->tiled) { return world; }
    return (SlPoint){wrap(world.x, camera->world_width), wrap(world.y, camera->world_height)};
}
