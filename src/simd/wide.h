// 16-bit numbers, one for each of 64 bytes. Only for files named *_simd.c.
#pragma once
#include "simd/bytes.h"

enum { SL_WIDE_LANES = SL_VECTOR_BYTES / 2, SL_WIDE_PARTS = 2 * SL_PARTS };

typedef SlShorts SlUnalignedWide __attribute__((aligned(2)));

typedef struct SlWide {
    SlShorts part[SL_WIDE_PARTS];
} SlWide;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define SL_FOR_WIDE_PARTS(i) _Pragma("GCC unroll 8") for (int i = 0; (i) < SL_WIDE_PARTS; (i)++)

SL_INLINE SlShorts sl_wide_load(const int16_t *values, int part) { return ((const SlUnalignedWide *)values)[part]; }
SL_INLINE void sl_wide_store(int16_t *values, int part, SlShorts lanes) { ((SlUnalignedWide *)values)[part] = lanes; }
SL_INLINE SlShorts sl_wide_all(int value) { return (SlShorts){0} + (int16_t)value; }

#ifdef __SSE2__
#if SL_VECTOR_BYTES == 64
#define SL_WIDE_CALL(name, a, b) ((SlShorts)_mm512_##name((__m512i)(a), (__m512i)(b)))
#elif SL_VECTOR_BYTES == 32
#define SL_WIDE_CALL(name, a, b) ((SlShorts)_mm256_##name((__m256i)(a), (__m256i)(b)))
#else
#define SL_WIDE_CALL(name, a, b) ((SlShorts)_mm_##name((__m128i)(a), (__m128i)(b)))
#endif
SL_INLINE SlShorts sl_wide_min(SlShorts a, SlShorts b) { return SL_WIDE_CALL(min_epi16, a, b); }
SL_INLINE SlShorts sl_wide_max(SlShorts a, SlShorts b) { return SL_WIDE_CALL(max_epi16, a, b); }
// a x b / 32768, rounded. Neither may be negative.
SL_INLINE SlShorts sl_wide_scale(SlShorts a, SlShorts b)
{
#ifdef __SSSE3__
    return SL_WIDE_CALL(mulhrs_epi16, a, b);
#else
    return SL_WIDE_CALL(avg_epu16, SL_WIDE_CALL(mulhi_epu16, (SlUshorts)a << 1, (SlUshorts)b << 1), sl_wide_all(0));
#endif
}
SL_INLINE SlShorts sl_wide_first_halves(SlBytePart low, SlBytePart high)
{
    return SL_WIDE_CALL(unpacklo_epi8, low, high);
}
SL_INLINE SlShorts sl_wide_last_halves(SlBytePart low, SlBytePart high)
{
    return SL_WIDE_CALL(unpackhi_epi8, low, high);
}
#else
SL_INLINE SlShorts sl_wide_min(SlShorts a, SlShorts b) { return vminq_s16(a, b); }
SL_INLINE SlShorts sl_wide_max(SlShorts a, SlShorts b) { return vmaxq_s16(a, b); }
SL_INLINE SlShorts sl_wide_scale(SlShorts a, SlShorts b) { return vqrdmulhq_s16(a, b); }
SL_INLINE SlShorts sl_wide_first_halves(SlBytePart low, SlBytePart high) { return (SlShorts)vzip1q_u8(low, high); }
SL_INLINE SlShorts sl_wide_last_halves(SlBytePart low, SlBytePart high) { return (SlShorts)vzip2q_u8(low, high); }
#endif

SL_INLINE SlShorts sl_wide_clamp(SlShorts a, SlShorts low, SlShorts high)
{
    return sl_wide_min(sl_wide_max(a, low), high);
}
SL_INLINE SlShorts sl_wide_size(SlShorts a)
{
#if SL_VECTOR_BYTES == 64
    return (SlShorts)_mm512_abs_epi16((__m512i)a);
#else
    return sl_wide_max(a, -a);
#endif
}
// `size` must be 0 where `model` is.
SL_INLINE SlShorts sl_wide_signed_like(SlShorts size, SlShorts model)
{
#if SL_VECTOR_BYTES == 64
    return (SlShorts)_mm512_mask_sub_epi16((__m512i)size, _mm512_movepi16_mask((__m512i)model), (__m512i){0},
                                           (__m512i)size);
#elif defined(__SSSE3__)
    return SL_WIDE_CALL(sign_epi16, size, model);
#else
    return (size ^ model >> 15) - (model >> 15);
#endif
}
SL_INLINE bool sl_wide_any(SlShorts a) { return sl_ints_any((SlInts)a); }
SL_INLINE SlInts sl_wide_sums_of_two(SlShorts a)
{
#ifdef __SSE2__
    return (SlInts)SL_WIDE_CALL(madd_epi16, a, sl_wide_all(1));
#else
    return vpaddlq_s16(a);
#endif
}

// Bytes are widened within each run of 16. This order, which only sl_wide_join undoes, makes up for that.
SL_INLINE SlBytes sl_bytes_for_widening(SlBytes bytes)
{
#if SL_VECTOR_BYTES == 64
    const __m512i order = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7);
    return SL_BYTES_OF(i, (SlBytePart)_mm512_permutexvar_epi64(order, (__m512i)bytes.part[i]));
#elif SL_VECTOR_BYTES == 32
    return SL_BYTES_OF(i, (SlBytePart)_mm256_permute4x64_epi64((__m256i)bytes.part[i], 0xd8));
#else
    return bytes;
#endif
}

SL_INLINE SlWide sl_wide_join(SlBytes low, SlBytes high)
{
    SlWide wide;
    SL_FOR_PARTS(i) {
        wide.part[2 * i] = sl_wide_first_halves(low.part[i], high.part[i]);
        wide.part[2 * i + 1] = sl_wide_last_halves(low.part[i], high.part[i]);
    }
    return wide;
}

// The low bytes, in their true order.
SL_INLINE SlBytes sl_wide_narrow(const SlWide *wide)
{
    typedef uint8_t Half __attribute__((vector_size(SL_WIDE_LANES), aligned(1), may_alias));
    uint8_t bytes[SL_MASK_BITS];
    SL_FOR_WIDE_PARTS(i) { ((Half *)bytes)[i] = __builtin_convertvector(wide->part[i], Half); }
    return sl_bytes_load(bytes);
}
