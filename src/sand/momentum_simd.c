// The order of the passes that move matter, and how threads share them. Each keeps to one strip of columns, which then
// stays in its cache. No split of the work changes the result.
#include "sand/tiles.h"

typedef void RowPass(SlSand *sand, int row, SlSegments strip);
typedef void StripPass(SlSand *sand, SlSegments strip);

// What every thread of the step knows.
typedef struct Team {
    SlSand *sand;
    int threads;
    const atomic_bool *abandon;
} Team;

static void share_rows(const Team *team, RowPass *pass, int top, int bottom)
{
#pragma omp for schedule(static)
    for (int i = 0; i < team->threads; i++) {
        for (int row = top; row < bottom && !*team->abandon; row++) { pass(team->sand, row, team->sand->strips[i]); }
    }
}

static void share_strips(const Team *team, StripPass *pass)
{
#pragma omp for schedule(static)
    for (int i = 0; i < team->threads; i++) {
        if (!*team->abandon) { pass(team->sand, team->sand->strips[i]); }
    }
}

static void count_and_aim(SlSand *sand, SlSegments strip)
{
    sl_count_arrivals(sand, strip);
    sl_aim_arrivals(sand, strip);
}

static void stack_and_land(SlSand *sand, SlSegments strip)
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
    share_strips(&team, stack_and_land);
    if (momentum->has_gas) { share_rows(&team, sl_rehouse_gas, top, bottom); }
}
