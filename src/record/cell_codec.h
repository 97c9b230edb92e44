// Cells as a recording knows them. Most that change came from a neighbour, tint and all, so a chunk says from which.
#pragma once
#include "frame/frame.h"
#include "record/payload.h"

// The parts of a cell chunk.
enum { SL_CELLS_HEAD, SL_CELLS_MODES, SL_CELLS_MASKS, SL_CELLS_SYMBOLS, SL_CELLS_TINTS };

enum {
    SL_CELLS_SEGMENT = 64, // cells in a row that share a mode and a mask
    SL_CELLS_REACH = 2,    // how far away a source may be
    SL_CELLS_SOURCES = 15,
};

// What a symbol adds to each of these is a source, a change of tint, or a material whose tint is stored apart.
enum { SL_SYMBOL_SOURCE = 0, SL_SYMBOL_EMPTY = 15, SL_SYMBOL_RETINT = 16, SL_SYMBOL_FRESH = 64 };

// A view of planes that lie in one buffer, so that copying the buffer copies the grid. Empty cells surround them.
typedef struct SlCellPlanes {
    int columns, rows, segments; // segments in a row
    ptrdiff_t stride;
    uint8_t *materials, *tints;
    uint64_t *seen; // a bit for each material that may be there
} SlCellPlanes;

// From a cell to one of its sources, the likeliest first.
SL_INLINE ptrdiff_t sl_neighbour_offset(int source, ptrdiff_t stride)
{
    static const int8_t STEPS[SL_CELLS_SOURCES][2] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0},  {1, 0},
                                                      {-1, -1}, {1, -1}, {-1, 1}, {1, 1},   {0, -2},
                                                      {-2, 0},  {2, 0},  {0, 2},  {-1, -2}, {1, -2}};
    return STEPS[source][0] + STEPS[source][1] * stride;
}

SlEncoding sl_cells_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
SlDecoder sl_cells_decode;
// Fills the materials and tints. Fails where the grid has another size, or a material that `materials` lacks.
bool sl_cells_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err);

// Adds all parts but the head, and returns whether any cell changed.
typedef bool SlCellComparer(const SlCellPlanes *old, const SlCellPlanes *now, SlPayload *payload);
SL_SIMD_DECLARE(SlCellComparer, sl_cells_compare);
