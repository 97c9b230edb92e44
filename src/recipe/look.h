// The parts of a look that give each species its figure, and the world its light.
#pragma once
#include "life/physics.h"

#define SL_NO_COLOR UINT32_MAX

typedef enum SlFigure {
    SL_FIGURE_BEAD,
    SL_FIGURE_DISC,
    // From here on they point where they are going.
    SL_FIGURE_DROP,
    SL_FIGURE_ROD,
    SL_FIGURE_FISH,
    SL_FIGURE_BIRD,
} SlFigure;

// Of one species.
typedef struct SlStyle {
    float size;  // times the look's radius
    float shine; // 0 to 1: the light that it gives
    float body;  // the radius in pixels of the jelly around it, or 0
    SlFigure figure;
} SlStyle;

typedef enum SlQuality { SL_QUALITY_AUTO, SL_QUALITY_FAST, SL_QUALITY_FINE, SL_QUALITY_BEST } SlQuality;

// Colours are 0xRRGGBB.
typedef struct SlLighting {
    uint32_t sky;           // the daylight, or SL_NO_COLOR
    uint32_t shade;         // the light where no other reaches, or SL_NO_COLOR for the usual one
    uint32_t background[2]; // at the top and at the bottom
} SlLighting;

enum { SL_BACKGROUND = 0x090b11, SL_SHADE_UNDER_SKY = 0x808aa4 };

#define SL_PLAIN_LIGHTING ((SlLighting){SL_NO_COLOR, SL_NO_COLOR, {SL_BACKGROUND, SL_BACKGROUND}})

static inline uint32_t sl_ambient_light(const SlLighting *lighting)
{
    return lighting->shade != SL_NO_COLOR ? lighting->shade
           : lighting->sky != SL_NO_COLOR ? SL_SHADE_UNDER_SKY
                                          : 0xffffff;
}
