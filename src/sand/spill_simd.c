// Making way for what sinks. A cell sinks by trading places with the one below, so a stream would hand that cell up
// from grain to grain as far as its source. Instead it leaves along its row, for open air. With none, it goes on up.
#include "sand/passes.h"

// Each also leads through whatever is on the move. One route through both a lake and its bank would drain the lake.
typedef enum Route {
    THROUGH_LIQUID, // to the nearest air
    THROUGH_POWDER, // to the nearer face of the heap, if that is dry
} Route;

// Where a cell that goes along a row must stop. Each segment is worked out when it is first needed.
typedef struct Way {
    int row;
    Route route;
    SlSegments known;
    SlMask stops[SL_MAX_SEGMENTS];
} Way;

// The cells that the one above is about to sink through.
SL_INLINE SlMask pressed_cells(const SlSand *sand, int place)
{
    const SlBytes above = sl_bytes_load(sand->cells + place - sand->stride);
    return displaces(sand->tables, above, sl_look_up(&sand->tables->weight, above), sl_bytes_load(sand->cells + place));
}

static SlMask find_stops(const SlSand *sand, int place, Route route)
{
    const SlBytes cells = sl_bytes_load(sand->cells + place), motion = sl_look_up(&sand->tables->motion, cells);
    const SlMask unsettled = sl_step_flags(sand, place)->airborne | sl_step_flags(sand, place + sand->stride)->airborne;
    const SlMask moving = unsettled & sl_bytes_nonzero(sl_look_up(&sand->tables->weight, cells)) &
                          ~sl_bytes_nonzero(airiness(sand, cells));
    const SlMask liquid = sl_bytes_have(motion, SL_FLOWS), powder = sl_bytes_have(motion, SL_SLIDES) & ~liquid;
    return ~(moving | pressed_cells(sand, place) | (route == THROUGH_LIQUID ? liquid : powder));
}

SL_INLINE SlMask stops_in(const SlSand *sand, Way *way, int segment)
{
    if ((unsigned)segment >= SL_MAX_SEGMENTS) { return UINT64_MAX; } // the border
    if (!(way->known >> segment & 1)) {
        way->stops[segment] = find_stops(sand, sl_place(sand, segment * SL_SEGMENT_CELLS, way->row), way->route);
        way->known |= sl_bit(segment);
    }
    return way->stops[segment];
}

// The lanes of a segment that lie beyond `column`.
SL_INLINE SlMask lanes_beyond(int segment, int column, int direction)
{
    const int before = SL_CLAMP(column + (direction > 0) - segment * SL_SEGMENT_CELLS, 0, SL_SEGMENT_CELLS);
    return direction > 0 ? ~sl_low_bits(before) : sl_low_bits(before);
}

// The segments of the columns that lie between two, which have at least one between them.
SL_INLINE SlSegments segments_between(int one, int other)
{
    const int first = SL_MIN(one, other) + 1, last = SL_MAX(one, other) - 1;
    return sl_low_bits(last / SL_SEGMENT_CELLS + 1) & ~sl_low_bits(first / SL_SEGMENT_CELLS);
}

typedef struct Stop {
    int column, distance;
    bool is_air, is_powder;
} Stop;

SL_INLINE Stop next_stop(const SlSand *sand, Way *way, int column, int direction)
{
    int segment = column / SL_SEGMENT_CELLS;
    SlMask stops = stops_in(sand, way, segment) & lanes_beyond(segment, column, direction);
    while (!stops) { stops = stops_in(sand, way, segment += direction); }
    const int stop = segment * SL_SEGMENT_CELLS + sl_take_bit(&stops, direction);
    const int form = sand->cells[sl_place(sand, stop, way->row)] & SL_FORM_MASK;
    return (Stop){stop, (stop - column) * direction, sand->tables->airy.of[form],
                  sand->tables->motion.of[form] & SL_SLIDES};
}

// Moves a cell to one of the stops on either side of it, if it may go there.
SL_INLINE void spill_cell(SlSand *sand, Way *way, int column, Stop one, Stop other)
{
    const Stop near = one.distance <= other.distance ? one : other, far = one.distance <= other.distance ? other : one;
    if (!near.is_air && way->route == THROUGH_POWDER) { return; }
    const int outlet = near.is_air ? near.column : far.column;
    sl_swap_cells(sand, sl_place(sand, column, way->row), sl_place(sand, outlet, way->row));
    way->stops[outlet / SL_SEGMENT_CELLS] &= ~sl_bit(outlet % SL_SEGMENT_CELLS);
    sand->touched[way->row] |= sl_segment_of(column) | sl_segment_of(outlet);
}

// Returns the segments of those cells that have no air at either end of their way, but powder at one.
SL_INLINE SlSegments spill_by(SlSand *sand, int row, SlSegments segments, Route route, int direction)
{
    Way way;
    way.row = row, way.route = route, way.known = 0;
    SlSegments banked = 0;
    int done = direction > 0 ? -1 : SL_MAX_GRID_SIDE; // the cells up to this column have no way out
    for (SlSegments left = segments; left;) {
        const int segment = sl_take_bit(&left, direction), place = sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        SlMask cells = sand->displaced[place >> SL_SEGMENT_SHIFT] & lanes_beyond(segment, done, direction);
        if (cells) {
            cells &= pressed_cells(sand, place) & ~sl_bytes_nonzero(airiness(sand, sl_bytes_load(sand->cells + place)));
        }
        while (cells) {
            const int column = segment * SL_SEGMENT_CELLS + sl_take_bit(&cells, direction);
            const Stop behind = next_stop(sand, &way, column, -direction),
                       ahead = next_stop(sand, &way, column, direction);
            if (behind.is_air || ahead.is_air) {
                spill_cell(sand, &way, column, behind, ahead);
                continue;
            }
            if (behind.is_powder || ahead.is_powder) { banked |= segments_between(behind.column, ahead.column); }
            done = ahead.column;
            cells &= lanes_beyond(segment, done, direction);
        }
    }
    return banked & segments;
}

void sl_spill_row(SlSand *sand, int row, int direction)
{
    const SlSegments banked = spill_by(sand, row, sand->displacing[row], THROUGH_LIQUID, direction);
    if (banked) { spill_by(sand, row, banked, THROUGH_POWDER, direction); }
    sand->displacing[row] = 0;
}
