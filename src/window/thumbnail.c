#include "window/thumbnail.h"
#include "base/color.h"
#include "record/world_picture.h"
#include "render/view.h"
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 3, DOT_OPACITY = 200 }; // along each side of a pixel; of 256

// The source's pixels for each of the thumbnail's, and where the thumbnail's corner lies in it.
typedef struct Crop {
    double scale, left, top;
} Crop;

static Crop crop_of(int width, int height)
{
    const double scale = fmin((double)width / SL_PICTURE_WIDTH, (double)height / SL_PICTURE_HEIGHT);
    return (Crop){scale, (width - scale * SL_PICTURE_WIDTH) / 2, (height - scale * SL_PICTURE_HEIGHT) / 2};
}

static void shrink(SlThumbnail *thumbnail, const uint32_t *pixels, int width, int height)
{
    const Crop crop = crop_of(width, height);
    for (int i = 0; i < SL_PICTURE_WIDTH * SL_PICTURE_HEIGHT; i++) {
        const int column = i % SL_PICTURE_WIDTH, row = i / SL_PICTURE_WIDTH;
        uint32_t mean = 0;
        for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
            const int across = sample % SAMPLES, down = sample / SAMPLES;
            const int x = (int)(crop.left + (column + (across + 0.5) / SAMPLES) * crop.scale);
            const int y = (int)(crop.top + (row + (down + 0.5) / SAMPLES) * crop.scale);
            mean = sl_blend_colors(mean, pixels[(size_t)y * (size_t)width + (size_t)x], 256 / (sample + 1));
        }
        thumbnail->pixels[row][column] = mean;
    }
}

bool sl_thumbnail_of_png(SlThumbnail *thumbnail, const char *path)
{
    int width, height;
    uint32_t *pixels = sl_read_picture(path, &width, &height);
    if (!pixels) { return false; }
    shrink(thumbnail, pixels, width, height);
    free(pixels);
    return true;
}

bool sl_thumbnail_of_frame(SlThumbnail *thumbnail, const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    const SlFrameCells *cells = frame->cells;
    const int columns = cells ? cells->columns : 1, rows = cells ? cells->rows : 1;
    uint32_t *pixels = calloc((size_t)columns * (size_t)rows, sizeof *pixels);
    if (!pixels) { return false; }
    for (int i = 0; i < columns * rows; i++) {
        const SlMaterialInfo *info =
            cells && cells->materials[i] ? sl_materials_info(recipe->materials, cells->materials[i]) : NULL;
        pixels[i] = sl_rgba_bytes(info ? info->tints[cells->tints[i]] : SL_BACKGROUND, UINT8_MAX);
    }
    shrink(thumbnail, pixels, columns, rows);
    free(pixels);
    const Crop crop = crop_of(recipe->width, recipe->height);
    for (int i = 0; i < frame->particles.count; i++) {
        const double column = (frame->particles.x[i] - crop.left) / crop.scale,
                     row = (frame->particles.y[i] - crop.top) / crop.scale;
        if (!(column >= 0 && column < SL_PICTURE_WIDTH && row >= 0 && row < SL_PICTURE_HEIGHT)) { continue; }
        uint32_t *pixel = &thumbnail->pixels[(int)row][(int)column];
        *pixel = sl_blend_colors(*pixel,
                                 sl_rgba_bytes(sl_recipe_species_color(recipe, frame->particles.species[i]), UINT8_MAX),
                                 DOT_OPACITY);
    }
    return true;
}
