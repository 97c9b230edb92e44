// Describes a grid by the one before it. The loops over a segment are written for the compiler to vectorise.
#include "record/cell_codec.h"
#include <string.h>

enum { MODES_TRIED = 3 }; // still, falling and rising

// The cells of a segment in both planes.
typedef struct Cells {
    const uint8_t *materials, *tints;
} Cells;

// Where the next bytes of each part go.
typedef struct Output {
    uint8_t *modes, *masks, *symbols, *tints;
} Output;

SL_INLINE Cells shifted(Cells cells, ptrdiff_t offset)
{
    return (Cells){cells.materials + offset, cells.tints + offset};
}

SL_INLINE uint8_t difference(Cells a, Cells b, int cell)
{
    return (a.materials[cell] ^ b.materials[cell]) | (a.tints[cell] ^ b.tints[cell]);
}

SL_INLINE uint8_t count_misses(Cells now, Cells guess)
{
    uint8_t count = 0;
#pragma omp simd reduction(+ : count)
    for (int cell = 0; cell < SL_CELLS_SEGMENT; cell++) { count += difference(now, guess, cell) != 0; }
    return count;
}

SL_INLINE uint64_t mask_misses(Cells now, Cells guess)
{
    uint8_t misses[SL_CELLS_SEGMENT];
#pragma omp simd
    for (int cell = 0; cell < SL_CELLS_SEGMENT; cell++) { misses[cell] = difference(now, guess, cell) != 0; }
    uint64_t mask = 0;
    for (int cell = 0; cell < SL_CELLS_SEGMENT; cell += 8) {
        uint64_t eight;
        memcpy(&eight, misses + cell, sizeof eight);
        mask |= (eight * UINT64_C(0x0102040810204080)) >> 56 << cell; // gathers the lowest bit of each byte
    }
    return mask;
}

// Later choices replace earlier ones, so the cheapest come last.
SL_INLINE void choose_symbols(Cells now, Cells old, ptrdiff_t stride, uint8_t *restrict symbols)
{
#pragma omp simd
    for (int cell = 0; cell < SL_CELLS_SEGMENT; cell++) {
        const uint8_t retint = SL_SYMBOL_RETINT + ((now.tints[cell] - old.tints[cell]) & (SL_TINTS - 1));
        const uint8_t fresh = SL_SYMBOL_FRESH + now.materials[cell];
        symbols[cell] = now.materials[cell] == old.materials[cell] ? retint : fresh;
    }
    for (int source = SL_CELLS_SOURCES - 1; source >= 0; source--) {
        const Cells guess = shifted(old, sl_source_offset(source, stride));
        const uint8_t symbol = (uint8_t)(SL_SYMBOL_SOURCE + source);
#pragma omp simd
        for (int cell = 0; cell < SL_CELLS_SEGMENT; cell++) {
            symbols[cell] = difference(now, guess, cell) ? symbols[cell] : symbol;
        }
    }
#pragma omp simd
    for (int cell = 0; cell < SL_CELLS_SEGMENT; cell++) {
        symbols[cell] = (now.materials[cell] | now.tints[cell]) ? symbols[cell] : SL_SYMBOL_EMPTY;
    }
}

SL_INLINE bool compare_segment(Cells now, Cells old, ptrdiff_t stride, Output *output)
{
    int best = 0, fewest = count_misses(now, old);
    if (fewest == 0) {
        *output->modes++ = 0;
        return false;
    }
    for (int source = 1; source < MODES_TRIED; source++) {
        const int misses = count_misses(now, shifted(old, sl_source_offset(source, stride)));
        best = misses < fewest ? source : best;
        fewest = SL_MIN(misses, fewest);
    }
    *output->modes++ = (uint8_t)(best + 1);
    uint64_t mask = mask_misses(now, shifted(old, sl_source_offset(best, stride)));
    memcpy(output->masks, &mask, sizeof mask);
    output->masks += sizeof mask;
    if (mask == 0) { return true; }

    uint8_t symbols[SL_CELLS_SEGMENT];
    choose_symbols(now, old, stride, symbols);
    for (; mask; mask &= mask - 1) {
        const int cell = __builtin_ctzll(mask);
        *output->symbols++ = symbols[cell];
        *output->tints = now.tints[cell];
        output->tints += symbols[cell] >= SL_SYMBOL_FRESH;
    }
    return true;
}

static void end_part(SlBuffer *part, const uint8_t *end)
{
    sl_buffer_truncate(part, (size_t)(end - (const uint8_t *)part->data));
}

bool SL_SIMD_NAME(sl_cells_compare)(const SlCellPlanes *old, const SlCellPlanes *now, SlPayload *payload)
{
    SlBuffer *parts = payload->parts;
    const size_t segments = (size_t)now->segments * (size_t)now->rows;
    Output output = {sl_buffer_extend(&parts[SL_CELLS_MODES], segments),
                     sl_buffer_extend(&parts[SL_CELLS_MASKS], segments * sizeof(uint64_t)),
                     sl_buffer_extend(&parts[SL_CELLS_SYMBOLS], segments * SL_CELLS_SEGMENT),
                     sl_buffer_extend(&parts[SL_CELLS_TINTS], segments * SL_CELLS_SEGMENT)};
    // The part that has no memory fails the chunk when it is written.
    if (!output.modes || !output.masks || !output.symbols || !output.tints) { return true; }
    const SlCellPlanes size = *now;
    const Cells now_cells = {now->materials, now->tints}, old_cells = {old->materials, old->tints};
    bool changed = false;
    for (int row = 0; row < size.rows; row++) {
        for (int segment = 0; segment < size.segments; segment++) {
            const ptrdiff_t start = row * size.stride + segment * SL_CELLS_SEGMENT;
            changed |= compare_segment(shifted(now_cells, start), shifted(old_cells, start), size.stride, &output);
        }
    }
    end_part(&parts[SL_CELLS_MASKS], output.masks);
    end_part(&parts[SL_CELLS_SYMBOLS], output.symbols);
    end_part(&parts[SL_CELLS_TINTS], output.tints);
    return changed;
}
