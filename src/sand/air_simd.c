// One step of the air: carry it along, relax the pressure toward a flow that neither gathers nor spreads, and let that
// pressure push. Each step starts from the last one's pressure, so a few passes do, and a blast travels as a wave.
//
// The stages follow each other down a band, a row apart, through a few rows of scratch. A band works out again the rows
// that it needs of its neighbours', so no thread waits for another.
#include "sand/passes.h"

enum {
    RELAXATIONS = 4,
    HALO = RELAXATIONS + 1, // rows beyond a band that the first stage covers
    RING_ROWS = 8,
};

// The scratch planes. Those of the pressure follow, one for each relaxation.
enum { OPEN, CARRIED_VX, CARRIED_VY, SPREAD, CURL, RELAXED };
_Static_assert((RELAXED + RELAXATIONS) * RING_ROWS <= SL_AIR_SCRATCH_ROWS, "the scratch holds every plane");

static const float VELOCITY_KEPT = 0.99F, PRESSURE_KEPT = 0.8F, SMOKE_KEPT = 0.985F;
static const float DRAG = 0.05F / (SL_AIR_SIDE * SL_AIR_SIDE); // of each cell that is not a gas
static const float PUSH = 0.05F;                               // speed from a unit of pressure across an air cell
static const float SWIRL = 0.35F;

// Whole segments side by side, with still air to their left and right.
typedef struct Span {
    const SlSand *sand;
    const SlAir *air;
    float *scratch;
    int first, width; // in air cells
    int top, bottom;
} Span;

SL_INLINE float *ring(const Span *span, int plane, int row)
{
    const int index = plane * RING_ROWS + (row & (RING_ROWS - 1));
    return span->scratch + index * (span->width + SL_AIR_SEGMENT) + SL_AIR_SEGMENT;
}

SL_INLINE float *field_row(const Span *span, const SlAirState *state, SlAirField field, int row)
{
    return state->fields[field] + row * span->air->stride + span->first;
}

typedef struct Rows {
    const float *above, *here, *below;
} Rows;

SL_INLINE Rows ring_rows(const Span *span, int plane, int row)
{
    return (Rows){ring(span, plane, row - 1), ring(span, plane, row), ring(span, plane, row + 1)};
}

SL_INLINE Rows old_rows(const Span *span, SlAirField field, int row)
{
    const float *here = field_row(span, &span->air->now, field, row);
    return (Rows){here - span->air->stride, here, here + span->air->stride};
}

typedef struct Cross {
    SlFloats centre, left, right, up, down;
} Cross;

SL_INLINE Cross cross(Rows rows, int x)
{
    return (Cross){sl_floats_load(rows.here + x), sl_floats_load(rows.here + x - 1), sl_floats_load(rows.here + x + 1),
                   sl_floats_load(rows.above + x), sl_floats_load(rows.below + x)};
}

SL_INLINE SlFloats within_limits(SlFloats values, SlAirField field)
{
    const SlFloats size = sl_floats_magnitude(values);
    const SlInts limited =
        (SlInts)sl_floats_min(size, sl_floats_all(SL_AIR_MOST[field])) | ((SlInts)values & INT32_MIN);
    return (SlFloats)(limited & (size >= SL_AIR_LEAST[field]));
}

// Where each air cell's next contents come from.
typedef struct Upwind {
    SlInts from_left, from_above;
    SlFloats across, down;
} Upwind;

SL_INLINE SlFloats carried(Cross old, const Upwind *upwind)
{
    return old.centre + upwind->across * (sl_floats_choose(upwind->from_left, old.left, old.right) - old.centre) +
           upwind->down * (sl_floats_choose(upwind->from_above, old.up, old.down) - old.centre);
}

// How much the cells of each air cell in a row resist the air.
static void sum_resistance(const Span *span, int row, float *resistances)
{
    const SlTable *table = &span->sand->tables->resistance;
    const int stride = span->sand->stride;
    const uint8_t *cells = span->sand->cells + (row * stride + span->first) * SL_AIR_SIDE;
    for (int x = 0, width = span->width; x < width; x += SL_AIR_SEGMENT, cells += SL_SEGMENT_CELLS) {
        SlBytes sums = sl_bytes_all(0);
#pragma GCC unroll 4
        for (int y = 0; y < SL_AIR_SIDE; y++) {
            __builtin_prefetch(cells + (y + SL_AIR_SIDE) * stride);
            const SlBytes more = sl_look_up_by_id(table, sl_bytes_load(cells + y * stride));
            sums = SL_BYTES_OF(i, sums.part[i] + more.part[i]);
        }
        SL_FOR_PARTS(i) { sl_floats_store(resistances + x + i * SL_LANES, sl_part_sums_of_four(sums.part[i])); }
    }
}

static void carry(const Span *span, int row)
{
    const Rows old_vx = old_rows(span, SL_VX, row), old_vy = old_rows(span, SL_VY, row);
    const Rows old_smoke = old_rows(span, SL_SMOKE, row);
    float *open = ring(span, OPEN, row), *new_vx = ring(span, CARRIED_VX, row), *new_vy = ring(span, CARRIED_VY, row);
    float *smoke = row >= span->top && row < span->bottom ? field_row(span, &span->air->next, SL_SMOKE, row) : NULL;
    sum_resistance(span, row, open); // only until it is read
    for (int x = 0, width = span->width; x < width; x += SL_LANES) {
        const SlFloats resistance = sl_floats_load(open + x);
        const SlFloats is_open =
            sl_floats_choose(resistance < (float)SL_BLOCKS_AIR, sl_floats_all(1), sl_floats_all(0));
        const Cross vx = cross(old_vx, x), vy = cross(old_vy, x);
        // Nothing comes from further than the next air cell, so the two shares add up to 1 at most.
        const SlFloats across =
            sl_floats_min(sl_floats_magnitude(vx.centre) * (1.0F / SL_AIR_SIDE), sl_floats_all(1)) * is_open;
        const SlFloats down =
            sl_floats_min(sl_floats_magnitude(vy.centre) * (1.0F / SL_AIR_SIDE), sl_floats_all(1)) * is_open;
        const SlFloats both = across * down * 0.5F;
        const Upwind upwind = {vx.centre > 0, vy.centre > 0, across - both, down - both};
        const SlFloats kept = (VELOCITY_KEPT - resistance * DRAG) * is_open;
        sl_floats_store(open + x, is_open);
        sl_floats_store(new_vx + x, carried(vx, &upwind) * kept);
        sl_floats_store(new_vy + x, carried(vy, &upwind) * kept);
        if (smoke) {
            sl_floats_store(smoke + x, within_limits(carried(cross(old_smoke, x), &upwind) * SMOKE_KEPT, SL_SMOKE));
        }
    }
}

// Pressure does not pass into a neighbour that is not open.
SL_INLINE SlFloats relaxed(Cross pressure, Cross open, SlFloats spread)
{
    const SlFloats centre = pressure.centre;
    const SlFloats across = open.left * (pressure.left - centre) + open.right * (pressure.right - centre);
    const SlFloats down = open.up * (pressure.up - centre) + open.down * (pressure.down - centre);
    return centre + (across + down - spread) * 0.2F;
}

// Finds how the flow spreads and turns, and makes the first relaxation.
static void measure(const Span *span, int row)
{
    const Rows opens = ring_rows(span, OPEN, row), pressures = old_rows(span, SL_PRESSURE, row);
    const Rows vxs = ring_rows(span, CARRIED_VX, row), vys = ring_rows(span, CARRIED_VY, row);
    float *spreads = ring(span, SPREAD, row), *curls = ring(span, CURL, row), *result = ring(span, RELAXED, row);
    for (int x = 0, width = span->width; x < width; x += SL_LANES) {
        const Cross open = cross(opens, x), vx = cross(vxs, x), vy = cross(vys, x);
        const SlFloats spread = ((vx.right - vx.left) + (vy.down - vy.up)) * (0.5F / PUSH) * open.centre;
        const SlFloats pressure = relaxed(cross(pressures, x), open, spread * (1 / PRESSURE_KEPT)) * PRESSURE_KEPT;
        sl_floats_store(spreads + x, spread);
        sl_floats_store(curls + x, ((vy.right - vy.left) - (vx.down - vx.up)) * 0.5F);
        sl_floats_store(result + x, pressure);
    }
}

static void relax(const Span *span, int row, int plane)
{
    const Rows opens = ring_rows(span, OPEN, row), pressures = ring_rows(span, plane - 1, row);
    const float *spreads = ring(span, SPREAD, row);
    float *result = ring(span, plane, row);
    for (int x = 0, width = span->width; x < width; x += SL_LANES) {
        sl_floats_store(result + x, relaxed(cross(pressures, x), cross(opens, x), sl_floats_load(spreads + x)));
    }
}

typedef struct Velocity {
    SlFloats x, y;
} Velocity;

// Gives eddies back what the coarse grid takes from them. It fades with the speed, so the air does come to rest.
SL_INLINE Velocity swirled(Velocity velocity, Cross curl)
{
    static const float FLAT = 1e-4F;
    const SlFloats toward_x = sl_floats_magnitude(curl.right) - sl_floats_magnitude(curl.left);
    const SlFloats toward_y = sl_floats_magnitude(curl.down) - sl_floats_magnitude(curl.up);
    const SlFloats speed =
        sl_floats_min(sl_floats_magnitude(velocity.x) + sl_floats_magnitude(velocity.y), sl_floats_all(1));
    const SlFloats strength =
        SWIRL * speed * curl.centre / (sl_floats_magnitude(toward_x) + sl_floats_magnitude(toward_y) + FLAT);
    return (Velocity){velocity.x + strength * toward_y, velocity.y - strength * toward_x};
}

static void push(const Span *span, int row)
{
    const SlAirState *next = &span->air->next;
    const Rows opens = ring_rows(span, OPEN, row), curls = ring_rows(span, CURL, row);
    const Rows pressures = ring_rows(span, RELAXED + RELAXATIONS - 1, row);
    const float *vxs = ring(span, CARRIED_VX, row), *vys = ring(span, CARRIED_VY, row);
    const float *smokes = field_row(span, next, SL_SMOKE, row), least_wind = span->sand->tables->least_wind;
    float *new_vx = field_row(span, next, SL_VX, row), *new_vy = field_row(span, next, SL_VY, row);
    float *new_pressure = field_row(span, next, SL_PRESSURE, row);
    SlAirRow marks = next->rows[row];
    SlInts stirred = {0}, windy = {0}, smoky = {0}; // the first two for one segment
    for (int x = 0, width = span->width, first = span->first; x < width; x += SL_LANES) {
        const Cross open = cross(opens, x), p = cross(pressures, x);
        const Velocity flow = swirled((Velocity){sl_floats_load(vxs + x), sl_floats_load(vys + x)}, cross(curls, x));
        const SlFloats rise_x = open.right * (p.right - p.centre) - open.left * (p.left - p.centre);
        const SlFloats rise_y = open.down * (p.down - p.centre) - open.up * (p.up - p.centre);
        const SlFloats vx = within_limits((flow.x - rise_x * (0.5F * PUSH)) * open.centre, SL_VX);
        const SlFloats vy = within_limits((flow.y - rise_y * (0.5F * PUSH)) * open.centre, SL_VY);
        const SlFloats pressure = within_limits(p.centre, SL_PRESSURE);
        const SlInts smoke = (SlInts)sl_floats_load(smokes + x);
        sl_floats_store(new_vx + x, vx);
        sl_floats_store(new_vy + x, vy);
        sl_floats_store(new_pressure + x, pressure);

        smoky |= smoke;
        stirred |= (SlInts)vx | (SlInts)vy | (SlInts)pressure | smoke;
        windy |= (sl_floats_magnitude(vx) > least_wind) | (sl_floats_magnitude(vy) > least_wind) |
                 (pressure > (float)SL_HIGH_PRESSURE);
        if ((x + SL_LANES) % SL_AIR_SEGMENT) { continue; }
        const int segment = (first + x) / SL_AIR_SEGMENT;
        marks.stirred |= (SlSegments)sl_ints_any(stirred) << segment;
        marks.windy |= (SlSegments)sl_ints_any(windy) << segment;
        stirred = windy = (SlInts){0};
    }
    // A shut air cell takes on the pressure beside it, but the border is no part of the state.
    const int border = span->air->columns - span->first;
    if (border < span->width) { new_pressure[border] = 0; }
    marks.smoky |= sl_ints_any(smoky);
    next->rows[row] = marks;
}

static void clear_planes(const Span *span, int first, int last, int row)
{
    for (int plane = first; plane <= last; plane++) { memset(ring(span, plane, row), 0, span->width * sizeof(float)); }
}

// Stage 0 carries, and each of the others makes one relaxation. Beyond the grid, all is shut and still.
static void run_stage(const Span *span, int stage, int row)
{
    const bool inside = row >= 0 && row < span->air->rows;
    if (!inside) {
        const int last = stage == 0 ? CARRIED_VY : RELAXED + stage - 1;
        clear_planes(span, stage == 0 ? OPEN : stage == 1 ? SPREAD : last, last, row);
    } else if (stage == 0) {
        carry(span, row);
    } else if (stage == 1) {
        measure(span, row);
    } else {
        relax(span, row, RELAXED + stage - 1);
    }
}

static void solve_span(const Span *span)
{
    for (int plane = 0; plane < RELAXED + RELAXATIONS; plane++) {
        for (int row = 0; row < RING_ROWS; row++) {
            ring(span, plane, row)[-1] = ring(span, plane, row)[span->width] = 0;
        }
    }
    const int start = span->top - HALO;
    for (int lead = start; lead < span->bottom + HALO; lead++) {
        for (int stage = 0; stage <= RELAXATIONS && lead - stage >= start + stage; stage++) {
            run_stage(span, stage, lead - stage);
        }
        if (lead - HALO >= span->top) { push(span, lead - HALO); }
    }
}

// The segments of a row that the step could stir, and those that still hold what it wrote two steps ago.
static SlSegments segments_to_solve(const SlSand *sand, int row)
{
    const SlAir *air = &sand->air;
    SlSegments near = sand->desc.never_sleep ? UINT64_MAX : 0;
    for (int other = SL_MAX(row - HALO - 1, 0); other <= SL_MIN(row + HALO + 1, air->rows - 1); other++) {
        near |= air->now.rows[other].stirred;
    }
    return (sl_widen(near) | air->next.rows[row].stirred) & sand->all_segments;
}

void sl_solve_air(SlSand *sand, int top, int bottom, float *scratch)
{
    Span span = {.sand = sand, .air = &sand->air, .scratch = scratch, .top = bottom, .bottom = top};
    SlSegments segments = 0;
    for (int row = top; row < bottom; row++) {
        const SlSegments wanted = segments_to_solve(sand, row);
        sand->air.next.rows[row] = (SlAirRow){0};
        if (!wanted) { continue; }
        segments |= wanted;
        span.top = SL_MIN(span.top, row);
        span.bottom = row + 1;
    }
    while (segments) {
        const SlSegments rest = segments & (segments + (segments & -segments)); // without the lowest run of bits
        span.first = __builtin_ctzll(segments) * SL_AIR_SEGMENT;
        span.width = __builtin_popcountll(segments ^ rest) * SL_AIR_SEGMENT;
        solve_span(&span);
        segments = rest;
    }
}
