// How heat is drawn. A tint is 0xRRGGBB under a top byte of glow, and a level is one of SlFrameCells.heat.
#pragma once
#include "base/color.h"
#include "frame/frame.h"

// For each level, the tint that it pulls a cell toward, and how far in 256ths.
typedef struct SlHeatLook {
    uint32_t tints[UINT8_MAX + 1];
    uint16_t shares[UINT8_MAX + 1];
    bool is_overlay;
} SlHeatLook;

// The glow of hot things, or for `overlay heat` a scale of all temperatures.
SlHeatLook sl_heat_look(bool is_overlay);

// What to draw for a cell that is not empty. One that glows by itself keeps that much of its own look.
SL_INLINE uint32_t sl_heated_tint(const SlHeatLook *look, uint32_t tint, int level)
{
    const int own = look->is_overlay ? 0 : (int)(tint >> 24);
    return sl_blend_colors(tint, look->tints[level], look->shares[level] * (256 - own) >> 8);
}
