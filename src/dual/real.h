// The numbers that force.h and motion.h compute with: one float in GLSL and in plain C, or, where life/lanes.h was
// included first, one float for each lane of a vector.
#pragma once
#include "dual/prelude.h"

#ifndef SL_LANES
#define SlReal float
#define SlBits uint
#define sl_real(value) (value)
#define sl_bits_of floatBitsToUint
#define sl_real_of uintBitsToFloat

SL_DUAL float sl_if_less(float a, float b, float then, float otherwise) { return a < b ? then : otherwise; }
SL_DUAL float sl_real_of_signed(uint bits) { return SL_FLOAT(SL_INT(bits)); }
#ifdef __STDC__
SL_DUAL float sl_min(float a, float b) { return a < b ? a : b; }
SL_DUAL float sl_max(float a, float b) { return a > b ? a : b; }
#else
#define sl_min min
#define sl_max max
#endif
#endif

SL_DUAL SlReal sl_magnitude(SlReal value) { return sl_real_of(sl_bits_of(value) & 0x7fffffffu); }
