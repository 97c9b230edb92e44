// Liquids running sideways. Only the edge of a run of liquid does anything: it draws cells out from under the weight
// behind it, or else makes for a drop ahead. With neither in reach it rests, so a lake can sleep.
#include "sand/passes.h"

enum { LEDGE_PER_SPEED = 6, MOST_SPEED = 4, MOST_HOPS = 6 };

typedef struct Edge {
    int row, column, place, direction;
    Lanes liquid; // its cell, in every lane
} Edge;

// The 64 cells from `place` on in a direction.
SL_INLINE Lanes ray(const SlSand *sand, int place, int direction)
{
    return load(sand->cells + (direction > 0 ? place : place - (SL_SEGMENT_CELLS - 1)));
}

// How many of a ray's cells pass a test before one fails.
SL_INLINE int run_length(SlMask passing, int direction)
{
    return !~passing ? SL_SEGMENT_CELLS : direction > 0 ? __builtin_ctzll(~passing) : __builtin_clzll(~passing);
}

SL_INLINE SlMask ray_start(int length, int direction)
{
    return direction > 0 ? sl_low_bits(length) : ~sl_low_bits(SL_SEGMENT_CELLS - length);
}

// The cells of the run that have more of the liquid on top, along a ray that starts `skip` cells behind the edge.
SL_INLINE SlMask pressed_cells(const SlSand *sand, const Edge *edge, int skip, int reach, int *length)
{
    const int back = -edge->direction, place = edge->place + skip * back;
    *length = run_length(same_material(ray(sand, place, back), edge->liquid), back);
    return same_material(ray(sand, place - sand->stride, back), edge->liquid) & ray_start(SL_MIN(*length, reach), back);
}

// Takes a random cell out of `pressed`, and returns how far along the ray it lies.
SL_INLINE int take_any(SlMask *pressed, int direction, unsigned turn)
{
    SlMask turned =
        direction > 0 ? *pressed >> turn | *pressed << (-turn & 63) : *pressed << turn | *pressed >> (-turn & 63);
    const int found = sl_take_bit(&turned, direction);
    const int index = (int)((direction > 0 ? found + turn : found - turn) & 63);
    *pressed ^= sl_bit(index);
    return direction > 0 ? index : 63 - index;
}

// Fills `count` cells ahead from under the weight behind. The gaps are spread far back, so that the whole surface
// sinks and a tall body does not turn to froth.
SL_INLINE SlSegments draw_out(SlSand *sand, const Edge *edge, SlMask pressed, int length, int count, uint64_t bits)
{
    const int direction = edge->direction;
    int skip = 0;
    for (int hops = sl_pick(bits, MOST_HOPS + 1); hops > 0 && length == SL_SEGMENT_CELLS; hops--) {
        const SlMask further = pressed_cells(sand, edge, skip + SL_SEGMENT_CELLS, SL_SEGMENT_CELLS, &length);
        if (!further) { break; }
        pressed = further;
        skip += SL_SEGMENT_CELLS;
    }
    SlSegments changed = 0;
    bits >>= 32;
    for (int ahead = 1; ahead <= count && pressed; ahead++, bits >>= 6) {
        const int behind = skip + take_any(&pressed, -direction, bits & 63);
        sl_swap_cells(sand, edge->place - behind * direction, edge->place + ahead * direction);
        changed |= sl_segment_of(edge->column - behind * direction) | sl_segment_of(edge->column + ahead * direction);
    }
    return changed;
}

// Returns the segments that it changed.
SL_INLINE SlSegments flow_edge(SlSand *sand, int column, int row, int direction)
{
    const SlTables *tables = sand->tables;
    const int place = sl_place(sand, column, row), form = sand->cells[place] & SL_FORM_MASK;
    if (!(tables->motion.of[form] & SL_FLOWS)) { return 0; }
    const Edge edge = {row, column, place, direction, splat(form)};
    const Lanes weight = splat(tables->weight.of[form]);
    const int reach = sl_rules(sand->desc.materials, form)->body.flow;
    const int room =
        run_length(displaces(tables, edge.liquid, weight, ray(sand, place + direction, direction)), direction);
    const Lanes ground = ray(sand, place + direction + sand->stride, direction);
    const int ledge = run_length(~displaces(tables, edge.liquid, weight, ground), direction);
    int length;
    const SlMask pressed = pressed_cells(sand, &edge, 0, reach, &length);
    if (room == 0 || (!pressed && ledge >= SL_MIN(room, reach))) { return 0; }

    sand->restless[row] |= sl_segment_of(column);
    const uint64_t bits = sl_draw(sand, SL_FOR_FLOW, 2 * place + (direction > 0));
    if (bits >> 57 >= tables->slip.of[form]) { return 0; }
    // The longer the ledge ahead, the faster: the foot of a flood outruns its crest.
    const int speed = 1 + (SL_MIN(ledge, reach) + sl_pick(bits << 16, LEDGE_PER_SPEED)) / LEDGE_PER_SPEED;
    const int distance = SL_MIN(SL_MIN(speed, MOST_SPEED), SL_MIN(room, ledge + 1));
    if (pressed) { return draw_out(sand, &edge, pressed, reach > SL_MAX_FLOW / 2 ? length : 0, distance, bits); }
    sl_swap_cells(sand, place, place + distance * direction);
    const int target = column + distance * direction;
    sl_holds(sand, place + distance * direction)->airborne |= sl_bit(target % SL_SEGMENT_CELLS);
    return sl_segment_of(column) | sl_segment_of(target);
}

SL_INLINE SlMask find_edges(const SlSand *sand, int place, int direction)
{
    const SlTables *tables = sand->tables;
    const uint8_t *here = sand->cells + place;
    const Lanes cells = load(here);
    const SlMask open = displaces(tables, cells, look_up(&tables->weight, cells), load(here + direction));
    if (!open) { return 0; }
    // A gap with the liquid above it is about to be filled from there.
    return open & has(look_up(&tables->motion, cells), SL_FLOWS) & ~sl_holds(sand, place)->airborne &
           ~same_material(cells, load(here + direction - sand->stride));
}

// The foremost edge goes first. What it changes may wake the segments behind it.
SL_INLINE SlSegments flow_toward(SlSand *sand, int row, SlSegments segments, int direction)
{
    SlSegments changed = 0;
    while (segments) {
        const int segment = sl_take_bit(&segments, -direction), first = segment * SL_SEGMENT_CELLS;
        for (SlMask edges = find_edges(sand, sl_place(sand, first, row), direction); edges;) {
            changed |= flow_edge(sand, first + sl_take_bit(&edges, -direction), row, direction);
        }
        const SlSegments behind = direction > 0 ? sl_low_bits(segment) : sand->all_segments & ~sl_low_bits(segment + 1);
        segments |= sl_widen(changed) & behind;
    }
    sand->touched[row] |= changed;
    return changed;
}

SlSegments sl_flow_row(SlSand *sand, int row, SlSegments segments, int direction)
{
    return direction > 0 ? flow_toward(sand, row, segments, 1) : flow_toward(sand, row, segments, -1);
}
