// Describes a grid by the one before it.
#include "record/cell_codec.h"
#include "simd/bytes.h"

_Static_assert((int)SL_CELLS_SEGMENT == (int)SL_MASK_BITS, "a segment fills the lanes");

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

SL_INLINE SlMask matches(Cells a, Cells b)
{
    return sl_bytes_equal(sl_bytes_load(a.materials), sl_bytes_load(b.materials)) &
           sl_bytes_equal(sl_bytes_load(a.tints), sl_bytes_load(b.tints));
}

// Gives each cell in `wanted` the first symbol that fits it.
SL_INLINE SlBytes choose_symbols(Cells now, Cells old, ptrdiff_t stride, SlMask wanted)
{
    const SlBytes materials = sl_bytes_load(now.materials), tints = sl_bytes_load(now.tints),
                  old_tints = sl_bytes_load(old.tints);
    const SlBytes retinted = SL_BYTES_OF(i, ((tints.part[i] - old_tints.part[i]) & (SL_TINTS - 1)) + SL_SYMBOL_RETINT);
    const SlBytes fresh = SL_BYTES_OF(i, materials.part[i] + SL_SYMBOL_FRESH);
    const SlMask empty = sl_bytes_equal(materials, sl_bytes_all(SL_EMPTY)) & sl_bytes_equal(tints, sl_bytes_all(0));
    SlBytes symbols =
        sl_bytes_choose(empty, sl_bytes_all(SL_SYMBOL_EMPTY),
                        sl_bytes_choose(sl_bytes_equal(materials, sl_bytes_load(old.materials)), retinted, fresh));
    wanted &= ~empty;
    for (int source = 0; wanted && source < SL_CELLS_SOURCES; source++) {
        const SlMask found = wanted & matches(now, shifted(old, sl_neighbour_offset(source, stride)));
        symbols = sl_bytes_choose(found, sl_bytes_all((uint8_t)(SL_SYMBOL_SOURCE + source)), symbols);
        wanted &= ~found;
    }
    return symbols;
}

SL_INLINE bool compare_segment(Cells now, Cells old, ptrdiff_t stride, Output *output)
{
    SlMask mask = ~matches(now, old);
    if (mask == 0) {
        *output->modes++ = 0;
        return false;
    }
    int best = 0;
    for (int source = 1; source < MODES_TRIED; source++) {
        const SlMask misses = ~matches(now, shifted(old, sl_neighbour_offset(source, stride)));
        const bool is_better = __builtin_popcountll(misses) < __builtin_popcountll(mask);
        best = is_better ? source : best;
        mask = is_better ? misses : mask;
    }
    *output->modes++ = (uint8_t)(best + 1);
    memcpy(output->masks, &mask, sizeof mask);
    output->masks += sizeof mask;
    if (mask == 0) { return true; }

    _Alignas(SlBytes) uint8_t symbols[SL_CELLS_SEGMENT];
    sl_bytes_store(symbols, choose_symbols(now, old, stride, mask));
    for (; mask; mask &= mask - 1) {
        const int cell = __builtin_ctzll(mask);
        *output->symbols++ = symbols[cell];
        *output->tints = now.tints[cell];
        output->tints += symbols[cell] >= SL_SYMBOL_FRESH;
    }
    return true;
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
    sl_part_end(&parts[SL_CELLS_MASKS], output.masks);
    sl_part_end(&parts[SL_CELLS_SYMBOLS], output.symbols);
    sl_part_end(&parts[SL_CELLS_TINTS], output.tints);
    return changed;
}
