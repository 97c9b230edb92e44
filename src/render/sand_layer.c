#include "render/sand_layer.h"
#include "render/sand_emit.frag.h"
#include "render/sand_place.frag.h"
#include "render/sand_shade.frag.h"
#include <math.h>

// A cell's fourth byte, as sand_cell.glsl reads it.
enum { SHIMMER_MASK = 0x07, GLOW_MASK = 0xf8, ALPHA_SHIFT = 24 };
enum { HALO_OCTAVES = 2, RIPPLE_PERIOD = 1024 };

void sl_sand_layer_free(SlSandLayer *layer)
{
    glDeleteProgram(layer->emit);
    glDeleteProgram(layer->shade);
    glDeleteProgram(layer->place);
    sl_bloom_free(&layer->bloom);
    sl_buffer_free(&layer->colors);
    sl_image_free(&layer->cells);
    sl_image_free(&layer->smoke);
    sl_image_free(&layer->emission);
    sl_image_free(&layer->shaded);
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
}

static void fill_palette(const SlMaterials *materials, uint32_t palette[SL_MAX_MATERIALS * SL_TINTS])
{
    for (int material = SL_EMPTY + 1; material < SL_MAX_MATERIALS; material++) {
        const SlMaterialInfo *info = sl_materials_info(materials, material);
        for (int i = 0; info && i < SL_TINTS; i++) {
            const uint32_t color = info->tints[i] & 0xffffff, glow = info->tints[i] >> ALPHA_SHIFT & GLOW_MASK;
            const uint32_t shimmer = (uint32_t)ceilf(info->shimmer * SHIMMER_MASK);
            palette[material * SL_TINTS + i] = sl_rgba_bytes(SL_MAX(color, 1), glow | shimmer); // black means empty
        }
    }
}

static bool upload(SlSandLayer *layer, const SlFrame *frame, SlError *err)
{
    const SlFrameCells *cells = frame->cells;
    const int area = cells->columns * cells->rows;
    sl_buffer_truncate(&layer->colors, 0);
    uint32_t *restrict colors = sl_buffer_extend(&layer->colors, (size_t)area * sizeof *colors);
    if (!colors) { return sl_fail(err, "not enough memory to draw %dx%d cells", cells->columns, cells->rows); }
    uint32_t palette[SL_MAX_MATERIALS * SL_TINTS] = {0}, seen = 0;
    fill_palette(frame->recipe->materials, palette);
    const uint8_t *materials = cells->materials, *tints = cells->tints;
    for (int i = 0; i < area; i++) {
        colors[i] = palette[materials[i] * SL_TINTS + tints[i]];
        seen |= colors[i];
    }
    sl_image_upload(&layer->cells, GL_RGBA8, cells->columns, cells->rows, colors);
    sl_image_upload(&layer->smoke, GL_R8, cells->air_columns, cells->air_rows, cells->smoke);
    layer->is_blank = !seen && !sl_frame_cells_have_smoke(cells);
    layer->glows = seen >> ALPHA_SHIFT & GLOW_MASK;
    layer->shimmers = seen >> ALPHA_SHIFT & SHIMMER_MASK;
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
    layer->shown_cells = sl_frame_cells_retain(cells);
    layer->shown_recipe = sl_recipe_retain(frame->recipe);
    return true;
}

static bool spread_light(SlSandLayer *layer, SlError *err)
{
    sl_image_resize(&layer->emission, GL_RGBA8, layer->smoke.width, layer->smoke.height);
    sl_image_clear(&layer->emission);
    layer->halo = layer->emission.texture;
    if (!layer->glows) { return true; }
    if (!sl_pass_use(&layer->emit, sand_emit_frag, err)) { return false; }
    sl_blend(SL_BLEND_NONE);
    sl_set_texture(layer->emit, "cells", 0, GL_TEXTURE_2D, layer->cells.texture);
    sl_pass_run();
    layer->halo = sl_bloom_apply(&layer->bloom, &layer->emission, GL_RGBA8, HALO_OCTAVES, err);
    return layer->halo != 0;
}

static bool shade(SlSandLayer *layer, uint64_t step, SlError *err)
{
    if (!sl_pass_use(&layer->shade, sand_shade_frag, err)) { return false; }
    const GLuint program = layer->shade;
    const SlImage *cells = &layer->cells;
    sl_image_bind(&layer->shaded);
    sl_blend(SL_BLEND_NONE);
    sl_set_texture(program, "cells", 0, GL_TEXTURE_2D, cells->texture);
    sl_set_texture(program, "smoke", 1, GL_TEXTURE_2D, layer->smoke.texture);
    sl_set_texture(program, "halo", 2, GL_TEXTURE_2D, layer->halo);
    sl_set_vec2(program, "cells_per_texel", (double)cells->width / layer->shaded.width,
                (double)cells->height / layer->shaded.height);
    sl_set_vec2(program, "share_of_air", (double)cells->width / (layer->smoke.width << SL_AIR_SHIFT),
                (double)cells->height / (layer->smoke.height << SL_AIR_SHIFT));
    sl_set_float(program, "phase", (double)(step % RIPPLE_PERIOD) / RIPPLE_PERIOD);
    glUniform3f(glGetUniformLocation(program, "background"), sl_channel(SL_BACKGROUND, 16),
                sl_channel(SL_BACKGROUND, 8), sl_channel(SL_BACKGROUND, 0));
    sl_pass_run();
    layer->shown_step = step;
    return true;
}

static bool place(SlSandLayer *layer, const SlView *view, SlError *err)
{
    if (!sl_pass_use(&layer->place, sand_place_frag, err)) { return false; }
    const GLuint program = layer->place;
    const SlCamera *camera = &view->camera;
    const int cell = view->frame->recipe->cell;
    // Texels of the shaded image for each pixel of the world.
    const double scale_x = (double)layer->shaded.width / (layer->cells.width * cell);
    const double scale_y = (double)layer->shaded.height / (layer->cells.height * cell);
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, camera->height});
    sl_view_bind(view);
    sl_blend(SL_BLEND_NONE);
    sl_set_texture(program, "shaded", 0, GL_TEXTURE_2D, layer->shaded.texture);
    // Where a texel is a whole number of pixels, nearest is sharper, and in software twice as quick.
    const double pixels = cell * camera->zoom;
    const GLint filter = fabs(pixels - round(pixels)) < 1e-6 ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    sl_set_vec2(program, "corner", corner.x * scale_x, corner.y * scale_y);
    sl_set_vec2(program, "texels_per_pixel", scale_x / camera->zoom, -scale_y / camera->zoom);
    sl_set_vec2(program, "period", camera->world_width * scale_x, camera->world_height * scale_y);
    sl_pass_run();
    return true;
}

bool sl_sand_layer_draw(SlSandLayer *layer, const SlView *view, SlError *err)
{
    const SlFrame *frame = view->frame;
    const bool changed = frame->cells != layer->shown_cells || frame->recipe != layer->shown_recipe;
    if (frame->cells && changed && !(upload(layer, frame, err) && spread_light(layer, err))) { return false; }
    if (!frame->cells || layer->is_blank) {
        sl_view_clear_world(view);
        return true;
    }
    const double scale = fmin(frame->recipe->cell * view->camera.zoom, 1);
    const bool resized = sl_image_resize(&layer->shaded, GL_RGBA8, (int)fmax(round(layer->cells.width * scale), 1),
                                         (int)fmax(round(layer->cells.height * scale), 1));
    const bool is_stale = changed || resized || (layer->shimmers && frame->step != layer->shown_step);
    return (!is_stale || shade(layer, frame->step, err)) && place(layer, view, err);
}
