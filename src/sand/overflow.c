// A run of a column that has more arrivals than room sends some back, a column at a time, toward where they came from.
// That ends, since standing still always fits. It is serial, so it has a budget; past that, every cell stands still.
#include "sand/grid.h"

enum { BUDGET_A_TILE = 256, LEAST_BUDGET = 1 << 15, COST_OF_RETURN = 8 }; // in places looked at

// The last run that was looked at in a column, by its places.
typedef struct Run {
    int top, end;
    int excess; // of arrivals over room
    int next;   // to take from
} Run;

typedef struct Overflow {
    SlSand *sand;
    SlMomentum *momentum;
    int budget, waiting; // the places on the stack, whose runs are yet to be checked
    Run runs[SL_MAX_GRID_SIDE];
} Overflow;

static bool is_in_run(const Overflow *overflow, int place, int row, int column)
{
    const SlMomentum *momentum = overflow->momentum;
    return momentum->tiles[row >> SL_AIR_SHIFT].region & sl_segment_of(column) &&
           !(momentum->arrivals[place] & SL_BLOCKED);
}

static int count_at(const SlMomentum *momentum, int place) { return momentum->arrivals[place] & SL_ARRIVAL_COUNT; }

static Run measure_run(Overflow *overflow, int place, int column)
{
    const int stride = overflow->sand->stride;
    int row = place / stride;
    while (is_in_run(overflow, place - stride, row - 1, column)) { place -= stride, row--; }
    Run run = {place, place, 0, place};
    for (; is_in_run(overflow, run.end, row, column); run.end += stride, row++, overflow->budget--) {
        run.excess += count_at(overflow->momentum, run.end) - 1;
    }
    return run;
}

static bool cancel_hop(SlMomentum *momentum, int place, int side)
{
    const int hop = side < 0 ? SL_HOPS_RIGHT : SL_HOPS_LEFT;
    if ((place + side) >> SL_SEGMENT_SHIFT != place >> SL_SEGMENT_SHIFT || !(momentum->arrivals[place + side] & hop)) {
        return false;
    }
    momentum->arrivals[place + side] &= (int16_t)~hop;
    return true;
}

static bool shorten_move(SlMomentum *momentum, int place, int offset)
{
    int16_t *departure = &momentum->departures[place + offset],
            *vx = (int16_t *)momentum->lifted[SL_PLANE_VX] + place + offset;
    if ((*departure & ~(SL_BULK | SL_FILLED)) != -offset * SL_SHIFT_UNIT + SL_MOVER) { return false; }
    *departure += offset > 0 ? SL_SHIFT_UNIT : -SL_SHIFT_UNIT;
    *vx -= *vx / 8;
    return true;
}

// Of two or more arrivals, one is sure to have come from elsewhere. Returns the side that it goes back to.
static int send_back(SlMomentum *momentum, int place, int side)
{
    if (cancel_hop(momentum, place, side)) { return side; }
    if (cancel_hop(momentum, place, -side)) { return -side; }
    for (int distance = 1;; distance++) {
        if (shorten_move(momentum, place, side * distance)) { return side; }
        if (shorten_move(momentum, place, -side * distance)) { return -side; }
    }
}

// The next place of a run, going round, that has two or more arrivals.
static int find_crowd(Overflow *overflow, Run *run)
{
    for (;; overflow->budget--) {
        const int place = run->next;
        run->next = place + overflow->sand->stride < run->end ? place + overflow->sand->stride : run->top;
        if (count_at(overflow->momentum, place) >= 2) { return place; }
    }
}

static bool is_within(const Run *run, int place) { return place >= run->top && place < run->end; }

// Returns false if the budget or the stack has run out.
static bool relieve_run(Overflow *overflow, int start)
{
    SlMomentum *momentum = overflow->momentum;
    const int column = start % overflow->sand->stride;
    Run *run = &overflow->runs[column];
    if (!is_within(run, start)) { *run = measure_run(overflow, start, column); }
    for (; run->excess > 0; run->excess--) {
        if ((overflow->budget -= COST_OF_RETURN) < 0 || overflow->waiting == momentum->stack_size) { return false; }
        const int from = find_crowd(overflow, run);
        const int side = send_back(momentum, from, sl_draw(overflow->sand, SL_FOR_OVERFLOW, from) & 1 ? 1 : -1),
                  to = from + side;
        if (count_at(momentum, to) == 0) {
            momentum->arriving_drops[to] = momentum->arriving_drops[from];
            momentum->arrivals[to] |= momentum->arrivals[from] & SL_BULK_ARRIVES;
        }
        momentum->arrivals[from]--, momentum->arrivals[to]++;
        if (!is_within(&run[side], to) || ++run[side].excess > 0) { momentum->stack[overflow->waiting++] = to; }
        momentum->restacked |= sl_segment_of(column) | sl_segment_of(column + side);
    }
    return overflow->budget >= 0;
}

// Clears the notes of a tile, and if `goes_on` relieves the runs that they name. Returns whether it still does.
static bool relieve_tile(Overflow *overflow, int row, int segment, int direction, bool goes_on)
{
    for (int y = row * SL_TILE_ROWS; y < (row + 1) * SL_TILE_ROWS; y++) {
        const int place = sl_place(overflow->sand, segment * SL_SEGMENT_CELLS, y);
        for (SlMask *left = &overflow->momentum->occupancy[place >> SL_SEGMENT_SHIFT].crowded; *left;) {
            const int start = place + sl_take_bit(left, direction);
            goes_on = goes_on && relieve_run(overflow, start);
            while (goes_on && overflow->waiting) {
                goes_on = relieve_run(overflow, overflow->momentum->stack[--overflow->waiting]);
            }
        }
    }
    return goes_on;
}

static void stand_still(SlMomentum *momentum, int place)
{
    int16_t *restrict departures = momentum->departures + place, *restrict arrivals = momentum->arrivals + place;
    int16_t *restrict vx = (int16_t *)momentum->lifted[SL_PLANE_VX] + place;
    for (int lane = 0; lane < SL_SEGMENT_CELLS; lane++) {
        const int bits = departures[lane] &= SL_SHIFT_UNIT - 1;
        arrivals[lane] =
            (int16_t)((arrivals[lane] & SL_BLOCKED) | (bits & SL_MOVER) | (bits & SL_BULK ? SL_BULK_ARRIVES : 0));
        vx[lane] -= vx[lane] / 8;
    }
    memcpy(momentum->arriving_drops + place, momentum->drops + place, SL_SEGMENT_CELLS * sizeof(int16_t));
}

void sl_resolve_overflow(SlSand *sand)
{
    SlMomentum *momentum = &sand->momentum;
    Overflow overflow;
    overflow.sand = sand, overflow.momentum = momentum, overflow.budget = LEAST_BUDGET, overflow.waiting = 0;
    SlSegments crowded = 0;
    for (int row = momentum->top; row < momentum->bottom; row++) {
        crowded |= momentum->tiles[row].crowded;
        overflow.budget += BUDGET_A_TILE * __builtin_popcountll(momentum->tiles[row].active);
    }
    momentum->restacked = 0;
    if (!crowded) { return; }
    memset(overflow.runs, 0, sand->desc.columns * sizeof(Run));
    const int direction = sand->step & 1 ? 1 : -1;
    bool goes_on = true;
    for (int row = momentum->bottom - 1; row >= momentum->top; row--) {
        while (momentum->tiles[row].crowded) {
            goes_on =
                relieve_tile(&overflow, row, sl_take_bit(&momentum->tiles[row].crowded, direction), direction, goes_on);
        }
    }
    for (int y = momentum->top * SL_TILE_ROWS; !goes_on && y < momentum->bottom * SL_TILE_ROWS; y++) {
        momentum->restacked = sand->all_segments;
        for (SlSegments left = momentum->tiles[y / SL_TILE_ROWS].region; left;) {
            stand_still(momentum, sl_place(sand, sl_take_bit(&left, 1) * SL_SEGMENT_CELLS, y));
        }
    }
}
