// The bundled recipes and their pictures, for the studio's gallery.
#pragma once
#include "platform/file.h"
#include "studio/studio.h"

// recipes/pictures/NAME.png has this size; scripts/gallery makes them.
enum { SL_PICTURE_WIDTH = 240, SL_PICTURE_HEIGHT = 152 };

typedef struct SlGallery {
    SlGalleryEntry *entries;
    int count;
    uint32_t *pixels; // RGBA: a picture for each entry, one above the other
    bool is_complete;
} SlGallery;

SlGallery sl_gallery_list(void);              // only the names; empty without memory
void sl_gallery_complete(SlGallery *gallery); // reads the descriptions and the pictures, the first time
void sl_gallery_free(SlGallery *gallery);
