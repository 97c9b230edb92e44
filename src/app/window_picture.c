#include "app/window_picture.h"
#include "base/hash.h"
#include "ui/theme.h"

bool sl_picture_init(SlPicture *picture, const SlGallery *gallery, SlError *err)
{
    picture->renderer = sl_renderer_create(err);
    picture->painter = picture->renderer ? sl_quad_painter_create(err) : NULL;
    if (picture->painter && gallery->count > 0) {
        sl_image_upload(&picture->gallery, GL_RGBA8, SL_PICTURE_WIDTH, gallery->count * SL_PICTURE_HEIGHT,
                        gallery->pixels);
    }
    return picture->painter != NULL;
}

void sl_picture_free(SlPicture *picture)
{
    sl_renderer_destroy(picture->renderer);
    sl_quad_painter_destroy(picture->painter);
    sl_image_free(&picture->kept);
    sl_image_free(&picture->gallery);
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

static uint64_t hash_buffer(uint64_t hash, const SlBuffer *buffer)
{
    return sl_hash_bytes(hash, buffer->data, buffer->size);
}

static uint64_t hash_view(uint64_t hash, const SlCamera *camera, const SlLook *look)
{
    const double values[] = {camera->center.x, camera->center.y, camera->zoom,   camera->tiled, look->radius,
                             look->glow,       look->trails,     look->coloring, look->palette, look->show_wind};
    return sl_hash_bytes(hash, values, sizeof values);
}

static void scissor(const SlImage *image, SlRect rect)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)rect.x, image->height - (int)(rect.y + rect.height), (int)rect.width, (int)rect.height);
}

static void draw_gallery(SlPicture *picture, const SlBuffer *buffer)
{
    const SlPicturePlace *places = (const SlPicturePlace *)buffer->data;
    for (size_t i = 0; i < buffer->size / sizeof *places; i++) {
        if (i == 0) {
            sl_image_bind(&picture->gallery);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->kept.framebuffer);
        }
        const SlRect rect = places[i].rect;
        const int first_row = places[i].entry * SL_PICTURE_HEIGHT, top = picture->kept.height - (int)rect.y;
        scissor(&picture->kept, places[i].clip);
        glBlitFramebuffer(0, first_row, SL_PICTURE_WIDTH, first_row + SL_PICTURE_HEIGHT, (int)rect.x, top,
                          (int)(rect.x + rect.width), top - (int)rect.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

static void draw_docked(SlPicture *picture, const SlLayers *layers)
{
    SlImage *kept = &picture->kept;
    const int top = kept->height - layers->camera.height, left = layers->camera.width;
    const SlRect regions[] = {{0, 0, kept->width, top}, {left, top, kept->width - left, layers->camera.height}};
    sl_image_bind(kept);
    glClearColor((SL_COLOR_PANEL >> 24) / 255.0F, (SL_COLOR_PANEL >> 16 & 0xff) / 255.0F,
                 (SL_COLOR_PANEL >> 8 & 0xff) / 255.0F, 1);
    for (int i = 0; i < SL_COUNT_OF(regions); i++) {
        scissor(kept, regions[i]);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    draw_gallery(picture, &layers->pictures);
    sl_quad_painter_draw(picture->painter, &layers->docked, kept->width, kept->height);
}

bool sl_picture_update(SlPicture *picture, const SlScene *scene, const SlLayers *layers, SlError *err)
{
    sl_image_resize(&picture->kept, GL_RGBA8, scene->width, scene->height);
    const int sizes[] = {scene->width, scene->height, layers->camera.width, layers->camera.height};
    const uint64_t layout = sl_hash_bytes(0, sizes, sizeof sizes);

    const bool world_changed = has_changed(&picture->world_hash, hash_view(layout, &layers->camera, &layers->look)) ||
                               picture->frame != scene->frame;
    if (world_changed) {
        sl_image_bind(&picture->kept);
        sl_renderer_draw(picture->renderer, scene->frame, &layers->camera, &layers->look, err);
        sl_frame_release(picture->frame);
        picture->frame = sl_frame_retain(scene->frame);
        picture->camera = layers->camera;
    }
    const bool docked_changed =
        has_changed(&picture->docked_hash, hash_buffer(hash_buffer(layout, &layers->docked.items), &layers->pictures));
    if (docked_changed) { draw_docked(picture, layers); }
    return has_changed(&picture->floating_hash, hash_buffer(0, &layers->floating.items)) || world_changed ||
           docked_changed;
}

void sl_picture_draw(SlPicture *picture, const SlLayers *layers)
{
    const int width = picture->kept.width, height = picture->kept.height;
    sl_image_bind(&picture->kept);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (sl_quads_count(&layers->floating) > 0) {
        sl_quad_painter_draw(picture->painter, &layers->floating, width, height);
    }
}

bool sl_picture_save(SlPicture *picture, const char *path, SlError *err)
{
    sl_image_bind(&picture->kept);
    return sl_save_framebuffer(picture->camera.width, picture->camera.height, path, err);
}
