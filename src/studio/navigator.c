#include "studio/navigator.h"
#include <math.h>

// How fast what is left of a move decays, for each second.
static const double EASE_RATE = 16, FOLLOW_RATE = 7;
// Less than these cannot be seen, so the move ends and the picture can rest.
static const double LEAST_ZOOM = 0.001, LEAST_PIXELS = 0.25;
static const double FOLLOW_ZOOM = 2.5;

static double ease(double rate, double seconds) { return 1 - exp(-rate * seconds); }

// Returns whether it has arrived.
static bool approach(SlCamera *camera, const SlRecipe *recipe, SlPoint center, double share)
{
    const SlPoint way = sl_world_offset(recipe, camera->center, center);
    if (hypot(way.x, way.y) * camera->zoom < LEAST_PIXELS) { return true; }
    sl_camera_pan(camera, -way.x * camera->zoom * share, -way.y * camera->zoom * share);
    return false;
}

static void approach_fit(SlCamera *camera, const SlRecipe *recipe, const SlCamera *fit, double share)
{
    const double zoom_to_go = log(fit->zoom / camera->zoom);
    camera->zoom *= exp(zoom_to_go * share);
    if (approach(camera, recipe, fit->center, share) && fabs(zoom_to_go) < LEAST_ZOOM) { *camera = *fit; }
}

static void spend_moves(SlNavigator *navigator, double share)
{
    if (navigator->zoom_to_go) {
        const double zoom = navigator->zoom_to_go * (fabs(navigator->zoom_to_go) < LEAST_ZOOM ? 1 : share);
        const SlPoint middle = {navigator->camera.width / 2.0, navigator->camera.height / 2.0};
        sl_camera_zoom_at(&navigator->camera, sl_navigator_is_following(navigator) ? middle : navigator->zoom_anchor,
                          exp(zoom));
        navigator->zoom_to_go -= zoom;
    }
    SlPoint *glide = &navigator->glide_to_go;
    if (hypot(glide->x, glide->y) >= LEAST_PIXELS) {
        sl_camera_pan(&navigator->camera, glide->x * share, glide->y * share);
        *glide = (SlPoint){glide->x * (1 - share), glide->y * (1 - share)};
    }
}

static void keep_following(SlNavigator *navigator, const SlFrame *frame, double seconds)
{
    const bool has_particles = frame->particles.count == frame->particle_count;
    if (!has_particles) { return; }
    const bool found = navigator->mode == SL_NAVIGATOR_PICKING
                           ? sl_follow_pick(&navigator->follow, frame, navigator->follow.focus)
                           : sl_follow_update(&navigator->follow, frame);
    navigator->mode = found ? SL_NAVIGATOR_FOLLOWING : SL_NAVIGATOR_FREE;
    if (found) { approach(&navigator->camera, frame->recipe, navigator->follow.focus, ease(FOLLOW_RATE, seconds)); }
}

void sl_navigator_update(SlNavigator *navigator, int width, int height, const SlFrame *frame, double seconds)
{
    SlCamera *camera = &navigator->camera;
    const SlRecipe *recipe = frame->recipe;
    SlCamera fit = sl_camera_fit(width, height, recipe->width, recipe->height);
    fit.tiled = recipe->wrap;
    const bool is_new_world = camera->world_width != recipe->width || camera->world_height != recipe->height;
    const bool is_resized = camera->width != width || camera->height != height;
    if (is_new_world || (is_resized && navigator->mode == SL_NAVIGATOR_FITTED)) {
        *navigator = (SlNavigator){.camera = fit};
    }
    camera->width = width;
    camera->height = height;
    camera->tiled = fit.tiled;

    if (navigator->mode == SL_NAVIGATOR_FITTED) { approach_fit(camera, recipe, &fit, ease(EASE_RATE, seconds)); }
    if (sl_navigator_is_following(navigator)) { keep_following(navigator, frame, seconds); }
    spend_moves(navigator, ease(EASE_RATE, seconds));
}

void sl_navigator_zoom(SlNavigator *navigator, SlPoint screen, double factor)
{
    if (navigator->mode == SL_NAVIGATOR_FITTED) { navigator->mode = SL_NAVIGATOR_FREE; }
    navigator->zoom_to_go += log(factor);
    navigator->zoom_anchor = screen;
}

void sl_navigator_drag(SlNavigator *navigator, double dx, double dy)
{
    navigator->mode = SL_NAVIGATOR_FREE;
    sl_camera_pan(&navigator->camera, dx, dy);
    navigator->zoom_anchor = (SlPoint){navigator->zoom_anchor.x + dx, navigator->zoom_anchor.y + dy};
}

void sl_navigator_glide(SlNavigator *navigator, double dx, double dy)
{
    navigator->mode = SL_NAVIGATOR_FREE;
    navigator->glide_to_go = (SlPoint){navigator->glide_to_go.x + dx, navigator->glide_to_go.y + dy};
}

void sl_navigator_fit(SlNavigator *navigator) { *navigator = (SlNavigator){.camera = navigator->camera}; }

void sl_navigator_follow(SlNavigator *navigator, SlPoint screen)
{
    if (navigator->mode == SL_NAVIGATOR_FITTED) { navigator->zoom_to_go = log(FOLLOW_ZOOM); }
    navigator->mode = SL_NAVIGATOR_PICKING;
    navigator->follow.focus = sl_camera_to_world(&navigator->camera, screen);
}

bool sl_navigator_is_following(const SlNavigator *navigator)
{
    return navigator->mode == SL_NAVIGATOR_PICKING || navigator->mode == SL_NAVIGATOR_FOLLOWING;
}

void sl_navigator_stop_following(SlNavigator *navigator)
{
    if (sl_navigator_is_following(navigator)) { navigator->mode = SL_NAVIGATOR_FREE; }
}
