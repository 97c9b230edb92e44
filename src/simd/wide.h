// A 16-bit number for each of 64 bytes, as one value. Only for files named *_simd.c.
#pragma once
#include "simd/shorts.h"

typedef struct SlWide {
    SlShorts part[SL_SHORT_PARTS];
} SlWide;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define SL_FOR_WIDE_PARTS(i) _Pragma("GCC unroll 8") for (int i = 0; (i) < SL_SHORT_PARTS; (i)++)

SL_INLINE SlShorts sl_wide_load(const int16_t *values, int part)
{
    return sl_shorts_load(values + part * SL_SHORT_LANES);
}
SL_INLINE void sl_wide_store(int16_t *values, int part, SlShorts lanes)
{
    sl_shorts_store(values + part * SL_SHORT_LANES, lanes);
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
#ifdef SL_X86
        wide.part[2 * i] = (SlShorts)SL_X86(unpacklo_epi8, low.part[i], high.part[i]);
        wide.part[2 * i + 1] = (SlShorts)SL_X86(unpackhi_epi8, low.part[i], high.part[i]);
#else
        wide.part[2 * i] = (SlShorts)vzip1q_u8(low.part[i], high.part[i]);
        wide.part[2 * i + 1] = (SlShorts)vzip2q_u8(low.part[i], high.part[i]);
#endif
    }
    return wide;
}

// The low bytes, in their true order.
SL_INLINE SlBytes sl_wide_narrow(const SlWide *wide)
{
    typedef uint8_t Half __attribute__((vector_size(SL_SHORT_LANES), aligned(1), may_alias));
    uint8_t bytes[SL_MASK_BITS];
    SL_FOR_WIDE_PARTS(i) { ((Half *)bytes)[i] = __builtin_convertvector(wide->part[i], Half); }
    return sl_bytes_load(bytes);
}
