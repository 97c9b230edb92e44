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

// Each instruction set gives these: the bits of three tests, a choice by bits, and a look-up by the low seven bits.
#if VECTOR_BYTES == 64
SL_INLINE SlMask bits_equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b); }
SL_INLINE SlMask bits_at_most(Bytes a, Bytes b) { return _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b); }
SL_INLINE SlMask bits_apart(Bytes a, Bytes b) { return _mm512_testn_epi8_mask((__m512i)a, (__m512i)b); }

SL_INLINE Bytes bytes_choose(SlMask bits, Bytes set, Bytes clear)
{
    return (Bytes)_mm512_mask_blend_epi8(bits, (__m512i)clear, (__m512i)set);
}

SL_INLINE Bytes bytes_look_up(const SlTable *table, Bytes forms)
{
    const __m512i *halves = (const __m512i *)table->of;
    return (Bytes)_mm512_permutex2var_epi8(halves[0], (__m512i)forms, halves[1]);
}
#else
#if VECTOR_BYTES == 32
SL_INLINE SlMask bits_of(Bytes test) { return (uint32_t)_mm256_movemask_epi8((__m256i)test); }

SL_INLINE Bytes bytes_choose(SlMask bits, Bytes set, Bytes clear)
{
    const __m256i owners = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    const __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), owners);
    return (Bytes)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, _mm256_cmpeq_epi8(spread & own_bit, own_bit));
}

// Takes `set` where bit number `bit` of the form is.
SL_INLINE __m256i choose_by_bit(__m256i forms, int bit, __m256i set, __m256i clear)
{
    return _mm256_blendv_epi8(clear, set, _mm256_slli_epi16(forms, 7 - bit));
}

SL_INLINE __m256i look_up_32(const uint8_t *entries, __m256i forms)
{
    const __m128i *halves = (const __m128i *)entries;
    return choose_by_bit(forms, 4, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[1]), forms),
                         _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[0]), forms));
}

SL_INLINE Bytes bytes_look_up(const SlTable *table, Bytes cells)
{
    const __m256i forms = (__m256i)(cells & SL_FORM_MASK);
    const __m256i idle = look_up_32(table->of, forms), active = look_up_32(table->of + SL_ACTIVE, forms);
    const __m256i low = choose_by_bit(forms, 6, active, idle);
    if (__builtin_expect(!_mm256_movemask_epi8(_mm256_slli_epi16(forms, 2)), 1)) { return (Bytes)low; } // ids under 32
    const __m256i high =
        choose_by_bit(forms, 6, look_up_32(table->of + SL_ACTIVE + 32, forms), look_up_32(table->of + 32, forms));
    return (Bytes)choose_by_bit(forms, 5, high, low);
}
#else
static const Bytes OWN_BIT = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

#ifdef __SSE2__
SL_INLINE SlMask bits_of(Bytes test) { return (uint32_t)_mm_movemask_epi8((__m128i)test); }

// SSE2 cannot shuffle bytes.
static inline Bytes bytes_look_up(const SlTable *table, Bytes cells)
{
    const Bytes forms = cells & SL_FORM_MASK;
    if (bits_of((Bytes)(forms == forms[0])) == 0xffff) { return (Bytes){0} + table->of[forms[0]]; }
    uint64_t entries[2] = {0};
#pragma GCC unroll 16
    for (int i = 0; i < VECTOR_BYTES; i++) { entries[i / 8] |= (uint64_t)table->of[forms[i]] << i % 8 * 8; }
    return (Bytes)_mm_set_epi64x((long long)entries[1], (long long)entries[0]);
}
#else
SL_INLINE SlMask bits_of(Bytes test)
{
    const uint8x16_t bits = (uint8x16_t)(test & OWN_BIT);
    return vaddv_u8(vget_low_u8(bits)) | (SlMask)vaddv_u8(vget_high_u8(bits)) << 8;
}

SL_INLINE Bytes bytes_look_up(const SlTable *table, Bytes cells)
{
    const Bytes forms = cells & SL_FORM_MASK;
    const uint8x16_t idle = vqtbl4q_u8(vld1q_u8_x4(table->of), (uint8x16_t)forms);
    return (Bytes)vqtbx4q_u8(idle, vld1q_u8_x4(table->of + SL_ACTIVE), (uint8x16_t)(forms ^ SL_ACTIVE));
}
#endif

SL_INLINE Bytes bytes_choose(SlMask bits, Bytes set, Bytes clear)
{
    typedef uint64_t Halves __attribute__((vector_size(VECTOR_BYTES)));
    const Halves spread = {(bits & 0xff) * 0x0101010101010101U, (bits >> 8 & 0xff) * 0x0101010101010101U};
    const Bytes chosen = (Bytes)(((Bytes)spread & OWN_BIT) == OWN_BIT);
    return (set & chosen) | (clear & ~chosen);
}
#endif
SL_INLINE SlMask bits_equal(Bytes a, Bytes b) { return bits_of((Bytes)(a == b)); }
SL_INLINE SlMask bits_at_most(Bytes a, Bytes b) { return bits_of((Bytes)(a <= b)); }
SL_INLINE SlMask bits_apart(Bytes a, Bytes b) { return bits_of((Bytes)((a & b) == 0)); }
#endif

// The value of an expression of the part `i`, as Lanes or as a mask.
#define LANES_OF(i, expression)                                                                                        \
    __extension__({                                                                                                    \
        Lanes lanes_;                                                                                                  \
        FOR_PARTS(i) { lanes_.part[i] = (expression); }                                                                \
        lanes_;                                                                                                        \
    })
#define MASK_OF(i, expression)                                                                                         \
    __extension__({                                                                                                    \
        SlMask mask_ = 0;                                                                                              \
        FOR_PARTS(i) { mask_ |= (expression) << ((i)*VECTOR_BYTES); }                                                  \
        mask_;                                                                                                         \
    })

SL_INLINE Lanes load(const uint8_t *bytes) { return LANES_OF(i, ((const UnalignedBytes *)bytes)[i]); }
SL_INLINE Lanes splat(uint8_t value) { return LANES_OF(i, (Bytes){0} + value); }
SL_INLINE Lanes look_up(const SlTable *table, Lanes cells) { return LANES_OF(i, bytes_look_up(table, cells.part[i])); }
SL_INLINE Lanes keep_bits(Lanes a, uint8_t bits) { return LANES_OF(i, a.part[i] & bits); }
SL_INLINE Lanes flip_bits(Lanes a, Lanes bits) { return LANES_OF(i, a.part[i] ^ bits.part[i]); }

SL_INLINE Lanes choose(SlMask mask, Lanes set, Lanes clear)
{
    return LANES_OF(i, bytes_choose(mask >> (i * VECTOR_BYTES), set.part[i], clear.part[i]));
}

SL_INLINE SlMask equal(Lanes a, Lanes b) { return MASK_OF(i, bits_equal(a.part[i], b.part[i])); }
SL_INLINE SlMask greater(Lanes a, Lanes b) { return ~MASK_OF(i, bits_at_most(a.part[i], b.part[i])); }
SL_INLINE SlMask share_bits(Lanes a, Lanes b) { return ~MASK_OF(i, bits_apart(a.part[i], b.part[i])); }
SL_INLINE SlMask has(Lanes a, uint8_t bits) { return share_bits(a, splat(bits)); }
SL_INLINE SlMask is_empty(Lanes cells) { return equal(cells, splat(SL_EMPTY)); }
SL_INLINE SlMask same_material(Lanes a, Lanes b) { return ~has(flip_bits(a, b), SL_MATERIAL_MASK); }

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

// Where `cells`, which weigh `weights`, could take the place of `others`.
SL_INLINE SlMask displaces(const SlTables *tables, Lanes cells, Lanes weights, Lanes others)
{
    return greater(weights, look_up(&tables->firmness, others)) & ~same_material(cells, others);
}

// Random numbers from 0 to 127.
SL_INLINE Lanes noise(const SlSand *sand, SlPurpose purpose, int place)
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
SL_INLINE SlMask bits_passing(Ints test) { return bits_equal((Bytes)test, ~(Bytes){0}); }

SL_INLINE Ints sums_of_four(Bytes bytes)
{
    const Words pairs = (Words)(((Shorts)bytes & 0xff) + ((Shorts)bytes >> 8));
    return (Ints)((pairs & 0xffff) + (pairs >> 16));
}

SL_INLINE bool any_set(Ints values) { return bits_apart((Bytes)values, (Bytes)values) != sl_low_bits(VECTOR_BYTES); }
