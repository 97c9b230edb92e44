// Puts the lifted cells back, each in the column and the row that it was given, and finds room for the gas that was
// there.
#include "sand/tiles.h"

// Copies of what the loops need, which their stores of bytes would otherwise make them read again and again.
typedef struct Landing {
    uint8_t *planes[SL_PLANE_COUNT], *lifted[SL_PLANE_COUNT];
    const int16_t *departures;
    int16_t *arrivals, *landings;
    int32_t *origins;
    int stride;
} Landing;

SL_INLINE Landing begin_landing(const SlSand *sand)
{
    const SlMomentum *momentum = &sand->momentum;
    Landing landing = {.departures = momentum->departures,
                       .arrivals = momentum->arrivals,
                       .landings = momentum->landings,
                       .origins = momentum->origins,
                       .stride = sand->stride};
    SL_FOR_PLANES(sand, plane) {
        landing.planes[plane] = sand->planes[plane], landing.lifted[plane] = momentum->lifted[plane];
    }
    return landing;
}

SL_INLINE void put_down(const Landing *landing, size_t from, size_t to)
{
    SL_FOR_PLANES(landing, plane) {
        const size_t size = SL_PLANES[plane].size;
        memcpy(landing->planes[plane] + to * size, landing->lifted[plane] + from * size, size);
    }
}

// The gas waits where the cell did.
SL_INLINE void trade_with_gas(const Landing *landing, size_t from, size_t to)
{
    SL_FOR_PLANES(landing, plane) {
        const size_t size = SL_PLANES[plane].size;
        uint8_t gas[2];
        memcpy(gas, landing->planes[plane] + to * size, size);
        memcpy(landing->planes[plane] + to * size, landing->lifted[plane] + from * size, size);
        memcpy(landing->lifted[plane] + from * size, gas, size);
    }
}

// A cell that flies free has run into something. On the ground it splashes, and in mid-air it shares its speed.
static void collide(const SlSand *sand, int from, int at, int arrivals)
{
    const SlMomentum *momentum = &sand->momentum;
    int16_t *own_vx = (int16_t *)momentum->lifted[SL_PLANE_VX] + from,
            *own_vy = (int16_t *)momentum->lifted[SL_PLANE_VY] + from;
    const int under = momentum->arriving_drops[at], loss = *own_vy - under;
    int vx = *own_vx, vy = *own_vy;
    if (!(arrivals & SL_ON_GROUND)) {
        vy -= loss / 2;
    } else if (loss > 0) {
        vy = under;
        if (loss > SL_ONE_CELL) {
            const int form = ((const uint8_t *)momentum->lifted[SL_PLANE_KINDS])[from] & SL_FORM_MASK;
            const int splash =
                loss * sand->tables->slip.of[form] / (sand->tables->motion.of[form] & SL_WET ? 128 : 384);
            const uint64_t bits = sl_draw(sand, SL_FOR_SPLASH, from);
            vx += (2 * (int)(bits & 255) - 255) * splash / 512;
            vy -= (bits >> 8 & 3) == 0 ? (int)(bits >> 16 & 255) * splash / 768 : 0;
        }
        if (under == 0) { vx -= vx / 64 + (vx > 0) - (vx < 0); }
    }
    *own_vx = (int16_t)SL_CLAMP(vx, -SL_TOP_SPEED, SL_TOP_SPEED);
    *own_vy = (int16_t)(vy ? SL_CLAMP(vy, -SL_TOP_SPEED, SL_TOP_SPEED) : SL_BARELY_MOVING);
}

// Puts down cells of a segment that all go `offset` places. Returns those that it did: not the ones that would land on
// gas.
SL_INLINE SlMask put_down_group(const Landing *landing, int place, int offset, SlMask cells, bool has_gas)
{
    const ptrdiff_t from = place, to = place + offset;
    if (has_gas) {
        cells &= ~sl_nonzero_where(landing->planes[SL_PLANE_KINDS] + to, cells);
        _Alignas(SlInts) int32_t origins[SL_SEGMENT_CELLS];
        for (int lane = 0; lane < SL_SEGMENT_CELLS; lane++) { origins[lane] = place + lane; }
        sl_copy_where((uint8_t *)(landing->origins + to), (const uint8_t *)origins, sizeof *origins, cells);
    }
    SL_FOR_PLANES(landing, plane) {
        const int size = SL_PLANES[plane].size;
        sl_copy_where(landing->planes[plane] + to * size, landing->lifted[plane] + from * size, size, cells);
    }
    return cells;
}

SL_INLINE SlMask equal_shorts(const int16_t *values, int bits, int wanted)
{
    return SL_MASK_OF_SHORTS(lane, (sl_shorts_load(values + lane) & (int16_t)bits) == (int16_t)wanted);
}

// Most cells have their new place to themselves, and go the same way as many of their neighbours. Those are put down in
// groups, with the result that they would have one by one, if their move across is `allowed`. Returns the rest.
SL_INLINE SlMask land_groups(const Landing *landing, int row_start, int place, SlMask moving, SlShiftRange allowed,
                             bool has_gas)
{
    enum {
        WORTH_A_GROUP = SL_MASKS_MEMORY ? 5 : 8,
        WORTH_A_BLEND = 3,
        ALONE = SL_ARRIVAL_COUNT | SL_HOPS_LEFT | SL_HOPS_RIGHT
    };
    SlMask unseen = moving;
    const SlMask bulk = equal_shorts(landing->departures + place, SL_BULK, SL_BULK);
    for (int misses = 0; __builtin_popcountll(unseen) >= WORTH_A_GROUP && misses < 2;) {
        const int shift = landing->departures[place + __builtin_ctzll(unseen)] >> 8;
        SlMask alike = unseen & equal_shorts(landing->departures + place, -SL_SHIFT_UNIT, shift * SL_SHIFT_UNIT);
        unseen &= ~alike;
        misses += __builtin_popcountll(alike) < WORTH_A_GROUP;
        if (!SL_MASKS_MEMORY && (shift < allowed.least || shift > allowed.most)) { continue; }
        const int16_t *arrivals = landing->arrivals + place + shift, *rows = landing->landings + place + shift;
        alike &= equal_shorts(arrivals, ALONE, 1) & (bulk | equal_shorts(arrivals, SL_COLLIDES, 0));
        while (__builtin_popcountll(alike) >= WORTH_A_GROUP) {
            const int row = rows[__builtin_ctzll(alike)];
            const SlMask group = alike & equal_shorts(rows, -1, row);
            if (SL_MASKS_MEMORY || __builtin_popcountll(group) >= WORTH_A_BLEND) {
                moving &= ~put_down_group(landing, place, row * landing->stride + shift - row_start, group, has_gas);
            }
            alike &= ~group;
        }
    }
    return moving;
}

// Returns the cells that landed on gas.
SL_INLINE SlMask land_segment(const SlSand *sand, const Landing *landing, int row_start, int place, SlMask moving,
                              int direction, bool has_gas)
{
    SlMask evicted = 0;
    while (moving) {
        const int lane = sl_take_bit(&moving, direction), from = place + lane, departure = landing->departures[from];
        const int at = from + (departure >> 8), arrivals = landing->arrivals[at];
        _Static_assert(SL_HOPS_LEFT == 1 << 6 && SL_HOPS_RIGHT == 1 << 7, "the hop below");
        const int hopped = at + (arrivals >> 7 & 1) - (arrivals >> 6 & 1);
        landing->arrivals[at] = (int16_t)(arrivals & ~(SL_HOPS_LEFT | SL_HOPS_RIGHT)); // only the first goes on
        const int to = landing->landings[hopped]-- * landing->stride + hopped - row_start;
        if (__builtin_expect(((arrivals & SL_COLLIDES) | (departure & SL_BULK)) == SL_COLLIDES, 0)) {
            collide(sand, from, hopped, arrivals);
        }
        if (has_gas) { // with no branch, since an empty cell trades just as well
            landing->origins[to] = from;
            evicted |= (SlMask)(landing->planes[SL_PLANE_KINDS][to] != SL_EMPTY) << lane;
            trade_with_gas(landing, from, to);
        } else {
            put_down(landing, from, to);
        }
    }
    return evicted;
}

// The processor does not foresee so many streams at once.
SL_INLINE void prefetch_segment(const Landing *landing, ptrdiff_t place, bool has_gas)
{
    for (ptrdiff_t half = place; half < place + SL_SEGMENT_CELLS; half += SL_SEGMENT_CELLS / 2) {
        __builtin_prefetch(landing->departures + half);
        if (has_gas) {
            __builtin_prefetch(landing->origins + half),
                __builtin_prefetch(landing->origins + half + SL_SEGMENT_CELLS / 4);
        }
        SL_FOR_PLANES(landing, plane) {
            __builtin_prefetch(landing->lifted[plane] + half * SL_PLANES[plane].size);
            __builtin_prefetch(landing->planes[plane] + half * SL_PLANES[plane].size);
        }
    }
}

// The cells of a segment that arrive in a strip.
SL_INLINE SlMask bound_for(const Landing *landing, int place, int segment, SlSegments strip)
{
    SlMask leftward = 0, rightward = 0;
    SL_FOR_SHORTS(lane) {
        const SlShorts column =
            sl_shorts_numbered() + (int16_t)lane + (sl_shorts_load(landing->departures + place + lane) >> 8);
        leftward |= sl_shorts_mask(column < 0) << lane;
        rightward |= sl_shorts_mask(column >= (int16_t)SL_SEGMENT_CELLS) << lane;
    }
    return (strip << 1 >> segment & 1 ? leftward : 0) | (strip >> segment & 1 ? ~(leftward | rightward) : 0) |
           (strip >> 1 >> segment & 1 ? rightward : 0);
}

// The moves across that keep all 64 places of a segment out of other threads' columns.
SL_INLINE SlShiftRange shifts_clear_of(SlSegments others, int segment)
{
    if (others >> segment & 1) { return (SlShiftRange){1, 0}; }
    return (SlShiftRange){others << 1 >> segment & 1 ? 0 : -SL_REACH_CELLS,
                          others >> 1 >> segment & 1 ? 0 : SL_REACH_CELLS};
}

// Of the cells that arrive in the strip, also from the segments beside it. Returns the segments that had any land on
// gas.
SL_INLINE SlSegments land_row(SlSand *sand, int row, SlSegments strip, int direction, bool has_gas)
{
    const Landing landing = begin_landing(sand);
    const SlSegments others = sand->all_segments & ~strip;
    const int start = sl_place(sand, 0, row);
    SlSegments evicting = 0;
    for (SlSegments left = sand->momentum.tiles[row / SL_TILE_ROWS].active & sl_widen(strip); left;) {
        const int segment = sl_take_bit(&left, direction), place = start + segment * SL_SEGMENT_CELLS;
        SlOccupancy *occupancy = sl_occupancy(sand, place);
        prefetch_segment(&landing, place - SL_TILE_ROWS * sand->stride, has_gas);
        __builtin_prefetch(sl_occupancy(sand, place - SL_TILE_ROWS * sand->stride));
        const bool is_shared = sl_widen(others) >> segment & 1;
        SlMask cells = occupancy->moving;
        if (cells && is_shared) { cells &= bound_for(&landing, place, segment, strip); }
        if (!cells) { continue; }
        cells = land_groups(&landing, start, place, cells, shifts_clear_of(others, segment), has_gas);
        const SlMask evicted = land_segment(sand, &landing, start, place, cells, direction, has_gas);
        if (!evicted) { continue; }
        evicting |= sl_bit(segment);
        if (is_shared) {
            sl_add_bits(&occupancy->evicted, evicted);
        } else {
            occupancy->evicted = evicted;
        }
    }
    return evicting;
}

// The first to arrive at a place lies lowest, so the direction alternates.
void sl_land_cells(SlSand *sand, int row, SlSegments strip)
{
    const int odd = (int)(sand->step & 1);
    SlSegments evicting = 0;
    for (int y = (row + 1) * SL_TILE_ROWS - 2; y >= row * SL_TILE_ROWS; y -= 2) {
        if (sand->momentum.has_gas) {
            evicting |= land_row(sand, y + odd, strip, 1, true);
            evicting |= land_row(sand, y + !odd, strip, -1, true);
        } else {
            land_row(sand, y + odd, strip, 1, false);
            land_row(sand, y + !odd, strip, -1, false);
        }
    }
    if (evicting) { sl_add_bits(&sand->momentum.tiles[row].evicted, evicting); }
}

enum { SEARCHES = 32 }; // at a time, so that their waits for memory overlap

// For a place for the gas that waits at `from`.
typedef struct Search {
    int from, at;
} Search;

// Goes on with the searches until at most `most` are left. Returns how many are.
SL_INLINE int advance_searches(const Landing *landing, Search *searches, int count, int most)
{
    while (count > most) {
        for (int i = 0; i < count; i++) {
            Search *search = &searches[i];
            if (landing->planes[SL_PLANE_KINDS][search->at] == SL_EMPTY) {
                put_down(landing, search->from, search->at);
                *search = searches[--count];
                continue;
            }
            search->at = landing->origins[search->at];
            __builtin_prefetch(landing->planes[SL_PLANE_KINDS] + search->at);
            __builtin_prefetch(landing->origins + search->at);
        }
    }
    return count;
}

// Gas goes to where the cell that took its place came from; or, if another has landed there, to where that one came
// from, and so on. Those paths cross no wall, and no two meet.
void sl_rehouse_gas(SlSand *sand, int row, SlSegments strip)
{
    const Landing landing = begin_landing(sand);
    Search searches[SEARCHES];
    int count = 0;
    for (SlSegments left = sand->momentum.tiles[row].evicted & strip; left;) {
        int place = sl_tile_place(sand, row, sl_take_bit(&left, 1));
        for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
            for (SlMask *cells = &sl_occupancy(sand, place)->evicted; *cells;) {
                const int from = place + sl_take_bit(cells, 1);
                SL_FOR_PLANES(&landing, plane) {
                    __builtin_prefetch(landing.lifted[plane] + from * SL_PLANES[plane].size);
                }
                searches[count++] = (Search){from, from};
                count = advance_searches(&landing, searches, count, SEARCHES - 1);
            }
        }
    }
    advance_searches(&landing, searches, count, 0);
}
