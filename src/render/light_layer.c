#include "render/light_layer.h"
#include "base/color.h"
#include "render/air.frag.h"
#include <math.h>

enum { ILLUMINATION_UNIT = 6, AIR_UNIT = 7 };
static const float BRIGHTEST_LAMPLIGHT = 1.8f;
static const float VEIL = 3;                       // times the mean light
static const double SMOOTH_FROM = 2.5;             // a zoom at which a gradient's 8-bit steps begin to show
static const float HAZE = 0.62f, HALF_HAZE = 1.1f; // the most that light whitens the air, and the light that gives half

void sl_light_layer_free(SlLightLayer *layer)
{
    sl_light_field_free(&layer->field);
    SL_ARRAY_FREE(&layer->pixels);
    sl_image_free(&layer->illumination);
    sl_image_free(&layer->air);
    glDeleteProgram(layer->place);
    glDeleteProgram(layer->copy);
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
}

SL_INLINE SlLight root(SlLight light)
{
    for (int i = 0; i < 4; i++) { light[i] = sqrtf(light[i]); }
    return light;
}

// As a texel with so many bits for each colour.
SL_INLINE uint32_t pack(SlLight color, int bits)
{
    typedef int32_t Ints __attribute__((vector_size(16)));
    for (int i = 0; i < 4; i++) { color[i] = SL_MIN(color[i], 1.0f); }
    const Ints levels = __builtin_convertvector(color * (float)((1 << bits) - 1) + 0.5f, Ints);
    return (uint32_t)(levels[0] | levels[1] << bits | levels[2] << 2 * bits) | UINT32_MAX << 3 * bits;
}

// Softened along both axes, so that a small lamp does not show the texels' corners.
static void soften_row(const SlLightField *field, int row, SlLight *softened)
{
    const int columns = field->columns;
    const SlLight *middle = field->arrived.items + row * columns;
    const SlLight *above = row > 0 ? middle - columns : middle,
                  *below = row + 1 < field->rows ? middle + columns : middle;
    SlLight left = above[0] + 3 * middle[0] + below[0], here = left;
    for (int i = 0; i < columns; i++) {
        const int next = SL_MIN(i + 1, columns - 1);
        const SlLight right = above[next] + 3 * middle[next] + below[next];
        softened[i] = (left + 3 * here + right) * (1.0f / 25);
        left = here;
        here = right;
    }
}

static float strongest_of(SlLight light) { return SL_MAX(SL_MAX(light[0], light[1]), light[2]); }

static float mean_light(const SlLightField *field)
{
    SlLight sum = {0};
    for (int i = 0; i < field->arrived.count; i++) { sum += field->arrived.items[i]; }
    return strongest_of(sum) / field->arrived.count;
}

static void develop(SlLightLayer *layer, const SlView *view, uint32_t *illumination, uint32_t *air)
{
    const SlLightField *field = &layer->field;
    const SlLighting *lighting = &view->look.lighting;
    const SlLight shade = sl_light_of(sl_ambient_light(lighting));
    const SlLight sky = lighting->sky == SL_NO_COLOR ? shade : sl_light_of(lighting->sky);
    const SlLight top = root(sl_light_of(lighting->background[0])), bottom = root(sl_light_of(lighting->background[1]));
    // As an eye would, the haze gets used to the light that is everywhere, or a thousand lamps would make a fog.
    const float veil = VEIL * mean_light(field) + 1e-6f;
    SlLight *lights = field->scratch.items;
    for (int row = 0; row < field->rows; row++) {
        const float height = (float)fmin((row + 0.5) * field->height / field->rows / view->frame->recipe->height, 1);
        const SlLight background = top + (bottom - top) * height * height; // a sky changes most near the horizon
        soften_row(field, row, lights);
        for (int i = 0; i < field->columns; i++) {
            const SlLight light = lights[i];
            const float day = light[SL_DAYLIGHT], strongest = strongest_of(light);
            const SlLight lamplight = light * (BRIGHTEST_LAMPLIGHT / (BRIGHTEST_LAMPLIGHT + strongest));
            *illumination++ = pack(root(shade + (sky - shade) * day + lamplight) * 0.5f, 8);
            const SlLight behind = background * root(shade + (1 - shade) * day * (2 - day) + lamplight);
            const float above_veil = strongest * strongest / (strongest * strongest + veil * veil);
            const SlLight haze = light * (above_veil * HAZE) / (HALF_HAZE + 0.5f * (light + strongest));
            *air++ = pack(behind + (1 - behind) * haze, layer->is_smooth ? 10 : 8);
        }
    }
}

static bool is_up_to_date(const SlLightLayer *layer, const SlView *view)
{
    return view->frame->cells == layer->shown_cells && view->frame->recipe == layer->shown_recipe &&
           view->camera.tiled == layer->shown_tiled && sl_looks_equal(&view->look, &layer->shown_look) &&
           !sl_look_shines(&view->look);
}

static void note_shown(SlLightLayer *layer, const SlView *view)
{
    sl_frame_cells_release(layer->shown_cells);
    sl_recipe_release(layer->shown_recipe);
    layer->shown_cells = sl_frame_cells_retain(view->frame->cells);
    layer->shown_recipe = sl_recipe_retain(view->frame->recipe);
    layer->shown_look = view->look;
    layer->shown_tiled = view->camera.tiled;
    layer->version++;
}

static void upload(SlImage *image, const SlView *view, GLenum format, int columns, int rows, const uint32_t *pixels)
{
    sl_image_upload(image, format, columns, rows, pixels);
    const GLint edge = view->camera.tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, edge);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, edge);
}

bool sl_light_layer_update(SlLightLayer *layer, const SlView *view, SlError *err)
{
    const bool is_smooth = view->look.quality != SL_QUALITY_FAST || view->camera.zoom >= SMOOTH_FROM;
    if (is_smooth != layer->is_smooth) { sl_image_free(&layer->air); }
    layer->is_smooth = is_smooth;
    if (layer->air.texture && is_up_to_date(layer, view)) { return true; }
    SlLightField *field = &layer->field;
    if (!sl_light_field_solve(field, view, err)) { return false; }
    const int area = field->columns * field->rows;
    uint32_t *pixels = SL_ARRAY_RESET(&layer->pixels, 2 * area);
    if (!pixels) { return sl_fail(err, "not enough memory to light the world"); }
    develop(layer, view, pixels, pixels + area);
    upload(&layer->illumination, view, GL_RGBA8, field->columns, field->rows, pixels);
    upload(&layer->air, view, layer->is_smooth ? GL_RGB10_A2 : GL_RGBA8, field->columns, field->rows, pixels + area);
    const SlLighting *lighting = &view->look.lighting;
    layer->is_dim = sl_ambient_light(lighting) != 0xffffff || lighting->sky != SL_NO_COLOR;
    layer->is_plain = !layer->is_dim && !field->has_emitters && lighting->background[0] == lighting->background[1];
    note_shown(layer, view);
    return true;
}

void sl_light_set_uniforms(const SlLightLayer *layer, const SlView *view, GLuint program)
{
    const SlCamera *camera = &view->camera;
    const SlLightField *field = &layer->field;
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, camera->height});
    sl_set_texture(program, "illumination", ILLUMINATION_UNIT, GL_TEXTURE_2D, layer->illumination.texture);
    sl_set_texture(program, "air", AIR_UNIT, GL_TEXTURE_2D, layer->air.texture);
    glActiveTexture(GL_TEXTURE0);
    sl_set_vec2(program, "light_corner", corner.x / field->width, corner.y / field->height);
    sl_set_vec2(program, "light_per_pixel", 1 / (field->width * camera->zoom), -1 / (field->height * camera->zoom));
}

bool sl_light_layer_draw(SlLightLayer *layer, const SlView *view, SlError *err)
{
    if (layer->is_plain) {
        sl_view_clear_world(view);
        return true;
    }
    sl_view_bind(view);
    sl_blend(SL_BLEND_NONE);
    const SlPoint extent = {layer->field.width, layer->field.height};
    if (!layer->is_smooth) { return sl_view_copy_world(view, &layer->copy, &layer->air, extent, err); }
    if (!sl_pass_use(&layer->place, air_frag, err)) { return false; }
    sl_light_set_uniforms(layer, view, layer->place);
    sl_pass_run();
    return true;
}
