// Randomness is a hash of a key and an index, never a stream, so that the order of work cannot change it. C and GLSL.
#pragma once
#include "dual/prelude.h"

#define SL_GOLDEN 0x9e3779b9u // its multiples are spread evenly

// A bijection in which every input bit reaches every output bit. A macro, so that it serves vectors too.
#define SL_MIX(bits)                                                                                                   \
    ((bits) = ((bits) ^ ((bits) >> 16)) * 0x7feb352du, (bits) = ((bits) ^ ((bits) >> 15)) * 0x846ca68bu,               \
     (bits) ^= (bits) >> 16)

SL_DUAL uint sl_mix(uint value)
{
    SL_MIX(value);
    return value;
}

// `key` comes from sl_random_key or from another sl_random; `index` is a particle's id, a cell or a draw's number.
SL_DUAL uint sl_random(uint key, uint index) { return sl_mix(sl_mix(index + SL_GOLDEN) ^ key); }

// In [0, 1).
SL_DUAL float sl_random_unit(uint bits)
{
    SL_PRECISE float unit = SL_FLOAT(SL_INT(bits >> 8)) * (1.0f / 16777216.0f);
    return unit;
}
