// The entries of a table for a segment's 64 cells, on any instruction set. Only for files named *_simd.c.
#pragma once
#include "sand/lanes.h"

// Sets of a table's pieces. The bundled materials need only the first pieces of each form, for ids under 32.
enum { IDLE_PIECES = 0x03, USUAL_PIECES = IDLE_PIECES | IDLE_PIECES << SL_TABLE_PIECES / 2 };

// Each gives the same whatever `likely` is: where a table is read in pieces, those pieces are the quickest.
#if VECTOR_BYTES == 64
SL_INLINE Lanes look_up_expecting(const SlTable *table, Lanes cells, unsigned likely)
{
    (void)likely;
    const __m512i *halves = (const __m512i *)table->of;
    return LANES_OF(i, (Bytes)_mm512_permutex2var_epi8(halves[0], (__m512i)cells.part[i], halves[1]));
}
#elif !defined(__SSE2__)
SL_INLINE Lanes look_up_expecting(const SlTable *table, Lanes cells, unsigned likely)
{
    (void)likely;
    const uint8x16x4_t idle = vld1q_u8_x4(table->of), active = vld1q_u8_x4(table->of + SL_ACTIVE);
    const Lanes forms = keep_bits(cells, SL_FORM_MASK);
    return LANES_OF(i, vqtbx4q_u8(vqtbl4q_u8(idle, forms.part[i]), active, forms.part[i] ^ SL_ACTIVE));
}
#else
// A shuffle picks from 16 bytes by an index's low four bits, and gives 0 for a negative index.
#if VECTOR_BYTES == 32
SL_INLINE bool can_shuffle(void) { return true; }

SL_INLINE Bytes shuffle(const uint8_t *piece, Bytes indices)
{
    return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(*(const __m128i *)piece), (__m256i)indices);
}
#else
// SSE2 lacks it, but nearly every processor without AVX2 has SSSE3, which makes the step several times as fast.
SL_INLINE bool can_shuffle(void) { return __builtin_cpu_supports("ssse3"); }

SL_INLINE Bytes shuffle(const uint8_t *piece, Bytes indices)
{
    Bytes entries = *(const Bytes *)piece;
    __asm__ volatile("pshufb %1, %0" : "+x"(entries) : "x"(indices)); // volatile, so it stays behind the check
    return entries;
}
#endif

__attribute__((noinline, unused)) static void look_up_singly(const SlTable *table, uint8_t *forms)
{
#pragma GCC unroll 16
    for (int i = 0; i < SL_SEGMENT_CELLS; i++) { forms[i] = table->of[forms[i]]; }
}

// Applies to each cell's entry those of `pieces` that begin at its id or before, and in the active half at its form.
SL_INLINE Lanes apply_changes(const SlTable *table, Lanes cells, unsigned pieces, Lanes entries)
{
#pragma GCC unroll 8
    for (int piece = 0; piece < SL_TABLE_PIECES; piece++) {
        if (!(pieces >> piece & 1)) { continue; }
        const uint8_t first = piece * SL_PIECE_SIZE;
        const Lanes indices = keep_bits(cells, first < SL_ACTIVE ? SL_MATERIAL_MASK : SL_FORM_MASK);
        entries = flip_bits(entries, LANES_OF(i, shuffle(table->changes + first, indices.part[i] - first)));
    }
    return entries;
}

SL_INLINE Lanes look_up_expecting(const SlTable *table, Lanes cells, unsigned likely)
{
    if (__builtin_expect(!can_shuffle(), 0)) {
        uint8_t entries[SL_SEGMENT_CELLS];
        store(entries, keep_bits(cells, SL_FORM_MASK));
        look_up_singly(table, entries);
        return load(entries);
    }
    const Lanes entries = apply_changes(table, cells, likely, splat(0));
    const unsigned others = table->pieces & ~likely;
    return __builtin_expect(others, 0) ? apply_changes(table, cells, others, entries) : entries;
}
#endif

SL_INLINE Lanes look_up(const SlTable *table, Lanes cells) { return look_up_expecting(table, cells, USUAL_PIECES); }
// For a table in which a material's two forms seldom differ.
SL_INLINE Lanes look_up_by_id(const SlTable *table, Lanes cells)
{
    return look_up_expecting(table, cells, IDLE_PIECES);
}
