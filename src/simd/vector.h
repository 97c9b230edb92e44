// The vector types of the instruction set that a *_simd.c file is being compiled for. floats.h and bytes.h have what
// the compiler's operators cannot say well, named sl_floats_* and sl_bytes_*.
#pragma once
#include "base/common.h"
#include <stdint.h>
#include <string.h>

#if defined(__AVX512VBMI__)
#define SL_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define SL_VECTOR_BYTES 32
#else
#define SL_VECTOR_BYTES 16
#endif
#define SL_LANES (SL_VECTOR_BYTES / 4) // of floats

#if SL_VECTOR_BYTES > 16
#include <immintrin.h>
#elif defined(__SSSE3__)
#include <tmmintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#else
#include <arm_neon.h>
#endif

typedef float SlFloats __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef int32_t SlInts __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef uint32_t SlUints __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef int16_t SlShorts __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef uint16_t SlUshorts __attribute__((vector_size(SL_VECTOR_BYTES)));
typedef uint8_t SlBytePart __attribute__((vector_size(SL_VECTOR_BYTES))); // see SlBytes
