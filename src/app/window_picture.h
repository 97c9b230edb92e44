// Puts the window's picture together. The world and the docked controls are kept in one image, in which each is drawn
// again only when it changes: on software OpenGL either can cost most of a frame.
#pragma once
#include "app/window_gallery.h"
#include "gl/image.h"
#include "render/renderer.h"

// Every call needs the window's context to be current. Starts as {0}.
typedef struct SlPicture {
    SlRenderer *renderer;
    SlQuadPainter *painter;
    SlImage kept, gallery;
    // What was drawn last.
    const SlFrame *frame;
    SlCamera camera;
    uint64_t world_hash, docked_hash, floating_hash;
} SlPicture;

bool sl_picture_init(SlPicture *picture, const SlGallery *gallery, SlError *err);
void sl_picture_free(SlPicture *picture);
// Brings the kept image up to date, and returns whether the window would now look different. If the world cannot be
// drawn, `err` says why; otherwise it is left alone.
bool sl_picture_update(SlPicture *picture, const SlScene *scene, const SlLayers *layers, SlError *err);
// Draws it all into the window's back buffer.
void sl_picture_draw(SlPicture *picture, const SlLayers *layers);
// Saves the view of the world as it was drawn last, without the controls.
bool sl_picture_save(SlPicture *picture, const char *path, SlError *err);
