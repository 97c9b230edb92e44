// Colours packed in a word, a byte a channel, in any order.
#pragma once
#include "base/common.h"
#include <math.h>
#include <stdint.h>

// `share` of the way from one colour to the other, in 256ths.
SL_INLINE uint32_t sl_blend_colors(uint32_t from, uint32_t to, int share)
{
    const uint32_t keep = (uint32_t)(256 - share), take = (uint32_t)share, alternate = 0x00ff00ffU;
    const uint32_t even = ((from & alternate) * keep + (to & alternate) * take) >> 8;
    const uint32_t odd = (from >> 8 & alternate) * keep + (to >> 8 & alternate) * take;
    return (even & alternate) | (odd & ~alternate);
}

// `place` 256ths of the way along `count` evenly spaced colours; less than all of it.
static inline uint32_t sl_ramp_color(const uint32_t *stops, int count, int place)
{
    const int along = place * (count - 1);
    return sl_blend_colors(stops[along / 256], stops[along / 256 + 1], along % 256);
}

// As 0xrrggbb. All three are from 0 to 1, and the hue goes round.
static inline uint32_t sl_color_from_hsv(double hue, double saturation, double value)
{
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double turn = hue - channel / 3.0, distance = fabs(turn - rint(turn));
        color = color << 8 | (uint32_t)lround(255 * value * (1 - saturation * SL_CLAMP(6 * distance - 1, 0, 1)));
    }
    return color;
}
