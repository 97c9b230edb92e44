// Colours packed in a word, a byte a channel, in any order.
#pragma once
#include "base/common.h"
#include <stdint.h>

// `share` of the way from one colour to the other, in 256ths.
SL_INLINE uint32_t sl_blend_colors(uint32_t from, uint32_t to, int share)
{
    const uint32_t keep = (uint32_t)(256 - share), take = (uint32_t)share, alternate = 0x00ff00ffU;
    const uint32_t even = ((from & alternate) * keep + (to & alternate) * take) >> 8;
    const uint32_t odd = (from >> 8 & alternate) * keep + (to >> 8 & alternate) * take;
    return (even & alternate) | (odd & ~alternate);
}
