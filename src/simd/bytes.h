// 64 bytes as one value, on any instruction set. Only for files named *_simd.c.
// Comparisons give one bit a byte, so rules read as plain logic on masks.
#pragma once
#include "simd/floats.h"
#include "simd/mask.h"

enum { SL_PARTS = SL_MASK_BITS / SL_VECTOR_BYTES };

typedef SlBytePart SlUnalignedPart __attribute__((aligned(1)));

typedef struct SlBytes {
    SlBytePart part[SL_PARTS];
} SlBytes;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define SL_FOR_PARTS(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < SL_PARTS; (i)++)

// The value of an expression of the part `i`: SlBytes from SlBytePart, or a mask from a SlPartTest.
#define SL_BYTES_OF(i, expression)                                                                                     \
    __extension__({                                                                                                    \
        SlBytes lanes_;                                                                                                \
        SL_FOR_PARTS(i) { lanes_.part[i] = (expression); }                                                             \
        lanes_;                                                                                                        \
    })
#define SL_MASK_OF(i, expression)                                                                                      \
    __extension__({                                                                                                    \
        SlPartTest tests_[SL_PARTS];                                                                                   \
        SL_FOR_PARTS(i) { tests_[i] = (expression); }                                                                  \
        sl_part_mask(tests_);                                                                                          \
    })

// A SlPartTest is an answer for each byte of a part. Joining two with | or & costs less than joining their masks.
#if SL_VECTOR_BYTES == 64
typedef SlMask SlPartTest;
SL_INLINE SlPartTest sl_part_equal(SlBytePart a, SlBytePart b)
{
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}
SL_INLINE SlPartTest sl_part_at_most(SlBytePart a, SlBytePart b)
{
    return _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b);
}
SL_INLINE SlPartTest sl_part_apart(SlBytePart a, SlBytePart b)
{
    return _mm512_testn_epi8_mask((__m512i)a, (__m512i)b);
}
#else
typedef SlBytePart SlPartTest;
SL_INLINE SlPartTest sl_part_equal(SlBytePart a, SlBytePart b) { return (SlPartTest)(a == b); }
SL_INLINE SlPartTest sl_part_at_most(SlBytePart a, SlBytePart b) { return (SlPartTest)(a <= b); }
SL_INLINE SlPartTest sl_part_apart(SlBytePart a, SlBytePart b) { return (SlPartTest)((a & b) == 0); }
#endif

// Each instruction set gives the mask of a segment's tests, and a choice within one part by a segment's mask.
#if SL_VECTOR_BYTES == 64
SL_INLINE SlMask sl_part_mask(const SlPartTest *tests) { return tests[0]; }

SL_INLINE SlBytePart sl_part_choose(SlMask mask, int part, SlBytePart set, SlBytePart clear)
{
    (void)part;
    return (SlBytePart)_mm512_mask_blend_epi8(mask, (__m512i)clear, (__m512i)set);
}
#elif SL_VECTOR_BYTES == 32
SL_INLINE SlMask sl_part_mask(const SlPartTest *tests)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)tests[0]) | (SlMask)_mm256_movemask_epi8((__m256i)tests[1]) << 32;
}

SL_INLINE SlBytePart sl_part_choose(SlMask mask, int part, SlBytePart set, SlBytePart clear)
{
    const SlBytePart owners =
        (SlBytePart)_mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    const __m256i spread =
        _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)mask), (__m256i)(owners + (uint8_t)(4 * part)));
    return (SlBytePart)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, _mm256_cmpeq_epi8(spread & own_bit, own_bit));
}
#else
static const SlBytePart SL_OWN_BIT = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

#ifdef __SSE2__
SL_INLINE SlMask sl_part_mask(const SlPartTest *tests)
{
    SlMask mask = 0;
    SL_FOR_PARTS(i) { mask |= (SlMask)(uint32_t)_mm_movemask_epi8((__m128i)tests[i]) << i * SL_VECTOR_BYTES; }
    return mask;
}

SL_INLINE SlBytePart sl_part_choose(SlMask mask, int part, SlBytePart set, SlBytePart clear)
{
    const __m128i once = _mm_cvtsi64_si128((long long)mask), twice = _mm_unpacklo_epi8(once, once);
    const __m128i fours = part < 2 ? _mm_unpacklo_epi16(twice, twice) : _mm_unpackhi_epi16(twice, twice);
    const __m128i eights = part % 2 ? _mm_unpackhi_epi32(fours, fours) : _mm_unpacklo_epi32(fours, fours);
    return clear ^ ((set ^ clear) & sl_part_equal((SlBytePart)eights & SL_OWN_BIT, SL_OWN_BIT));
}
#else
SL_INLINE SlMask sl_part_mask(const SlPartTest *tests)
{
    const uint8x16_t fours = vpaddq_u8(vpaddq_u8(tests[0] & SL_OWN_BIT, tests[1] & SL_OWN_BIT),
                                       vpaddq_u8(tests[2] & SL_OWN_BIT, tests[3] & SL_OWN_BIT));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

SL_INLINE SlBytePart sl_part_choose(SlMask mask, int part, SlBytePart set, SlBytePart clear)
{
    const SlBytePart owners = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    const uint8x16_t spread = vqtbl1q_u8(vreinterpretq_u8_u64(vdupq_n_u64(mask)), owners + (uint8_t)(2 * part));
    return vbslq_u8(vtstq_u8(spread, SL_OWN_BIT), set, clear);
}
#endif
#endif

SL_INLINE SlBytes sl_bytes_load(const uint8_t *bytes) { return SL_BYTES_OF(i, ((const SlUnalignedPart *)bytes)[i]); }
SL_INLINE SlBytes sl_bytes_all(uint8_t value) { return SL_BYTES_OF(i, (SlBytePart){0} + value); }
SL_INLINE SlBytes sl_bytes_keep(SlBytes a, uint8_t bits) { return SL_BYTES_OF(i, a.part[i] & bits); }
SL_INLINE SlBytes sl_bytes_and(SlBytes a, SlBytes b) { return SL_BYTES_OF(i, a.part[i] & b.part[i]); }
SL_INLINE SlBytes sl_bytes_or(SlBytes a, SlBytes b) { return SL_BYTES_OF(i, a.part[i] | b.part[i]); }
SL_INLINE SlBytes sl_bytes_xor(SlBytes a, SlBytes bits) { return SL_BYTES_OF(i, a.part[i] ^ bits.part[i]); }

SL_INLINE SlBytes sl_bytes_choose(SlMask mask, SlBytes set, SlBytes clear)
{
    return SL_BYTES_OF(i, sl_part_choose(mask, i, set.part[i], clear.part[i]));
}

SL_INLINE SlMask sl_bytes_equal(SlBytes a, SlBytes b) { return SL_MASK_OF(i, sl_part_equal(a.part[i], b.part[i])); }
SL_INLINE SlMask sl_bytes_greater(SlBytes a, SlBytes b)
{
    return ~SL_MASK_OF(i, sl_part_at_most(a.part[i], b.part[i]));
}
SL_INLINE SlMask sl_bytes_share(SlBytes a, SlBytes b) { return ~SL_MASK_OF(i, sl_part_apart(a.part[i], b.part[i])); }

SL_INLINE SlMask sl_bytes_have(SlBytes a, uint8_t bits)
{
#if SL_VECTOR_BYTES < 64 && defined(__SSE2__)
    // These masks are made of each byte's top bit, so one known bit need only be shifted there.
    if (__builtin_constant_p(bits) && __builtin_popcount(bits) == 1) {
        return SL_MASK_OF(i, (SlPartTest)((SlUshorts)a.part[i] << (7 - __builtin_ctz(bits))));
    }
#endif
    return sl_bytes_share(a, sl_bytes_all(bits));
}

SL_INLINE SlMask sl_bytes_nonzero(SlBytes a) { return ~sl_bytes_equal(a, sl_bytes_all(0)); }

SL_INLINE void sl_bytes_store(uint8_t *bytes, SlBytes lanes)
{
    SL_FOR_PARTS(i) { ((SlUnalignedPart *)bytes)[i] = lanes.part[i]; }
}

// The bytes of one piece that belong to some of 64 items, which take `size` pieces of 64 bytes.
SL_INLINE SlMask sl_bytes_of_items(SlMask items, int size, int piece)
{
    if (size == 1) { return items; }
    return sl_mask_doubled(size == 2 ? (uint32_t)(items >> 32 * piece)
                                     : sl_mask_doubled((uint16_t)(items >> 16 * piece)));
}

// With this, the next two touch only the items of their mask. Without it, no other thread may be using the rest.
enum { SL_MASKS_MEMORY = SL_VECTOR_BYTES == 64 };

SL_INLINE void sl_copy_where(uint8_t *to, const uint8_t *from, int size, SlMask items)
{
#pragma GCC unroll 4
    for (int piece = 0; piece < size; piece++, to += SL_MASK_BITS, from += SL_MASK_BITS) {
#if SL_VECTOR_BYTES == 64
        const __m512i values = _mm512_loadu_si512(from);
        if (size == 1) { _mm512_mask_storeu_epi8(to, items, values); }
        if (size == 2) { _mm512_mask_storeu_epi16(to, (__mmask32)(items >> 32 * piece), values); }
        if (size == 4) { _mm512_mask_storeu_epi32(to, (__mmask16)(items >> 16 * piece), values); }
#else
        sl_bytes_store(to,
                       sl_bytes_choose(sl_bytes_of_items(items, size, piece), sl_bytes_load(from), sl_bytes_load(to)));
#endif
    }
}

SL_INLINE SlMask sl_nonzero_where(const uint8_t *bytes, SlMask items)
{
#if SL_VECTOR_BYTES == 64
    return sl_bytes_nonzero((SlBytes){{(SlBytePart)_mm512_maskz_loadu_epi8(items, bytes)}});
#else
    return items & sl_bytes_nonzero(sl_bytes_load(bytes));
#endif
}

SL_INLINE SlPartTest sl_part_test_of_ints(SlInts test) { return sl_part_equal((SlBytePart)test, ~(SlBytePart){0}); }

SL_INLINE SlFloats sl_part_sums_of_four(SlBytePart bytes)
{
    const SlUints pairs = (SlUints)(((SlUshorts)bytes & 0xff) + ((SlUshorts)bytes >> 8));
    return __builtin_convertvector((SlInts)((pairs & 0xffff) + (pairs >> 16)), SlFloats);
}

SL_INLINE bool sl_ints_any(SlInts values)
{
#if SL_VECTOR_BYTES == 32
    return !_mm256_testz_si256((__m256i)values, (__m256i)values);
#else
    return ~SL_MASK_OF(i, sl_part_apart((SlBytePart)values, (SlBytePart)values));
#endif
}

SL_INLINE bool sl_any_byte_has(SlBytes a, uint8_t bits)
{
    SlBytePart all = {0};
    SL_FOR_PARTS(i) { all |= a.part[i]; }
    return sl_ints_any((SlInts)(all & bits));
}
