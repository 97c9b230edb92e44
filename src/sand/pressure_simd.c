// The pressure that keeps each liquid block from gaining or losing cells: over-relaxation on a chessboard of blocks,
// starting from the last step's answer. Each colour is kept apart, so that it fills whole vectors.
#include "sand/tiles.h"

enum { SWEEPS = 32, HALF_SWEEPS_A_WAVE = 16, HALF_TILE = SL_TILE_BLOCKS / 2 };
enum { LAG = 2, WAVE_ROWS = LAG * HALF_SWEEPS_A_WAVE }; // with a lag of 1, each half sweep would wait for the last

static const float OVERSHOOT = 1.8F;
static const float REFILL = 0.25F; // the share of its gaps that a block inside a liquid draws in, each step

enum { SOURCE, LEFT, RIGHT, UP, DOWN, LEAST, START, TERMS };

typedef struct Face {
    SlFloats conductance, flux;
    SlInts is_shut;
} Face;

SL_INLINE Face face_at(const SlMomentum *momentum, int block, int axis)
{
    const SlFloats aperture = sl_block_field(momentum, SL_FACE_APERTURE + axis, block);
    return (Face){aperture * sl_block_field(momentum, SL_FACE_EASE + axis, block),
                  aperture * sl_block_field(momentum, SL_FACE_FLOW + axis, block), aperture == 0};
}

// Whether liquid reaches a wall within three blocks, going `step` at a time. `face` is the first that it meets.
SL_INLINE SlInts meets_wall(const SlMomentum *m, int block, int face, int step, int axis)
{
    SlInts wall = {0}, wet = ~(SlInts){0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        wet &= sl_is_liquid(m, block + i * step);
        wall |= wet & (sl_block_field(m, SL_FACE_APERTURE + axis, face + i * step) == 0);
    }
    return wall;
}

// The pressure at which blocks come apart. In a full pipe no air can get behind the liquid, so it bears far more
// suction. That needs a flow, or a start: what only hangs between walls must run out, or it would never rest.
SL_INLINE SlFloats tearing_between_walls(const SlMomentum *m, int block, SlFloats usual, SlInts inside,
                                         bool is_starting)
{
    static const float FLOWING = 0.25F;
    const SlInts walls = meets_wall(m, block, block - 1, -1, SL_ACROSS) + meets_wall(m, block, block, 1, SL_ACROSS) +
                         meets_wall(m, block, block - m->stride, -m->stride, SL_DOWN) +
                         meets_wall(m, block, block, m->stride, SL_DOWN);
    const SlFloats speed = sl_floats_magnitude(sl_block_field(m, SL_BLOCK_VX, block)) +
                           sl_floats_magnitude(sl_block_field(m, SL_BLOCK_VY, block));
    const SlInts sucks = inside & (speed > (is_starting ? -1 : FLOWING));
    return sl_floats_choose(walls <= -2, sl_floats_where(sucks, sl_floats_all(SL_PIPE_SUCTION)), usual);
}

// Writes each term at `x`, and adds to the tests of whether any block is liquid, and any on a floor lacks pressure.
SL_INLINE void find_terms(const SlMomentum *m, int block, bool is_starting, float terms[][SL_TILE_BLOCKS], int x,
                          SlInts *any_liquid, SlInts *any_unpressed)
{
    const int above = block - m->stride, below = block + m->stride;
    const Face left = face_at(m, block - 1, SL_ACROSS), right = face_at(m, block, SL_ACROSS);
    const Face up = face_at(m, above, SL_DOWN), down = face_at(m, block, SL_DOWN);
    const SlFloats sum = (left.conductance + right.conductance) + (up.conductance + down.conductance);
    const SlInts solved = sl_is_liquid(m, block) & (sum > 0);
    const SlFloats scale = sl_floats_where(solved, OVERSHOOT / sl_floats_max(sum, sl_floats_all(1e-6F)));
    const SlInts inside = (sl_is_liquid(m, block - 1) | left.is_shut) & (sl_is_liquid(m, block + 1) | right.is_shut) &
                          (sl_is_liquid(m, above) | up.is_shut) & (sl_is_liquid(m, below) | down.is_shut);
    const SlFloats gaps = sl_block_field(m, SL_BLOCK_ROOM, block) - sl_block_field(m, SL_BLOCK_COUNT, block);
    const SlFloats inflow = (left.flux - right.flux) + (up.flux - down.flux) - sl_floats_where(inside, gaps * REFILL);
    const SlFloats start = sl_floats_where(solved, sl_block_field(m, SL_BLOCK_PRESSURE, block));
    SlFloats tearing = sl_block_field(m, SL_BLOCK_TEARING, block);
    const SlInts may_tear = solved & (tearing < 0) & (start < REFILL);
    tearing = sl_floats_where(~up.is_shut, tearing); // it leaves a ceiling freely
    if (sl_ints_any(may_tear)) {
        tearing = sl_floats_choose(may_tear, tearing_between_walls(m, block, tearing, inside, is_starting), tearing);
    }
    sl_floats_store(m->blocks[SL_BLOCK_TEARING] + block, tearing);
    sl_floats_store(terms[SOURCE] + x, inflow * scale);
    sl_floats_store(terms[LEFT] + x, left.conductance * scale);
    sl_floats_store(terms[RIGHT] + x, right.conductance * scale);
    sl_floats_store(terms[UP] + x, up.conductance * scale);
    sl_floats_store(terms[DOWN] + x, down.conductance * scale);
    sl_floats_store(terms[LEAST] + x, tearing);
    sl_floats_store(terms[START] + x, start);
    sl_floats_store(m->blocks[SL_BLOCK_PRESSURE] + block, start);
    *any_liquid |= solved;
    *any_unpressed |= solved & (start == 0) & down.is_shut & ~up.is_shut;
}

// The pressure of the first block of a colour in a tile.
SL_INLINE float *pressures_at(const SlMomentum *momentum, int color, int row, int segment)
{
    return momentum->pressures[color] + row * momentum->pairs * SL_TILE_BLOCKS + segment * HALF_TILE;
}

SL_INLINE void deal(const float *restrict values, float *restrict evens, float *restrict odds)
{
    for (int i = 0; i < HALF_TILE; i++) { evens[i] = values[2 * i], odds[i] = values[2 * i + 1]; }
}

static void deal_terms(const SlMomentum *momentum, int row, int segment, float terms[][SL_TILE_BLOCKS])
{
    const int pair = row * momentum->pairs + segment / 2, half = segment % 2 * HALF_TILE, color = row & 1;
    SlEquations *evens = &momentum->equations[color][pair], *odds = &momentum->equations[!color][pair];
    deal(terms[SOURCE], evens->source + half, odds->source + half);
    deal(terms[LEFT], evens->left + half, odds->left + half);
    deal(terms[RIGHT], evens->right + half, odds->right + half);
    deal(terms[UP], evens->up + half, odds->up + half);
    deal(terms[DOWN], evens->down + half, odds->down + half);
    deal(terms[LEAST], evens->least + half, odds->least + half);
    deal(terms[START], pressures_at(momentum, color, row, segment), pressures_at(momentum, !color, row, segment));
}

void sl_set_equations(SlSand *sand, int row, SlSegments strip)
{
    const SlMomentum *momentum = &sand->momentum;
    SlTileRow *tiles = &momentum->tiles[row];
    const SlSegments was_liquid = __atomic_load_n(&tiles->liquid, __ATOMIC_RELAXED) & strip;
    SlSegments liquid = 0, unpressed = 0;
    for (SlSegments left = (tiles->active & strip) | was_liquid; left;) {
        const int segment = sl_take_bit(&left, 1), block = sl_block_at(momentum, row, segment);
        _Alignas(SlFloats) float terms[TERMS][SL_TILE_BLOCKS];
        const bool is_starting = momentum->ages[sl_tile_at(momentum, row, segment)].undisturbed < 2 * SL_CALM_PERIOD;
        SlInts any_liquid = {0}, any_unpressed = {0};
        for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
            find_terms(momentum, block + x, is_starting, terms, x, &any_liquid, &any_unpressed);
        }
        liquid |= (SlSegments)sl_ints_any(any_liquid) << segment;
        unpressed |= (SlSegments)sl_ints_any(any_unpressed) << segment;
        if ((liquid | was_liquid) >> segment & 1) { deal_terms(momentum, row, segment, terms); }
    }
    if (liquid != was_liquid) { __atomic_fetch_xor(&tiles->liquid, liquid ^ was_liquid, __ATOMIC_RELAXED); }
    if (unpressed) { __atomic_fetch_or(&tiles->unpressed, unpressed, __ATOMIC_RELAXED); }
}

// Liquid that has just woken starts from the weight of what is above it, or it would sag and then ring.
static void press_column(const SlMomentum *momentum, int floor, int column)
{
    const float *fills = momentum->blocks[SL_BLOCK_FILL] + column,
                *eases = momentum->blocks[SL_FACE_EASE + SL_DOWN] + column;
    const float *pressures = momentum->blocks[SL_BLOCK_PRESSURE] + column;
    const int stride = momentum->stride;
    if (momentum->blocks[SL_FACE_APERTURE + SL_DOWN][floor * stride + column] > 0) { return; }
    int row = floor;
    while (fills[row * stride] >= 0.5F && pressures[row * stride] == 0 && eases[(row - 1) * stride] > 0) { row--; }
    for (float pressure = pressures[row * stride]; row++ < floor;) {
        pressure += (float)SL_GRAVITY / SL_ONE_CELL / eases[(row - 1) * stride];
        pressures_at(momentum, (row + column) & 1, row, 0)[column / 2] = pressure;
    }
}

SL_INLINE void relax(const SlMomentum *momentum, int row, int color, SlSegments pairs)
{
    const int stride = momentum->pairs * SL_TILE_BLOCKS, shift = (row + color) & 1;
    float *own_row = pressures_at(momentum, color, row, 0);
    const float *other_row = pressures_at(momentum, !color, row, 0);
    const SlEquations *equations = momentum->equations[color] + row * momentum->pairs;
    while (pairs) {
        const int pair = sl_take_bit(&pairs, 1) / 2;
        const SlEquations *terms = &equations[pair];
#pragma GCC unroll 4
        for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
            float *own = own_row + pair * SL_TILE_BLOCKS + x;
            const float *other = other_row + pair * SL_TILE_BLOCKS + x;
            const SlFloats across = sl_floats_load(terms->left + x) * sl_floats_load(other + shift - 1) +
                                    sl_floats_load(terms->right + x) * sl_floats_load(other + shift);
            const SlFloats down = sl_floats_load(terms->up + x) * sl_floats_load(other - stride) +
                                  sl_floats_load(terms->down + x) * sl_floats_load(other + stride);
            const SlFloats kept = (1 - OVERSHOOT) * sl_floats_load(own) + sl_floats_load(terms->source + x);
            sl_floats_store(own, sl_floats_max(kept + (across + down), sl_floats_load(terms->least + x)));
        }
    }
}

// Several half sweeps follow each other down the rows as a wave, so that the rows that they share stay in the cache.
// This takes a wave's first half sweep over the rows `leads`.
static void sweep_wave(const SlMomentum *momentum, SlRowRange rows, SlRowRange leads)
{
    static const SlSegments EVEN_TILES = 0x5555555555555555U;
    for (int lead = SL_MAX(leads.top, rows.top); lead < SL_MIN(leads.bottom, rows.bottom + WAVE_ROWS); lead++) {
        for (int half = 0, row = lead; half < HALF_SWEEPS_A_WAVE && row >= rows.top; half++, row -= LAG) {
            const SlSegments liquid = row < rows.bottom ? momentum->tiles[row].liquid : 0;
            if (liquid) { relax(momentum, row, half & 1, (liquid | liquid >> 1) & EVEN_TILES); }
        }
    }
}

// The waves follow each other too, far enough apart for each to have a thread.
static void sweep_waves(const SlMomentum *momentum, SlRowRange rows, const atomic_bool *abandon)
{
    enum { WAVES = 2 * SWEEPS / HALF_SWEEPS_A_WAVE, STAGE_ROWS = 24, SPACING = STAGE_ROWS + WAVE_ROWS };
    for (int front = rows.top; front < rows.bottom + WAVE_ROWS + (WAVES - 1) * SPACING; front += STAGE_ROWS) {
#pragma omp for schedule(static, 1)
        for (int wave = 0; wave < WAVES; wave++) {
            const int lead = front - wave * SPACING;
            if (!*abandon) { sweep_wave(momentum, rows, (SlRowRange){lead, lead + STAGE_ROWS}); }
        }
    }
}

static void collect_pressures(const SlMomentum *momentum, int row, int segment)
{
    const float *evens = pressures_at(momentum, row & 1, row, segment);
    const float *odds = pressures_at(momentum, !(row & 1), row, segment);
    _Alignas(SlFloats) float both[SL_TILE_BLOCKS];
    for (int i = 0; i < HALF_TILE; i++) { both[2 * i] = evens[i], both[2 * i + 1] = odds[i]; }
    for (int x = 0; x < SL_TILE_BLOCKS; x += SL_LANES) {
        const SlFloats pressure = sl_floats_min(sl_floats_load(both + x), sl_floats_all(SL_MOST_PRESSURE));
        sl_floats_store(momentum->blocks[SL_BLOCK_PRESSURE] + sl_block_at(momentum, row, segment) + x,
                        sl_floats_where(sl_floats_magnitude(pressure) >= SL_LEAST_PRESSURE, pressure));
    }
}

static void press_columns(const SlMomentum *momentum, SlRowRange rows)
{
    for (int row = rows.top; row < rows.bottom; row++) {
        for (SlSegments left = momentum->tiles[row].unpressed; left;) {
            const int first = sl_take_bit(&left, 1) * SL_TILE_BLOCKS;
            for (int column = first; column < first + SL_TILE_BLOCKS; column++) { press_column(momentum, row, column); }
        }
    }
}

void sl_solve_pressure(SlSand *sand, const atomic_bool *abandon)
{
    const SlMomentum *momentum = &sand->momentum;
    SlRowRange rows = {momentum->bottom, 0};
    for (int row = momentum->top; row < momentum->bottom; row++) {
        if (momentum->tiles[row].liquid) { rows = (SlRowRange){SL_MIN(rows.top, row), row + 1}; }
    }
    if (rows.top >= rows.bottom) { return; }
#pragma omp single
    if (!*abandon) { press_columns(momentum, rows); }
    sweep_waves(momentum, rows, abandon);
#pragma omp for schedule(static)
    for (int row = rows.top; row < rows.bottom; row++) {
        for (SlSegments left = momentum->tiles[row].liquid; left;) {
            collect_pressures(momentum, row, sl_take_bit(&left, 1));
        }
    }
}
