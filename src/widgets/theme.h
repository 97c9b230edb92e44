// The colours (0xRRGGBBAA) and measures (points) of the controls.
#pragma once
#include "base/color.h"

#define SL_COLOR_BAR 0x12141affU
#define SL_COLOR_PANEL 0x181b22ffU
#define SL_COLOR_WELL 0x0f1116ffU
#define SL_COLOR_EDGE 0x2b303cffU
#define SL_COLOR_CONTROL 0x252a35ffU
#define SL_COLOR_HOVER 0x323949ffU
#define SL_COLOR_CHOSEN 0x1e4a54ffU
#define SL_COLOR_ACCENT 0x55d6d0ffU
#define SL_COLOR_TEXT 0xe8ebf2ffU
#define SL_COLOR_DIM 0x959db0ffU
#define SL_COLOR_DISABLED 0x5c6478ffU
#define SL_COLOR_ERROR 0xff6b6bffU
#define SL_COLOR_CARD 0x20242effU
#define SL_COLOR_SHADE 0x06070ab4U
// Blue and orange stay apart for colour-blind eyes.
#define SL_COLOR_ATTRACT 0x35b4f0ffU
#define SL_COLOR_REPEL 0xff8a3cffU

enum {
    SL_BAR_HEIGHT = 40,
    SL_PANEL_WIDTH = 272,
    SL_ROW_HEIGHT = 24,
    SL_PADDING = 12,
    SL_GAP = 4,
    SL_CORNER = 5,
};

static inline uint32_t sl_opaque(uint32_t rgb) { return rgb << 8 | 0xffU; }
static inline uint32_t sl_with_alpha(uint32_t color, uint8_t alpha) { return (color & ~0xffU) | alpha; }

static inline uint32_t sl_mix_colors(uint32_t from, uint32_t to, float share)
{
    return sl_blend_colors(from, to, (int)(share * 256));
}
