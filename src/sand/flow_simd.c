// Liquids running sideways. Only the edge of a run of liquid does anything: it draws cells out from under the weight
// behind it, or else makes for a drop ahead. With neither in reach it rests, so a lake can sleep.
#include "sand/passes.h"

enum {
    LEDGE_PER_SPEED = 2,
    MOST_SPEED = 5,
    DRAW_PER_FLOW = 12, // how far back cells are drawn from, for each cell of a material's flow
};

typedef struct Edge {
    int row, column, place, direction;
    int form, reach;
} Edge;

// A ray is the 64 cells from a place on in a direction. This is its leftmost.
SL_INLINE int ray_place(int place, int direction) { return direction > 0 ? place : place - (SL_SEGMENT_CELLS - 1); }
SL_INLINE Lanes ray(const SlSand *sand, int place, int direction)
{
    return load(sand->cells + ray_place(place, direction));
}

// How many of a ray's cells pass a test before one fails.
SL_INLINE int run_length(SlMask passing, int direction)
{
    return !~passing ? SL_SEGMENT_CELLS : direction > 0 ? __builtin_ctzll(~passing) : __builtin_clzll(~passing);
}

// The airborne cells among the 64 from `place` rightward.
SL_INLINE SlMask airborne_from(const SlSand *sand, int place)
{
    const SlHolds *holds = sl_holds(sand, place);
    const int shift = place & (SL_SEGMENT_CELLS - 1);
    return holds[0].airborne >> shift | holds[1].airborne << 1 << (63 - shift);
}

// The length of the run behind an edge, along a ray that starts `skip` cells back. It goes on past bubbles.
SL_INLINE int run_behind(const SlSand *sand, const Edge *edge, int skip)
{
    const int back = -edge->direction, place = edge->place + skip * back;
    const Lanes cells = ray(sand, place, back), liquid = splat(edge->form);
    const SlMask bubbles = is_empty(cells) & same_material(ray(sand, place - sand->stride, back), liquid);
    return run_length(same_material(cells, liquid) | bubbles, back);
}

SL_INLINE bool is_pressed(const SlSand *sand, int place, int form)
{
    const int differences = (sand->cells[place] ^ form) | (sand->cells[place - sand->stride] ^ form);
    return !(differences & SL_MATERIAL_MASK) & !sl_is_airborne(sand, place);
}

// Fills `count` cells ahead from under the weight behind. The gaps lie thickest near the edge and thin out far back, so
// the surface slopes down to it and a tall body does not turn to froth. `length` is the run's within the first ray.
SL_INLINE SlSegments draw_out(SlSand *sand, const Edge *edge, int length, int nearest, int count, uint64_t bits)
{
    const int back = -edge->direction, furthest = edge->reach * DRAW_PER_FLOW;
    for (int more = length; more == SL_SEGMENT_CELLS && length < furthest; length += more) {
        more = run_behind(sand, edge, length);
    }
    const int choices = SL_MIN(length, furthest) - nearest;
    SlSegments changed = 0;
    for (int ahead = 1, tries = 2 * count; ahead <= count && tries > 0; tries--) {
        bits = sl_scramble(bits);
        const int behind = nearest + SL_MIN(sl_pick(bits, choices), sl_pick(bits >> 32, choices));
        if (!is_pressed(sand, edge->place + behind * back, edge->form)) { continue; }
        sl_swap_cells(sand, edge->place + behind * back, edge->place - ahead * back);
        changed |= sl_segment_of(edge->column + behind * back) | sl_segment_of(edge->column - ahead * back);
        ahead++;
    }
    return changed;
}

SL_INLINE SlSegments run_ahead(SlSand *sand, const Edge *edge, int distance)
{
    const int target = edge->place + distance * edge->direction;
    sl_swap_cells(sand, edge->place, target);
    sl_holds(sand, target)->airborne |= sl_bit(target % SL_SEGMENT_CELLS);
    return sl_segment_of(edge->column) | sl_segment_of(edge->column + distance * edge->direction);
}

// Returns the segments that it changed.
SL_INLINE SlSegments flow_edge(SlSand *sand, int column, int row, int direction)
{
    const SlTables *tables = sand->tables;
    const int place = sl_place(sand, column, row), form = sand->cells[place] & SL_FORM_MASK, back = -direction;
    if (!(tables->motion.of[form] & SL_FLOWS)) { return 0; }
    const Edge edge = {row, column, place, direction, form, tables->flow.of[form]};
    const Lanes liquid = splat(form), weight = splat(tables->weight.of[form]);
    const Lanes way = ray(sand, place + direction, direction),
                ground = ray(sand, place + direction + sand->stride, direction);
    const int room = run_length(displaces(tables, liquid, weight, way), direction);
    const int ledge = run_length(~displaces(tables, liquid, weight, ground), direction);
    const int length = run_behind(sand, &edge, 0);
    const SlMask pressed = same_material(ray(sand, place, back), liquid) &
                           same_material(ray(sand, place - sand->stride, back), liquid) &
                           ~airborne_from(sand, ray_place(place, back));
    const int nearest = run_length(~pressed, back);
    const bool is_pushed = nearest < SL_MIN(length, edge.reach);
    const bool sees_drop = ledge < SL_MIN(room, edge.reach) && !sl_is_airborne(sand, place);
    if (room == 0 || !(is_pushed || sees_drop)) { return 0; }

    sand->restless[row] |= sl_segment_of(column);
    const uint64_t bits = sl_draw(sand, SL_FOR_FLOW, 2 * place + (direction > 0));
    if (bits >> 57 >= tables->slip.of[form]) { return 0; }
    // The longer the ledge ahead, the faster: the foot of a flood outruns its crest.
    const int speed = 1 + (SL_MIN(ledge, edge.reach) + sl_pick(bits, LEDGE_PER_SPEED)) / LEDGE_PER_SPEED;
    const bool overhangs = !is_pushed || (bits >> 32 & 3) == 0; // always, and a flood's face would lean out
    const int distance = SL_MIN(SL_MIN(speed, MOST_SPEED), SL_MIN(room, ledge + overhangs));
    return is_pushed ? draw_out(sand, &edge, length, nearest, distance, bits) : run_ahead(sand, &edge, distance);
}

// The bits of `through` that `from` reaches, going one way along unbroken runs.
SL_INLINE SlMask spread(SlMask from, SlMask through, int direction)
{
#pragma GCC unroll 6
    for (int shift = 1; shift < SL_SEGMENT_CELLS; shift *= 2) {
        from |= through & (direction > 0 ? from << shift : from >> shift);
        through &= direction > 0 ? through << shift : through >> shift;
    }
    return from;
}

SL_INLINE SlMask find_edges(const SlSand *sand, int place, int direction)
{
    const SlTables *tables = sand->tables;
    const uint8_t *here = sand->cells + place;
    const Lanes cells = load(here);
    const SlMask liquid = has(look_up(&tables->motion, cells), SL_FLOWS);
    const Lanes weights = look_up(&tables->weight, cells);
    SlMask edges = liquid & displaces(tables, cells, weights, load(here + direction));
    if (!edges) { return 0; }
    // A bubble is about to be filled from above, and what overhangs has to fall first.
    edges &= ~(same_material(cells, load(here + direction - sand->stride)) &
               same_material(cells, load(here + 2 * direction)));
    edges &= ~displaces(tables, cells, weights, load(here + sand->stride));
    const SlMask airborne = sl_holds(sand, place)->airborne;
    if (!(edges & airborne)) { return edges; }
    // A falling edge counts if resting liquid may be behind it; otherwise a waterfall would seal its own weir.
    const SlMask rearmost = direction > 0 ? 1 : sl_bit(63);
    return edges & spread(liquid & (~airborne | rearmost), liquid, direction);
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
