// Bodies that have been calm for long enough go to sleep, and the automaton does the last of their levelling.
// A body is a group of active tiles that touch. It sleeps whole, so that no part of it is left to wake the rest.
#include "sand/grid.h"
#include <stdlib.h>

enum {
    CALM_STEPS = 240,     // longer than a wave lingers at its turning point
    PATIENT_STEPS = 3000, // of being left alone, after which a body counts as calm ever more easily
    DOUBLING_STEPS = 600,
    MOST_DOUBLINGS = 6,
};

static const float CALM_SPEED = 0.06F; // root mean square, in cells a step
static const float ALLOWANCE = 8;      // of cells x speed squared, for the jitter at a small body's edges

typedef struct Body {
    const int *tiles; // each is row * SL_MAX_SEGMENTS + segment
    int count;
    float energy, cells; // of its liquid blocks
    SlTileAges oldest;
    bool is_disturbed;
} Body;

static void measure_tile(const SlMomentum *momentum, int row, int segment, Body *body)
{
    const SlTileAges ages = momentum->ages[sl_tile_at(momentum, row, segment)];
    body->oldest =
        (SlTileAges){SL_MAX(body->oldest.undisturbed, ages.undisturbed), SL_MAX(body->oldest.calm, ages.calm)};
    const SlTileRow *tiles = &momentum->tiles[row];
    body->is_disturbed |= (tiles[-1].disturbed | tiles->disturbed | tiles[1].disturbed) >> segment & 1;
    const int first = sl_block_at(momentum, row, segment);
    for (int block = first; tiles->liquid >> segment & 1 && block < first + SL_TILE_BLOCKS; block++) {
        const float vx = momentum->blocks[SL_BLOCK_VX][block], vy = momentum->blocks[SL_BLOCK_VY][block];
        const float count =
            momentum->blocks[SL_BLOCK_FILL][block] >= 0.5F ? momentum->blocks[SL_BLOCK_COUNT][block] : 0;
        body->energy += count * (vx * vx + vy * vy);
        body->cells += count;
    }
}

// Takes the body of one tile out of `unseen`, which has a word for each row of tiles, and one above and below.
static Body take_body(const SlMomentum *momentum, SlSegments *unseen, int row, int segment)
{
    int *tiles = momentum->stack;
    Body body = {.tiles = tiles, .count = 1};
    tiles[0] = row * SL_MAX_SEGMENTS + segment;
    unseen[row] &= ~sl_bit(segment);
    for (int i = 0; i < body.count; i++) {
        const int own_row = tiles[i] / SL_MAX_SEGMENTS, own_segment = tiles[i] % SL_MAX_SEGMENTS;
        measure_tile(momentum, own_row, own_segment, &body);
        for (int other = own_row - 1; other <= own_row + 1; other++) {
            SlSegments found = unseen[other] & sl_widen(sl_bit(own_segment));
            unseen[other] &= ~found;
            while (found) { tiles[body.count++] = other * SL_MAX_SEGMENTS + sl_take_bit(&found, 1); }
        }
    }
    return body;
}

// Drops that are still in flight go on.
static void stop_tile(SlSand *sand, int row, int segment, int fastest)
{
    for (int y = row * SL_TILE_ROWS; y < (row + 1) * SL_TILE_ROWS; y++) {
        const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, y);
        int16_t *restrict vx = sand->vx + place, *restrict vy = sand->vy + place;
        for (int lane = 0; lane < SL_SEGMENT_CELLS; lane++) {
            const int16_t kept = abs(vx[lane]) + abs(vy[lane]) > fastest ? -1 : 0;
            vx[lane] &= kept, vy[lane] &= kept;
        }
    }
}

// Some of a tile's cells may just have left it.
static void stop_around(SlSand *sand, int row, int segment, int fastest)
{
    stop_tile(sand, row, segment, fastest);
    for (int other = row - 1; other <= row + 1; other++) {
        const SlTileRow *tiles = &sand->momentum.tiles[other];
        for (SlSegments left = sl_widen(sl_bit(segment)) & tiles->region & ~tiles->active; left;) {
            stop_tile(sand, other, sl_take_bit(&left, 1), fastest);
        }
    }
}

static void judge_body(SlSand *sand, const Body *body)
{
    enum { STILL = 100, STILL_CREDIT = 4 }; // one with a hundredth of the energy need not wait so long
    const int undisturbed = body->is_disturbed ? 0 : SL_MIN(body->oldest.undisturbed + SL_CALM_PERIOD, UINT16_MAX);
    const int ease = 1 << SL_CLAMP((undisturbed - PATIENT_STEPS) / DOUBLING_STEPS, 0, MOST_DOUBLINGS);
    const float limit = (CALM_SPEED * CALM_SPEED * body->cells + ALLOWANCE) * (float)(ease * ease);
    const int credit =
        SL_CALM_PERIOD * (body->energy * STILL < CALM_SPEED * CALM_SPEED * body->cells ? STILL_CREDIT : 1);
    const int calm = body->is_disturbed || body->energy > limit ? 0 : body->oldest.calm + credit;
    for (int i = 0; i < body->count; i++) {
        const int row = body->tiles[i] / SL_MAX_SEGMENTS, segment = body->tiles[i] % SL_MAX_SEGMENTS;
        sand->momentum.ages[sl_tile_at(&sand->momentum, row, segment)] =
            (SlTileAges){undisturbed, calm < CALM_STEPS ? calm : 0};
        if (calm >= CALM_STEPS) { stop_around(sand, row, segment, SL_ONE_CELL * ease); }
    }
}

void sl_calm_bodies(SlSand *sand)
{
    SlMomentum *momentum = &sand->momentum;
    SlSegments rows[SL_MAX_GRID_SIDE / SL_TILE_ROWS + 2] = {0}, *unseen = rows + 1;
    for (int row = -1; row <= momentum->rows; row++) { unseen[row] = momentum->tiles[row].active; }
    for (int row = 0; row < momentum->rows; row++) {
        while (unseen[row]) {
            const Body body = take_body(momentum, unseen, row, __builtin_ctzll(unseen[row]));
            judge_body(sand, &body);
        }
    }
    for (int row = 0; row < momentum->rows; row++) { momentum->tiles[row].disturbed = 0; }
}
