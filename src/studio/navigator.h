// Moves the camera smoothly. Screen positions are pixels from the top left of the view. Starts as {0}.
#pragma once
#include "render/follow.h"

typedef enum SlNavigatorMode {
    SL_NAVIGATOR_FITTED, // shows the whole world, whatever the window's size
    SL_NAVIGATOR_FREE,
    SL_NAVIGATOR_PICKING, // waits for a frame with particles, to pick a creature from
    SL_NAVIGATOR_FOLLOWING,
} SlNavigatorMode;

typedef struct SlNavigator {
    SlCamera camera;
    SlNavigatorMode mode;
    SlFollow follow;
    double zoom_to_go; // as a logarithm
    SlPoint zoom_anchor, glide_to_go;
} SlNavigator;

void sl_navigator_update(SlNavigator *navigator, int width, int height, const SlFrame *frame, double seconds);
void sl_navigator_zoom(SlNavigator *navigator, SlPoint screen, double factor);
void sl_navigator_drag(SlNavigator *navigator, double dx, double dy);  // at once
void sl_navigator_glide(SlNavigator *navigator, double dx, double dy); // smoothly
void sl_navigator_fit(SlNavigator *navigator);
void sl_navigator_follow(SlNavigator *navigator, SlPoint screen);
bool sl_navigator_is_following(const SlNavigator *navigator);
void sl_navigator_stop_following(SlNavigator *navigator);
