// Which part of a world a view shows. Pure maths. On screen, (0, 0) is the top left corner of the view.
#pragma once
#include <stdbool.h>

enum { SL_MAX_ZOOM = 64 };

typedef struct SlPoint {
    double x, y;
} SlPoint;

enum { SL_FARTHEST_TILE = 16 }; // copies of a wrapped world that are drawn, each way

typedef struct SlCamera {
    int width, height; // of the view, in screen pixels; change them freely
    int world_width, world_height;
    SlPoint center; // the world point in the middle of the view
    double zoom;    // screen pixels for each world pixel
    bool tiled;     // the world repeats in every direction, for one with wrapped edges
} SlCamera;

// Shows all of a world, centred and as large as fits. Not tiled.
SlCamera sl_camera_fit(int width, int height, int world_width, int world_height);
// Multiplies the zoom, from a quarter of what fits up to SL_MAX_ZOOM. What lies under `screen` stays there.
void sl_camera_zoom_at(SlCamera *camera, SlPoint screen, double factor);
// Drags the world by screen pixels. The centre stays inside the world: it wraps if tiled, and stops at the edge if not.
void sl_camera_pan(SlCamera *camera, double dx, double dy);

// May lie outside the world, so that a stroke across a tiled view stays one line; see sl_camera_wrap.
SlPoint sl_camera_to_world(const SlCamera *camera, SlPoint screen);
// In a tiled view, the copy of the point that is nearest to the centre.
SlPoint sl_camera_to_screen(const SlCamera *camera, SlPoint world);
// In a tiled view, the copy of the point that lies inside the world. Otherwise the point itself.
SlPoint sl_camera_wrap(const SlCamera *camera, SlPoint world);
