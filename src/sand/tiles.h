// What the passes of the moving matter share. Only for files named *_simd.c.
#pragma once
#include "sand/passes.h"
#include "sand/swaps.h"
#include "simd/shorts.h"

#define sl_survey_tiles SL_SIMD_NAME(sl_survey_tiles)
#define sl_wake_bodies SL_SIMD_NAME(sl_wake_bodies)
#define sl_hold_rubble SL_SIMD_NAME(sl_hold_rubble)
#define sl_gather_blocks SL_SIMD_NAME(sl_gather_blocks)
#define sl_measure_faces SL_SIMD_NAME(sl_measure_faces)
#define sl_set_equations SL_SIMD_NAME(sl_set_equations)
#define sl_solve_pressure SL_SIMD_NAME(sl_solve_pressure)
#define sl_lift_cells SL_SIMD_NAME(sl_lift_cells)
#define sl_count_arrivals SL_SIMD_NAME(sl_count_arrivals)
#define sl_aim_arrivals SL_SIMD_NAME(sl_aim_arrivals)
#define sl_stack_arrivals SL_SIMD_NAME(sl_stack_arrivals)
#define sl_land_cells SL_SIMD_NAME(sl_land_cells)
#define sl_rehouse_gas SL_SIMD_NAME(sl_rehouse_gas)
#define sl_find_footing SL_SIMD_NAME(sl_find_footing)
#define sl_read_gusts SL_SIMD_NAME(sl_read_gusts)
#define sl_push_matter SL_SIMD_NAME(sl_push_matter)

typedef struct SlRowRange {
    int top, bottom;
} SlRowRange;

// In their order. Rows are of tiles. Those that take a strip of columns may run beside others of their kind.
void sl_survey_tiles(SlSand *sand, int row, SlSegments strip);
void sl_wake_bodies(SlSand *sand);
void sl_hold_rubble(SlSand *sand);
void sl_gather_blocks(SlSand *sand, int row, SlSegments strip);
void sl_measure_faces(SlSand *sand, int row, SlSegments strip);
void sl_set_equations(SlSand *sand, int row, SlSegments strip);
void sl_solve_pressure(SlSand *sand, const atomic_bool *abandon); // every thread runs it
void sl_lift_cells(SlSand *sand, SlSegments strip);
void sl_count_arrivals(SlSand *sand, SlSegments strip);
void sl_aim_arrivals(SlSand *sand, SlSegments strip);
void sl_stack_arrivals(SlSand *sand, SlSegments strip);
void sl_land_cells(SlSand *sand, int row, SlSegments strip); // as soon as that row is stacked
void sl_rehouse_gas(SlSand *sand, int row, SlSegments strip);

// These are the automaton's, for a row of cells.
// Notes the air of a row, before its cells add to it, in the items of `gusts` that `segments` names.
typedef struct SlGusts SlGusts;
void sl_read_gusts(const SlSand *sand, int row, SlSegments segments, SlGusts *gusts);
// Lets the wind and blasts give velocity to what falls.
void sl_push_matter(SlSand *sand, int row, int segment, const SlGusts *gusts, SlMask falling);
// Loosens what has lost its footing, and brings to rest what has found one.
void sl_find_footing(SlSand *sand, int row, SlSegments segments);

enum { SL_TOP_SPEED = SL_MAX_CELL_SPEED * SL_ONE_CELL };

SL_INLINE int sl_tile_place(const SlSand *sand, int row, int segment)
{
    return sl_place(sand, segment * SL_SEGMENT_CELLS, row * SL_TILE_ROWS);
}

SL_INLINE SlOccupancy *sl_occupancy(const SlSand *sand, int place)
{
    return &sand->momentum.occupancy[place >> SL_SEGMENT_SHIFT];
}

// Each is for the 64 cells from any place on.
SL_INLINE SlMask sl_moving_cells(const SlSand *sand, int place)
{
    return ~SL_MASK_OF_SHORTS(lane, sl_shorts_load(sand->vy + place + lane) == 0);
}

SL_INLINE SlBytes sl_motion_at(const SlSand *sand, int place)
{
    return sl_look_up(&sand->tables->motion, sl_bytes_load(sand->cells + place));
}

SL_INLINE SlMask sl_airy_cells(const SlSand *sand, int place)
{
    return sl_bytes_nonzero(airiness(sand, sl_bytes_load(sand->cells + place)));
}

// Sets one component of the velocity of some of a segment's cells.
SL_INLINE void sl_set_speeds(int16_t *speeds, SlMask cells, int speed)
{
    SL_FOR_SHORTS(lane) {
        const SlShorts chosen = sl_shorts_of_mask(cells >> lane);
        sl_shorts_store(speeds + lane, sl_shorts_choose(chosen, sl_shorts_all(speed), sl_shorts_load(speeds + lane)));
    }
}

// Adds to a word that other threads add to. Most bits are there already, and a locked write is slow.
SL_INLINE void sl_add_bits(uint64_t *word, uint64_t bits)
{
    if (bits & ~__atomic_load_n(word, __ATOMIC_RELAXED)) { __atomic_fetch_or(word, bits, __ATOMIC_RELAXED); }
}

// For cells that start to move between the survey and the plan of the region.
SL_INLINE void sl_activate(SlSand *sand, int cell_row, int segment, SlMask cells)
{
    SlTileRow *tiles = &sand->momentum.tiles[cell_row / SL_TILE_ROWS];
    const SlSegments bit = sl_bit(segment);
    sl_add_bits(&tiles->active, bit);
    if (cells & sl_low_bits(SL_REACH_CELLS)) { sl_add_bits(&tiles->at_left, bit); }
    if (cells >> (SL_SEGMENT_CELLS - SL_REACH_CELLS)) { sl_add_bits(&tiles->at_right, bit); }
}

// What is added to a velocity before it is cut to whole cells. Over the steps it evens out, with little noise.
SL_INLINE int sl_dither(const SlSand *sand, int axis)
{
    static const unsigned STRIDES[2] = {40503, 27146}; // of 65536: the golden ratio's fraction, and root 2's
    return (uint16_t)((sand->step + sl_scramble(sand->desc.seed)) * STRIDES[axis]) >> (16 - SL_SPEED_SHIFT);
}

SL_INLINE SlFloats sl_block_field(const SlMomentum *momentum, int field, int block)
{
    return sl_floats_load(momentum->blocks[field] + block);
}

SL_INLINE SlInts sl_is_liquid(const SlMomentum *momentum, int block)
{
    return sl_block_field(momentum, SL_BLOCK_FILL, block) >= 0.5F;
}

SL_INLINE SlFloats sl_floats_where(SlInts test, SlFloats values) { return (SlFloats)(test & (SlInts)values); }

// A velocity in cells a step as a cell's, rounded, for sl_shorts_fourfold.
SL_INLINE SlInts sl_speed_of(SlFloats cells)
{
    enum { BIAS = 16 * SL_ONE_CELL }; // makes it positive, so that cutting rounds down
    const SlFloats limited =
        sl_floats_min(sl_floats_max(cells, sl_floats_all(-SL_MAX_CELL_SPEED)), sl_floats_all(SL_MAX_CELL_SPEED));
    return sl_ints_twice(__builtin_convertvector(limited * (float)SL_ONE_CELL + (BIAS + 0.5F), SlInts) - (int)BIAS);
}

// A 16-bit number for each block of a tile.
typedef struct SlBlockShorts {
    _Alignas(SlInts) int32_t twice[2 * SL_TILE_BLOCKS];
} SlBlockShorts;

struct SlGusts {
    SlBlockShorts vx, vy, kick_x, kick_y;
};

SL_INLINE void sl_set_block_shorts(SlBlockShorts *shorts, int block, SlInts twice)
{
    memcpy(shorts->twice + block, &twice, sizeof twice);
}

// For the cells from `lane` on.
SL_INLINE SlShorts sl_block_shorts(const SlBlockShorts *shorts, int lane)
{
    return sl_shorts_fourfold(shorts->twice + lane / SL_AIR_SIDE);
}
