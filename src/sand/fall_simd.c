// Straight up and down. Rows go from the bottom up, so a column falls as one.
#include "sand/swaps.h"
#include "sand/wind.h"

enum { SPILL_PITCH = 2 }; // displaced cells leave by every other row, which halves the cost and adds a row to a splash

// What a row hands on to the one above. Each set of segments says which of the masks after it count.
typedef struct Climb {
    SlSegments traded;
    SlMask arrived[SL_MAX_SEGMENTS]; // came up into the row, and may not go on
    SlSegments lifting;
    SlMask lifted[SL_MAX_SEGMENTS]; // the wind would take them up
} Climb;

// Notes what has come up into a row, for it to spill. Apart from the loop below, which free fall needs to be tight.
__attribute__((noinline)) static void note_displaced(SlSand *sand, int row, SlSegments segments, const Climb *climb)
{
    SlSegments displacing = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const SlMask displaced =
            climb->arrived[segment] & ~sl_bytes_nonzero(airiness(sand, sl_bytes_load(sand->cells + place)));
        sand->displaced[place >> SL_SEGMENT_SHIFT] = displaced;
        displacing |= (SlSegments)(displaced != 0) << segment;
    }
    if (displacing) { __atomic_fetch_or(&sand->displacing[row], displacing, __ATOMIC_RELAXED); }
}

// Trades cells between a row and the one below. Returns the segments that the wind keeps restless.
SL_INLINE SlSegments fall_row(SlSand *sand, int row, SlSegments segments, const SlWinds *winds, Climb *climb)
{
    const SlTables *tables = sand->tables;
    const int stride = sand->stride, pitch = stride / SL_SEGMENT_CELLS, start = row * stride;
    uint8_t *const row_cells = sand->cells + start, *const row_shades = sand->shades + start;
    SlStepFlags *const row_holds = sand->step_flags + row * pitch;
    const SlSegments traded_below = climb->traded, lifting_below = winds ? climb->lifting : 0,
                     windy = winds ? winds->windy : 0;
    SlSegments traded = 0, lifting = 0, restless = 0, arrivals = 0;
    for (segments |= traded_below | lifting_below | windy; segments;) {
        const int segment = sl_take_bit(&segments, 1), column = segment * SL_SEGMENT_CELLS;
        uint8_t *cells = row_cells + column;
        SlStepFlags *step_flags = row_holds + segment;
        __builtin_prefetch(cells - ROWS_AHEAD * stride);
        __builtin_prefetch(row_shades + column - ROWS_AHEAD * stride);
        __builtin_prefetch(step_flags - ROWS_AHEAD * pitch);
        const SlBytes upper = sl_bytes_load(cells), lower = sl_bytes_load(cells + stride),
                      weights = sl_look_up(&tables->weight, upper);
        const SlMask rises = lifting_below >> segment & 1 ? climb->lifted[segment] & sl_is_empty(upper) : 0;
        SlMask sinks = displaces(tables, upper, weights, lower), hovers = 0;
        if (windy >> segment & 1 && ~sl_is_empty(upper)) {
            const SlMask blown = blown_cells(sand, &winds->of[segment], upper, SL_FOR_LIFT, start + column);
            const SlMask lifted = climb->lifted[segment] = blown & winds->of[segment].back;
            hovers = lifted & ~sl_bytes_nonzero(airiness(sand, upper));
            lifting |= (SlSegments)(lifted != 0) << segment;
            restless |= (SlSegments)((sinks | hovers) != 0) << segment;
            sinks = (sinks | (blown & sl_is_empty(lower))) & ~lifted;
        }
        const SlMask swaps = (sinks | rises) & ~(traded_below >> segment & 1 ? climb->arrived[segment] : 0);
        *step_flags = (SlStepFlags){.airborne = hovers};
        if (!swaps) { continue; }

        const SlMask falls_on =
            step_flags[2 * pitch].airborne | displaces(tables, upper, weights, sl_bytes_load(cells + 2 * stride));
        step_flags->airborne |= climb->arrived[segment] = swaps & ~sl_is_empty(lower);
        step_flags[pitch].airborne = (step_flags[pitch].airborne & ~swaps) | (swaps & sinks & falls_on);
        arrivals |= (SlSegments)(climb->arrived[segment] != 0) << segment;
        sl_swap_rows(sand, start + column, stride, swaps);
        traded |= sl_bit(segment);
    }
    climb->traded = traded;
    climb->lifting = lifting;
    if (arrivals && row % SPILL_PITCH == 0) { note_displaced(sand, row, arrivals, climb); }
    return restless;
}

void sl_fall(SlSand *sand, SlSegments strip)
{
    // The rows' words are shared with other strips, so they are gathered here and added at the end.
    SlSegments touched[SL_MAX_GRID_SIDE + 1], restless[SL_MAX_GRID_SIDE];
    const int rows = sand->desc.rows;
    Climb climb = {0};
    SlWinds winds;
    winds.windy = 0;
    for (int row = rows - 1; row >= 0; row--) {
        if (row == rows - 1 || row % SL_AIR_SIDE == SL_AIR_SIDE - 1) { read_winds(sand, SL_VY, row, strip, &winds); }
        const SlSegments traded_below = climb.traded, awake = sand->awake[row] & strip;
        restless[row] = winds.windy | climb.lifting ? fall_row(sand, row, awake, &winds, &climb)
                                                    : fall_row(sand, row, awake, NULL, &climb);
        touched[row + 1] = traded_below | climb.traded;
    }
    touched[0] = climb.traded;
    for (int row = 0; row < rows; row++) {
        if (touched[row]) { __atomic_fetch_or(&sand->touched[row], touched[row], __ATOMIC_RELAXED); }
        if (restless[row]) { __atomic_fetch_or(&sand->restless[row], restless[row], __ATOMIC_RELAXED); }
    }
}
