#include "render/shot.h"
#include "render/follow.h"
#include <math.h>

// Where the view is smaller than the world, it stays inside.
static double keep_inside(double center, double view, double world)
{
    return view < world ? SL_CLAMP(center, view / 2, world - view / 2) : world / 2;
}

SlCamera sl_shot_camera(SlShot shot, bool roams, SlPictureShape picture, const SlRecipe *recipe)
{
    SlCamera camera = sl_camera_fit(picture.width, picture.height, recipe->width, recipe->height);
    const bool crops = picture.fit == SL_FIT_FILL && !recipe->wrap;
    if (crops) { camera.zoom = fmax((double)picture.width / recipe->width, (double)picture.height / recipe->height); }
    camera.tiled = recipe->wrap && (roams || picture.fit == SL_FIT_FILL);
    if (shot.zoom > 0) {
        camera.zoom *= SL_CLAMP(shot.zoom, SL_LEAST_SHOT_ZOOM, SL_MOST_SHOT_ZOOM);
        camera.center = sl_camera_wrap(&camera, (SlPoint){shot.x, shot.y});
    }
    if (camera.tiled) {
        const double worlds = fmax((double)picture.width / recipe->width, (double)picture.height / recipe->height);
        camera.zoom = fmax(camera.zoom, worlds / (2 * SL_FARTHEST_TILE));
    }
    if (crops) {
        camera.center = (SlPoint){keep_inside(camera.center.x, picture.width / camera.zoom, recipe->width),
                                  keep_inside(camera.center.y, picture.height / camera.zoom, recipe->height)};
    }
    return camera;
}

SlShot sl_shot_of_camera(const SlCamera *camera)
{
    const SlCamera whole = sl_camera_fit(camera->width, camera->height, camera->world_width, camera->world_height);
    return (SlShot){camera->center.x, camera->center.y, camera->zoom / whole.zoom};
}

SlShot sl_shot_between(SlShot from, SlShot to, double share, const SlRecipe *recipe)
{
    const double zoom = from.zoom * pow(to.zoom / from.zoom, share);
    // The centre keeps pace with the width of the view, or a zoom would swing its goal out of the picture.
    const bool zooms = fabs(to.zoom / from.zoom - 1) > 1e-6;
    const double moved = zooms ? (1 / zoom - 1 / from.zoom) / (1 / to.zoom - 1 / from.zoom) : share;
    const SlPoint way = sl_world_offset(recipe, (SlPoint){from.x, from.y}, (SlPoint){to.x, to.y});
    return (SlShot){from.x + way.x * moved, from.y + way.y * moved, zoom};
}
