// Moves the camera smoothly. Screen positions are pixels from the top left of the view. Starts as {0}.
#pragma once
#include "ui/follow.h"

typedef enum SlViewMode {
    SL_VIEW_FITTED, // shows the whole world, whatever the window's size
    SL_VIEW_FREE,
    SL_VIEW_PICKING, // waits for a frame with particles, to pick a creature from
    SL_VIEW_FOLLOWING,
} SlViewMode;

typedef struct SlView {
    SlCamera camera;
    SlViewMode mode;
    SlFollow follow;
    double zoom_to_go; // as a logarithm
    SlPoint zoom_anchor, glide_to_go;
} SlView;

void sl_view_update(SlView *view, int width, int height, const SlFrame *frame, double seconds);
void sl_view_zoom(SlView *view, SlPoint screen, double factor);
void sl_view_drag(SlView *view, double dx, double dy);  // at once
void sl_view_glide(SlView *view, double dx, double dy); // smoothly
void sl_view_fit(SlView *view);
void sl_view_follow(SlView *view, SlPoint screen);
bool sl_view_is_following(const SlView *view);
void sl_view_stop_following(SlView *view);
