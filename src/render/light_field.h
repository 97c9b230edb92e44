// How much light reaches each part of a world, on a coarse grid. It is worked out on the CPU, which takes a fraction of
// the time that software OpenGL would, and gives the same light with any driver.
#pragma once
#include "render/light_sweep.h"
#include "render/view.h"

// Starts as {0}.
typedef struct SlLightField {
    int columns, rows;
    double width, height; // in pixels: the texels may overhang the world
    SL_ARRAY(SlLight) emitted, arrived, scratch;
    SL_ARRAY(float) clearness;
    bool has_matter, has_emitters;
} SlLightField;

void sl_light_field_free(SlLightField *field);
// Fills `arrived`. Fails without memory.
bool sl_light_field_solve(SlLightField *field, const SlView *view, SlError *err);

// 0xRRGGBB as light. The square stands for the display's curve.
static inline SlLight sl_light_of(uint32_t color)
{
    const SlLight shown = {sl_channel(color, 16), sl_channel(color, 8), sl_channel(color, 0)};
    return shown * shown;
}
