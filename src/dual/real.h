// The numbers that force.h and motion.h compute with: one float in GLSL and in plain C, or, in a file that first
// defines SL_REALS_ARE_VECTORS and includes simd/floats.h, one float for each lane of a vector.
#pragma once
#include "dual/prelude.h"

#ifdef SL_REALS_ARE_VECTORS
#define SlReal SlFloats
#define SlBits SlUints
#define sl_real sl_floats_all
#define sl_bits_of(value) ((SlUints)(value))
#define sl_real_of(bits) ((SlFloats)(bits))
#define sl_real_of_signed(bits) sl_floats_of_ints((SlInts)(bits))
#define sl_whole_part(value) ((SlUints) __builtin_convertvector(value, SlInts))
#define sl_if_less sl_floats_if_less
#define sl_min sl_floats_min
#define sl_max sl_floats_max
#else
#define SlReal float
#define SlBits uint
#define sl_real(value) (value)
#define sl_bits_of floatBitsToUint
#define sl_real_of uintBitsToFloat

SL_DUAL float sl_if_less(float a, float b, float then, float otherwise) { return a < b ? then : otherwise; }
SL_DUAL uint sl_whole_part(float value) { return SL_UINT(SL_INT(value)); } // with its sign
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
