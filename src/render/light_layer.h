// The light of a view as textures for the other layers, and the lit background behind them.
#pragma once
#include "render/light_field.h"

// Starts as {0}.
typedef struct SlLightLayer {
    SlLightField field;
    SL_ARRAY(uint32_t) pixels; // on their way to the images
    SlImage illumination;      // what colours are multiplied by, halved
    SlImage air;               // the background, with the haze that the light makes before it
    GLuint place, copy;
    bool is_plain;    // the air is all the background's colour
    bool is_smooth;   // the air has 10 bits a colour, which software is slower to read
    bool is_dim;      // colours do not show in full without light
    uint64_t version; // counts the changes of the images

    // What they show. The frame's parts are retained, so that another cannot come to have the same address.
    const SlFrameCells *shown_cells;
    const SlRecipe *shown_recipe;
    SlLook shown_look;
    bool shown_tiled;
} SlLightLayer;

void sl_light_layer_free(SlLightLayer *layer);
bool sl_light_layer_update(SlLightLayer *layer, const SlView *view, SlError *err);
// For a program that includes light.glsl, with texture units 6 and 7.
void sl_light_set_uniforms(const SlLightLayer *layer, const SlView *view, GLuint program);
// Covers the world with the air.
bool sl_light_layer_draw(SlLightLayer *layer, const SlView *view, SlError *err);
