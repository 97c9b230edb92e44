#include "ui/view.h"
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

static void spend_moves(SlView *view, double share)
{
    if (view->zoom_to_go) {
        const double zoom = view->zoom_to_go * (fabs(view->zoom_to_go) < LEAST_ZOOM ? 1 : share);
        const SlPoint middle = {view->camera.width / 2.0, view->camera.height / 2.0};
        sl_camera_zoom_at(&view->camera, sl_view_is_following(view) ? middle : view->zoom_anchor, exp(zoom));
        view->zoom_to_go -= zoom;
    }
    SlPoint *glide = &view->glide_to_go;
    if (hypot(glide->x, glide->y) >= LEAST_PIXELS) {
        sl_camera_pan(&view->camera, glide->x * share, glide->y * share);
        *glide = (SlPoint){glide->x * (1 - share), glide->y * (1 - share)};
    }
}

static void keep_following(SlView *view, const SlFrame *frame, double seconds)
{
    const bool has_particles = frame->particles.count == frame->particle_count;
    if (!has_particles) { return; }
    const bool found = view->mode == SL_VIEW_PICKING ? sl_follow_pick(&view->follow, frame, view->follow.focus)
                                                     : sl_follow_update(&view->follow, frame);
    view->mode = found ? SL_VIEW_FOLLOWING : SL_VIEW_FREE;
    if (found) { approach(&view->camera, frame->recipe, view->follow.focus, ease(FOLLOW_RATE, seconds)); }
}

void sl_view_update(SlView *view, int width, int height, const SlFrame *frame, double seconds)
{
    SlCamera *camera = &view->camera;
    const SlRecipe *recipe = frame->recipe;
    SlCamera fit = sl_camera_fit(width, height, recipe->width, recipe->height);
    fit.tiled = recipe->wrap;
    const bool is_new_world = camera->world_width != recipe->width || camera->world_height != recipe->height;
    const bool is_resized = camera->width != width || camera->height != height;
    if (is_new_world || (is_resized && view->mode == SL_VIEW_FITTED)) { *view = (SlView){.camera = fit}; }
    camera->width = width;
    camera->height = height;
    camera->tiled = fit.tiled;

    if (view->mode == SL_VIEW_FITTED) { approach_fit(camera, recipe, &fit, ease(EASE_RATE, seconds)); }
    if (sl_view_is_following(view)) { keep_following(view, frame, seconds); }
    spend_moves(view, ease(EASE_RATE, seconds));
}

void sl_view_zoom(SlView *view, SlPoint screen, double factor)
{
    if (view->mode == SL_VIEW_FITTED) { view->mode = SL_VIEW_FREE; }
    view->zoom_to_go += log(factor);
    view->zoom_anchor = screen;
}

void sl_view_drag(SlView *view, double dx, double dy)
{
    view->mode = SL_VIEW_FREE;
    sl_camera_pan(&view->camera, dx, dy);
    view->zoom_anchor = (SlPoint){view->zoom_anchor.x + dx, view->zoom_anchor.y + dy};
}

void sl_view_glide(SlView *view, double dx, double dy)
{
    view->mode = SL_VIEW_FREE;
    view->glide_to_go = (SlPoint){view->glide_to_go.x + dx, view->glide_to_go.y + dy};
}

void sl_view_fit(SlView *view) { *view = (SlView){.camera = view->camera}; }

void sl_view_follow(SlView *view, SlPoint screen)
{
    if (view->mode == SL_VIEW_FITTED) { view->zoom_to_go = log(FOLLOW_ZOOM); }
    view->mode = SL_VIEW_PICKING;
    view->follow.focus = sl_camera_to_world(&view->camera, screen);
}

bool sl_view_is_following(const SlView *view)
{
    return view->mode == SL_VIEW_PICKING || view->mode == SL_VIEW_FOLLOWING;
}

void sl_view_stop_following(SlView *view)
{
    if (sl_view_is_following(view)) { view->mode = SL_VIEW_FREE; }
}
