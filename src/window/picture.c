#include "window/picture.h"
#include "base/hash.h"
#include "render/screenshot.h"
#include "widgets/theme.h"
#include <math.h>

enum {
    DOCKED_REGIONS = 2,
    // A world that has changed on this many ticks in a row will change on the next too, so keeping it would be a waste.
    STEADY_MOTION = 2,
};

bool sl_picture_init(SlPicture *picture, const SlGallery *gallery, SlError *err)
{
    picture->renderer = sl_renderer_create(err);
    picture->painter = picture->renderer ? sl_quad_painter_create(err) : NULL;
    picture->gallery = gallery;
    return picture->painter != NULL;
}

void sl_picture_free(SlPicture *picture)
{
    sl_renderer_destroy(picture->renderer);
    sl_quad_painter_destroy(picture->painter);
    sl_image_free(&picture->kept);
    sl_image_free(&picture->card);
    sl_image_free(&picture->thumbnails);
    sl_frame_release(picture->frame);
    *picture = (SlPicture){0};
}

// Returns whether the hash differs from the one that was kept, and keeps it.
static bool has_changed(uint64_t *kept, uint64_t hash)
{
    const bool changed = *kept != hash;
    *kept = hash;
    return changed;
}

#define HASH_ARRAY(hash, array) sl_hash_bytes(hash, (array)->items, SL_ARRAY_BYTES(array))

static uint64_t hash_view(uint64_t hash, const SlCamera *camera)
{
    const double values[] = {camera->center.x, camera->center.y, camera->zoom, camera->tiled};
    return sl_hash_bytes(hash, values, sizeof values);
}

static void scissor(const SlImage *image, SlRect rect)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)rect.x, image->height - (int)(rect.y + rect.height), (int)rect.width, (int)rect.height);
}

static void draw_gallery(SlPicture *picture, const SlPicturePlaces *list)
{
    if (list->count == 0) { return; }
    const SlGallery *gallery = picture->gallery;
    if (has_changed(&picture->gallery_revision, (uint64_t)gallery->revision)) {
        sl_image_upload(&picture->thumbnails, GL_RGBA8, SL_PICTURE_WIDTH,
                        gallery->shown.pictures.count * SL_PICTURE_HEIGHT, gallery->shown.pictures.items);
    }
    sl_image_bind(&picture->thumbnails);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->kept.framebuffer);
    const SlPicturePlace *places = list->items;
    for (int i = 0; i < list->count; i++) {
        const SlRect rect = places[i].rect;
        const int first_row = places[i].entry * SL_PICTURE_HEIGHT, top = picture->kept.height - (int)rect.y;
        scissor(&picture->kept, places[i].clip);
        glBlitFramebuffer(0, first_row, SL_PICTURE_WIDTH, first_row + SL_PICTURE_HEIGHT, (int)rect.x, top,
                          (int)(rect.x + rect.width), top - (int)rect.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

// Above the view, and beside it.
static SlRect docked_region(const SlImage *kept, const SlCamera *camera, int index)
{
    const int top = kept->height - camera->height;
    return index == 0 ? (SlRect){0, 0, kept->width, top}
                      : (SlRect){camera->width, top, kept->width - camera->width, camera->height};
}

static void clear_to_panel(SlImage *image, SlRect rect)
{
    sl_image_bind(image);
    glClearColor((SL_COLOR_PANEL >> 24) / 255.0F, (SL_COLOR_PANEL >> 16 & 0xff) / 255.0F,
                 (SL_COLOR_PANEL >> 8 & 0xff) / 255.0F, 1);
    scissor(image, rect);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_docked(SlPicture *picture, const SlDrawList *draw_list)
{
    SlImage *kept = &picture->kept;
    for (int i = 0; i < DOCKED_REGIONS; i++) { clear_to_panel(kept, docked_region(kept, &draw_list->camera, i)); }
    draw_gallery(picture, &draw_list->pictures);
    sl_quad_painter_draw(picture->painter, &draw_list->docked, kept->width, kept->height);
}

// It borrows from the whole.
static SlQuads part_of(const SlQuads *quads, int first, int end)
{
    SlQuads part = *quads;
    part.list.items += first;
    part.list.count = end - first;
    return part;
}

static void draw_floating(SlPicture *picture, const SlDrawList *draw_list, int first, int end)
{
    if (first == end) { return; }
    const SlQuads part = part_of(&draw_list->floating, first, end);
    sl_quad_painter_draw(picture->painter, &part, picture->kept.width, picture->kept.height);
}

static void keep_card(SlPicture *picture, const SlDrawList *draw_list, uint64_t layout)
{
    const SlCardPlace *card = &draw_list->card;
    if (card->first == card->end) { return; }
    const SlQuads part = part_of(&draw_list->floating, card->first, card->end);
    if (!has_changed(&picture->card_hash, HASH_ARRAY(layout, &part.list))) { return; }
    sl_image_resize(&picture->card, GL_RGBA8, picture->kept.width, picture->kept.height);
    clear_to_panel(&picture->card, card->rect);
    draw_floating(picture, draw_list, card->first, card->end);
}

bool sl_picture_update(SlPicture *picture, const SlScene *scene, const SlDrawList *draw_list)
{
    sl_image_resize(&picture->kept, GL_RGBA8, scene->width, scene->height);
    const int sizes[] = {scene->width, scene->height, draw_list->camera.width, draw_list->camera.height};
    const uint64_t layout = sl_hash_bytes(0, sizes, sizeof sizes);

    const bool world_changed = has_changed(&picture->world_hash, hash_view(layout, &draw_list->camera)) ||
                               !sl_looks_equal(&picture->look, &draw_list->look) || picture->frame != scene->frame ||
                               picture->between != scene->status.between;
    picture->changes_in_a_row = world_changed ? SL_MIN(picture->changes_in_a_row + 1, STEADY_MOTION) : 0;
    if (world_changed) {
        picture->has_kept_world = false;
        picture->look = draw_list->look;
        picture->between = scene->status.between;
        sl_frame_release(picture->frame);
        picture->frame = sl_frame_retain(scene->frame);
    }
    const uint64_t docked = HASH_ARRAY(
        HASH_ARRAY(layout + (uint64_t)picture->gallery->revision, &draw_list->docked.list), &draw_list->pictures);
    const bool docked_changed = has_changed(&picture->docked_hash, docked);
    if (docked_changed) { draw_docked(picture, draw_list); }
    keep_card(picture, draw_list, layout);
    return has_changed(&picture->floating_hash, HASH_ARRAY(0, &draw_list->floating.list)) || world_changed ||
           docked_changed;
}

static bool keep_world(SlPicture *picture, const SlDrawList *draw_list, SlError *err)
{
    sl_image_bind(&picture->kept);
    if (picture->has_kept_world) { return true; }
    picture->has_kept_world = true;
    return sl_renderer_draw(picture->renderer, picture->frame, picture->between, &draw_list->camera, &draw_list->look,
                            err);
}

static void copy_to_window(SlImage *kept, SlRect rect)
{
    const int left = (int)rect.x, right = (int)(rect.x + rect.width);
    const int top = kept->height - (int)rect.y, bottom = top - (int)rect.height;
    sl_image_bind(kept);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool sl_picture_draw(SlPicture *picture, const SlDrawList *draw_list, SlError *err)
{
    SlImage *kept = &picture->kept;
    bool drawn;
    if (picture->changes_in_a_row == STEADY_MOTION) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        drawn = sl_renderer_draw(picture->renderer, picture->frame, picture->between, &draw_list->camera,
                                 &draw_list->look, err);
        for (int i = 0; i < DOCKED_REGIONS; i++) { copy_to_window(kept, docked_region(kept, &draw_list->camera, i)); }
    } else {
        drawn = keep_world(picture, draw_list, err);
        copy_to_window(kept, (SlRect){0, 0, kept->width, kept->height});
    }
    const SlCardPlace *card = &draw_list->card;
    draw_floating(picture, draw_list, 0, card->first);
    if (card->first < card->end) { copy_to_window(&picture->card, card->rect); }
    draw_floating(picture, draw_list, card->end, sl_quads_count(&draw_list->floating));
    return drawn;
}

// The view without the bare margins around the world.
static SlRect visible_world(const SlCamera *camera)
{
    if (camera->tiled) { return (SlRect){0, 0, camera->width, camera->height}; }
    const SlPoint first = sl_camera_to_screen(camera, (SlPoint){0, 0});
    const SlPoint last = sl_camera_to_screen(camera, (SlPoint){camera->world_width, camera->world_height});
    const float left = SL_CLAMP(lround(first.x), 0, camera->width - 1),
                top = SL_CLAMP(lround(first.y), 0, camera->height - 1);
    return (SlRect){left, top, SL_CLAMP(lround(last.x) - left, 1, camera->width - left),
                    SL_CLAMP(lround(last.y) - top, 1, camera->height - top)};
}

bool sl_picture_save(SlPicture *picture, const SlDrawList *draw_list, const char *path, SlError *err)
{
    if (!keep_world(picture, draw_list, err)) { return false; }
    const SlRect rect = visible_world(&draw_list->camera);
    const int left = (int)rect.x, bottom = draw_list->camera.height - (int)(rect.y + rect.height);
    SlImage cropped = {0};
    sl_image_resize(&cropped, GL_RGBA8, (int)rect.width, (int)rect.height);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, left, bottom, cropped.width, cropped.height);
    sl_image_bind(&cropped);
    const bool saved = sl_save_framebuffer(cropped.width, cropped.height, path, err);
    sl_image_free(&cropped);
    return saved;
}
