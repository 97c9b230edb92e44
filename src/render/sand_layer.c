#include "render/sand_layer.h"
#include "frame/heat_look.h"
#include "render/sand_place.frag.h"
#include "render/sand_shade.frag.h"
#include <math.h>
#include <stdio.h>

// A cell's fourth byte, as sand_cell.glsl reads it.
enum { SHIMMER_MASK = 0x07, GLOW_MASK = 0xf8, ALPHA_SHIFT = 24 };
enum { RIPPLE_PERIOD = 1024 };
enum { TILE = 16 }; // cells a side, as in sand_shade.frag
static const float RIM = 0.22f;
// The pixels along a cell's side from which its edges are sharpened, and from which a view is a close-up.
static const double SHARPENED_FROM[] = {[SL_QUALITY_FAST] = 2.5, [SL_QUALITY_FINE] = 1, [SL_QUALITY_BEST] = 1};
static const double CLOSE_FROM[] = {[SL_QUALITY_FAST] = 7, [SL_QUALITY_FINE] = 3.5, [SL_QUALITY_BEST] = 1.5};
static const double SOFTEST_EDGE = 1.6; // in pixels, about, at the quality `fast`

void sl_sand_layer_free(SlSandLayer *layer)
{
    glDeleteProgram(layer->shade.program);
    glDeleteProgram(layer->place.program);
    glDeleteProgram(layer->copy);
    sl_buffer_free(&layer->colors);
    sl_image_free(&layer->cells);
    sl_image_free(&layer->smoke);
    sl_image_free(&layer->busy_tiles);
    sl_image_free(&layer->shaded);
    sl_image_free(&layer->enlarged);
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
}

static uint32_t texel_of(uint32_t tint, const SlMaterialInfo *info)
{
    const uint32_t shimmer = (uint32_t)ceilf(info->shimmer * SHIMMER_MASK);
    return sl_rgba_bytes(SL_MAX(tint & 0xffffff, 1), (tint >> ALPHA_SHIFT & GLOW_MASK) | shimmer); // black means empty
}

static void fill_palette(const SlMaterials *materials, uint32_t palette[SL_MAX_MATERIALS * SL_TINTS])
{
    for (int material = SL_EMPTY + 1; material < SL_MAX_MATERIALS; material++) {
        const SlMaterialInfo *info = sl_materials_info(materials, material);
        for (int i = 0; info && i < SL_TINTS; i++) {
            palette[material * SL_TINTS + i] = texel_of(info->tints[i], info);
        }
    }
}

static void add_heat(const SlView *view, uint32_t *colors)
{
    const SlFrameCells *cells = view->frame->cells;
    const SlHeatLook heat = sl_heat_look(view->look.show_heat);
    const SlMaterialInfo *infos[SL_MAX_MATERIALS] = {NULL};
    for (int i = SL_EMPTY + 1; i < SL_MAX_MATERIALS; i++) {
        infos[i] = sl_materials_info(view->frame->recipe->materials, i);
    }
    for (int i = 0, area = cells->columns * cells->rows; i < area; i++) {
        const SlMaterialInfo *info = cells->heat[i] ? infos[cells->materials[i]] : NULL;
        if (info) { colors[i] = texel_of(sl_heated_tint(&heat, info->tints[cells->tints[i]], cells->heat[i]), info); }
    }
}

// Colours the cells, and marks each tile that has any, or whose neighbour to the right or below has. Returns the bits
// of all the colours.
static uint32_t color_cells(const SlFrameCells *cells, const uint32_t *palette, uint32_t *restrict colors,
                            uint8_t *restrict busy_tiles)
{
    static const uint8_t NONE[TILE] = {SL_EMPTY};
    const int columns = cells->columns, across = sl_divide_up(columns, TILE),
              tiles = across * sl_divide_up(cells->rows, TILE);
    const uint8_t *materials = cells->materials, *tints = cells->tints;
    uint32_t seen = 0;
    memset(busy_tiles, 0, (size_t)tiles);
    for (int row = 0; row < cells->rows; row++) {
        for (int tile = 0; tile < across; tile++) {
            const int first = row * columns + tile * TILE, end = SL_MIN(first + TILE, (row + 1) * columns);
            if (end - first == TILE && memcmp(materials + first, NONE, TILE) == 0) {
                memset(colors + first, 0, TILE * sizeof *colors);
                continue;
            }
            for (int i = first; i < end; i++) { seen |= colors[i] = palette[materials[i] * SL_TINTS + tints[i]]; }
            busy_tiles[row / TILE * across + tile] = UINT8_MAX;
        }
    }
    for (int i = 0; i + 1 < tiles; i++) { busy_tiles[i] |= busy_tiles[i + 1]; }
    for (int i = 0; i + across < tiles; i++) { busy_tiles[i] |= busy_tiles[i + across]; }
    return seen;
}

static bool upload(SlSandLayer *layer, const SlView *view, SlError *err)
{
    const SlFrame *frame = view->frame;
    const SlFrameCells *cells = frame->cells;
    const int area = cells->columns * cells->rows;
    sl_buffer_truncate(&layer->colors, 0);
    const int tiles_across = sl_divide_up(cells->columns, TILE), tiles_down = sl_divide_up(cells->rows, TILE);
    uint32_t *colors =
        sl_buffer_extend(&layer->colors, (size_t)area * sizeof *colors + (size_t)(tiles_across * tiles_down));
    if (!colors) { return sl_fail(err, "not enough memory to draw %dx%d cells", cells->columns, cells->rows); }
    uint32_t palette[SL_MAX_MATERIALS * SL_TINTS] = {0};
    fill_palette(frame->recipe->materials, palette);
    const uint32_t seen = color_cells(cells, palette, colors, (uint8_t *)(colors + area));
    sl_image_upload(&layer->busy_tiles, GL_R8, tiles_across, tiles_down, colors + area);
    if (cells->heat) { add_heat(view, colors); }
    layer->shows_heat = view->look.show_heat;
    sl_image_upload(&layer->cells, GL_RGBA8, cells->columns, cells->rows, colors);
    sl_image_upload(&layer->smoke, GL_R8, cells->air_columns, cells->air_rows, cells->smoke);
    const bool has_smoke = sl_frame_cells_have_smoke(cells);
    layer->has_had_smoke = has_smoke || (layer->has_had_smoke && frame->recipe == layer->shown_recipe);
    layer->is_blank = !seen && !has_smoke;
    layer->shimmers = seen >> ALPHA_SHIFT & SHIMMER_MASK;
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
    layer->shown_cells = sl_frame_cells_retain(cells);
    layer->shown_recipe = sl_recipe_retain(frame->recipe);
    return true;
}

// Uses one of the two passes, with what they share.
static GLuint use(SlSandLayer *layer, SlVariant *pass, const char *fragment, const SlView *view,
                  const SlLightLayer *light, SlError *err)
{
    char prelude[sizeof pass->prelude];
    const bool in_blocks = layer->shaded.width < layer->cells.width || layer->shaded.height < layer->cells.height;
    snprintf(prelude, sizeof prelude, "%s%s%s", layer->is_close ? "#define CLOSE\n" : "",
             layer->has_had_smoke ? "#define SMOKE\n" : "", in_blocks ? "#define BLOCKS\n" : "");
    if (!sl_pass_use_variant(pass, prelude, fragment, err)) { return 0; }
    const GLuint program = pass->program;
    const double columns = layer->cells.width, rows = layer->cells.height, cell = view->frame->recipe->cell;
    sl_light_set_uniforms(light, view, program);
    sl_set_texture(program, "smoke", 1, GL_TEXTURE_2D, layer->smoke.texture);
    sl_set_vec2(program, "share_of_air", columns / (layer->smoke.width << SL_AIR_SHIFT),
                rows / (layer->smoke.height << SL_AIR_SHIFT));
    sl_set_vec2(program, "share_of_light", columns * cell / light->field.width, rows * cell / light->field.height);
    sl_blend(SL_BLEND_NONE);
    return program;
}

static bool shade(SlSandLayer *layer, const SlView *view, const SlLightLayer *light, SlError *err)
{
    const GLuint program = use(layer, &layer->shade, sand_shade_frag, view, light, err);
    if (!program) { return false; }
    const SlImage *cells = &layer->cells;
    sl_image_bind(&layer->shaded);
    sl_set_texture(program, "cells", 0, GL_TEXTURE_2D, cells->texture);
    sl_set_texture(program, "busy_tiles", 2, GL_TEXTURE_2D, layer->busy_tiles.texture);
    sl_set_vec2(program, "cells_per_texel", (double)cells->width / layer->shaded.width,
                (double)cells->height / layer->shaded.height);
    sl_set_float(program, "phase", (double)(view->frame->step % RIPPLE_PERIOD) / RIPPLE_PERIOD);
    sl_set_float(program, "rim", view->look.lighting.sky == SL_NO_COLOR ? 0 : RIM);
    sl_pass_run();
    layer->shown_step = view->frame->step;
    layer->shown_light = light->version;
    return true;
}

static void set_filter(const SlImage *image, GLint filter)
{
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

// Two plain copies, the first by a whole factor, leave edges nearly as sharp as the shader does, in a third of the time
// in software.
static bool place_by_copies(SlSandLayer *layer, const SlView *view, int factor, SlPoint extent, SlError *err)
{
    sl_image_resize(&layer->enlarged, GL_RGBA8, layer->shaded.width * factor, layer->shaded.height * factor);
    sl_image_bind(&layer->enlarged);
    set_filter(&layer->shaded, GL_NEAREST);
    if (!sl_pass_copy(&layer->copy, &layer->shaded, (SlPoint){0, 0}, (SlPoint){1, 1}, err)) { return false; }
    sl_view_bind(view);
    return sl_view_copy_world(view, &layer->copy, &layer->enlarged, extent, err);
}

static bool place(SlSandLayer *layer, const SlView *view, const SlLightLayer *light, SlError *err)
{
    const SlCamera *camera = &view->camera;
    const int cell = view->frame->recipe->cell;
    const SlPoint extent = {layer->cells.width * cell, layer->cells.height * cell};
    // Where a texel is a whole number of pixels, nearest is sharper, and in software twice as quick.
    const double pixels = cell * camera->zoom;
    const bool is_whole = fabs(pixels - round(pixels)) < 1e-6;
    set_filter(&layer->shaded, is_whole ? GL_NEAREST : GL_LINEAR);
    sl_view_bind(view);
    sl_blend(SL_BLEND_NONE);
    if (!layer->is_close && !camera->tiled && (is_whole || pixels < SHARPENED_FROM[view->look.quality])) {
        return sl_view_copy_world(view, &layer->copy, &layer->shaded, extent, err);
    }
    const int factor = (int)lround(pixels / SOFTEST_EDGE);
    if (!layer->is_close && !camera->tiled && view->look.quality == SL_QUALITY_FAST &&
        layer->shaded.width * factor <= camera->width && layer->shaded.height * factor <= camera->height) {
        return place_by_copies(layer, view, factor, extent, err);
    }
    const GLuint program = use(layer, &layer->place, sand_place_frag, view, light, err);
    if (!program) { return false; }
    // Texels of the shaded image for each pixel of the world.
    const double scale_x = layer->shaded.width / extent.x, scale_y = layer->shaded.height / extent.y;
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, camera->height});
    sl_set_texture(program, "shaded", 0, GL_TEXTURE_2D, layer->shaded.texture);
    sl_set_vec2(program, "corner", corner.x * scale_x, corner.y * scale_y);
    sl_set_vec2(program, "texels_per_pixel", scale_x / camera->zoom, -scale_y / camera->zoom);
    sl_set_vec2(program, "period", camera->world_width * scale_x, camera->world_height * scale_y);
    sl_pass_run();
    return true;
}

bool sl_sand_layer_draw(SlSandLayer *layer, const SlView *view, SlLightLayer *light, SlError *err)
{
    const SlFrame *frame = view->frame;
    const bool changed = frame->cells != layer->shown_cells || frame->recipe != layer->shown_recipe ||
                         view->look.show_heat != layer->shows_heat;
    if (frame->cells && changed && !upload(layer, view, err)) { return false; }
    if (!frame->cells || layer->is_blank) { return sl_light_layer_draw(light, view, err); }
    const double pixels = frame->recipe->cell * view->camera.zoom, scale = fmin(pixels, 1);
    const bool was_close = layer->is_close;
    layer->is_close = pixels >= CLOSE_FROM[view->look.quality];
    const bool resized = sl_image_resize(&layer->shaded, GL_RGBA8, (int)fmax(round(layer->cells.width * scale), 1),
                                         (int)fmax(round(layer->cells.height * scale), 1));
    const bool is_stale = changed || resized || layer->is_close != was_close || light->version != layer->shown_light ||
                          (layer->shimmers && frame->step != layer->shown_step);
    return (!is_stale || shade(layer, view, light, err)) && place(layer, view, light, err);
}
