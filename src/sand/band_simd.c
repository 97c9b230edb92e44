// The automaton's rules that work along a row: the side wind, footing, sliding, drifting, then flowing and reacting.
#include "sand/moves.h"
#include "sand/reactions.h"
#include "sand/tiles.h"
#include "sand/wind.h"

// High pressure, then the side wind.
static void blow_row(SlSand *sand, int row, const SlWinds *winds, const SlGusts *gusts, int first)
{
    SlMoves early, late;
    early.segments = late.segments = 0;
    for (SlSegments left = winds->windy; left;) {
        const int segment = sl_take_bit(&left, 1), column = segment * SL_SEGMENT_CELLS,
                  place = sl_place(sand, column, row);
        const uint8_t *here = sand->cells + place;
        const SlWind *wind = &winds->of[segment];
        if (!~sl_is_empty(sl_bytes_load(here))) { continue; }
        sl_prefetch_planes(sand, place - 2 * sand->stride);
        SlMask crushed = wind->crushing;
        if (crushed) { crushed &= sl_bytes_have(sl_look_up(&sand->tables->life, sl_bytes_load(here)), SL_CRUSHABLE); }
        const SlMask falling = sl_bytes_have(sl_motion_at(sand, place), SL_FALLS);
        if (falling) { sl_push_matter(sand, row, segment, &gusts[segment], falling); }
        const SlMask blown = blown_cells(sand, wind, sl_bytes_load(here), SL_FOR_PUSH, place) & ~(crushed | falling);
        const SlMask goes_first = first > 0 ? ~wind->back : wind->back;
        sl_plan(&early, segment, blown & goes_first & sl_is_empty(sl_bytes_load(here + first)));
        sl_plan(&late, segment, blown & ~goes_first & sl_is_empty(sl_bytes_load(here - first)));
        while (crushed) { sl_crush(sand, column + sl_take_bit(&crushed, 1), row); }
    }
    sl_move_both_ways(sand, row, &early, &late, first, 0);
}

// Which cells could slide down a diagonal. The cell beside must give way too, which is why a diagonal wall holds.
SL_INLINE SlMask open_diagonals(const SlSand *sand, const uint8_t *here, int dx)
{
    const SlTables *tables = sand->tables;
    const SlBytes cells = sl_bytes_load(here), weights = sl_look_up(&tables->weight, cells);
    return displaces(tables, cells, weights, sl_bytes_load(here + dx)) &
           displaces(tables, cells, weights, sl_bytes_load(here + sand->stride + dx));
}

// A cell that could go either way goes in direction `first`.
static SlSegments slide_row(SlSand *sand, int row, SlSegments segments, int first)
{
    const int start = sl_place(sand, 0, row);
    SlMoves early, late;
    early.segments = late.segments = 0;
    SlSegments restless = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = start + segment * SL_SEGMENT_CELLS;
        const uint8_t *here = sand->cells + place;
        const SlMask loose = sl_bytes_have(sl_look_up(&sand->tables->motion, sl_bytes_load(here)), SL_SLIDES) &
                             ~sl_step_flags(sand, place)->airborne;
        const SlMask one_way = loose & open_diagonals(sand, here, first),
                     other_way = loose & open_diagonals(sand, here, -first);
        const SlMask lucky = slipping(sand, place, sl_bytes_load(here), SL_FOR_SLIP);
        restless |= (SlSegments)((one_way | other_way) != 0) << segment;
        sl_plan(&early, segment, one_way & lucky);
        sl_plan(&late, segment, other_way & ~one_way & lucky);
    }
    sand->restless[row] |= restless;
    return sl_move_both_ways(sand, row, &early, &late, first, 1);
}

// Gases change places with the air and with each other in pairs, side by side or one above the other. `firsts` are
// the cells that begin a pair.
SL_INLINE SlSegments drift_row(SlSand *sand, int row, SlSegments segments, SlMask firsts, bool down)
{
    const int start = sl_place(sand, 0, row), offset = down ? sand->stride : 1;
    SlMoves moves;
    moves.segments = 0;
    SlSegments restless = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = start + segment * SL_SEGMENT_CELLS;
        const SlBytes cells = sl_bytes_load(sand->cells + place), others = sl_bytes_load(sand->cells + place + offset);
        const SlBytes airy = sl_bytes_and(airiness(sand, cells), airiness(sand, others));
        SlMask able = sl_bytes_have(sl_bytes_and(airy, sl_bytes_xor(cells, others)),
                                    SL_MATERIAL_MASK); // and of different materials
        restless |= (SlSegments)(able != 0) << segment;
        if (down) { able &= ~(sl_step_flags(sand, place)->airborne | sl_step_flags(sand, place + offset)->airborne); }
        sl_plan(&moves, segment, able & firsts & sl_draw(sand, down ? SL_FOR_DRIFT_DOWN : SL_FOR_DRIFT_ACROSS, place));
    }
    sand->restless[row] |= restless;
    return sl_make_moves(sand, row, &moves, !down, down);
}

// The segments that each pass has to look at.
typedef struct Contents {
    SlSegments sliding, flowing, drifting, lively;
} Contents;

SL_INLINE Contents find_contents(const SlSand *sand, int row, SlSegments segments)
{
    const SlTables *tables = sand->tables;
    const int start = sl_place(sand, 0, row), stride = sand->stride;
    Contents found = {0};
    while (segments) {
        const int segment = sl_take_bit(&segments, 1), place = start + segment * SL_SEGMENT_CELLS;
        __builtin_prefetch(sand->cells + place - ROWS_AHEAD * stride);
        __builtin_prefetch(sl_step_flags(sand, place - ROWS_AHEAD * stride));
        const SlBytes motion = sl_look_up(&tables->motion, sl_bytes_load(sand->cells + place));
        const SlBytes below = sl_look_up(&tables->motion, sl_bytes_load(sand->cells + place + stride));
        const SlStepFlags *flags = sl_step_flags(sand, place);
        found.sliding |= (SlSegments)((sl_bytes_have(motion, SL_SLIDES) & ~flags->airborne) != 0) << segment;
        found.flowing |= (SlSegments)((sl_bytes_have(motion, SL_FLOWS) & ~(flags->airborne | flags->moving)) != 0)
                         << segment;
        const int next = tables->motion.of[sand->cells[place + SL_SEGMENT_CELLS] & SL_FORM_MASK]; // ends the last pair
        const SlMask gas = sl_bytes_have(sl_bytes_or(motion, below), SL_DRIFTS) | (next & SL_DRIFTS);
        found.drifting |= (SlSegments)(gas != 0) << segment;
        found.lively |= (SlSegments)(sl_bytes_have(motion, SL_LIVELY) != 0) << segment;
    }
    return found;
}

// Nothing slides or flows without room at its side, which the inside of a heap or a lake lacks.
SL_INLINE SlSegments find_open_sides(const SlSand *sand, int row, SlSegments segments)
{
    const SlTables *tables = sand->tables;
    SlSegments found = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, 1);
        const uint8_t *here = sand->cells + sl_place(sand, segment * SL_SEGMENT_CELLS, row);
        const SlBytes cells = sl_bytes_load(here), weights = sl_look_up(&tables->weight, cells);
        const SlMask open = displaces(tables, cells, weights, sl_bytes_load(here - 1)) |
                            displaces(tables, cells, weights, sl_bytes_load(here + 1));
        found |= (SlSegments)(open != 0) << segment;
    }
    return found;
}

static void advance_row(SlSand *sand, int row, const SlWinds *winds, const SlGusts *gusts, bool drifts_down)
{
    const uint64_t bits = sl_draw(sand, SL_FOR_ROW, row);
    const int blow_first = bits & 1 ? 1 : -1, slide_first = bits & 2 ? 1 : -1, flow_first = bits & 4 ? 1 : -1;
    const SlSegments all = sand->all_segments, windy = winds->windy;
    if (windy) { blow_row(sand, row, winds, gusts, blow_first); }

    const SlSegments *touched = sand->touched + row;
    const SlSegments awake = (sand->awake[row] | sl_widen(touched[-1] | touched[0] | touched[1])) & all;
    if (!awake) { return; }
    sl_find_footing(sand, row, awake);
    const Contents contents = find_contents(sand, row, awake);
    SlSegments stirred = 0; // around what has moved since, where the contents no longer hold
    const SlSegments open = find_open_sides(sand, row, contents.sliding | contents.flowing);
    if (open & contents.sliding) {
        stirred |= sl_widen(slide_row(sand, row, open & contents.sliding, slide_first)) & all;
    }
    if ((open & contents.flowing) | stirred) {
        stirred |= sl_widen(sl_flow_row(sand, row, (open & contents.flowing) | stirred, flow_first)) & all;
    }
    if (contents.drifting | stirred) {
        stirred |= sl_widen(sl_spread_row(sand, row, contents.drifting | stirred, bits & 32 ? 1 : -1)) & all;
        const SlMask firsts = bits & 8 ? SL_EVEN_BITS : ~SL_EVEN_BITS;
        // A row whose turn it is not looks only to see whether it must stay awake.
        const SlSegments down = (contents.drifting | stirred) & (drifts_down ? all : ~sl_stays_awake(sand, row));
        stirred |= sl_widen(drift_row(sand, row, down, drifts_down ? UINT64_MAX : 0, true)) & all;
        stirred |= sl_widen(drift_row(sand, row, contents.drifting | stirred, firsts, false)) & all;
    }
    if (contents.lively | stirred) { sl_scan_row(sand, row, contents.lively | stirred, bits & 16 ? 1 : -1); }
}

static bool is_asleep(const SlSand *sand, int top, int bottom)
{
    SlSegments busy = sand->touched[top - 1] | sand->touched[bottom];
    for (int row = top; row < bottom; row++) { busy |= sand->awake[row] | sand->touched[row]; }
    for (int row = top; row < bottom; row += SL_AIR_SIDE) { busy |= sand->air.now.rows[row >> SL_AIR_SHIFT].windy; }
    return !busy;
}

void sl_advance_band(SlSand *sand, int top, int bottom)
{
    if (is_asleep(sand, top, bottom)) { return; }
    const int parity = (int)(sl_draw(sand, SL_FOR_BANDS, 1) & 1);
    SlWinds winds;
    SlGusts gusts[SL_MAX_SEGMENTS];
    winds.windy = 0;
    for (int row = bottom - 1; row >= top; row--) {
        if (row == bottom - 1 || row % SL_AIR_SIDE == SL_AIR_SIDE - 1) {
            read_winds(sand, SL_VX, row, sand->all_segments, &winds);
            sl_read_gusts(sand, row, winds.windy, gusts);
        }
        advance_row(sand, row, &winds, gusts, (row & 1) == parity);
    }
}
