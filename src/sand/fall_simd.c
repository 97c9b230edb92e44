// Straight up and down. Rows go from the bottom up, so a column falls as one.
#include "sand/passes.h"

typedef struct Trade {
    SlMask down;  // the upper cell moves down
    SlMask swaps; // the two change places, for any reason
    SlMask hovers;
} Trade;

SL_INLINE Trade trade_in_wind(const SlSand *sand, int row, int segment, Lanes upper, Lanes lower, SlMask sinks)
{
    const SlMask upper_is_empty = is_empty(upper), lower_is_empty = is_empty(lower);
    Trade trade = {sinks, sinks, 0};
    if (~upper_is_empty) {
        const Blown blown = blown_cells(sand, SL_VY, row, segment, upper);
        trade.swaps = trade.down = (sinks & ~blown.back) | (blown.forth & lower_is_empty);
        trade.hovers = blown.back ? blown.back & ~has(look_up(&sand->tables->motion, upper), SL_AIRY) : 0;
    }
    if (upper_is_empty & ~lower_is_empty && row + 1 < sand->desc.rows) {
        trade.swaps |= blown_cells(sand, SL_VY, row + 1, segment, lower).back & upper_is_empty;
    }
    return trade;
}

SL_INLINE void swap_rows(uint8_t *upper, int stride, SlMask swaps)
{
    const Lanes above = load(upper), below = load(upper + stride);
    store(upper, choose(swaps, below, above));
    store(upper + stride, choose(swaps, above, below));
}

// Trades cells between a row and the one below. Returns the segments where it did. `arrived` has the cells that came
// up into the row below, which may not go on; it is left with those that came up into this one.
SL_INLINE SlSegments fall_row(SlSand *sand, int row, SlSegments segments, SlSegments windy, SlMask *arrived,
                              SlSegments have_arrivals, SlSegments *restless)
{
    const SlTables *tables = sand->tables;
    const int stride = sand->stride, pitch = stride / SL_SEGMENT_CELLS;
    uint8_t *const row_cells = sand->cells + row * stride, *const row_shades = sand->shades + row * stride;
    SlHolds *const row_holds = sand->holds + row * pitch;
    SlSegments traded = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1);
        uint8_t *cells = row_cells + segment * SL_SEGMENT_CELLS;
        SlHolds *holds = row_holds + segment;
        __builtin_prefetch(cells - ROWS_AHEAD * stride);
        __builtin_prefetch(row_shades + segment * SL_SEGMENT_CELLS - ROWS_AHEAD * stride);
        __builtin_prefetch(holds - ROWS_AHEAD * pitch);
        const Lanes upper = load(cells), lower = load(cells + stride), weights = look_up(&tables->weight, upper);
        const SlMask sinks = displaces(tables, upper, weights, lower);
        Trade trade = {sinks, sinks, 0};
        if (windy & sl_bit(segment)) {
            trade = trade_in_wind(sand, row, segment, upper, lower, sinks);
            *restless |= sinks | trade.hovers ? sl_bit(segment) : 0;
        }
        const SlMask swaps = trade.swaps & ~(have_arrivals & sl_bit(segment) ? arrived[segment] : 0);
        *holds = (SlHolds){.airborne = trade.hovers};
        if (!swaps) { continue; }

        const SlMask falls_on = holds[2 * pitch].airborne | displaces(tables, upper, weights, load(cells + 2 * stride));
        arrived[segment] = swaps & ~is_empty(lower);
        holds->airborne |= arrived[segment];
        holds[pitch].airborne = (holds[pitch].airborne & ~swaps) | (swaps & trade.down & falls_on);
        swap_rows(cells, stride, swaps);
        swap_rows(row_shades + segment * SL_SEGMENT_CELLS, stride, swaps);
        traded |= sl_bit(segment);
    }
    return traded;
}

void sl_fall(SlSand *sand, SlSegments strip)
{
    // The rows' words are shared with other strips, so they are gathered here and added at the end.
    SlSegments touched[SL_MAX_GRID_SIDE + 1], restless[SL_MAX_GRID_SIDE];
    SlMask arrived[SL_MAX_SEGMENTS] = {0};
    const int rows = sand->desc.rows;
    SlSegments traded = 0;
    for (int row = rows - 1; row >= 0; row--) {
        const SlSegments windy = (windy_segments(sand, row) | windy_segments(sand, SL_MIN(row + 1, rows - 1))) & strip;
        const SlSegments below = traded, segments = (sand->awake[row] & strip) | below | windy;
        restless[row] = 0;
        traded = windy ? fall_row(sand, row, segments, windy, arrived, below, &restless[row])
                       : fall_row(sand, row, segments, 0, arrived, below, &restless[row]);
        touched[row + 1] = below | traded;
    }
    touched[0] = traded;
    for (int row = 0; row < rows; row++) {
        if (touched[row]) { __atomic_fetch_or(&sand->touched[row], touched[row], __ATOMIC_RELAXED); }
        if (restless[row]) { __atomic_fetch_or(&sand->restless[row], restless[row], __ATOMIC_RELAXED); }
    }
}
