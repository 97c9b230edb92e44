// Puts the window's picture together. The world and the docked controls are kept in one image, in which each is drawn
// again only when it changes: on software OpenGL either can cost most of a frame.
#pragma once
#include "gl/image.h"
#include "render/renderer.h"
#include "window/gallery.h"

// Every call needs the window's context to be current. Starts as {0}.
typedef struct SlPicture {
    SlRenderer *renderer;
    SlQuadPainter *painter;
    const SlGallery *gallery;
    SlImage kept, card, thumbnails;
    bool has_kept_world;
    // As of the last update.
    const SlFrame *frame;
    float between;
    SlLook look;
    uint64_t world_hash, docked_hash, card_hash, floating_hash, gallery_revision;
    int changes_in_a_row; // of the world
} SlPicture;

// `gallery` must outlive it.
bool sl_picture_init(SlPicture *picture, const SlGallery *gallery, SlError *err);
void sl_picture_free(SlPicture *picture);
// Call it once a tick, before the others. Returns whether the window would now look different.
bool sl_picture_update(SlPicture *picture, const SlScene *scene, const SlDrawList *draw_list);
// Draws it all into the window's back buffer. Even if the world cannot be drawn, the controls are.
bool sl_picture_draw(SlPicture *picture, const SlDrawList *draw_list, SlError *err);
// Saves as much of the world as the view shows, without the controls.
bool sl_picture_save(SlPicture *picture, const SlDrawList *draw_list, const char *path, SlError *err);
