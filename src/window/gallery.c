#include "window/gallery.h"
#include "recipe/bundled.h"
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_PIXELS = SL_PICTURE_WIDTH * SL_PICTURE_HEIGHT };

static bool read_picture(const char *name, uint32_t *pixels)
{
    SlPath path;
    snprintf(path.text, sizeof path.text, "%s/pictures/%s.png", sl_bundled_recipe_folder().text, name);
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool done = png_image_begin_read_from_file(&image, path.text) && image.width == SL_PICTURE_WIDTH &&
                image.height == SL_PICTURE_HEIGHT;
    image.format = PNG_FORMAT_RGBA;
    done = done && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    return done;
}

static void describe(SlGalleryEntry *entry)
{
    SlBuffer ignored = {0}; // whoever opens a broken recipe hears of it then
    const SlRecipe *recipe = sl_recipe_load(sl_bundled_recipe_path(entry->name).text, &ignored);
    if (recipe) { snprintf(entry->description, sizeof entry->description, "%s", recipe->description); }
    sl_recipe_release(recipe);
    sl_buffer_free(&ignored);
}

SlGallery sl_gallery_list(void)
{
    SlNames names = sl_bundled_recipe_names();
    SlGallery gallery = {calloc(names.count, sizeof *gallery.entries),
                         .pixels = calloc(names.count, PICTURE_PIXELS * sizeof *gallery.pixels)};
    for (; gallery.entries && gallery.pixels && gallery.count < names.count; gallery.count++) {
        SlGalleryEntry *entry = &gallery.entries[gallery.count];
        snprintf(entry->name, sizeof entry->name, "%s", names.names[gallery.count]);
    }
    sl_names_free(&names);
    return gallery;
}

void sl_gallery_complete(SlGallery *gallery)
{
    if (gallery->is_complete) { return; }
    for (int i = 0; i < gallery->count; i++) {
        SlGalleryEntry *entry = &gallery->entries[i];
        describe(entry);
        entry->has_picture = read_picture(entry->name, gallery->pixels + (size_t)i * PICTURE_PIXELS);
    }
    gallery->is_complete = true;
}

void sl_gallery_free(SlGallery *gallery)
{
    free(gallery->entries);
    free(gallery->pixels);
    *gallery = (SlGallery){0};
}
