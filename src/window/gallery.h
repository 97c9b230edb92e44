// The worlds of the studio's gallery and their pictures. They are read on a thread, and again when their folders
// change.
#pragma once
#include "platform/thread.h"
#include "studio/studio.h"

// recipes/pictures/NAME.png has this size; scripts/gallery makes them.
enum { SL_PICTURE_WIDTH = 240, SL_PICTURE_HEIGHT = 152 };

typedef struct SlThumbnail {
    uint32_t pixels[SL_PICTURE_HEIGHT][SL_PICTURE_WIDTH]; // RGBA
} SlThumbnail;

typedef struct SlGalleryList {
    SL_ARRAY(SlGalleryEntry) entries;
    SL_ARRAY(SlThumbnail) pictures; // one for each entry
    SL_ARRAY(int64_t) times;        // at which their files were changed
} SlGalleryList;

// Starts as {0}, which is empty.
typedef struct SlGallery {
    SlGalleryList shown;
    int revision; // of that

    SlGalleryList next; // the thread's
    SlThread thread;
    bool is_reading;
    atomic_bool has_read, stops;
    uint64_t stamp; // of the folders
    double checked_at;
} SlGallery;

// Call it once a tick. It may replace `shown`.
void sl_gallery_update(SlGallery *gallery, double now);
void sl_gallery_free(SlGallery *gallery);
