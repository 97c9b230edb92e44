// real.h's numbers as vectors, for *_simd.c files. Include it before force.h and motion.h.
// Only what the compiler's vector types cannot say well is written for each instruction set.
#pragma once
#include "base/common.h"
#include "dual/prelude.h"

#if defined(__AVX512F__)
#define SL_LANES 16
#elif defined(__AVX2__)
#define SL_LANES 8
#else
#define SL_LANES 4
#endif
#if SL_LANES > 4
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef float SlReal __attribute__((vector_size(4 * SL_LANES)));
typedef uint32_t SlBits __attribute__((vector_size(4 * SL_LANES)));
typedef int32_t SlInts __attribute__((vector_size(4 * SL_LANES)));

SL_INLINE SlReal sl_real(float value) { return value - (SlReal){0}; }
SL_INLINE SlBits sl_bits_of(SlReal value) { return (SlBits)value; }
SL_INLINE SlReal sl_real_of(SlBits bits) { return (SlReal)bits; }
SL_INLINE SlReal sl_real_of_signed(SlBits bits) { return __builtin_convertvector((SlInts)bits, SlReal); }

SL_INLINE SlReal sl_lanes_load(const float *from)
{
    SlReal value;
    memcpy(&value, from, sizeof value);
    return value;
}

SL_INLINE void sl_lanes_store(float *to, SlReal value) { memcpy(to, &value, sizeof value); }

SL_INLINE SlReal sl_lanes_numbered(void)
{
    static const float numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return sl_lanes_load(numbers);
}

// Each set defines:
//   sl_if_less, sl_min, sl_max      as in real.h
//   sl_lanes_less(a, b)                one bit a lane
//   sl_lanes_widen(bytes)              one byte into each lane
//   sl_lanes_pick(table, index)        lane `index % SL_LANES` of `table`
//   sl_lanes_pack(value, mask)         the lanes whose bits are set, moved to the front
#if SL_LANES == 16
SL_INLINE unsigned sl_lanes_less(SlReal a, SlReal b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SL_INLINE SlReal sl_if_less(SlReal a, SlReal b, SlReal then, SlReal otherwise)
{
    return _mm512_mask_mov_ps(otherwise, _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), then);
}
SL_INLINE SlReal sl_min(SlReal a, SlReal b) { return _mm512_min_ps(a, b); }
SL_INLINE SlReal sl_max(SlReal a, SlReal b) { return _mm512_max_ps(a, b); }
SL_INLINE SlInts sl_lanes_widen(const uint8_t *bytes)
{
    return (SlInts)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}
SL_INLINE SlReal sl_lanes_pick(SlReal table, SlInts index) { return _mm512_permutexvar_ps((__m512i)index, table); }
SL_INLINE SlReal sl_lanes_pack(SlReal value, unsigned mask)
{
    return _mm512_mask_compress_ps(value, (__mmask16)mask, value);
}

#elif SL_LANES == 8
SL_INLINE unsigned sl_lanes_less(SlReal a, SlReal b) { return (unsigned)_mm256_movemask_ps((SlReal)(a < b)); }
SL_INLINE SlReal sl_if_less(SlReal a, SlReal b, SlReal then, SlReal otherwise)
{
    return (SlReal)(((a < b) & (SlInts)then) | (~(a < b) & (SlInts)otherwise));
}
SL_INLINE SlReal sl_min(SlReal a, SlReal b) { return _mm256_min_ps(a, b); }
SL_INLINE SlReal sl_max(SlReal a, SlReal b) { return _mm256_max_ps(a, b); }
SL_INLINE SlInts sl_lanes_widen(const uint8_t *bytes)
{
    return (SlInts)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}
SL_INLINE SlReal sl_lanes_pick(SlReal table, SlInts index) { return _mm256_permutevar8x32_ps(table, (__m256i)index); }

// For each mask, the numbers of its set bits, one a hex digit.
#define SL_PACK_DIGIT(mask, bit) (((mask) >> (bit)&1U) * (bit) << 4 * __builtin_popcount((mask) & ((1U << (bit)) - 1)))
#define SL_PACK_1(mask)                                                                                                \
    (SL_PACK_DIGIT(mask, 1) | SL_PACK_DIGIT(mask, 2) | SL_PACK_DIGIT(mask, 3) | SL_PACK_DIGIT(mask, 4) |               \
     SL_PACK_DIGIT(mask, 5) | SL_PACK_DIGIT(mask, 6) | SL_PACK_DIGIT(mask, 7))
#define SL_PACK_4(mask) SL_PACK_1(mask), SL_PACK_1((mask) + 1), SL_PACK_1((mask) + 2), SL_PACK_1((mask) + 3)
#define SL_PACK_16(mask) SL_PACK_4(mask), SL_PACK_4((mask) + 4), SL_PACK_4((mask) + 8), SL_PACK_4((mask) + 12)
#define SL_PACK_64(mask) SL_PACK_16(mask), SL_PACK_16((mask) + 16), SL_PACK_16((mask) + 32), SL_PACK_16((mask) + 48)
SL_INLINE SlReal sl_lanes_pack(SlReal value, unsigned mask)
{
    static const uint32_t orders[256] = {SL_PACK_64(0), SL_PACK_64(64), SL_PACK_64(128), SL_PACK_64(192)};
    return sl_lanes_pick(value, (SlInts)(orders[mask] >> (SlBits){0, 4, 8, 12, 16, 20, 24, 28}));
}

#else
SL_INLINE SlReal sl_if_less(SlReal a, SlReal b, SlReal then, SlReal otherwise)
{
    return (SlReal)(((a < b) & (SlInts)then) | (~(a < b) & (SlInts)otherwise));
}
#ifdef __SSE2__
SL_INLINE unsigned sl_lanes_less(SlReal a, SlReal b) { return (unsigned)_mm_movemask_ps((SlReal)(a < b)); }
SL_INLINE SlReal sl_min(SlReal a, SlReal b) { return _mm_min_ps(a, b); }
SL_INLINE SlReal sl_max(SlReal a, SlReal b) { return _mm_max_ps(a, b); }
#else
SL_INLINE unsigned sl_lanes_less(SlReal a, SlReal b)
{
    const SlInts bits = (a < b) & (SlInts){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
SL_INLINE SlReal sl_min(SlReal a, SlReal b) { return sl_if_less(a, b, a, b); }
SL_INLINE SlReal sl_max(SlReal a, SlReal b) { return sl_if_less(b, a, a, b); }
#endif
SL_INLINE SlInts sl_lanes_widen(const uint8_t *bytes) { return (SlInts){bytes[0], bytes[1], bytes[2], bytes[3]}; }
SL_INLINE SlReal sl_lanes_pick(SlReal table, SlInts index)
{
    index &= 3;
    return (SlReal){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
SL_INLINE SlReal sl_lanes_pack(SlReal value, unsigned mask)
{
    static const SlInts orders[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return sl_lanes_pick(value, orders[mask]);
}
#endif

// The greatest lane, in every lane.
SL_INLINE SlReal sl_lanes_highest(SlReal value)
{
    const SlInts numbers = __builtin_convertvector(sl_lanes_numbered(), SlInts);
#pragma GCC unroll 4
    for (int distance = 1; distance < SL_LANES; distance *= 2) {
        value = sl_max(value, sl_lanes_pick(value, numbers ^ distance));
    }
    return value;
}

// table[index] in each lane, from a table of `size` floats that may be read up to the next multiple of SL_LANES.
SL_INLINE SlReal sl_lanes_look_up(const float *table, int size, SlInts index)
{
#if SL_LANES == 4
    (void)size;
    return (SlReal){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    SlReal result = sl_lanes_pick(sl_lanes_load(table), index);
    if (size <= SL_LANES) { return result; }
#if SL_LANES == 8
    if (size > 3 * SL_LANES) { return _mm256_i32gather_ps(table, (__m256i)index, sizeof *table); }
#endif
    const SlReal place = __builtin_convertvector(index, SlReal);
    for (int first = SL_LANES; first < size; first += SL_LANES) {
        result =
            sl_if_less(sl_real((float)first - 0.5f), place, sl_lanes_pick(sl_lanes_load(table + first), index), result);
    }
    return result;
#endif
}

SL_INLINE int sl_lanes_count(unsigned mask)
{
    // Without the instruction, the compiler would call a function. The constant holds the 16 answers.
    return SL_LANES == 4 ? (int)(UINT64_C(0x4332322132212110) >> 4 * mask & 15) : __builtin_popcount(mask);
}

SL_INLINE void sl_lanes_transpose(SlReal square[SL_LANES])
{
    const SlInts numbers = __builtin_convertvector(sl_lanes_numbered(), SlInts);
#pragma GCC unroll 4
    for (int distance = 1; distance < SL_LANES; distance *= 2) {
        const SlReal is_upper = __builtin_convertvector(numbers & distance, SlReal), half = sl_real(0.5f);
#pragma GCC unroll 16
        for (int n = 0; n < SL_LANES; n++) {
            if (n & distance) { continue; }
            const SlReal low = square[n], high = square[n + distance];
            square[n] = sl_if_less(half, is_upper, sl_lanes_pick(high, numbers ^ distance), low);
            square[n + distance] = sl_if_less(is_upper, half, sl_lanes_pick(low, numbers ^ distance), high);
        }
    }
}
