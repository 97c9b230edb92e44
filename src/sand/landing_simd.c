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
        if (has_gas) { landing->origins[to] = from; }
        if (has_gas && landing->planes[SL_PLANE_KINDS][to] != SL_EMPTY) {
            trade_with_gas(landing, from, to);
            evicted |= sl_bit(lane);
        } else {
            put_down(landing, from, to);
        }
    }
    return evicted;
}

SL_INLINE void land_row(SlSand *sand, int row, int direction, bool has_gas)
{
    const Landing landing = begin_landing(sand);
    SlTileRow *tiles = &sand->momentum.tiles[row / SL_TILE_ROWS];
    const int start = sl_place(sand, 0, row);
    for (SlSegments left = tiles->active; left;) {
        const int segment = sl_take_bit(&left, direction), place = start + segment * SL_SEGMENT_CELLS;
        SlOccupancy *occupancy = sl_occupancy(sand, place);
        const SlMask evicted = land_segment(sand, &landing, start, place, occupancy->moving, direction, has_gas);
        if (evicted) { occupancy->evicted = evicted, tiles->evicted |= sl_bit(segment); }
    }
}

// The first to arrive at a place lies lowest, so the direction alternates.
void sl_land_cells(SlSand *sand, int row)
{
    const int odd = (int)(sand->step & 1);
    for (int y = row * SL_TILE_ROWS; y < (row + 1) * SL_TILE_ROWS; y += 2) {
        if (sand->momentum.has_gas) {
            land_row(sand, y + odd, 1, true);
            land_row(sand, y + !odd, -1, true);
        } else {
            land_row(sand, y + odd, 1, false);
            land_row(sand, y + !odd, -1, false);
        }
    }
}

// Gas goes to where the cell that took its place came from; or, if another has landed there, to where that one came
// from, and so on. Those paths cross no wall, and no two meet.
void sl_rehouse_gas(SlSand *sand, int row)
{
    const Landing landing = begin_landing(sand);
    for (SlSegments *left = &sand->momentum.tiles[row].evicted; *left;) {
        int place = sl_tile_place(sand, row, sl_take_bit(left, 1));
        for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
            for (SlMask *cells = &sl_occupancy(sand, place)->evicted; *cells;) {
                const int from = place + sl_take_bit(cells, 1);
                int to = from;
                while (landing.planes[SL_PLANE_KINDS][to] != SL_EMPTY) { to = landing.origins[to]; }
                put_down(&landing, from, to);
            }
        }
    }
}
