// A view of a world that suits a picture of any size.
#pragma once
#include "frame/frame.h"
#include "render/camera.h"

#define SL_LEAST_SHOT_ZOOM 0.01
#define SL_MOST_SHOT_ZOOM 10000.0

typedef enum SlFit {
    SL_FIT_WHOLE, // at zoom 1 all of the world shows
    SL_FIT_FILL,  // the world fills the picture: it is cropped, or repeated if it wraps
} SlFit;

typedef struct SlPictureShape {
    int width, height;
    SlFit fit;
} SlPictureShape;

// A shot with no zoom shows the whole world. `roams` says that the camera may leave the middle, so that a wrapped world
// must repeat however it is fitted.
SlCamera sl_shot_camera(SlShot shot, bool roams, SlPictureShape picture, const SlRecipe *recipe);
// The reverse, for a picture that is fitted whole.
SlShot sl_shot_of_camera(const SlCamera *camera);
// `share` of the way from one to the other, by the shortest way in a wrapped world. Both have a zoom.
SlShot sl_shot_between(SlShot from, SlShot to, double share, const SlRecipe *recipe);
