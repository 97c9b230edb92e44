#include "window/gallery.h"
#include "base/hash.h"
#include "recipe/bundled.h"
#include "run/kept_worlds.h"
#include "run/opening.h"
#include "text/words.h"
#include "window/recent.h"
#include "window/thumbnail.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { MOST_OWN = 40 }; // all the pictures must fit in one texture
static const double SECONDS_BETWEEN_CHECKS = 0.5;
static const char *const HIGHLIGHTS[] = {"fireworks", "cells",  "volcano",   "fireflies",
                                         "snakes",    "garden", "membranes", "worms"};

typedef SL_ARRAY(SlDatedFile) Finds;

static void free_list(SlGalleryList *list)
{
    SL_ARRAY_FREE(&list->entries);
    SL_ARRAY_FREE(&list->pictures);
    SL_ARRAY_FREE(&list->times);
}

static SlGalleryGroup bundled_group(const SlRecipe *recipe)
{
    const bool has_cells = recipe->layer_count + recipe->pour_count > 0;
    return recipe->species_count == 0         ? SL_GALLERY_MATTER
           : sl_recipe_has_life_cycle(recipe) ? SL_GALLERY_CREATURES
           : has_cells                        ? SL_GALLERY_MIXED
                                              : SL_GALLERY_PARTICLES;
}

// Whoever opens a broken file hears of it then.
static void describe(SlGalleryEntry *entry, SlThumbnail *picture)
{
    SlError ignored;
    SlBuffer messages = {0};
    const bool is_bundled = entry->group >= SL_GALLERY_HIGHLIGHTS;
    const SlFileContent content = is_bundled ? SL_CONTENT_OTHER : sl_file_content(entry->path);
    const SlFrame *frame = content == SL_CONTENT_OTHER ? NULL : sl_read_saved_world(entry->path, &ignored);
    const SlRecipe *recipe = frame                         ? sl_recipe_retain(frame->recipe)
                             : content == SL_CONTENT_OTHER ? sl_recipe_load(entry->path, &messages)
                                                           : NULL;
    if (recipe) { snprintf(entry->description, sizeof entry->description, "%s", recipe->description); }
    if (recipe && entry->group > SL_GALLERY_HIGHLIGHTS) { entry->group = bundled_group(recipe); }
    SlPath path = sl_path(entry->path);
    if (is_bundled) {
        snprintf(path.text, sizeof path.text, "%s/pictures/%s.png", sl_bundled_recipe_folder().text, entry->name);
    }
    entry->has_picture =
        (strcasecmp(sl_path_extension(path.text), ".png") == 0 && sl_thumbnail_of_png(picture, path.text)) ||
        (frame && sl_thumbnail_of_frame(picture, frame));
    sl_recipe_release(recipe);
    sl_frame_release(frame);
    sl_buffer_free(&messages);
}

static void name_entry(SlGalleryEntry *entry, const SlDatedFile *found)
{
    const char *name = sl_path_name(found->path.text);
    const time_t seconds = (time_t)(found->modified / 1000000000);
    snprintf(entry->path, sizeof entry->path, "%s", found->path.text);
    snprintf(entry->name, sizeof entry->name, "%.*s", (int)(strlen(name) - strlen(sl_path_extension(name))), name);
    if (entry->group == SL_GALLERY_KEPT) {
        strftime(entry->name, sizeof entry->name, "%d %b, %H:%M", localtime(&seconds));
    }
    sl_text_make_printable(entry->name, false);
}

static void add_entry(SlGallery *gallery, const SlDatedFile *found, SlGalleryGroup group)
{
    const SlGalleryList *known = &gallery->shown;
    SlGalleryList *list = &gallery->next;
    SlThumbnail *picture = gallery->stops ? NULL : SL_ARRAY_EXTEND(&list->pictures, 1);
    if (!picture || !SL_ARRAY_ADD(&list->times, found->modified)) { return; }
    for (int i = 0; i < known->entries.count; i++) {
        if (known->times.items[i] != found->modified || strcmp(known->entries.items[i].path, found->path.text) != 0) {
            continue;
        }
        *picture = known->pictures.items[i];
        SL_ARRAY_ADD(&list->entries, known->entries.items[i]);
        return;
    }
    SlGalleryEntry entry = {.group = group};
    memset(picture, 0, sizeof *picture);
    name_entry(&entry, found);
    describe(&entry, picture);
    SL_ARRAY_ADD(&list->entries, entry);
}

static void note(Finds *finds, const char *path)
{
    const SlFileInfo info = sl_file_info(path);
    const SlPath absolute = sl_path_from_root(path);
    bool is_new = info.is_regular;
    for (int i = 0; is_new && i < finds->count; i++) { is_new = strcmp(finds->items[i].path.text, absolute.text) != 0; }
    if (is_new) { SL_ARRAY_ADD(finds, (SlDatedFile){absolute, info.modified}); }
}

static void note_folder(Finds *finds, const char *folder, const char *ending)
{
    SlNames names = sl_folder_names(folder, "");
    for (int i = 0; i < names.count; i++) {
        // Beside a saved recipe NAME.txt may lie its files, such as NAME.txt.1.png.
        const bool is_wanted =
            strcasecmp(sl_path_extension(names.names[i]), ending) == 0 && !strstr(names.names[i], ".txt.");
        if (is_wanted) { note(finds, sl_path_in(folder, names.names[i]).text); }
    }
    sl_names_free(&names);
}

static void add_newest(SlGallery *gallery, Finds *finds, SlGalleryGroup group)
{
    sl_sort_newest_first(finds->items, finds->count);
    for (int i = 0; i < SL_MIN(finds->count, MOST_OWN); i++) { add_entry(gallery, &finds->items[i], group); }
    SL_ARRAY_FREE(finds);
}

static void add_users_worlds(SlGallery *gallery)
{
    static const char *const endings[] = {".png", ".rec", ".txt"};
    Finds own = {0}, kept = {0};
    SlRecent recent;
    sl_recent_read(&recent);
    for (int i = 0; i < recent.count; i++) { note(&own, recent.paths[i].text); }
    for (int i = 0; i < SL_COUNT_OF(endings); i++) { note_folder(&own, sl_worlds_folder().text, endings[i]); }
    add_newest(gallery, &own, SL_GALLERY_YOURS);
    note_folder(&kept, sl_kept_worlds_folder().text, ".rec");
    add_newest(gallery, &kept, SL_GALLERY_KEPT);
}

static void swap_with_next(SlGalleryList *list, int index)
{
    const SlGalleryEntry entry = list->entries.items[index];
    const SlThumbnail picture = list->pictures.items[index];
    const int64_t modified = list->times.items[index];
    list->entries.items[index] = list->entries.items[index + 1];
    list->pictures.items[index] = list->pictures.items[index + 1];
    list->times.items[index] = list->times.items[index + 1];
    list->entries.items[index + 1] = entry;
    list->pictures.items[index + 1] = picture;
    list->times.items[index + 1] = modified;
}

static bool is_highlight(const char *name)
{
    for (int i = 0; i < SL_COUNT_OF(HIGHLIGHTS); i++) {
        if (strcmp(name, HIGHLIGHTS[i]) == 0) { return true; }
    }
    return false;
}

static void add_bundled(SlGallery *gallery, const char *name, SlGalleryGroup group)
{
    const SlDatedFile found = {sl_path_from_root(sl_bundled_recipe_path(name).text), 0};
    if (sl_file_info(found.path.text).is_regular) { add_entry(gallery, &found, group); }
}

// The first reading leaves out the user's worlds, which may be large, so that the gallery is not empty for long.
static void read_list(void *context)
{
    SlGallery *gallery = context;
    SlGalleryList *list = &gallery->next;
    if (gallery->revision > 0) { add_users_worlds(gallery); }
    for (int i = 0; i < SL_COUNT_OF(HIGHLIGHTS); i++) { add_bundled(gallery, HIGHLIGHTS[i], SL_GALLERY_HIGHLIGHTS); }
    SlNames names = sl_bundled_recipe_names();
    for (int i = 0; i < names.count; i++) {
        if (!is_highlight(names.names[i])) { add_bundled(gallery, names.names[i], SL_GALLERY_MATTER); }
        for (int j = list->entries.count - 2; j >= 0 && list->entries.items[j].group > list->entries.items[j + 1].group;
             j--) {
            swap_with_next(list, j);
        }
    }
    sl_names_free(&names);
    gallery->has_read = true;
}

static uint64_t stamp_now(const SlGallery *gallery)
{
    const int64_t times[] = {gallery->revision > 0, sl_file_info(sl_worlds_folder().text).modified,
                             sl_file_info(sl_kept_worlds_folder().text).modified};
    return sl_hash_bytes(1, times, sizeof times);
}

void sl_gallery_update(SlGallery *gallery, double now)
{
    if (gallery->is_reading && gallery->has_read) {
        sl_thread_join(gallery->thread);
        free_list(&gallery->shown);
        gallery->shown = gallery->next;
        gallery->next = (SlGalleryList){0};
        gallery->is_reading = false;
        gallery->has_read = false;
        gallery->checked_at = 0;
        gallery->revision++;
    }
    if (gallery->is_reading || now - gallery->checked_at < SECONDS_BETWEEN_CHECKS) { return; }
    gallery->checked_at = now;
    const uint64_t stamp = stamp_now(gallery);
    SlError ignored;
    gallery->is_reading = stamp != gallery->stamp && sl_thread_create(&gallery->thread, read_list, gallery, &ignored);
    if (gallery->is_reading) { gallery->stamp = stamp; }
}

void sl_gallery_free(SlGallery *gallery)
{
    gallery->stops = true;
    if (gallery->is_reading) { sl_thread_join(gallery->thread); }
    free_list(&gallery->shown);
    free_list(&gallery->next);
}
