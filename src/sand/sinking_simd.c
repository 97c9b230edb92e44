// Straight up and down, by trading places: the heavy sinks through the light, and the wind carries gases. It also sets
// moving what has nothing to rest on. Rows go from the bottom up, so a column starts as one.
#include "sand/tiles.h"
#include "sand/wind.h"

// What a segment hands on to the one above.
typedef struct Below {
    SlMask arrived; // came up into the row, and may not go on
    SlMask lifted;  // the wind would take them up
    SlMask moving;
    SlMask hanging; // neither resting, nor joined by its column to something that is
} Below;

// What a row does. The segments that it did not visit have nothing that arrived, is lifted or moves.
typedef struct Climb {
    SlSegments visited, changed, traded, lifting, restless;
    Below below[SL_MAX_SEGMENTS];
} Climb;

// Where the upper cells would sink through the lower. A liquid also passes a lighter powder, which floats up.
SL_INLINE SlMask sinking(const SlTables *tables, SlBytes upper, SlBytes lower, SlMask wet)
{
    const SlBytes weights = sl_look_up(&tables->weight, upper);
    const SlMask dry = displaces(tables, upper, weights, lower);
    if (!wet) { return dry; }
    return dry | (wet & sl_bytes_greater(weights, sl_look_up(&tables->wet_firmness, lower)) &
                  ~sl_same_material(upper, lower));
}

// Half of the cells; but few sink into a large bubble, which rises by its pressure and would otherwise fray.
SL_INLINE SlMask sinking_luck(const SlSand *sand, int place, SlMask moving_below)
{
    const uint64_t bits = sl_draw(sand, SL_FOR_SINKING, place);
    const SlMask bubbles = moving_below & sl_airy_cells(sand, place + sand->stride),
                 large = bubbles & (bubbles << 1 | bubbles >> 1);
    if (!large) { return bits; }
    const uint64_t more = sl_scramble(bits), most = sl_scramble(more);
    return bits & (~large | (more & most & sl_scramble(most)));
}

SL_INLINE void sink_segment(SlSand *sand, int row, int segment, const SlWind *wind, Below below, Climb *climb)
{
    const int stride = sand->stride, place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    const uint8_t *cells = sand->cells + place;
    __builtin_prefetch(cells - ROWS_AHEAD * stride);
    __builtin_prefetch(sl_step_flags(sand, place - ROWS_AHEAD * stride));
    const SlBytes upper = sl_bytes_load(cells), lower = sl_bytes_load(cells + stride);
    const SlBytes motion = sl_look_up(&sand->tables->motion, upper);
    const SlMask falls = sl_bytes_have(motion, SL_FALLS), empty = sl_is_empty(upper), gap = sl_is_empty(lower);
    const bool may_move = sand->momentum.tiles[row / SL_TILE_ROWS].region >> segment & 1;
    const SlMask moving = may_move ? sl_moving_cells(sand, place) : 0;
    SlMask sinks = sinking(sand->tables, upper, lower, sl_bytes_have(motion, SL_WET)), loosened = 0, hanging = 0;
    if (falls | moving) {
        // A gap of one cell just closes, which lets a sleeping lake level itself, and a lone bubble rise.
        SlMask over_air = falls & sl_bytes_nonzero(airiness(sand, lower)) & ~below.moving;
        if (over_air & ~(moving & gap)) { over_air &= (moving & gap) | sl_airy_cells(sand, place + 2 * stride); }
        loosened = falls & ~moving & (below.moving | (over_air & sinks));
        hanging = (moving | loosened) & (over_air | below.hanging);
        sinks &= ~(hanging | loosened);
        const SlMask slow = sinks & falls & ~gap; // by chance, or it would sink in stripes
        climb->restless |= (SlSegments)(slow != 0) << segment;
        if (slow) { sinks &= ~slow | sinking_luck(sand, place, below.moving); }
    }
    SlMask lifted = 0, hovers = 0;
    if (wind && ~(empty | falls)) {
        const SlMask blown = blown_cells(sand, wind, upper, SL_FOR_LIFT, place) & ~falls & ~moving;
        lifted = blown & wind->back;
        hovers = lifted & ~sl_bytes_nonzero(airiness(sand, upper));
        climb->lifting |= (SlSegments)(lifted != 0) << segment;
        climb->restless |= (SlSegments)((sinks | hovers) != 0) << segment;
        sinks = (sinks | (blown & gap)) & ~lifted;
    }
    const SlMask swaps = (sinks | (below.lifted & empty)) & ~below.arrived, arrived = swaps & ~gap;
    if (loosened) { sl_set_speeds(sand->vy + place, loosened, SL_GRAVITY); }
    if (swaps) {
        sl_swap_rows(sand, place, stride, swaps);
        sl_prefetch_planes(sand, place - 2 * stride);
        SlStepFlags *lower_flags = sl_step_flags(sand, place + stride);
        lower_flags->airborne = (lower_flags->airborne & ~swaps) | (swaps & sinks & ~falls);
    }
    *sl_step_flags(sand, place) = (SlStepFlags){.airborne = hovers | arrived, .hanging = hanging};
    climb->below[segment] = (Below){arrived, lifted, ((moving | loosened) & ~swaps) | (below.moving & swaps), hanging};
    climb->traded |= (SlSegments)(swaps != 0) << segment;
    climb->changed |= (SlSegments)((swaps | loosened) != 0) << segment;
}

SL_INLINE void sink_row(SlSand *sand, int row, SlSegments awake, const SlWinds *winds, Climb *climb)
{
    const SlSegments visited_below = climb->visited;
    climb->visited = awake | climb->changed | climb->lifting | winds->windy;
    climb->changed = climb->traded = climb->lifting = climb->restless = 0;
    for (SlSegments left = climb->visited; left;) {
        const int segment = sl_take_bit(&left, 1);
        const Below below = visited_below >> segment & 1 ? climb->below[segment] : (Below){0};
        sink_segment(sand, row, segment, winds->windy >> segment & 1 ? &winds->of[segment] : NULL, below, climb);
    }
}

// The rows in which anything starts to happen.
static SlRowRange waking_rows(const SlSand *sand)
{
    SlRowRange rows = {0, sand->desc.rows};
    const SlAirRow *air = sand->air.now.rows;
    while (rows.bottom > 0 && !(sand->awake[rows.bottom - 1] | air[(rows.bottom - 1) >> SL_AIR_SHIFT].windy)) {
        rows.bottom--;
    }
    while (rows.top < rows.bottom && !(sand->awake[rows.top] | air[rows.top >> SL_AIR_SHIFT].windy)) { rows.top++; }
    return rows;
}

void sl_sink(SlSand *sand, SlSegments strip)
{
    // The rows' words are shared with other strips, so they are gathered here and added at the end.
    SlSegments touched[SL_MAX_GRID_SIDE + 1], restless[SL_MAX_GRID_SIDE + 1];
    const SlRowRange rows = waking_rows(sand);
    Climb climb;
    climb.visited = climb.changed = climb.lifting = 0;
    SlWinds winds;
    winds.windy = touched[rows.bottom] = restless[rows.bottom] = 0;
    int row = rows.bottom - 1;
    for (; row >= 0 && (row >= rows.top || climb.changed | climb.lifting); row--) {
        if (row == rows.bottom - 1 || row % SL_AIR_SIDE == SL_AIR_SIDE - 1) {
            read_winds(sand, SL_VY, row, strip, &winds);
        }
        sink_row(sand, row, sand->awake[row] & strip, &winds, &climb);
        touched[row + 1] |= climb.traded;
        touched[row] = climb.changed, restless[row] = climb.restless;
    }
    while (++row <= rows.bottom) {
        if (touched[row]) { __atomic_fetch_or(&sand->touched[row], touched[row], __ATOMIC_RELAXED); }
        if (restless[row]) { __atomic_fetch_or(&sand->restless[row], restless[row], __ATOMIC_RELAXED); }
    }
}
