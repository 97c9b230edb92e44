// Gives the arrivals their rows. A run is a piece of a column between solids, or the region's ends. Its arrivals keep
// their order: each goes as near to its target as those below it allow, and bulk cells close up, leaving no holes.
#include "sand/tiles.h"

// How far the stacking has got in each column of a segment.
typedef struct Stacks {
    _Alignas(SlShorts) int16_t next[SL_SEGMENT_CELLS]; // the first row that is not taken
    int16_t joined[SL_SEGMENT_CELLS];                  // nothing but stretch since the last bulk cell
    int16_t packed[SL_SEGMENT_CELLS];                  // going down: `next`, were all pressed against the run's top
    int16_t grounded[SL_SEGMENT_CELLS], drop[SL_SEGMENT_CELLS]; // going up: of the last cell
} Stacks;

typedef struct Arrivals {
    SlShorts bits, count, any, blocked, bulk, covered, drop;
} Arrivals;

SL_INLINE Arrivals arrivals_at(const SlMomentum *momentum, int place)
{
    const SlShorts bits = sl_shorts_load(momentum->arrivals + place), count = bits & (int16_t)SL_ARRIVAL_COUNT;
    return (Arrivals){bits,
                      count,
                      count != 0,
                      (bits & (int16_t)SL_BLOCKED) != 0,
                      (bits & (int16_t)SL_BULK_ARRIVES) != 0,
                      (bits & (int16_t)SL_COVERED) != 0,
                      sl_shorts_load(momentum->arriving_drops + place)};
}

SL_INLINE void prefetch_arrivals(const SlMomentum *momentum, int place)
{
    __builtin_prefetch(momentum->arrivals + place), __builtin_prefetch(momentum->arriving_drops + place);
    __builtin_prefetch(momentum->targets + place), __builtin_prefetch(momentum->landings + place);
}

static void note_crowded(const SlSand *sand, int row, int segment, SlMask cells)
{
    sl_occupancy(sand, sl_place(sand, segment * SL_SEGMENT_CELLS, row))->crowded |= cells;
    sl_add_bits(&sand->momentum.tiles[row / SL_TILE_ROWS].crowded, sl_bit(segment));
}

// Stacks from above. The target is halfway between that and a free fall, so a squeeze pushes both ways alike.
static void aim_tile(const SlSand *sand, int row, int segment, Stacks *stacks, bool ends_region)
{
    const SlMomentum *momentum = &sand->momentum;
    const int top = row * SL_TILE_ROWS;
    const SlShorts dither = sl_shorts_all(sl_dither(sand, SL_DOWN));
    const SlShorts rounding = (sl_shorts_numbered() + (int16_t)(sand->step & 1)) & 1;
    SL_FOR_SHORTS(lane) {
        SlShorts next = sl_shorts_load(stacks->next + lane), packed = sl_shorts_load(stacks->packed + lane);
        SlShorts joined = sl_shorts_load(stacks->joined + lane);
        int place = sl_tile_place(sand, row, segment) + lane;
        for (int16_t y = top; y < top + SL_TILE_ROWS; y++, place += sand->stride) {
            const Arrivals here = arrivals_at(momentum, place);
            prefetch_arrivals(momentum, place + SL_TILE_ROWS * sand->stride);
            const SlMask crowded = sl_shorts_mask(here.blocked & (packed > y));
            if (crowded) { note_crowded(sand, y - 1, segment, crowded << lane); }
            const SlShorts free = y + ((here.drop + dither) >> SL_SPEED_SHIFT), under = sl_shorts_all(y + 1);
            const SlShorts end = sl_shorts_choose(joined & here.bulk, next, sl_shorts_max(next, free)) + here.count;
            packed = sl_shorts_choose(here.blocked, under, packed + here.count);
            sl_shorts_store(momentum->landings + place, packed - 1);
            sl_shorts_store(momentum->targets + place, (free + end - 1 + rounding) >> 1);
            next = sl_shorts_choose(here.blocked, under, sl_shorts_choose(here.any, end, next));
            joined = ~here.blocked & sl_shorts_choose(here.any, here.bulk, joined & here.covered);
        }
        const SlMask crowded = ends_region ? sl_shorts_mask(packed > (int16_t)(top + SL_TILE_ROWS)) : 0;
        if (crowded) { note_crowded(sand, top + SL_TILE_ROWS - 1, segment, crowded << lane); }
        // A tall run may get more arrivals than sixteen bits can count.
        const SlShorts most = sl_shorts_all(3 * SL_MAX_GRID_SIDE);
        sl_shorts_store(stacks->next + lane, sl_shorts_min(next, most));
        sl_shorts_store(stacks->packed + lane, sl_shorts_min(packed, most));
        sl_shorts_store(stacks->joined + lane, joined);
    }
}

SL_INLINE void set_all(int16_t *columns, int value)
{
    SL_FOR_SHORTS(lane) { sl_shorts_store(columns + lane, sl_shorts_all(value)); }
}

void sl_aim_arrivals(SlSand *sand, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    Stacks all[SL_MAX_SEGMENTS];
    for (int row = momentum->top; row < momentum->bottom; row++) {
        const SlTileRow *tiles = &momentum->tiles[row];
        for (SlSegments left = tiles->region & strip; left;) {
            const int segment = sl_take_bit(&left, 1);
            Stacks *stacks = &all[segment];
            if (!(tiles[-1].region >> segment & 1)) {
                set_all(stacks->next, row * SL_TILE_ROWS), set_all(stacks->packed, row * SL_TILE_ROWS);
                set_all(stacks->joined, 0);
            }
            aim_tile(sand, row, segment, stacks, !(tiles[1].region >> segment & 1));
        }
    }
}

// Leaves in `landings` the row of each place's lowest arrival, and in `arriving_drops` the speed of what it lands on.
static void stack_tile(const SlSand *sand, int row, int segment, Stacks *stacks)
{
    const SlMomentum *momentum = &sand->momentum;
    const int top = row * SL_TILE_ROWS;
    SL_FOR_SHORTS(lane) {
        SlShorts next = sl_shorts_load(stacks->next + lane), joined = sl_shorts_load(stacks->joined + lane);
        SlShorts grounded = sl_shorts_load(stacks->grounded + lane), drop = sl_shorts_load(stacks->drop + lane);
        int place = sl_tile_place(sand, row, segment) + (SL_TILE_ROWS - 1) * sand->stride + lane;
        for (int y = top + SL_TILE_ROWS - 1; y >= top; y--, place -= sand->stride) {
            const Arrivals here = arrivals_at(momentum, place);
            const SlShorts target = sl_shorts_load(momentum->targets + place), closes_up = joined & here.bulk;
            const SlShorts wanted = sl_shorts_choose(closes_up, next, sl_shorts_min(next, target));
            const SlShorts landing = sl_shorts_max(wanted, sl_shorts_load(momentum->landings + place));
            const SlShorts lands =
                (landing == next) & (closes_up | (target > next) | ((target == next) & (here.drop >= drop)));
            const SlShorts on_ground = lands & grounded, hits_roof = landing > wanted;
            sl_shorts_store(momentum->landings + place, landing);
            sl_shorts_store(momentum->arriving_drops + place, drop & ~hits_roof);
            sl_shorts_store(momentum->arrivals + place, here.bits | (on_ground & (int16_t)SL_ON_GROUND) |
                                                            ((lands | hits_roof) & (int16_t)SL_COLLIDES));
            const SlShorts own_drop = sl_shorts_choose(lands & ~here.bulk, sl_shorts_min(drop, here.drop), here.drop);
            next = sl_shorts_choose(here.blocked, sl_shorts_all(y - 1),
                                    sl_shorts_choose(here.any, landing - here.count, next));
            joined = here.blocked | sl_shorts_choose(here.any, here.bulk, joined & here.covered);
            grounded = here.blocked | sl_shorts_choose(here.any, on_ground, grounded);
            drop = ~here.blocked & sl_shorts_choose(here.any, own_drop, drop);
        }
        sl_shorts_store(stacks->next + lane, next), sl_shorts_store(stacks->joined + lane, joined);
        sl_shorts_store(stacks->grounded + lane, grounded), sl_shorts_store(stacks->drop + lane, drop);
    }
}

void sl_stack_arrivals(SlSand *sand, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    Stacks all[SL_MAX_SEGMENTS];
    for (int row = momentum->bottom - 1; row >= momentum->top; row--) {
        const SlTileRow *tiles = &momentum->tiles[row];
        for (SlSegments left = tiles->region & strip; left;) {
            const int segment = sl_take_bit(&left, 1);
            Stacks *stacks = &all[segment];
            if (!(tiles[1].region >> segment & 1)) {
                set_all(stacks->next, (row + 1) * SL_TILE_ROWS - 1), set_all(stacks->drop, 0);
                set_all(stacks->joined, -1), set_all(stacks->grounded, -1);
            }
            stack_tile(sand, row, segment, stacks);
        }
        sl_land_cells(sand, row, strip);
    }
}
