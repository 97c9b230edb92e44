#include "world/start_here.h"
#include "base/hash.h"
#include "recipe/edit.h"
#include <inttypes.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, MOST_CUTS_IN_A_ROW = 4, USUAL_SHADE = 120, LEAST_GAP = 12, GAP_BINS = 64 };

// A picture names a material by its colour, which gives each cell a fresh life. That fails where two share a colour.
static bool colors_tell_apart(const SlFrame *frame)
{
    int counts[SL_MAX_MATERIALS];
    sl_frame_count_cells(frame, counts);
    for (int id = SL_EMPTY + 1; id < SL_MAX_MATERIALS; id++) {
        for (int other = 0; counts[id] > 0 && other < id; other++) {
            const SlMaterialInfo *info = sl_materials_info(frame->recipe->materials, other);
            if (info && info->color == sl_materials_info(frame->recipe->materials, id)->color) { return false; }
        }
    }
    return true;
}

static bool write_cells(const SlFrame *frame, bool by_color, SlBuffer *file)
{
    uint8_t colors[SL_MAX_MATERIALS][CHANNELS] = {0};
    for (int id = SL_EMPTY + 1; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(frame->recipe->materials, id);
        const uint32_t color = !info ? 0 : by_color ? info->color : (uint32_t)(id << 16 | USUAL_SHADE << 8);
        memcpy(colors[id], (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, UINT8_MAX},
               CHANNELS);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame->cells->columns,
                       .height = (png_uint_32)frame->cells->rows,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = SL_MAX_MATERIALS};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = sl_buffer_extend(file, size);
    if (!room || !png_image_write_to_memory(&image, room, &size, 0, frame->cells->materials, 0, colors)) {
        return false;
    }
    sl_buffer_truncate(file, size);
    return true;
}

typedef struct Herd {
    SlDocument *document;
    const SlRecipe *recipe;
    const char *name;
} Herd;

typedef float Place[2];

typedef struct Gap {
    int axis;
    float middle, width;
} Gap;

static Gap widest_gap(Place *places, int count, int axis, float low, float high)
{
    bool is_taken[GAP_BINS + 1] = {false};
    const float pitch = fmaxf(high - low, 1) / GAP_BINS;
    for (int i = 0; i < count; i++) { is_taken[(int)((places[i][axis] - low) / pitch)] = true; }
    Gap gap = {axis, 0, 0};
    for (int bin = 1, last = 0; bin <= GAP_BINS; bin++) {
        const float width = (float)(bin - last - 1) * pitch;
        if (!is_taken[bin]) { continue; }
        if (width > gap.width) { gap = (Gap){axis, low + (float)bin * pitch - width / 2, width}; }
        last = bin;
    }
    return gap;
}

// Cuts the herd wherever a clear gap runs through it.
static void add_boxes(const Herd *herd, Place *places, int count, int cuts_left)
{
    Place low = {INFINITY, INFINITY}, high = {0, 0};
    for (int i = 0; i < 2 * count; i++) {
        low[i % 2] = fminf(low[i % 2], places[i / 2][i % 2]);
        high[i % 2] = fmaxf(high[i % 2], places[i / 2][i % 2]);
    }
    const Gap across = widest_gap(places, count, 0, low[0], high[0]),
              down = widest_gap(places, count, 1, low[1], high[1]);
    const Gap gap = across.width > down.width ? across : down;
    if (cuts_left == 0 || gap.width < LEAST_GAP) {
        const float left = fminf(floorf(low[0]), (float)herd->recipe->width - 1),
                    top = fminf(floorf(low[1]), (float)herd->recipe->height - 1);
        sl_document_insert(herd->document, herd->document->lines.count,
                           sl_line_printf("particles %s %d rect %.0f %.0f %.0f %.0f", herd->name, count, left, top,
                                          floorf(high[0]) + 1 - left, floorf(high[1]) + 1 - top));
        return;
    }
    int before = 0;
    for (int i = 0; i < count; i++) {
        if (places[i][gap.axis] >= gap.middle) { continue; }
        const Place place = {places[i][0], places[i][1]};
        memmove(places[i], places[before], sizeof place);
        memcpy(places[before++], place, sizeof place);
    }
    add_boxes(herd, places, before, cuts_left - 1);
    add_boxes(herd, places + before, count - before, cuts_left - 1);
}

static void add_particles(const SlFrame *frame, SlDocument *document)
{
    const SlParticles *particles = &frame->particles;
    Place *places = malloc(((size_t)particles->count + 1) * sizeof *places);
    document->failed |= !places;
    for (int species = 0; places && species < frame->recipe->species_count; species++) {
        int count = 0;
        for (int i = 0; i < particles->count; i++) {
            if (particles->species[i] == species) {
                memcpy(places[count++], (Place){particles->x[i], particles->y[i]}, sizeof(Place));
            }
        }
        if (count > 0) {
            add_boxes(&(Herd){document, frame->recipe, frame->recipe->species[species].name}, places, count,
                      MOST_CUTS_IN_A_ROW);
        }
    }
    free(places);
}

static void remove_old_start(SlDocument *document)
{
    static const char *const commands[] = {"fill", "picture", "cells", "particles"};
    for (int i = 0; i < SL_COUNT_OF(commands); i++) {
        for (int line = 0; !document->failed && (line = sl_document_find(document, commands[i], line)) >= 0;) {
            sl_document_remove(document, line);
        }
    }
}

const SlRecipe *sl_recipe_starting_at(const SlFrame *frame, SlError *err)
{
    const SlRecipe *old = frame->recipe;
    SlDocument document = sl_document_copy(&old->document);
    SlBuffer file = {0}, messages = {0};
    char name[SL_NAME_SIZE] = "";
    remove_old_start(&document);
    if (frame->cells) {
        const bool by_color = colors_tell_apart(frame);
        document.failed |= !write_cells(frame, by_color, &file);
        snprintf(name, sizeof name, "start-%08" PRIx32 ".png", (uint32_t)sl_hash_bytes(0, file.data, file.size));
        sl_document_put(&document, sl_line_printf("cell %d", old->cell));
        sl_document_insert(&document, document.lines.count,
                           sl_line_printf("%s %s", by_color ? "picture" : "cells", name));
    }
    add_particles(frame, &document);
    SlRecipe *recipe = sl_recipe_copy(old);
    if (!recipe) { sl_document_free(&document); }
    const bool done = recipe && sl_recipe_revise_with_file(recipe, &document, name, &file, &messages);
    if (!done) {
        sl_fail(err, "%s", messages.size > 0 ? messages.data : "not enough memory");
        sl_recipe_release(recipe);
    }
    sl_buffer_free(&file);
    sl_buffer_free(&messages);
    return done ? recipe : NULL;
}
