// Gases that spread fly straight, as molecules do, until something is in the way; then they rebound.
#include "sand/moves.h"
#include "sand/tiles.h"

// A heading is the low six bits of a shade: for each axis, a direction and a pace from 0 to 3.
enum { PACE = 3, BRISK = 2, FORWARD = 4, AXIS_BITS = 3, HEADING = (1 << 2 * AXIS_BITS) - 1 };

// The spreading cells of a segment whose turn it is to go one place along an axis.
typedef struct Flight {
    SlMask back, forward, all;
} Flight;

SL_INLINE SlMask spreading_cells(const SlSand *sand, int place)
{
    return sl_bytes_have(sl_look_up(&sand->tables->life, sl_bytes_load(sand->cells + place)), SL_SPREADS);
}

SL_INLINE Flight flight_of(const SlSand *sand, int place, int axis, SlMask spreading)
{
    const SlBytes shades = sl_bytes_load(sand->shades + place);
    const uint8_t pace = PACE << axis * AXIS_BITS;
    const SlMask going = spreading & ~sl_bytes_greater(sl_bytes_keep(sl_noise(sand, SL_FOR_SPREAD, place + axis), pace),
                                                       sl_bytes_keep(shades, pace));
    const SlMask forward = sl_bytes_have(shades, FORWARD << axis * AXIS_BITS);
    return (Flight){going & ~forward, going & forward, spreading};
}

// Plans the moves to the cells `offset` places back and forward. The cells that are blocked turn.
SL_INLINE void plan_flight(SlSand *sand, int row, int segment, Flight flight, int offset, SlMoves *back,
                           SlMoves *forward)
{
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
    const SlMask free_back = sl_is_empty(sl_bytes_load(sand->cells + place - offset));
    const SlMask free_forward = sl_is_empty(sl_bytes_load(sand->cells + place + offset));
    sl_plan(back, segment, flight.back & free_back);
    sl_plan(forward, segment, flight.forward & free_forward);
    sand->restless[row] |= (SlSegments)((flight.all & (free_back | free_forward)) != 0) << segment;
    // One that meets a lone cell of gas just waits for it to pass. One with no room behind it stays as it is, so that a
    // sealed pocket sleeps.
    const SlMask passing_back =
        sl_airy_cells(sand, place - offset) & sl_is_empty(sl_bytes_load(sand->cells + place - 2 * offset));
    const SlMask passing_forward =
        sl_airy_cells(sand, place + offset) & sl_is_empty(sl_bytes_load(sand->cells + place + 2 * offset));
    const SlMask turning = (flight.back & ~(free_back | passing_back) & free_forward) |
                           (flight.forward & ~(free_forward | passing_forward) & free_back);
    if (!turning) { return; }
    const SlBytes shades = sl_bytes_load(sand->shades + place);
    const int axis = offset == 1 ? SL_ACROSS : SL_DOWN;
    const SlBytes any = sl_bytes_keep(sl_noise(sand, SL_FOR_HEADING, place + axis), HEADING);
    const SlBytes turned = sl_bytes_xor(shades, sl_bytes_or(any, sl_bytes_all(FORWARD << axis * AXIS_BITS)));
    const SlBytes brisk = sl_bytes_or(turned, sl_bytes_all(BRISK << axis * AXIS_BITS));
    sl_bytes_store(sand->shades + place, sl_bytes_choose(turning, brisk, shades));
    sand->touched[row] |= sl_bit(segment);
}

SlSegments sl_spread_row(SlSand *sand, int row, SlSegments segments, int first)
{
    SlMoves up, down, left, right;
    up.segments = down.segments = left.segments = right.segments = 0;
    SlSegments found = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const SlMask spreading = spreading_cells(sand, place);
        if (!spreading) { continue; }
        found |= sl_bit(segment);
        const Flight flight = flight_of(sand, place, SL_DOWN, spreading & ~sl_step_flags(sand, place)->airborne);
        plan_flight(sand, row, segment, flight, sand->stride, &up, &down);
        sl_step_flags(sand, place - sand->stride)->airborne |= up.masks[segment];
        sl_step_flags(sand, place + sand->stride)->airborne |= down.masks[segment];
    }
    if (!found) { return 0; }
    SlSegments changed = sl_make_moves(sand, row, &up, 0, -1);
    changed |= sl_make_moves(sand, row, &down, 0, 1);
    while (found) {
        const int segment = sl_take_bit(&found, 1), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        plan_flight(sand, row, segment, flight_of(sand, place, SL_ACROSS, spreading_cells(sand, place)), 1, &left,
                    &right);
    }
    return changed | (first > 0 ? sl_move_both_ways(sand, row, &right, &left, 1, 0)
                                : sl_move_both_ways(sand, row, &left, &right, -1, 0));
}
