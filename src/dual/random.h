// Randomness is a hash of a key and an index, never a stream, so that the order of work cannot change it. C and GLSL.
#pragma once
#include "dual/prelude.h"

// A bijection in which every input bit reaches every output bit.
SL_DUAL uint sl_mix(uint value)
{
    value = (value ^ (value >> 16)) * 0x7feb352du;
    value = (value ^ (value >> 15)) * 0x846ca68bu;
    return value ^ (value >> 16);
}

// `key` comes from sl_random_key or from another sl_random; `index` is a particle's id, a cell or a draw's number.
SL_DUAL uint sl_random(uint key, uint index) { return sl_mix(sl_mix(index + 0x9e3779b9u) ^ key); }

// In [0, 1).
SL_DUAL float sl_random_unit(uint bits) { return SL_FLOAT(SL_INT(bits >> 8)) * (1.0f / 16777216.0f); }
