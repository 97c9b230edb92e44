// The memory of the moving matter, and the region in which it works.
#include "platform/memory.h"
#include "sand/grid.h"
#include <math.h>
#include <stdlib.h>

enum { LINE = 64, LEAST_STACK = 1 << 16 };

// Hands out the parts of one allocation. With no memory it only adds up their sizes.
typedef struct Carver {
    char *memory;
    size_t used;
} Carver;

// `count` items, with `margin` more at each end.
static void *carve(Carver *carver, size_t count, size_t margin, size_t size)
{
    enum { STAGGER = 5 * LINE }; // keeps like places of two parts from sharing a set of the cache
    const size_t start = carver->used;
    carver->used += ((count + 2 * margin) * size + LINE - 1) / LINE * LINE + STAGGER;
    return carver->memory ? carver->memory + start + margin * size : NULL;
}

static void carve_cleared(SlMomentum *momentum, Carver *carver)
{
    const size_t rows = momentum->rows, stride = momentum->stride, pitch = stride / SL_TILE_BLOCKS;
    momentum->tiles = carve(carver, rows, 1, sizeof(SlTileRow));
    momentum->ages = carve(carver, rows * pitch, 0, sizeof(SlTileAges));
    momentum->shifts = carve(carver, rows * pitch, 1, sizeof(SlShiftRange));
    momentum->occupancy = carve(carver, rows * pitch * SL_TILE_ROWS, pitch, sizeof(SlOccupancy));
    momentum->main_parts = carve(carver, rows * stride, 2 * stride, sizeof(int32_t));
    for (int field = 0; field < SL_BLOCK_FIELDS; field++) {
        momentum->blocks[field] = carve(carver, rows * stride, 3 * stride, sizeof(float));
    }
    for (int color = 0; color < 2; color++) {
        const size_t row_size = (size_t)momentum->pairs * SL_TILE_BLOCKS;
        momentum->equations[color] = carve(carver, rows * momentum->pairs, 0, sizeof(SlEquations));
        momentum->pressures[color] = carve(carver, rows * row_size, row_size, sizeof(float));
    }
}

static void carve_scratch(SlMomentum *momentum, Carver *carver)
{
    const size_t stride = (size_t)momentum->stride * SL_AIR_SIDE, area = momentum->rows * stride * SL_TILE_ROWS;
    for (int plane = 0; plane < SL_PLANE_COUNT; plane++) {
        momentum->lifted[plane] = carve(carver, area, 0, SL_PLANES[plane].size);
    }
    int16_t **const each[] = {&momentum->departures,     &momentum->drops,   &momentum->arrivals,
                              &momentum->arriving_drops, &momentum->targets, &momentum->landings};
    for (int i = 0; i < SL_COUNT_OF(each); i++) { *each[i] = carve(carver, area, SL_SEGMENT_CELLS, sizeof(int16_t)); }
    momentum->origins = carve(carver, area, 0, sizeof(int32_t));
    momentum->stack_size = SL_MAX((int)(area / SL_SEGMENT_CELLS), LEAST_STACK);
    momentum->stack = carve(carver, momentum->stack_size, 0, sizeof(int));
}

// Neither allocation is touched here, so the system gives them pages only where something moves.
bool sl_momentum_init(SlMomentum *momentum, int columns, int rows)
{
    const int segments = sl_divide_up(columns, SL_SEGMENT_CELLS);
    *momentum = (SlMomentum){.rows = sl_divide_up(rows, SL_TILE_ROWS),
                             .stride = (segments + 1) * SL_TILE_BLOCKS,
                             .pairs = sl_divide_up(segments, 2) + 1};
    Carver cleared = {0}, scratch = {0};
    carve_cleared(momentum, &cleared);
    carve_scratch(momentum, &scratch);
    char *zeros = momentum->cleared = calloc(cleared.used + LINE, 1);
    momentum->scratch = sl_allocate(scratch.used);
    if (!zeros || !momentum->scratch) { return false; }
    carve_cleared(momentum, &(Carver){zeros + -(uintptr_t)zeros % LINE, 0});
    carve_scratch(momentum, &(Carver){momentum->scratch, 0});
    return true;
}

void sl_momentum_free(SlMomentum *momentum)
{
    free(momentum->cleared);
    sl_free_aligned(momentum->scratch);
}

void sl_momentum_copy(SlMomentum *fresh, const SlMomentum *from)
{
    for (int row = 0; row < from->rows; row++) {
        fresh->tiles[row].disturbed = from->tiles[row].disturbed;
        for (SlSegments left = fresh->tiles[row].measured = from->tiles[row].measured; left;) {
            const int segment = sl_take_bit(&left, 1), tile = sl_tile_at(from, row, segment),
                      block = sl_block_at(from, row, segment);
            fresh->ages[tile] = from->ages[tile];
            for (int field = 0; field < SL_LASTING_BLOCK_FIELDS; field++) {
                memcpy(fresh->blocks[field] + block, from->blocks[field] + block, SL_TILE_BLOCKS * sizeof(float));
            }
        }
    }
}

bool sl_momentum_accept(SlMomentum *momentum, SlSegments all_segments)
{
    for (int row = 0; row < momentum->rows; row++) {
        SlTileRow *tiles = &momentum->tiles[row];
        if (tiles->disturbed & ~all_segments) { return false; }
        for (int x = 0; x < momentum->stride - SL_TILE_BLOCKS; x++) {
            const SlTileAges ages = momentum->ages[sl_tile_at(momentum, row, x / SL_TILE_BLOCKS)];
            bool is_used = ages.undisturbed || ages.calm;
            for (int field = 0; field < SL_LASTING_BLOCK_FIELDS; field++) {
                const float value = momentum->blocks[field][row * momentum->stride + x];
                const float most = field == SL_BLOCK_PRESSURE ? SL_MOST_PRESSURE : SL_MAX_CELL_SPEED + 1;
                if (!(fabsf(value) <= most) || fpclassify(value) == FP_SUBNORMAL) { return false; }
                is_used |= value != 0 || signbit(value);
            }
            tiles->measured |= (SlSegments)is_used << x / SL_TILE_BLOCKS;
        }
    }
    return true;
}

bool sl_currents_are_still(const SlMomentum *momentum)
{
    SlSegments measured = 0;
    for (int row = 0; row < momentum->rows; row++) { measured |= momentum->tiles[row].measured; }
    return !measured;
}

bool sl_momentum_is_idle(const SlMomentum *momentum)
{
    SlSegments busy = 0;
    for (int row = 0; row < momentum->rows; row++) {
        busy |= momentum->tiles[row].measured | momentum->tiles[row].disturbed;
    }
    return !busy;
}

// The automaton has its turn in and around the region, which is sure to be awake in the next step too.
static void wake_tiles(SlSand *sand, int row, SlSegments tiles)
{
    const int top = row * SL_TILE_ROWS, bottom = SL_MIN(top + SL_TILE_ROWS, sand->desc.rows);
    for (int y = top; y < bottom; y++) { sand->touched[y] |= tiles; }
    for (int y = SL_MAX(top - 1, 0); y < SL_MIN(bottom + 1, sand->desc.rows); y++) {
        sand->awake[y] |= sl_widen(tiles) & sand->all_segments;
    }
}

void sl_begin_survey(SlMomentum *momentum)
{
    for (SlTileRow *tiles = momentum->tiles; tiles < momentum->tiles + momentum->rows; tiles++) {
        tiles->active = tiles->at_left = tiles->at_right = tiles->rubble = tiles->region = tiles->unpressed =
            tiles->evicted = 0;
    }
}

void sl_plan_region(SlSand *sand)
{
    enum { REACH_ROWS = SL_REACH_CELLS / SL_TILE_ROWS };
    SlMomentum *momentum = &sand->momentum;
    SlTileRow *tiles = momentum->tiles;
    const int rows = momentum->rows;
    for (int row = 0; row < rows; row++) {
        const SlSegments near = (tiles[row].active | tiles[row].at_left >> 1 | tiles[row].at_right << 1);
        for (int other = SL_MAX(row - REACH_ROWS, 0); near && other <= SL_MIN(row + REACH_ROWS, rows - 1); other++) {
            tiles[other].region |= near & sand->all_segments;
        }
    }
    momentum->top = rows, momentum->bottom = 0;
    for (int row = 0; row < rows; row++) {
        SlTileRow *here = &tiles[row];
        here->was_measured = here->measured;
        here->measured = (here->active | here->active >> 1 | here[1].active) & here->region;
        if (!(here->region | here->was_measured)) { continue; }
        momentum->top = SL_MIN(momentum->top, row), momentum->bottom = row + 1;
        wake_tiles(sand, row, here->region);
    }
    momentum->has_gas = false;
}
