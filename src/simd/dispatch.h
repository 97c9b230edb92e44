// Choosing an instruction set at run time. The choice never changes a result.
//
// A file named *_simd.c is compiled once for each set. It names what it exports with SL_SIMD_NAME(name); its header
// declares that with SL_SIMD_DECLARE(type, name), and a caller gets a pointer to one with SL_SIMD_PICK(simd, name).
#pragma once
#include "base/error.h"

typedef enum SlSimd {
    SL_SIMD_BASELINE, // NEON, or SSE2
    SL_SIMD_SSSE3,    // can look bytes up in tables, which makes the sand several times as fast
    SL_SIMD_AVX2,     // with BMI2
    SL_SIMD_AVX512,   // F, BW, DQ, VL and VBMI
} SlSimd;

SlSimd sl_simd_best(void);
const char *sl_simd_name(SlSimd simd);
// The best set, capped by the SOMELIFE_SIMD variable. Fails on an unknown name there.
bool sl_simd_choose(SlSimd *simd, SlError *err);

#define SL_SIMD_JOIN(name, suffix) name##_##suffix
#define SL_SIMD_EXPAND(name, suffix) SL_SIMD_JOIN(name, suffix)
#define SL_SIMD_NAME(name) SL_SIMD_EXPAND(name, SL_SIMD_SUFFIX)
#define SL_SIMD_DECLARE(type, name) extern type name##_baseline, name##_ssse3, name##_avx2, name##_avx512

#ifdef __x86_64__
#define SL_SIMD_PICK(simd, name)                                                                                       \
    ((simd) == SL_SIMD_AVX512  ? &name##_avx512                                                                        \
     : (simd) == SL_SIMD_AVX2  ? &name##_avx2                                                                          \
     : (simd) == SL_SIMD_SSSE3 ? &name##_ssse3                                                                         \
                               : &name##_baseline)
#else
#define SL_SIMD_PICK(simd, name) ((void)(simd), &name##_baseline)
#endif
