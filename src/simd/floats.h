// A vector of SL_LANES floats, on any instruction set. Only for files named *_simd.c.
#pragma once
#include "simd/set_bits.h"
#include "simd/vector.h"

typedef SlFloats SlUnalignedFloats __attribute__((aligned(4)));

SL_INLINE SlFloats sl_floats_all(float value) { return value - (SlFloats){0}; }
SL_INLINE SlFloats sl_floats_of_ints(SlInts values) { return __builtin_convertvector(values, SlFloats); }
SL_INLINE SlFloats sl_floats_magnitude(SlFloats values) { return (SlFloats)((SlInts)values & INT32_MAX); }
SL_INLINE SlFloats sl_floats_choose(SlInts test, SlFloats set, SlFloats clear)
{
    return (SlFloats)((test & (SlInts)set) | (~test & (SlInts)clear));
}

SL_INLINE SlFloats sl_floats_load(const float *from)
{
    SlFloats value;
    memcpy(&value, from, sizeof value);
    return value;
}

SL_INLINE void sl_floats_store(float *to, SlFloats value) { memcpy(to, &value, sizeof value); }

SL_INLINE SlFloats sl_floats_numbered(void)
{
    static const float numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return sl_floats_load(numbers);
}

// Each set defines:
//   sl_floats_if_less, sl_floats_min and sl_floats_max
//   sl_floats_less(a, b)                one bit a lane
//   sl_floats_widen(bytes)              one byte into each lane
//   sl_floats_pick(table, index)        lane `index % SL_LANES` of `table`
//   sl_floats_pack(value, mask)         the lanes whose bits are set, moved to the front
#if SL_LANES == 16
SL_INLINE unsigned sl_floats_less(SlFloats a, SlFloats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SL_INLINE SlFloats sl_floats_if_less(SlFloats a, SlFloats b, SlFloats then, SlFloats otherwise)
{
    return _mm512_mask_mov_ps(otherwise, _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), then);
}
SL_INLINE SlFloats sl_floats_min(SlFloats a, SlFloats b) { return _mm512_min_ps(a, b); }
SL_INLINE SlFloats sl_floats_max(SlFloats a, SlFloats b) { return _mm512_max_ps(a, b); }
SL_INLINE SlInts sl_floats_widen(const uint8_t *bytes)
{
    return (SlInts)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}
SL_INLINE SlFloats sl_floats_pick(SlFloats table, SlInts index) { return _mm512_permutexvar_ps((__m512i)index, table); }
SL_INLINE SlFloats sl_floats_pack(SlFloats value, unsigned mask)
{
    return _mm512_mask_compress_ps(value, (__mmask16)mask, value);
}

#elif SL_LANES == 8
SL_INLINE unsigned sl_floats_less(SlFloats a, SlFloats b) { return (unsigned)_mm256_movemask_ps((SlFloats)(a < b)); }
SL_INLINE SlFloats sl_floats_if_less(SlFloats a, SlFloats b, SlFloats then, SlFloats otherwise)
{
    return sl_floats_choose(a < b, then, otherwise);
}
SL_INLINE SlFloats sl_floats_min(SlFloats a, SlFloats b) { return _mm256_min_ps(a, b); }
SL_INLINE SlFloats sl_floats_max(SlFloats a, SlFloats b) { return _mm256_max_ps(a, b); }
SL_INLINE SlInts sl_floats_widen(const uint8_t *bytes)
{
    return (SlInts)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}
SL_INLINE SlFloats sl_floats_pick(SlFloats table, SlInts index)
{
    return _mm256_permutevar8x32_ps(table, (__m256i)index);
}

SL_INLINE SlFloats sl_floats_pack(SlFloats value, unsigned mask)
{
    return sl_floats_pick(value, (SlInts)_mm256_cvtepu16_epi32(_mm_load_si128((const void *)sl_set_bits[mask])));
}

#else
SL_INLINE SlFloats sl_floats_if_less(SlFloats a, SlFloats b, SlFloats then, SlFloats otherwise)
{
    return sl_floats_choose(a < b, then, otherwise);
}
#ifdef __SSE2__
SL_INLINE unsigned sl_floats_less(SlFloats a, SlFloats b) { return (unsigned)_mm_movemask_ps((SlFloats)(a < b)); }
SL_INLINE SlFloats sl_floats_min(SlFloats a, SlFloats b) { return _mm_min_ps(a, b); }
SL_INLINE SlFloats sl_floats_max(SlFloats a, SlFloats b) { return _mm_max_ps(a, b); }
#else
SL_INLINE unsigned sl_floats_less(SlFloats a, SlFloats b)
{
    const SlInts bits = (a < b) & (SlInts){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
SL_INLINE SlFloats sl_floats_min(SlFloats a, SlFloats b) { return sl_floats_if_less(a, b, a, b); }
SL_INLINE SlFloats sl_floats_max(SlFloats a, SlFloats b) { return sl_floats_if_less(b, a, a, b); }
#endif
SL_INLINE SlInts sl_floats_widen(const uint8_t *bytes) { return (SlInts){bytes[0], bytes[1], bytes[2], bytes[3]}; }
SL_INLINE SlFloats sl_floats_pick(SlFloats table, SlInts index)
{
    index &= 3;
    return (SlFloats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
SL_INLINE SlFloats sl_floats_pack(SlFloats value, unsigned mask)
{
    static const SlInts orders[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return sl_floats_pick(value, orders[mask]);
}
#endif

// The greatest lane, in every lane.
SL_INLINE SlFloats sl_floats_highest(SlFloats value)
{
#if SL_LANES == 8 // where a general shuffle takes several times as long as these
    value = sl_floats_max(value, _mm256_shuffle_ps(value, value, 0xb1));
    value = sl_floats_max(value, _mm256_shuffle_ps(value, value, 0x4e));
    return sl_floats_max(value, _mm256_permute2f128_ps(value, value, 1));
#else
    const SlInts numbers = __builtin_convertvector(sl_floats_numbered(), SlInts);
#pragma GCC unroll 4
    for (int distance = 1; distance < SL_LANES; distance *= 2) {
        value = sl_floats_max(value, sl_floats_pick(value, numbers ^ distance));
    }
    return value;
#endif
}

// table[index] in each lane, from a table of `size` floats that may be read up to the next multiple of SL_LANES.
SL_INLINE SlFloats sl_floats_look_up(const float *table, int size, SlInts index)
{
#if SL_LANES == 4
    (void)size;
    return (SlFloats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    SlFloats result = sl_floats_pick(sl_floats_load(table), index);
    if (size <= SL_LANES) { return result; }
#if SL_LANES == 8
    if (size > 3 * SL_LANES) { return _mm256_i32gather_ps(table, (__m256i)index, sizeof *table); }
#endif
    const SlFloats place = __builtin_convertvector(index, SlFloats);
    for (int first = SL_LANES; first < size; first += SL_LANES) {
        result = sl_floats_if_less(sl_floats_all((float)first - 0.5f), place,
                                   sl_floats_pick(sl_floats_load(table + first), index), result);
    }
    return result;
#endif
}

SL_INLINE int sl_floats_count(unsigned mask)
{
    // Without the instruction, the compiler would call a function. The constant holds the 16 answers.
    return SL_LANES == 4 ? (int)(UINT64_C(0x4332322132212110) >> 4 * mask & 15) : __builtin_popcount(mask);
}

// Lists `first` + the number of each lane in `mask`, and returns the list's new end. It may write SL_LANES entries.
SL_INLINE uint16_t *sl_list_lanes(uint16_t *list, unsigned mask, uint16_t first)
{
#if SL_LANES == 16
    const SlFloats numbers = (SlFloats)(__builtin_convertvector(sl_floats_numbered(), SlInts) + first);
    _mm256_storeu_si256((void *)list, _mm512_cvtepi32_epi16((__m512i)sl_floats_pack(numbers, mask)));
#else
    uint16_t numbers __attribute__((vector_size(2 * SL_LANES)));
    memcpy(&numbers, sl_set_bits[mask], sizeof numbers);
    numbers += first;
    memcpy(list, &numbers, sizeof numbers);
#endif
    return list + sl_floats_count(mask);
}

SL_INLINE void sl_floats_transpose(SlFloats square[SL_LANES])
{
    const SlInts numbers = __builtin_convertvector(sl_floats_numbered(), SlInts);
#pragma GCC unroll 4
    for (int distance = 1; distance < SL_LANES; distance *= 2) {
        const SlFloats is_upper = __builtin_convertvector(numbers & distance, SlFloats), half = sl_floats_all(0.5f);
#pragma GCC unroll 16
        for (int n = 0; n < SL_LANES; n++) {
            if (n & distance) { continue; }
            const SlFloats low = square[n], high = square[n + distance];
            square[n] = sl_floats_if_less(half, is_upper, sl_floats_pick(high, numbers ^ distance), low);
            square[n + distance] = sl_floats_if_less(is_upper, half, sl_floats_pick(low, numbers ^ distance), high);
        }
    }
}
