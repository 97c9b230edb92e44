// A segment's 64 bytes as one value, on any instruction set. Only for files named *_simd.c.
// Tests give one bit a cell, so the rules read as plain logic on masks.
#pragma once
#include "sand/grid.h"
#include <string.h>

#if defined(__AVX512VBMI__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define VECTOR_BYTES 16
#else
#include <arm_neon.h>
#define VECTOR_BYTES 16
#endif

enum { PARTS = SL_SEGMENT_CELLS / VECTOR_BYTES, FLOAT_LANES = VECTOR_BYTES / 4 };

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));
typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
typedef Bytes UnalignedBytes __attribute__((aligned(1)));
typedef Floats UnalignedFloats __attribute__((aligned(4)));

typedef struct Lanes {
    Bytes part[PARTS];
} Lanes;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define FOR_PARTS(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < PARTS; (i)++)

// The value of an expression of the part `i`: Lanes from Bytes, or a mask from a Test.
#define LANES_OF(i, expression)                                                                                        \
    __extension__({                                                                                                    \
        Lanes lanes_;                                                                                                  \
        FOR_PARTS(i) { lanes_.part[i] = (expression); }                                                                \
        lanes_;                                                                                                        \
    })
#define MASK_OF(i, expression)                                                                                         \
    __extension__({                                                                                                    \
        Test tests_[PARTS];                                                                                            \
        FOR_PARTS(i) { tests_[i] = (expression); }                                                                     \
        mask_of(tests_);                                                                                               \
    })

// A Test is an answer for each byte of a part. Joining two with | or & costs less than joining their masks.
#if VECTOR_BYTES == 64
typedef SlMask Test;
SL_INLINE Test test_equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b); }
SL_INLINE Test test_at_most(Bytes a, Bytes b) { return _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b); }
SL_INLINE Test test_apart(Bytes a, Bytes b) { return _mm512_testn_epi8_mask((__m512i)a, (__m512i)b); }
#else
typedef Bytes Test;
SL_INLINE Test test_equal(Bytes a, Bytes b) { return (Test)(a == b); }
SL_INLINE Test test_at_most(Bytes a, Bytes b) { return (Test)(a <= b); }
SL_INLINE Test test_apart(Bytes a, Bytes b) { return (Test)((a & b) == 0); }
#endif

// Each instruction set gives the mask of a segment's tests, and a choice within one part by a segment's mask.
#if VECTOR_BYTES == 64
SL_INLINE SlMask mask_of(const Test *tests) { return tests[0]; }

SL_INLINE Bytes choose_in_part(SlMask mask, int part, Bytes set, Bytes clear)
{
    (void)part;
    return (Bytes)_mm512_mask_blend_epi8(mask, (__m512i)clear, (__m512i)set);
}
#elif VECTOR_BYTES == 32
SL_INLINE SlMask mask_of(const Test *tests)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)tests[0]) | (SlMask)_mm256_movemask_epi8((__m256i)tests[1]) << 32;
}

SL_INLINE Bytes choose_in_part(SlMask mask, int part, Bytes set, Bytes clear)
{
    const Bytes owners = (Bytes)_mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    const __m256i spread =
        _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)mask), (__m256i)(owners + (uint8_t)(4 * part)));
    return (Bytes)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, _mm256_cmpeq_epi8(spread & own_bit, own_bit));
}
#else
static const Bytes OWN_BIT = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

#ifdef __SSE2__
SL_INLINE SlMask mask_of(const Test *tests)
{
    SlMask mask = 0;
    FOR_PARTS(i) { mask |= (SlMask)(uint32_t)_mm_movemask_epi8((__m128i)tests[i]) << i * VECTOR_BYTES; }
    return mask;
}

SL_INLINE Bytes choose_in_part(SlMask mask, int part, Bytes set, Bytes clear)
{
    const __m128i once = _mm_cvtsi64_si128((long long)mask), twice = _mm_unpacklo_epi8(once, once);
    const __m128i fours = part < 2 ? _mm_unpacklo_epi16(twice, twice) : _mm_unpackhi_epi16(twice, twice);
    const __m128i eights = part % 2 ? _mm_unpackhi_epi32(fours, fours) : _mm_unpacklo_epi32(fours, fours);
    return clear ^ ((set ^ clear) & test_equal((Bytes)eights & OWN_BIT, OWN_BIT));
}
#else
SL_INLINE SlMask mask_of(const Test *tests)
{
    const uint8x16_t fours =
        vpaddq_u8(vpaddq_u8(tests[0] & OWN_BIT, tests[1] & OWN_BIT), vpaddq_u8(tests[2] & OWN_BIT, tests[3] & OWN_BIT));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

SL_INLINE Bytes choose_in_part(SlMask mask, int part, Bytes set, Bytes clear)
{
    const Bytes owners = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    const uint8x16_t spread = vqtbl1q_u8(vreinterpretq_u8_u64(vdupq_n_u64(mask)), owners + (uint8_t)(2 * part));
    return vbslq_u8(vtstq_u8(spread, OWN_BIT), set, clear);
}
#endif
#endif

SL_INLINE Lanes load(const uint8_t *bytes) { return LANES_OF(i, ((const UnalignedBytes *)bytes)[i]); }
SL_INLINE Lanes splat(uint8_t value) { return LANES_OF(i, (Bytes){0} + value); }
SL_INLINE Lanes keep_bits(Lanes a, uint8_t bits) { return LANES_OF(i, a.part[i] & bits); }
SL_INLINE Lanes both(Lanes a, Lanes b) { return LANES_OF(i, a.part[i] & b.part[i]); }
SL_INLINE Lanes either(Lanes a, Lanes b) { return LANES_OF(i, a.part[i] | b.part[i]); }
SL_INLINE Lanes flip_bits(Lanes a, Lanes bits) { return LANES_OF(i, a.part[i] ^ bits.part[i]); }

SL_INLINE Lanes choose(SlMask mask, Lanes set, Lanes clear)
{
    return LANES_OF(i, choose_in_part(mask, i, set.part[i], clear.part[i]));
}

SL_INLINE SlMask equal(Lanes a, Lanes b) { return MASK_OF(i, test_equal(a.part[i], b.part[i])); }
SL_INLINE SlMask greater(Lanes a, Lanes b) { return ~MASK_OF(i, test_at_most(a.part[i], b.part[i])); }
SL_INLINE SlMask share_bits(Lanes a, Lanes b) { return ~MASK_OF(i, test_apart(a.part[i], b.part[i])); }
SL_INLINE SlMask has(Lanes a, uint8_t bits) { return share_bits(a, splat(bits)); }
SL_INLINE SlMask nonzero(Lanes a) { return ~equal(a, splat(0)); }
SL_INLINE SlMask is_empty(Lanes cells) { return equal(cells, splat(SL_EMPTY)); }
SL_INLINE Test test_same_material(Bytes a, Bytes b) { return test_apart(a ^ b, (Bytes){0} + SL_MATERIAL_MASK); }
SL_INLINE SlMask same_material(Lanes a, Lanes b) { return MASK_OF(i, test_same_material(a.part[i], b.part[i])); }

SL_INLINE void store(uint8_t *bytes, Lanes lanes)
{
    FOR_PARTS(i) { ((UnalignedBytes *)bytes)[i] = lanes.part[i]; }
}

SL_INLINE void store_where(uint8_t *bytes, SlMask mask, Lanes lanes)
{
#if VECTOR_BYTES == 64
    _mm512_mask_storeu_epi8(bytes, mask, (__m512i)lanes.part[0]);
#else
    store(bytes, choose(mask, lanes, load(bytes)));
#endif
}

// Random numbers from 0 to 127.
SL_INLINE Lanes noise(const SlSand *sand, SlSandPurpose purpose, int place)
{
    return load(sand->noise + sl_draw(sand, purpose, place) % SL_NOISE_SIZE);
}

// One float stands for an air cell, and so for four bytes.
SL_INLINE Floats load_floats(const float *floats) { return *(const UnalignedFloats *)floats; }
SL_INLINE void store_floats(float *floats, Floats values) { *(UnalignedFloats *)floats = values; }
SL_INLINE Floats all_floats(float value) { return value - (Floats){0}; }
SL_INLINE Floats magnitude(Floats values) { return (Floats)((Ints)values & INT32_MAX); }
SL_INLINE Floats pick(Ints test, Floats set, Floats clear)
{
    return (Floats)((test & (Ints)set) | (~test & (Ints)clear));
}
SL_INLINE Floats lesser(Floats a, Floats b) { return pick(a < b, a, b); }
SL_INLINE Test test_of_floats(Ints test) { return test_equal((Bytes)test, ~(Bytes){0}); }

SL_INLINE Floats sums_of_four(Bytes bytes)
{
    const Words pairs = (Words)(((Shorts)bytes & 0xff) + ((Shorts)bytes >> 8));
    return __builtin_convertvector((Ints)((pairs & 0xffff) + (pairs >> 16)), Floats);
}

SL_INLINE bool any_set(Ints values) { return ~MASK_OF(i, test_apart((Bytes)values, (Bytes)values)); }
