// Cells as a recording knows them. Most that change came from a neighbour, tint and all, so a chunk says from which.
#pragma once
#include "record/payload.h"
#include "world/frame.h"

// The parts of a cell chunk.
enum { SL_GRID_HEAD, SL_GRID_MODES, SL_GRID_MASKS, SL_GRID_SYMBOLS, SL_GRID_TINTS };

enum {
    SL_GRID_SEGMENT = 64, // cells in a row that share a mode and a mask
    SL_GRID_REACH = 2,    // how far away a source may be
    SL_GRID_SOURCES = 15,
};

// What a symbol adds to each of these is a source, a change of tint, or a material whose tint is stored apart.
enum { SL_SYMBOL_SOURCE = 0, SL_SYMBOL_EMPTY = 15, SL_SYMBOL_RETINT = 16, SL_SYMBOL_FRESH = 64 };

// A view of planes that lie in one buffer, so that copying the buffer copies the grid. Empty cells surround them.
typedef struct SlGrid {
    int columns, rows, segments; // segments in a row
    ptrdiff_t stride;
    uint8_t *materials, *tints;
    uint64_t *seen; // a bit for each material that may be there
} SlGrid;

// From a cell to one of its sources, the likeliest first.
SL_INLINE ptrdiff_t sl_grid_source(int source, ptrdiff_t stride)
{
    static const int8_t STEPS[SL_GRID_SOURCES][2] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0},  {1, 0},
                                                     {-1, -1}, {1, -1}, {-1, 1}, {1, 1},   {0, -2},
                                                     {-2, 0},  {2, 0},  {0, 2},  {-1, -2}, {1, -2}};
    return STEPS[source][0] + STEPS[source][1] * stride;
}

// Starts as {.simd = ...}.
typedef struct SlGridEncoder {
    SlSimd simd;
    SlBuffer state, next;
} SlGridEncoder;

void sl_grid_encoder_free(SlGridEncoder *encoder);
SlEncoding sl_grid_encode(SlGridEncoder *encoder, const SlCells *cells, bool key, SlPayload *payload);
SlDecoder sl_grid_decode;
// Fills the materials and tints. Fails where the grid has another size, or a material that `materials` lacks.
bool sl_grid_show(const SlBuffer *state, const SlMaterials *materials, SlCells *cells, SlError *err);

// Adds all parts but the head, and returns whether any cell changed.
typedef bool SlGridComparer(const SlGrid *old, const SlGrid *now, SlPayload *payload);
SL_SIMD_DECLARE(SlGridComparer, sl_grid_compare);
