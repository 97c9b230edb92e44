// A vector of SL_SHORT_LANES signed 16-bit numbers, on any instruction set. Only for files named *_simd.c.
// A test is a vector too, with -1 where it holds and 0 elsewhere.
#pragma once
#include "simd/bytes.h"

enum { SL_SHORT_LANES = SL_VECTOR_BYTES / 2, SL_SHORT_PARTS = SL_MASK_BITS / SL_SHORT_LANES };

typedef SlShorts SlUnalignedShorts __attribute__((aligned(2), may_alias));

// A list of `f` of each lane's number, for a vector of ints.
#define SL_FOUR_LANES(f, first) f(first), f((first) + 1), f((first) + 2), f((first) + 3)
#if SL_LANES == 16
#define SL_EACH_LANE(f) SL_FOUR_LANES(f, 0), SL_FOUR_LANES(f, 4), SL_FOUR_LANES(f, 8), SL_FOUR_LANES(f, 12)
#elif SL_LANES == 8
#define SL_EACH_LANE(f) SL_FOUR_LANES(f, 0), SL_FOUR_LANES(f, 4)
#else
#define SL_EACH_LANE(f) SL_FOUR_LANES(f, 0)
#endif
#ifdef __clang__
#define SL_SHUFFLE_INTS(a, b, f) __builtin_shufflevector(a, b, SL_EACH_LANE(f))
#else
#define SL_SHUFFLE_INTS(a, b, f) __builtin_shuffle(a, b, (SlInts){SL_EACH_LANE(f)})
#endif
#define SL_LANE_HALVED(lane) ((lane) / 2)
#define SL_LANE_EVEN(lane) (2 * (lane))
#define SL_LANE_ODD(lane) (2 * (lane) + 1)

SL_INLINE SlShorts sl_shorts_load(const int16_t *from) { return *(const SlUnalignedShorts *)from; }
SL_INLINE void sl_shorts_store(int16_t *to, SlShorts values) { *(SlUnalignedShorts *)to = values; }
SL_INLINE SlShorts sl_shorts_all(int value) { return (SlShorts){0} + (int16_t)value; }
SL_INLINE SlShorts sl_shorts_choose(SlShorts test, SlShorts set, SlShorts clear)
{
    return (test & set) | (~test & clear);
}

SL_INLINE SlShorts sl_shorts_numbered(void)
{
    static const int16_t NUMBERS[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                      16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return sl_shorts_load(NUMBERS);
}

// Each set defines:
//   sl_shorts_min and sl_shorts_max
//   sl_shorts_scale(a, b)         a * b / 32768, rounded
//   sl_shorts_dot_pairs(a, b)     the products, with each two neighbours added
//   sl_shorts_of_bytes(bytes)     one byte into each lane
//   sl_shorts_of_mask(mask)       a test, from the low bits
//   sl_shorts_mask(test)          one bit a lane
#if SL_VECTOR_BYTES == 64
#define SL_X86(name, a, b) _mm512_##name((__m512i)(a), (__m512i)(b))
SL_INLINE SlShorts sl_shorts_of_bytes(const uint8_t *bytes)
{
    return (SlShorts)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes));
}
SL_INLINE SlShorts sl_shorts_of_mask(SlMask mask) { return (SlShorts)_mm512_movm_epi16((__mmask32)mask); }
SL_INLINE SlMask sl_shorts_mask(SlShorts test) { return _mm512_movepi16_mask((__m512i)test); }
#else
SL_INLINE SlShorts sl_shorts_of_mask(SlMask mask)
{
    static const uint16_t BITS[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const SlShorts own = sl_shorts_load((const int16_t *)BITS);
    return (sl_shorts_all((int16_t)mask) & own) == own;
}
#if SL_VECTOR_BYTES == 32
#define SL_X86(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
SL_INLINE SlShorts sl_shorts_of_bytes(const uint8_t *bytes)
{
    return (SlShorts)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
}
SL_INLINE SlMask sl_shorts_mask(SlShorts test)
{
    const __m128i low = _mm256_castsi256_si128((__m256i)test), high = _mm256_extracti128_si256((__m256i)test, 1);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}
#elif defined(__SSE2__)
#define SL_X86(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
SL_INLINE SlShorts sl_shorts_of_bytes(const uint8_t *bytes)
{
    return (SlShorts)_mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), _mm_setzero_si128());
}
SL_INLINE SlMask sl_shorts_mask(SlShorts test)
{
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)test, _mm_setzero_si128()));
}
#else
SL_INLINE SlShorts sl_shorts_of_bytes(const uint8_t *bytes) { return (SlShorts)vmovl_u8(vld1_u8(bytes)); }
SL_INLINE SlMask sl_shorts_mask(SlShorts test)
{
    return vaddvq_u16((uint16x8_t)(test & (SlShorts){1, 2, 4, 8, 16, 32, 64, 128}));
}
#endif
#endif

#ifdef SL_X86
SL_INLINE SlShorts sl_shorts_min(SlShorts a, SlShorts b) { return (SlShorts)SL_X86(min_epi16, a, b); }
SL_INLINE SlShorts sl_shorts_max(SlShorts a, SlShorts b) { return (SlShorts)SL_X86(max_epi16, a, b); }
SL_INLINE SlInts sl_shorts_dot_pairs(SlShorts a, SlShorts b) { return (SlInts)SL_X86(madd_epi16, a, b); }
SL_INLINE SlShorts sl_shorts_scale(SlShorts a, SlShorts b)
{
#ifdef __SSSE3__
    return (SlShorts)SL_X86(mulhrs_epi16, a, b);
#else
    const SlUshorts high = (SlUshorts)SL_X86(mulhi_epi16, a, b), low = (SlUshorts)a * (SlUshorts)b;
    return (SlShorts)(high + high + (((low >> 14) + 1) >> 1));
#endif
}
#else
SL_INLINE SlShorts sl_shorts_min(SlShorts a, SlShorts b) { return vminq_s16(a, b); }
SL_INLINE SlShorts sl_shorts_max(SlShorts a, SlShorts b) { return vmaxq_s16(a, b); }
SL_INLINE SlInts sl_shorts_dot_pairs(SlShorts a, SlShorts b)
{
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}
SL_INLINE SlShorts sl_shorts_scale(SlShorts a, SlShorts b) { return vqrdmulhq_s16(a, b); }
#endif

#if SL_VECTOR_BYTES == 32
SL_INLINE bool sl_shorts_any(SlShorts test) { return _mm256_movemask_epi8((__m256i)test) != 0; }
SL_INLINE SlMask sl_shorts_mask_of_two(SlShorts low, SlShorts high)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(SL_X86(packs_epi16, low, high), 0xd8));
}
#else
SL_INLINE bool sl_shorts_any(SlShorts test) { return sl_shorts_mask(test) != 0; }
SL_INLINE SlMask sl_shorts_mask_of_two(SlShorts low, SlShorts high)
{
    return sl_shorts_mask(low) | sl_shorts_mask(high) << SL_SHORT_LANES;
}
#endif

#if SL_VECTOR_BYTES == 64
SL_INLINE SlShorts sl_shorts_magnitude(SlShorts values) { return (SlShorts)_mm512_abs_epi16((__m512i)values); }
#else
SL_INLINE SlShorts sl_shorts_magnitude(SlShorts values) { return sl_shorts_max(values, -values); }
#endif
SL_INLINE SlShorts sl_shorts_clamp(SlShorts values, SlShorts low, SlShorts high)
{
    return sl_shorts_min(sl_shorts_max(values, low), high);
}
SL_INLINE SlShorts sl_shorts_within(SlShorts values, SlShorts limit) { return sl_shorts_clamp(values, -limit, limit); }

// `size` with the sign of `model`. It must be 0 where that is.
SL_INLINE SlShorts sl_shorts_signed_like(SlShorts size, SlShorts model)
{
#if SL_VECTOR_BYTES == 64
    return (SlShorts)_mm512_mask_sub_epi16((__m512i)size, (__mmask32)sl_shorts_mask(model), (__m512i){0},
                                           (__m512i)size);
#elif defined(__SSSE3__)
    return (SlShorts)SL_X86(sign_epi16, size, model);
#else
    return (size ^ model >> 15) - (model >> 15);
#endif
}

// Runs the statement after it with `lane` at the start of each vector in a row of 64.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `lane`
#define SL_FOR_SHORTS(lane) for (int lane = 0; lane < SL_MASK_BITS; lane += SL_SHORT_LANES)

SL_INLINE SlMask sl_shorts_mask_of_row(const SlShorts *tests)
{
    SlMask mask = 0;
#pragma GCC unroll 4
    for (int i = 0; i < SL_SHORT_PARTS; i += 2) {
        mask |= sl_shorts_mask_of_two(tests[i], tests[i + 1]) << i * SL_SHORT_LANES;
    }
    return mask;
}

// The mask of a test, which is an expression of `lane`, over a row of 64.
#define SL_MASK_OF_SHORTS(lane, test)                                                                                  \
    __extension__({                                                                                                    \
        SlShorts tests_[SL_SHORT_PARTS];                                                                               \
        _Pragma("GCC unroll 8") SL_FOR_SHORTS(lane) { tests_[(lane) / SL_SHORT_LANES] = (test); }                      \
        sl_shorts_mask_of_row(tests_);                                                                                 \
    })

// Ints that each hold one 16-bit number twice, ready for sl_shorts_fourfold.
SL_INLINE SlInts sl_ints_twice(SlInts values) { return (SlInts)(((SlUints)values & 0xffff) | (SlUints)values << 16); }

// Gives each of those to four lanes. It reads twice as many as it uses.
SL_INLINE SlShorts sl_shorts_fourfold(const int32_t *twice)
{
    const SlInts values = (SlInts)sl_shorts_load((const int16_t *)twice);
    return (SlShorts)SL_SHUFFLE_INTS(values, values, SL_LANE_HALVED);
}

// The lanes of two vectors, with each two neighbours added.
SL_INLINE SlInts sl_ints_add_pairs(SlInts low, SlInts high)
{
    return SL_SHUFFLE_INTS(low, high, SL_LANE_EVEN) + SL_SHUFFLE_INTS(low, high, SL_LANE_ODD);
}
