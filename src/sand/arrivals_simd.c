// Counts the cells that the moves across bring to each place, and evens out neighbouring columns of liquid.
//
// Rounding gives some columns more cells than the flow meant them to have. That surplus is summed up each column, and
// where it exceeds a neighbour's, one arrival hops there. Without this a tank would send a fountain up its wall.
#include "sand/tiles.h"

enum {
    CELL = 64,
    SURPLUS_SHIFT = SL_SPEED_SHIFT - 6,
    HOP_AT = CELL * 5 / 4,
    MOST_SURPLUS = 8000,
    NO_NEIGHBOUR = 16000
};

// What a segment's row hands on to the one above.
typedef struct Below {
    _Alignas(SlShorts) int16_t surplus[SL_SEGMENT_CELLS], drops[SL_SEGMENT_CELLS];
    SlMask wet;
} Below;

// The moves that could end in a tile.
static SlShiftRange shifts_into(const SlMomentum *momentum, int row, int segment)
{
    const SlSegments active = momentum->tiles[row].active;
    const SlShiftRange *own = &momentum->shifts[sl_tile_at(momentum, row, segment)];
    int least = SL_REACH_CELLS, most = -SL_REACH_CELLS;
    if (active >> segment & 1) { least = own->least, most = own->most; }
    if (active << 1 >> segment & 1 && own[-1].most > 0) {
        least = SL_MIN(least, SL_MAX(own[-1].least, 1)), most = SL_MAX(most, own[-1].most);
    }
    if (active >> 1 >> segment & 1 && own[1].least < 0) {
        least = SL_MIN(least, own[1].least), most = SL_MAX(most, SL_MIN(own[1].most, -1));
    }
    return (SlShiftRange){(int16_t)least, (int16_t)most};
}

// Returns which of the places are wet: bulk, or moving beside that.
SL_INLINE SlMask count_vector(const SlMomentum *momentum, int place, SlShiftRange range)
{
    const int16_t *departures = momentum->departures + place, *drops = momentum->drops + place;
    const SlShorts own = sl_shorts_load(departures), own_shift = own >> 8;
    SlShorts count = {0}, bits = {0}, flanks = {0}, drop = sl_shorts_load(drops);
    SlShorts next = sl_shorts_load(departures - range.least + 1), other = sl_shorts_load(departures - range.least);
    for (int shift = range.least; shift <= range.most; shift++) {
        const SlShorts further = sl_shorts_load(departures - shift - 1);
        const SlShorts comes =
            (other & (int16_t)(-SL_SHIFT_UNIT | SL_MOVER)) == (int16_t)(shift * SL_SHIFT_UNIT + SL_MOVER);
        count -= comes;
        bits |= comes & other;
        drop = sl_shorts_choose(comes, sl_shorts_load(drops - shift), drop);
        flanks |= (own_shift == (int16_t)shift) & next & further;
        next = other, other = further;
    }
    _Static_assert(SL_BULK << 7 == SL_BULK_ARRIVES && SL_BULK << 1 == SL_FILLED && SL_FILLED << 7 == SL_COVERED,
                   "bits");
    const SlShorts bulk = own & (int16_t)SL_BULK, blocked = (own & (SL_MOVER | SL_FILLED)) == (int16_t)SL_FILLED;
    sl_shorts_store(momentum->arrivals + place, count | (bits & (int16_t)SL_BULK) << 7 | (flanks & bulk << 1) << 7 |
                                                    (blocked & (int16_t)SL_BLOCKED));
    sl_shorts_store(momentum->arriving_drops + place, drop);
    const SlShorts near_bulk =
        (own | sl_shorts_load(departures - 1) | sl_shorts_load(departures + 1)) & (int16_t)SL_BULK;
    return sl_shorts_mask((near_bulk & (own & (int16_t)SL_MOVER) << 1) != 0);
}

// No hop leaves its segment, which keeps the strips apart.
SL_INLINE void hop(const SlMomentum *momentum, int place, const Below *below, SlMask able, int left_wins_ties)
{
    _Alignas(SlShorts) int16_t padded[SL_SEGMENT_CELLS + 2 * SL_SHORT_LANES];
    int16_t *surplus = padded + SL_SHORT_LANES, *arrivals = momentum->arrivals + place;
    surplus[-1] = surplus[SL_SEGMENT_CELLS] = NO_NEIGHBOUR;
    SL_FOR_SHORTS(lane) {
        sl_shorts_store(surplus + lane,
                        sl_shorts_choose(sl_shorts_of_mask(able >> lane), sl_shorts_load(below->surplus + lane),
                                         sl_shorts_all(NO_NEIGHBOUR)));
    }
    SlMask hops = 0, leftward = 0;
    SL_FOR_SHORTS(lane) {
        const SlShorts left = sl_shorts_load(surplus + lane - 1), right = sl_shorts_load(surplus + lane + 1);
        const SlShorts excess = sl_shorts_load(surplus + lane) - sl_shorts_min(left, right);
        hops |= sl_shorts_mask((excess > (int16_t)HOP_AT) &
                               ((sl_shorts_load(arrivals + lane) & (int16_t)SL_ARRIVAL_COUNT) != 0))
                << lane;
        leftward |= sl_shorts_mask(left < right + (int16_t)left_wins_ties) << lane;
    }
    const SlMask lefts = hops & able & leftward, rights = hops & able & ~leftward;
    if (!(lefts | rights)) { return; }
    SL_FOR_SHORTS(lane) {
        const SlShorts left = sl_shorts_of_mask(lefts >> lane), right = sl_shorts_of_mask(rights >> lane);
        const SlShorts gained = -(sl_shorts_of_mask(lefts >> 1 >> lane) + sl_shorts_of_mask(rights << 1 >> lane));
        const SlShorts bits = (left & (int16_t)SL_HOPS_LEFT) | (right & (int16_t)SL_HOPS_RIGHT) |
                              ((gained > 0) & (int16_t)SL_BULK_ARRIVES);
        sl_shorts_store(arrivals + lane, (sl_shorts_load(arrivals + lane) | bits) + gained + left + right);
    }
}

SL_INLINE void add_surplus(const SlMomentum *momentum, int place, Below *below, SlMask on_solid)
{
    SL_FOR_SHORTS(lane) {
        const SlShorts count = sl_shorts_load(momentum->arrivals + place + lane) & (int16_t)SL_ARRIVAL_COUNT;
        const SlShorts drop = sl_shorts_load(momentum->drops + place + lane) >> SURPLUS_SHIFT;
        const SlShorts gain = (count - 1) * (int16_t)CELL + drop;
        const SlShorts sum = sl_shorts_load(below->surplus + lane) + gain - sl_shorts_load(below->drops + lane);
        const SlShorts surplus =
            sl_shorts_choose(sl_shorts_of_mask(below->wet >> lane), sum, gain & sl_shorts_of_mask(on_solid >> lane));
        sl_shorts_store(below->surplus + lane, sl_shorts_within(surplus, sl_shorts_all(MOST_SURPLUS)));
        sl_shorts_store(below->drops + lane, drop);
    }
}

static void count_tile(const SlSand *sand, int row, int segment, Below *below)
{
    const SlMomentum *momentum = &sand->momentum;
    SlShiftRange range = shifts_into(momentum, row, segment);
    if (range.least > range.most) { range = (SlShiftRange){0, -1}; }
    for (int y = SL_TILE_ROWS - 1; y >= 0; y--) {
        const int place = sl_tile_place(sand, row, segment) + y * sand->stride;
        for (int ahead = place - ROWS_AHEAD * sand->stride, half = 0; half < 2; half++, ahead += SL_SEGMENT_CELLS / 2) {
            __builtin_prefetch(momentum->departures + ahead), __builtin_prefetch(momentum->drops + ahead);
            __builtin_prefetch(momentum->arrivals + ahead), __builtin_prefetch(momentum->arriving_drops + ahead);
        }
        __builtin_prefetch(sl_occupancy(sand, place - ROWS_AHEAD * sand->stride));
        SlMask wet = 0;
        SL_FOR_SHORTS(lane) { wet |= count_vector(momentum, place + lane, range) << lane; }
        if (wet & below->wet) { hop(momentum, place, below, wet & below->wet, (int)(y + sand->step) & 1); }
        if (wet) { add_surplus(momentum, place, below, ~sl_occupancy(sand, place + sand->stride)->open); }
        below->wet = wet;
    }
}

void sl_count_arrivals(SlSand *sand, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    Below belows[SL_MAX_SEGMENTS];
    for (int row = momentum->bottom - 1; row >= momentum->top; row--) {
        for (SlSegments left = momentum->tiles[row].region & strip; left;) {
            const int segment = sl_take_bit(&left, 1);
            if (!(momentum->tiles[row + 1].region >> segment & 1)) { belows[segment] = (Below){0}; }
            count_tile(sand, row, segment, &belows[segment]);
        }
    }
}
