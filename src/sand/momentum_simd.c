// The order of the passes that move matter, and how threads share them. No split of the work changes the result.
#include "sand/tiles.h"

typedef void RowPass(SlSand *sand, int row);
typedef void StripPass(SlSand *sand, SlSegments strip);

// What every thread of the step knows.
typedef struct Team {
    SlSand *sand;
    int threads;
    const atomic_bool *abandon;
} Team;

static void share_rows(const Team *team, RowPass *pass, int top, int bottom)
{
    enum { ROWS_AT_A_TIME = 4 };
#pragma omp for schedule(dynamic, ROWS_AT_A_TIME)
    for (int row = top; row < bottom; row++) {
        if (!*team->abandon) { pass(team->sand, row); }
    }
}

static void share_strips(const Team *team, StripPass *pass)
{
#pragma omp for schedule(static)
    for (int i = 0; i < team->threads; i++) {
        if (!*team->abandon && team->sand->momentum.strips[i]) { pass(team->sand, team->sand->momentum.strips[i]); }
    }
}

// Cuts the region into strips of columns with nearly equal work.
static void cut_strips(SlMomentum *momentum, int count)
{
    enum { ACTIVE_COST = 3 }; // of an active tile, over that of any in the region
    int costs[SL_MAX_SEGMENTS] = {0}, total = 0;
    for (int row = momentum->top; row < momentum->bottom; row++) {
        for (SlSegments left = momentum->tiles[row].region; left;) {
            const int segment = sl_take_bit(&left, 1);
            const int cost = 1 + ACTIVE_COST * (int)(momentum->tiles[row].active >> segment & 1);
            costs[segment] += cost, total += cost;
        }
    }
    memset(momentum->strips, 0, count * sizeof *momentum->strips);
    for (int segment = 0, before = 0; segment < SL_MAX_SEGMENTS; before += costs[segment++]) {
        if (costs[segment]) { momentum->strips[(before + costs[segment] / 2) * count / total] |= sl_bit(segment); }
    }
}

// The first row of one of `count` bands that have nearly equal numbers of active tiles.
static int band_top(const SlMomentum *momentum, int index, int count)
{
    if (index == count) { return momentum->bottom; }
    int total = 0, row = momentum->top;
    for (int i = row; i < momentum->bottom; i++) { total += __builtin_popcountll(momentum->tiles[i].active); }
    for (int before = 0; before < total * index / count; row++) {
        before += __builtin_popcountll(momentum->tiles[row].active);
    }
    return row;
}

static void share_landing(const Team *team)
{
    const SlMomentum *momentum = &team->sand->momentum;
#pragma omp for schedule(static)
    for (int i = 0; i < team->threads; i++) {
        if (*team->abandon) { continue; }
        sl_land_cells(team->sand,
                      (SlRowRange){band_top(momentum, i, team->threads), band_top(momentum, i + 1, team->threads)});
    }
}

static void count_and_aim(SlSand *sand, SlSegments strip)
{
    sl_count_arrivals(sand, strip);
    sl_aim_arrivals(sand, strip);
}

static void restack(SlSand *sand, SlSegments strip)
{
    if (strip & sand->momentum.restacked) { sl_aim_arrivals(sand, strip & sand->momentum.restacked); }
    sl_stack_arrivals(sand, strip);
}

void sl_move_matter(SlSand *sand, int threads, const atomic_bool *abandon)
{
    SlMomentum *momentum = &sand->momentum;
    const Team team = {sand, threads, abandon};
    share_rows(&team, sl_survey_tiles, 0, momentum->rows);
#pragma omp single
    {
        sl_wake_bodies(sand);
        sl_hold_rubble(sand);
        sl_plan_region(sand);
        cut_strips(momentum, threads);
    }
    const int top = momentum->top, bottom = momentum->bottom;
    if (top >= bottom) { return; }
    share_rows(&team, sl_gather_blocks, top, bottom);
    share_rows(&team, sl_measure_faces, top, bottom);
    share_rows(&team, sl_set_equations, top, bottom);
    sl_solve_pressure(sand, abandon);
    share_strips(&team, sl_lift_cells);
    share_strips(&team, count_and_aim);
#pragma omp single
    if (!*abandon) { sl_resolve_overflow(sand); }
    share_strips(&team, restack);
    share_landing(&team);
    if (momentum->has_gas) { share_rows(&team, sl_rehouse_gas, top, bottom); }
}
