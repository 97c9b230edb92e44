// From blocks back to cells: gives each moving cell its new velocity and its move, and lifts it out of the grid.
#include "sand/tiles.h"

enum { LEFT, RIGHT, TOP, BOTTOM, SIDES };
enum { // bits of a block's state
    LIQUID = 1,
    WET = 2,     // liquid, or lying on such a block
    JOINED = 4,  // and not torn, so its cells are bulk
    PRESSED = 8, // and bearing weight
};
// Shares are odd, so that their products have no ties to round, which would all go to the right.
enum { SCALE_ONE = 1 << 15, BLEND = SCALE_ONE / 32 + 1, FRICTION_PERIOD = 4 };
enum { JOSTLE = SCALE_ONE / 4 + 1 }; // packed grains share their speeds across, or two streams would meet in a jet

// What the pressure has decided for each block of a tile.
typedef struct Verdicts {
    SlBlockShorts flows[SIDES];  // the velocity at that face
    SlBlockShorts pushes[SIDES]; // and how much of it the pressure gave
    SlBlockShorts states;
} Verdicts;

typedef struct Flow {
    SlFloats velocity, push;
    SlInts is_live;
} Flow;

// Through the right or bottom face of `block`.
SL_INLINE Flow flow_through(const SlMomentum *m, int block, int axis)
{
    const SlFloats ease = sl_block_field(m, SL_FACE_EASE + axis, block);
    const SlFloats push = ease * (sl_block_field(m, SL_BLOCK_PRESSURE, block) -
                                  sl_block_field(m, SL_BLOCK_PRESSURE, block + (axis == SL_ACROSS ? 1 : m->stride)));
    return (Flow){sl_block_field(m, SL_FACE_FLOW + axis, block) + push, push, ease > 0};
}

// The mean velocity of a block's own cells, as they count toward one side.
SL_INLINE SlFloats own_velocity(const SlMomentum *m, int block, int axis, bool is_far)
{
    SlFloats momentum = sl_block_field(m, SL_BLOCK_FAR_MOMENTUM + axis, block);
    SlFloats mass = sl_block_field(m, SL_BLOCK_FAR_MASS + axis, block);
    if (!is_far) {
        momentum = sl_block_field(m, SL_BLOCK_MOMENTUM + axis, block) - momentum;
        mass = sl_block_field(m, SL_BLOCK_MASS, block) - mass;
    }
    return momentum / (sl_floats_max(mass, sl_floats_all(1)) * (float)SL_ONE_CELL);
}

SL_INLINE void judge_side(const SlMomentum *m, int block, int side, Verdicts *verdicts, int x)
{
    const int axis = side / 2, is_far = side % 2, face = block - (is_far ? 0 : axis == SL_ACROSS ? 1 : m->stride);
    Flow flow = flow_through(m, face, axis);
    if (axis == SL_ACROSS) { // what lies on a liquid goes along with it
        const Flow below = flow_through(m, face + m->stride, axis);
        const SlInts rides = (sl_block_field(m, SL_FACE_EASE + SL_DOWN, block) > 0) & ~flow.is_live & below.is_live;
        flow.velocity = sl_floats_choose(rides, below.velocity, flow.velocity);
        flow.push = sl_floats_choose(rides, below.push, flow.push);
    }
    // A wall stops a liquid that presses on it or runs at it, and lets go of one that leaves.
    const SlInts is_shut = sl_block_field(m, SL_FACE_APERTURE + axis, face) == 0;
    if (sl_ints_any(is_shut)) {
        const SlFloats own = own_velocity(m, block, axis, is_far),
                       pressure = sl_block_field(m, SL_BLOCK_PRESSURE, block);
        const SlInts stops =
            sl_is_liquid(m, block) & ((pressure > 0) | (sl_block_field(m, SL_BLOCK_TEARING, block) == SL_PIPE_SUCTION) |
                                      (is_far ? own > 0 : own < 0));
        flow.velocity = sl_floats_choose(is_shut, sl_floats_where(~stops, own), flow.velocity);
        flow.push = sl_floats_choose(is_shut, sl_floats_where(stops, -own), flow.push);
    }
    sl_set_block_shorts(&verdicts->flows[side], x, sl_speed_of(flow.velocity));
    sl_set_block_shorts(&verdicts->pushes[side], x, sl_speed_of(flow.push));
}

// Returns false, and may leave the verdicts unset, if no block is wet.
static bool judge_blocks(const SlMomentum *m, int first, Verdicts *verdicts)
{
    static const float BEARING = 0.5F * SL_GRAVITY / SL_ONE_CELL;
    SlInts any = {0};
    for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
        const int block = first + x;
        const SlInts liquid = sl_is_liquid(m, block),
                     wet = liquid | (sl_block_field(m, SL_FACE_EASE + SL_DOWN, block) > 0);
        const SlFloats own = sl_block_field(m, SL_BLOCK_PRESSURE, block);
        const SlFloats below = sl_block_field(m, SL_BLOCK_PRESSURE, block + m->stride);
        const SlInts joined = (liquid & (own > sl_block_field(m, SL_BLOCK_TEARING, block))) |
                              (~liquid & (below > sl_block_field(m, SL_BLOCK_TEARING, block + m->stride)));
        const SlInts pressed = sl_floats_max(own, below) > BEARING;
        const SlInts states =
            wet & ((liquid & (int)LIQUID) | (int)WET | (joined & (int)JOINED) | (pressed & (int)PRESSED));
        sl_set_block_shorts(&verdicts->states, x, sl_ints_twice(states));
        any |= wet | (sl_block_field(m, SL_FACE_EASE + SL_DOWN, block - m->stride) > 0) |
               (sl_block_field(m, SL_FACE_EASE, block - 1) > 0) | (sl_block_field(m, SL_FACE_EASE, block) > 0);
    }
    if (!sl_ints_any(any)) { return false; }
    for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
#pragma GCC unroll 4
        for (int side = 0; side < SIDES; side++) { judge_side(m, first + x, side, verdicts, x); }
    }
    return true;
}

// What one row of a tile needs besides the verdicts.
typedef struct Row {
    int place;
    SlMask moving, pooled, grains;
    const SlOccupancy *occupancy;
    bool is_near_solid, is_viscous, has_slow_fallers;
    _Alignas(SlBytes) uint8_t viscosities[SL_SEGMENT_CELLS], fall_speeds[SL_SEGMENT_CELLS];
} Row;

// A body that has been left alone for long is damped more and more, so that every scene comes to rest.
static int tiredness(SlTileAges ages)
{
    enum { FRESH_STEPS = 1500, STEPS_A_UNIT = 400, MOST = 16 };
    return SL_CLAMP((ages.undisturbed - FRESH_STEPS) / STEPS_A_UNIT, 0, MOST);
}

SL_INLINE void read_row(const SlSand *sand, int place, int extra_viscosity, Row *row)
{
    const SlOccupancy *occupancy = sl_occupancy(sand, place);
    const SlBytes cells = sl_bytes_load(sand->cells + place), own = sl_look_up(&sand->tables->viscosity, cells);
    const SlBytes viscosities = SL_BYTES_OF(i, own.part[i] + (uint8_t)extra_viscosity);
    const SlBytes fall_speeds = sl_look_up(&sand->tables->fall_speed, cells);
    row->place = place, row->occupancy = occupancy, row->moving = occupancy->moving, row->pooled = occupancy->pooled;
    row->grains = row->pooled & ~sl_bytes_have(sl_motion_at(sand, place), SL_WET | SL_DRIFTS);
    row->is_near_solid =
        ~occupancy->open | ~occupancy[-1].open >> (SL_SEGMENT_CELLS - SL_REACH_CELLS) | (uint16_t)~occupancy[1].open;
    row->is_viscous = row->moving & sl_bytes_nonzero(viscosities);
    row->has_slow_fallers = row->moving & ~sl_bytes_equal(fall_speeds, sl_bytes_all(SL_MAX_CELL_SPEED * 16));
    sl_bytes_store(row->viscosities, viscosities);
    sl_bytes_store(row->fall_speeds, fall_speeds);
}

// The verdicts, for a vector of columns.
typedef struct Columns {
    SlShorts flow_x, push_x, top_flow, flow_rise, top_push, push_rise, states;
} Columns;

SL_INLINE Columns spread_verdicts(const Verdicts *verdicts, int lane)
{
    const SlShorts along = (sl_shorts_numbered() & 3) * (SCALE_ONE / 4) + (SCALE_ONE / 8 + 1);
    const SlShorts flow = sl_block_shorts(&verdicts->flows[LEFT], lane),
                   push = sl_block_shorts(&verdicts->pushes[LEFT], lane);
    const SlShorts top_flow = sl_block_shorts(&verdicts->flows[TOP], lane);
    const SlShorts top_push = sl_block_shorts(&verdicts->pushes[TOP], lane);
    return (Columns){flow + sl_shorts_scale(sl_block_shorts(&verdicts->flows[RIGHT], lane) - flow, along),
                     push + sl_shorts_scale(sl_block_shorts(&verdicts->pushes[RIGHT], lane) - push, along),
                     top_flow,
                     sl_block_shorts(&verdicts->flows[BOTTOM], lane) - top_flow,
                     top_push,
                     sl_block_shorts(&verdicts->pushes[BOTTOM], lane) - top_push,
                     sl_block_shorts(&verdicts->states, lane)};
}

typedef struct Cells {
    SlShorts vx, vy;
    SlShorts move_x, move_y; // as velocities
    SlShorts is_bulk, is_pressed;
    SlShorts push; // about how hard the pressure pushed it
} Cells;

// A cell keeps its own velocity, which keeps eddies alive, but in a liquid it moves with the flow, which has no gaps.
SL_INLINE void follow_flow(Cells *cells, const Columns *columns, SlShorts pooled, SlShorts grains, int y,
                           bool has_friction)
{
    const SlShorts limit = sl_shorts_all(SL_TOP_SPEED),
                   along = sl_shorts_all(y * (SCALE_ONE / 4) + (SCALE_ONE / 8 + 1));
    const SlShorts is_loose = grains & ((columns->states & (int16_t)JOINED) == 0); // grains that do not touch
    const SlShorts is_packed = grains & ((columns->states & (int16_t)LIQUID) != 0);
    const SlShorts states = columns->states & pooled & ~is_loose, wet = states != 0,
                   liquid = (states & (int16_t)LIQUID) != 0;
    const SlShorts flow_y = columns->top_flow + sl_shorts_scale(columns->flow_rise, along);
    const SlShorts push_y = columns->top_push + sl_shorts_scale(columns->push_rise, along);
    SlShorts vx = sl_shorts_within(cells->vx + (columns->push_x & pooled), limit);
    SlShorts vy = sl_shorts_within(cells->vy + (push_y & pooled), limit);
    vx += sl_shorts_scale(columns->flow_x - vx, (wet & (int16_t)BLEND) | (is_packed & (int16_t)JOSTLE));
    vy += sl_shorts_scale(flow_y - vy, wet & (int16_t)BLEND);
    if (has_friction) { vx -= sl_shorts_within(vx, wet & 1), vy -= sl_shorts_within(vy, wet & 1); }
    *cells = (Cells){vx,
                     vy,
                     sl_shorts_choose(liquid | is_packed, columns->flow_x, vx),
                     sl_shorts_choose(liquid, flow_y, vy),
                     (states & (int16_t)JOINED) != 0,
                     (states & (int16_t)PRESSED) != 0,
                     sl_shorts_max(sl_shorts_magnitude(columns->push_x), sl_shorts_magnitude(push_y))};
}

// Grains rub on each other as hard as they are pressed, so they land with a thud and flow only down a slope.
// Those that would only creep stick, or the layers of a heap would blur.
SL_INLINE void rub_grains(Cells *cells, SlShorts grains)
{
    enum { FRICTION = SCALE_ONE * 50 / 100, CREEP = SL_ONE_CELL / 16 };
    const SlShorts most = sl_shorts_scale(cells->push, grains & cells->is_pressed & (int16_t)FRICTION);
    cells->vx -= sl_shorts_within(cells->vx, most);
    const SlShorts pace = sl_shorts_max(sl_shorts_magnitude(cells->move_x), sl_shorts_magnitude(cells->move_y));
    const SlShorts sticks = grains & cells->is_bulk & (pace < (int16_t)CREEP);
    cells->move_x &= ~sticks;
}

// What is light for its size falls no faster than its limit, and flutters.
SL_INLINE void drift_down(const SlSand *sand, const Row *row, int lane, Cells *cells)
{
    enum { AIR_DRAG = SCALE_ONE / 16, MIDDLE_NOISE = 127 };
    const SlShorts limit = sl_shorts_of_bytes(row->fall_speeds + lane) * (SL_ONE_CELL / 16);
    const SlShorts floating = (cells->vy > limit) & ~cells->is_pressed;
    const uint64_t draw = sl_draw(sand, SL_FOR_FLUTTER, row->place);
    const SlShorts across = sl_shorts_of_bytes(sand->noise + draw % SL_NOISE_SIZE + lane) * 2 - (int16_t)MIDDLE_NOISE;
    const SlShorts down = sl_shorts_of_bytes(sand->noise + (draw >> 32) % SL_NOISE_SIZE + lane);
    cells->vx += (across - sl_shorts_scale(cells->vx, sl_shorts_all(AIR_DRAG))) & floating;
    cells->vy = sl_shorts_choose(floating, limit - down, cells->vy);
}

// The open cells `distance` to the right of a segment's own, or with a negative one to the left.
SL_INLINE SlMask open_at(const SlOccupancy *here, int distance)
{
    return distance > 0 ? here->open >> distance | here[1].open << (SL_SEGMENT_CELLS - distance)
                        : here->open << -distance | here[-1].open >> (SL_SEGMENT_CELLS + distance);
}

// Ends each move across before the first solid.
SL_INLINE SlShorts shorten(SlShorts shifts, const SlOccupancy *occupancy, int lane)
{
    const SlShorts leftward = shifts < 0, wanted = sl_shorts_magnitude(shifts);
    SlShorts gone = {0}, going = wanted > 0;
    for (int16_t distance = 1; sl_shorts_any(going); distance++) {
        going &= sl_shorts_choose(leftward, sl_shorts_of_mask(open_at(occupancy, -distance) >> lane),
                                  sl_shorts_of_mask(open_at(occupancy, distance) >> lane));
        gone -= going;
        going &= wanted > distance;
    }
    return sl_shorts_signed_like(gone, shifts);
}

// Whole cells across. Bulk cells hand their rounding up their column, so that a column as a whole moves the right way.
SL_INLINE SlShorts find_shifts(const Row *row, int lane, Cells *cells, SlShorts *carry, SlShorts dither)
{
    enum { REBOUND = -SCALE_ONE / 8 };
    const SlShorts sum = cells->move_x + sl_shorts_choose(cells->is_bulk, *carry, dither);
    const SlShorts wanted = sum >> SL_SPEED_SHIFT & sl_shorts_of_mask(row->moving >> lane);
    *carry = sl_shorts_choose(cells->is_bulk, sum & (SL_ONE_CELL - 1), *carry);
    if (!row->is_near_solid) { return wanted; }
    const SlShorts shifts = shorten(wanted, row->occupancy, lane);
    cells->vx = sl_shorts_choose((shifts != wanted) & ~cells->is_bulk,
                                 sl_shorts_scale(cells->vx, sl_shorts_all(REBOUND)), cells->vx);
    return shifts;
}

SL_INLINE SlShorts departure_bits(const SlOccupancy *occupancy, int lane)
{
    return (sl_shorts_of_mask(occupancy->moving >> lane) & (SL_MOVER | SL_FILLED)) |
           (sl_shorts_of_mask(~occupancy->open >> lane) & (int16_t)SL_FILLED);
}

// The velocities are left to the caller.
SL_INLINE void lift_planes(const SlSand *sand, int place, SlMask moving)
{
    SL_FOR_PLANES(sand, plane) {
        const int size = SL_PLANES[plane].size;
        for (int piece = 0; piece < size && plane != SL_PLANE_VX && plane != SL_PLANE_VY; piece++) {
            const size_t offset = (size_t)place * size + piece * SL_MASK_BITS;
            uint8_t *bytes = (uint8_t *)sand->planes[plane] + offset;
            const SlBytes values = sl_bytes_load(bytes);
            sl_bytes_store((uint8_t *)sand->momentum.lifted[plane] + offset, values);
            sl_bytes_store(bytes, sl_bytes_choose(sl_bytes_of_items(moving, size, piece), sl_bytes_all(0), values));
        }
    }
}

// `columns` is NULL where no block is wet. Returns the moves across.
SL_INLINE SlShorts lift_row(const SlSand *sand, const Row *row, int lane, int y, const Columns *columns,
                            SlShorts *carry)
{
    const SlMomentum *momentum = &sand->momentum;
    const int place = row->place + lane;
    Cells cells = {.vx = sl_shorts_load(sand->vx + place),
                   .vy = sl_shorts_load(sand->vy + place) + (int16_t)SL_GRAVITY};
    if (columns) {
        follow_flow(&cells, columns, sl_shorts_of_mask(row->pooled >> lane), sl_shorts_of_mask(row->grains >> lane), y,
                    sand->step % FRICTION_PERIOD == 0);
    } else {
        cells.move_x = cells.vx;
        cells.move_y = cells.vy = sl_shorts_min(cells.vy, sl_shorts_all(SL_TOP_SPEED));
    }
    if (columns && row->is_viscous) {
        const SlShorts loss = sl_shorts_of_bytes(row->viscosities + lane) * (SCALE_ONE / 256 + 1) & cells.is_pressed;
        cells.vx -= sl_shorts_scale(cells.vx, loss), cells.vy -= sl_shorts_scale(cells.vy, loss);
    }
    if (columns && row->grains) { rub_grains(&cells, sl_shorts_of_mask(row->grains >> lane)); }
    if (row->has_slow_fallers) { drift_down(sand, row, lane, &cells); }
    const SlShorts shifts = find_shifts(row, lane, &cells, carry, sl_shorts_all(sl_dither(sand, SL_ACROSS)));
    sl_shorts_store(momentum->departures + place, shifts * (int16_t)SL_SHIFT_UNIT |
                                                      departure_bits(row->occupancy, lane) |
                                                      (cells.is_bulk & (int16_t)SL_BULK));
    sl_shorts_store(momentum->drops + place, cells.move_y);
    sl_shorts_store((int16_t *)momentum->lifted[SL_PLANE_VX] + place, cells.vx);
    sl_shorts_store((int16_t *)momentum->lifted[SL_PLANE_VY] + place, cells.vy - (cells.vy == 0));
    sl_shorts_store(sand->vx + place, (SlShorts){0});
    sl_shorts_store(sand->vy + place, (SlShorts){0});
    return shifts;
}

static SlShiftRange range_of(SlShorts least, SlShorts most)
{
    int16_t lows[SL_SHORT_LANES], highs[SL_SHORT_LANES], low = INT16_MAX, high = INT16_MIN;
    sl_shorts_store(lows, least), sl_shorts_store(highs, most);
    for (int i = 0; i < SL_SHORT_LANES; i++) { low = SL_MIN(low, lows[i]), high = SL_MAX(high, highs[i]); }
    return (SlShiftRange){low, high};
}

// The processor does not foresee so many streams at once.
SL_INLINE void prefetch_row(const SlSand *sand, ptrdiff_t place)
{
    __builtin_prefetch(sl_occupancy(sand, (int)place) + 1);
    for (ptrdiff_t half = place; half < place + SL_SEGMENT_CELLS; half += SL_SEGMENT_CELLS / 2) {
        __builtin_prefetch(sand->momentum.departures + half);
        __builtin_prefetch(sand->momentum.drops + half);
        SL_FOR_PLANES(sand, plane) {
            __builtin_prefetch((const uint8_t *)sand->planes[plane] + half * SL_PLANES[plane].size);
            __builtin_prefetch((const uint8_t *)sand->momentum.lifted[plane] + half * SL_PLANES[plane].size);
        }
    }
}

static void lift_tile(const SlSand *sand, int tile_row, int segment, int16_t *carries)
{
    const SlMomentum *momentum = &sand->momentum;
    const int tile = sl_tile_at(momentum, tile_row, segment), place = sl_tile_place(sand, tile_row, segment);
    Verdicts verdicts;
    const bool is_wet = judge_blocks(momentum, sl_block_at(momentum, tile_row, segment), &verdicts);
    Row rows[SL_TILE_ROWS];
    for (int y = 0; y < SL_TILE_ROWS; y++) {
        read_row(sand, place + y * sand->stride, tiredness(momentum->ages[tile]), &rows[y]);
        prefetch_row(sand, rows[y].place + 2 * SL_SEGMENT_CELLS);
        lift_planes(sand, rows[y].place, rows[y].moving);
    }
    SlShorts least = sl_shorts_all(SL_REACH_CELLS), most = -least;
    SL_FOR_SHORTS(lane) {
        SlShorts carry = sl_shorts_load(carries + lane);
        const Columns columns = is_wet ? spread_verdicts(&verdicts, lane) : (Columns){0};
        for (int y = SL_TILE_ROWS - 1; y >= 0; y--) {
            const SlShorts shifts = is_wet ? lift_row(sand, &rows[y], lane, y, &columns, &carry)
                                           : lift_row(sand, &rows[y], lane, y, NULL, &carry);
            const SlShorts moving = sl_shorts_of_mask(rows[y].moving >> lane);
            least = sl_shorts_choose(moving, sl_shorts_min(least, shifts), least);
            most = sl_shorts_choose(moving, sl_shorts_max(most, shifts), most);
        }
        sl_shorts_store(carries + lane, carry);
    }
    momentum->shifts[tile] = range_of(least, most);
}

// For a tile of the region with nothing to lift.
static void note_solids(const SlSand *sand, int place)
{
    for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
        SL_FOR_SHORTS(lane) {
            sl_shorts_store(sand->momentum.departures + place + lane, departure_bits(sl_occupancy(sand, place), lane));
        }
    }
}

// Later passes look this far beyond the region, where nothing departs.
static void clear_margin(const SlSand *sand, int place)
{
    for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
        memset(sand->momentum.departures + place, 0, SL_REACH_CELLS * sizeof(int16_t));
    }
}

void sl_lift_cells(SlSand *sand, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    _Alignas(SlShorts) int16_t carries[SL_MAX_SEGMENTS][SL_SEGMENT_CELLS];
    for (int row = momentum->bottom - 1; row >= momentum->top; row--) {
        const SlTileRow *tiles = &momentum->tiles[row];
        for (SlSegments left = tiles->region & strip; left;) {
            const int segment = sl_take_bit(&left, 1), place = sl_tile_place(sand, row, segment);
            if (!(tiles->region << 1 >> segment & 1)) { clear_margin(sand, place - SL_REACH_CELLS); }
            if (!(tiles->region >> 1 >> segment & 1)) { clear_margin(sand, place + SL_SEGMENT_CELLS); }
            if (!(tiles->active >> segment & 1)) {
                note_solids(sand, place);
                continue;
            }
            if (!(tiles[1].active >> segment & 1)) {
                sl_set_speeds(carries[segment], UINT64_MAX, sl_dither(sand, SL_ACROSS));
            }
            lift_tile(sand, row, segment, carries[segment]);
        }
    }
}
