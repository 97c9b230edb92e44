// Resting liquids running sideways. Only the edge of a run of liquid does anything: it draws cells out from under the
// weight behind it, or else makes for a drop ahead. With neither in reach it rests, so a lake can sleep.
//
// All of a row's edges are found, then sized up, then moved. The first two loops hardly branch, which halves the cost.
#include "sand/passes.h"

enum {
    LEDGE_PER_SPEED = 2,
    MOST_SPEED = 5,
    DRAW_PER_FLOW = 12, // how far back cells are drawn from, for each cell of a material's flow
};

typedef struct Edge {
    int16_t column;
    uint8_t form;
    uint8_t distance; // that it advances
    uint8_t length;   // of the run behind it, up to 64
    uint8_t nearest;  // how far behind it the first pressed cell lies
    bool is_pushed;   // by that cell; otherwise it runs alone
} Edge;

// The edges of a row that face one way.
typedef struct Edges {
    SlSegments segments;
    SlMask all[SL_MAX_SEGMENTS], lucky[SL_MAX_SEGMENTS]; // the lucky ones won their chance to move
    int count;
    Edge moving[SL_MAX_GRID_SIDE + 1];
} Edges;

// A ray is the 64 cells from a place on in a direction. This is its leftmost.
SL_INLINE int ray_start(int place, int direction) { return direction > 0 ? place : place - (SL_SEGMENT_CELLS - 1); }
SL_INLINE SlBytes ray(const SlSand *sand, int place, int direction)
{
    return sl_bytes_load(sand->cells + ray_start(place, direction));
}

// How many of a ray's cells pass a test before one fails.
SL_INLINE int run_length(SlMask passing, int direction)
{
    const SlMask failing = ~passing;
    return !failing + (direction > 0 ? __builtin_ctzll(failing | sl_bit(63)) : __builtin_clzll(failing | 1));
}

SL_INLINE SlMask unsettled(const SlStepFlags *flags) { return flags->airborne | flags->moving; }

// The unsettled cells among the 64 from `place` rightward.
SL_INLINE SlMask unsettled_from(const SlSand *sand, int place)
{
    const SlStepFlags *flags = sl_step_flags(sand, place);
    const int shift = place & (SL_SEGMENT_CELLS - 1);
    return unsettled(flags) >> shift | unsettled(flags + 1) << 1 << (63 - shift);
}

SL_INLINE bool is_unsettled(const SlSand *sand, int place)
{
    return unsettled(sl_step_flags(sand, place)) >> (place & 63) & 1;
}

// The length of a run of liquid along a ray. It goes on past bubbles.
SL_INLINE int length_of_run(const SlSand *sand, int place, int direction, SlBytes liquid)
{
    const SlBytes cells = ray(sand, place, direction);
    const SlMask bubbles = sl_is_empty(cells) & sl_same_material(ray(sand, place - sand->stride, direction), liquid);
    return run_length(sl_same_material(cells, liquid) | bubbles, direction);
}

SL_INLINE void find_edges(const SlSand *sand, int row, int segment, Edges sides[2])
{
    const SlTables *tables = sand->tables;
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row), stride = sand->stride;
    const uint8_t *here = sand->cells + place;
    const SlBytes cells = sl_bytes_load(here), weights = sl_look_up(&tables->weight, cells);
    const SlMask liquid = sl_bytes_have(sl_look_up(&tables->motion, cells), SL_FLOWS),
                 settled = ~unsettled(sl_step_flags(sand, place));
    const SlMask overhanging = displaces(tables, cells, weights, sl_bytes_load(here + stride));
    const SlMask lucky = slipping(sand, place, cells, SL_FOR_FLOW_CHANCE);
    const SlMask of_interest = sl_stays_awake(sand, row) & sl_bit(segment) ? lucky : UINT64_MAX;
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        const int direction = 2 * side - 1;
        // A bubble is about to be filled from above.
        const SlMask at_bubble = sl_same_material(cells, sl_bytes_load(here + direction - stride)) &
                                 sl_same_material(cells, sl_bytes_load(here + 2 * direction));
        const SlMask edges = displaces(tables, cells, weights, sl_bytes_load(here + direction)) & liquid & settled &
                             ~at_bubble & ~overhanging & of_interest;
        sides[side].all[segment] = edges;
        sides[side].lucky[segment] = lucky;
        sides[side].segments |= (SlSegments)(edges != 0) << segment;
    }
}

// Returns whether the edge could move.
SL_INLINE bool size_up(const SlSand *sand, int place, int direction, Edge *edge)
{
    const SlTables *tables = sand->tables;
    const int form = sand->cells[place] & SL_FORM_MASK, reach = tables->flow.of[form], back = -direction;
    const SlBytes liquid = sl_bytes_all(form), weight = sl_bytes_all(tables->weight.of[form]);
    const SlBytes way = ray(sand, place + direction, direction),
                  ground = ray(sand, place + direction + sand->stride, direction);
    const int room = run_length(displaces(tables, liquid, weight, way), direction);
    const int ledge = run_length(~displaces(tables, liquid, weight, ground), direction);
    const SlMask pressed = sl_same_material(ray(sand, place, back), liquid) &
                           sl_same_material(ray(sand, place - sand->stride, back), liquid) &
                           ~unsettled_from(sand, ray_start(place, back));
    const int length = length_of_run(sand, place, back, liquid), nearest = run_length(~pressed, back);
    const bool is_pushed = nearest < SL_MIN(length, reach);
    const bool sees_drop = ledge < SL_MIN(room, reach);

    // The longer the ledge ahead, the faster: the foot of a flood outruns its crest. If a pushed edge always went past
    // the ledge's end, the flood's face would lean out.
    const uint64_t bits = sl_draw(sand, SL_FOR_FLOW, place);
    const int speed = 1 + (SL_MIN(ledge, reach) + sl_pick(bits, LEDGE_PER_SPEED)) / LEDGE_PER_SPEED;
    const int furthest = ledge + (!is_pushed | (bits >> 62 == 0));
    const int distance = SL_MIN(SL_MIN(speed, MOST_SPEED), SL_MIN(room, furthest));
    *edge = (Edge){edge->column, form, distance, length, nearest, is_pushed};
    return is_pushed | sees_drop;
}

// Lists the edges that move, the foremost first.
SL_INLINE void list_moving(SlSand *sand, int row, int direction, Edges *edges)
{
    const int start = sl_place(sand, 0, row);
    int found = 0;
    for (SlSegments left = edges->segments; left;) {
        const int segment = sl_take_bit(&left, -direction);
        for (SlMask bits = edges->all[segment]; bits;) {
            edges->moving[found++].column = segment * SL_SEGMENT_CELLS + sl_take_bit(&bits, -direction);
        }
    }
    SlSegments restless = 0;
    int count = 0;
    for (int i = 0; i < found; i++) {
        Edge edge = {.column = edges->moving[i].column};
        const unsigned segment = (unsigned)edge.column / SL_SEGMENT_CELLS,
                       lane = (unsigned)edge.column % SL_SEGMENT_CELLS;
        const bool could = size_up(sand, start + edge.column, direction, &edge);
        restless |= (SlSegments)could << segment;
        edges->moving[count] = edge;
        count += could & (edges->lucky[segment] >> lane) & (edge.distance > 0);
    }
    edges->count = count;
    sand->restless[row] |= restless;
}

SL_INLINE bool is_pressed(const SlSand *sand, int place, int form)
{
    const int differences = (sand->cells[place] ^ form) | (sand->cells[place - sand->stride] ^ form);
    return !(differences & SL_MATERIAL_MASK) & !is_unsettled(sand, place);
}

// Fills the cells ahead from under the weight behind. The gaps lie thickest near the edge and thin out far back, so the
// surface slopes down to it and a tall body does not turn to froth.
SL_INLINE SlSegments draw_out(SlSand *sand, Edge edge, int place, int direction)
{
    const int furthest = sand->tables->flow.of[edge.form] * DRAW_PER_FLOW;
    int length = edge.length;
    for (int more = length; more == SL_SEGMENT_CELLS && length < furthest; length += more) {
        more = length_of_run(sand, place - length * direction, -direction, sl_bytes_all(edge.form));
    }
    const int choices = SL_MIN(length, furthest) - edge.nearest;
    SlSegments changed = 0;
    uint64_t bits = sl_draw(sand, SL_FOR_FLOW, place);
    for (int ahead = 1, tries = 2 * edge.distance; ahead <= edge.distance && tries > 0; tries--) {
        bits = sl_scramble(bits);
        const int behind = edge.nearest + SL_MIN(sl_pick(bits, choices), sl_pick(bits >> 32, choices));
        if (!is_pressed(sand, place - behind * direction, edge.form)) { continue; }
        sl_swap_cells(sand, place - behind * direction, place + ahead * direction);
        changed |= sl_segment_of(edge.column - behind * direction) | sl_segment_of(edge.column + ahead * direction);
        ahead++;
    }
    return changed;
}

SL_INLINE SlSegments run_alone(SlSand *sand, Edge edge, int place, int direction)
{
    if ((sand->cells[place] & SL_FORM_MASK) != edge.form) { return 0; } // it went the other way
    sl_swap_cells(sand, place, place + edge.distance * direction);
    return sl_segment_of(edge.column) | sl_segment_of(edge.column + edge.distance * direction);
}

SL_INLINE SlSegments move_edges(SlSand *sand, int row, int direction, const Edges *edges)
{
    SlSegments changed = 0;
    for (int i = 0; i < edges->count; i++) {
        const Edge edge = edges->moving[i];
        const int place = sl_place(sand, edge.column, row);
        changed |= edge.is_pushed ? draw_out(sand, edge, place, direction) : run_alone(sand, edge, place, direction);
    }
    return changed;
}

SlSegments sl_flow_row(SlSand *sand, int row, SlSegments segments, int first)
{
    Edges sides[2]; // facing left and right
    sides[0].segments = sides[1].segments = 0;
    while (segments) { find_edges(sand, row, sl_take_bit(&segments, 1), sides); }
    list_moving(sand, row, -1, &sides[0]);
    list_moving(sand, row, 1, &sides[1]);
    SlSegments changed = 0;
    for (int turn = 0, direction = first; turn < 2; turn++, direction = -direction) {
        changed |= direction < 0 ? move_edges(sand, row, -1, &sides[0]) : move_edges(sand, row, 1, &sides[1]);
    }
    sand->touched[row] |= changed;
    return changed;
}
