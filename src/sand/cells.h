// A segment's 64 cells at once: tests of them, and their entries in a table. Only for files named *_simd.c.
#pragma once
#include "sand/grid.h"
#include "simd/bytes.h"

SL_INLINE SlMask sl_is_empty(SlBytes cells) { return sl_bytes_equal(cells, sl_bytes_all(SL_EMPTY)); }
SL_INLINE SlPartTest sl_part_same_material(SlBytePart a, SlBytePart b)
{
    return sl_part_apart(a ^ b, (SlBytePart){0} + SL_MATERIAL_MASK);
}
SL_INLINE SlMask sl_same_material(SlBytes a, SlBytes b)
{
    return SL_MASK_OF(i, sl_part_same_material(a.part[i], b.part[i]));
}

// Random numbers from 0 to 127.
SL_INLINE SlBytes sl_noise(const SlSand *sand, SlSandPurpose purpose, int place)
{
    return sl_bytes_load(sand->noise + sl_draw(sand, purpose, place) % SL_NOISE_SIZE);
}

// Sets of a table's pieces. The commonest materials need only the first pieces of each form, for ids under 32.
enum { IDLE_PIECES = 0x03, USUAL_PIECES = IDLE_PIECES | IDLE_PIECES << SL_TABLE_PIECES / 2 };

// Each gives the same whatever `likely` is: where a table is read in pieces, those pieces are the quickest.
#if SL_VECTOR_BYTES == 64
SL_INLINE SlBytes sl_look_up_expecting(const SlTable *table, SlBytes cells, unsigned likely)
{
    (void)likely;
    const __m512i *halves = (const __m512i *)table->of;
    return SL_BYTES_OF(i, (SlBytePart)_mm512_permutex2var_epi8(halves[0], (__m512i)cells.part[i], halves[1]));
}
#elif !defined(__SSE2__)
SL_INLINE SlBytes sl_look_up_expecting(const SlTable *table, SlBytes cells, unsigned likely)
{
    (void)likely;
    const uint8x16x4_t idle = vld1q_u8_x4(table->of), active = vld1q_u8_x4(table->of + SL_ACTIVE);
    const SlBytes forms = sl_bytes_keep(cells, SL_FORM_MASK);
    return SL_BYTES_OF(i, vqtbx4q_u8(vqtbl4q_u8(idle, forms.part[i]), active, forms.part[i] ^ SL_ACTIVE));
}
#elif !defined(__SSSE3__)
SL_INLINE SlBytes sl_look_up_expecting(const SlTable *table, SlBytes cells, unsigned likely)
{
    (void)likely;
    uint8_t entries[SL_SEGMENT_CELLS];
    sl_bytes_store(entries, sl_bytes_keep(cells, SL_FORM_MASK));
    for (int i = 0; i < SL_SEGMENT_CELLS; i++) { entries[i] = table->of[entries[i]]; }
    return sl_bytes_load(entries);
}
#else
// A shuffle picks from 16 bytes by an index's low four bits, and gives 0 for a negative index.
SL_INLINE SlBytePart shuffle(const uint8_t *piece, SlBytePart indices)
{
#if SL_VECTOR_BYTES == 32
    return (SlBytePart)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(*(const __m128i *)piece), (__m256i)indices);
#else
    return (SlBytePart)_mm_shuffle_epi8(*(const __m128i *)piece, (__m128i)indices);
#endif
}

// Applies to each cell's entry those of `pieces` that begin at its id or before, and in the active half at its form.
SL_INLINE SlBytes apply_changes(const SlTable *table, SlBytes cells, unsigned pieces, SlBytes entries)
{
#pragma GCC unroll 8
    for (int piece = 0; piece < SL_TABLE_PIECES; piece++) {
        if (!(pieces >> piece & 1)) { continue; }
        const uint8_t first = piece * SL_PIECE_SIZE;
        const SlBytes indices = sl_bytes_keep(cells, first < SL_ACTIVE ? SL_MATERIAL_MASK : SL_FORM_MASK);
        entries = sl_bytes_xor(entries, SL_BYTES_OF(i, shuffle(table->changes + first, indices.part[i] - first)));
    }
    return entries;
}

// The pieces that can matter to some cells.
SL_INLINE unsigned pieces_for(SlBytes cells)
{
    const unsigned idle = sl_any_byte_has(cells, 2 * SL_PIECE_SIZE) ? (1U << SL_TABLE_PIECES / 2) - 1 : IDLE_PIECES;
    return sl_any_byte_has(cells, SL_ACTIVE) ? idle | idle << SL_TABLE_PIECES / 2 : idle;
}

SL_INLINE SlBytes sl_look_up_expecting(const SlTable *table, SlBytes cells, unsigned likely)
{
    const SlBytes entries = apply_changes(table, cells, likely, sl_bytes_all(0));
    const unsigned others = table->pieces & ~likely;
    const uint8_t unlikely_bits = 2 * SL_PIECE_SIZE | (likely == IDLE_PIECES ? SL_ACTIVE : 0);
    if (__builtin_expect(!others || !sl_any_byte_has(cells, unlikely_bits), 1)) { return entries; }
    return apply_changes(table, cells, others & pieces_for(cells), entries);
}
#endif

SL_INLINE SlBytes sl_look_up(const SlTable *table, SlBytes cells)
{
    return sl_look_up_expecting(table, cells, USUAL_PIECES);
}
// For a table in which a material's two forms seldom differ.
SL_INLINE SlBytes sl_look_up_by_id(const SlTable *table, SlBytes cells)
{
    return sl_look_up_expecting(table, cells, IDLE_PIECES);
}
