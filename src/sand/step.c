// The order of a step, and how threads share it. No split of the work changes the result.
#include "base/hash.h"
#include "platform/parallel.h"
#include "sand/heat.h"
#include "sand/kernels.h"
#include "sand/levelling.h"
#include <string.h>

enum {
    BAND_ROWS = 16,          // whole air cells, and more than twice a band's reach
    SEGMENTS_A_THREAD = 600, // less work than this does not pay for a thread's waking and waiting
};

typedef struct Work {
    int amount;         // about, in segments
    SlSegments columns; // where anything may fall
} Work;

// Turns the last step's notes into the segments that this one starts with.
static Work wake(SlSand *sand)
{
    const int rows = sand->desc.rows;
    const SlSegments *restrict touched = sand->touched, *restrict restless = sand->restless;
    SlSegments *restrict awake = sand->awake;
    const SlSegments all = sand->all_segments, always = sand->desc.never_sleep ? all : 0;
    Work work = {0};
    for (int row = 0; row < rows; row++) {
        awake[row] = (sl_widen(touched[row - 1] | touched[row] | touched[row + 1]) & all) | restless[row] | always;
        work.columns |= awake[row];
    }
    for (int row = 0; row < sand->air.rows; row++) {
        const SlSegments busy = sand->air.now.rows[row].stirred | awake[row * SL_AIR_SIDE];
        work.amount += busy ? __builtin_popcountll(busy) * SL_AIR_SIDE : 0;
        work.columns |= busy;
    }
    memset(sand->touched, 0, rows * sizeof *touched);
    memset(sand->restless, 0, rows * sizeof *restless);
    return work;
}

// Cuts the grid into strips of columns with nearly equal work, going by what is awake and what has just moved.
static void cut_strips(SlSand *sand, int count)
{
    enum { ACTIVE_COST = 2 }; // of a tile with a moving cell, over that of any that is awake
    int costs[SL_MAX_SEGMENTS] = {0}, total = 1;
    for (int row = 0; count > 1 && row < sand->momentum.rows; row++) {
        const SlSegments active = sand->momentum.tiles[row].active;
        for (SlSegments left = sand->awake[row * SL_TILE_ROWS] | sand->air.now.rows[row].windy | active; left;) {
            const int segment = sl_take_bit(&left, 1), cost = 1 + ACTIVE_COST * (int)(active >> segment & 1);
            costs[segment] += cost, total += cost;
        }
    }
    memset(sand->strips, 0, count * sizeof *sand->strips);
    for (int segment = 0, before = 0; segment < SL_MAX_SEGMENTS; before += costs[segment++]) {
        sand->strips[(before + costs[segment] / 2) * count / total] |= sl_bit(segment) & sand->all_segments;
    }
}

static bool is_stirred(const SlAirState *state, int rows)
{
    SlSegments stirred = 0;
    for (int row = 0; row < rows; row++) { stirred |= state->rows[row].stirred; }
    return stirred;
}

// Every thread runs this. Every other band goes at once; where the bands lie, and which go first, changes each step.
static void advance_cells(SlSand *sand, int threads, const atomic_bool *abandon)
{
    const int rows = sand->desc.rows;
    sand->kernels->move_matter(sand, threads, abandon);
#pragma omp for schedule(static)
    for (int strip = 0; strip < threads; strip++) {
        if (!*abandon) { sand->kernels->sink(sand, sand->strips[strip]); }
    }

    const int offset = sl_pick(sl_draw(sand, SL_FOR_BANDS, 0), 2 * BAND_ROWS / SL_AIR_SIDE) * SL_AIR_SIDE;
    for (int turn = 0; turn < 2; turn++) {
#pragma omp for schedule(dynamic)
        for (int top = turn * BAND_ROWS - offset; top < rows; top += 2 * BAND_ROWS) {
            if (*abandon) { continue; }
            sand->kernels->advance_band(sand, SL_MAX(top, 0), SL_MIN(top + BAND_ROWS, rows));
        }
    }
}

// Every thread runs this.
static void advance_air(SlSand *sand, const atomic_bool *abandon)
{
    const SlAir *air = &sand->air;
    float *scratch = air->scratch + (size_t)sl_thread_index() * sl_air_scratch_size(air);
#pragma omp for schedule(dynamic) nowait
    for (int top = 0; top < air->rows; top += SL_AIR_BAND) {
        if (*abandon) { continue; }
        sand->kernels->solve_air(sand, top, SL_MIN(top + SL_AIR_BAND, air->rows), scratch);
    }
}

// Returns whether there is smoke, or just was.
static bool swap_air(SlAir *air)
{
    const SlAirState old = air->now;
    air->now = air->next;
    air->next = old;
    bool smoky = false;
    for (int row = 0; row < air->rows; row++) { smoky |= air->now.rows[row].smoky | old.rows[row].smoky; }
    return smoky;
}

void sl_sand_step(SlSand *sand, uint64_t step, const atomic_bool *abandon)
{
    if (*abandon || (sand->is_at_rest && !sand->heat->is_awake && !is_stirred(&sand->air.now, sand->air.rows))) {
        return;
    }
    sand->step = step;
    sand->key = sl_hash_word(sl_hash_word(0, sand->desc.seed), step);
    const Work work = wake(sand);
    const int threads = SL_CLAMP(work.amount / SEGMENTS_A_THREAD, 1, sand->desc.threads);
    cut_strips(sand, threads);
    sl_begin_survey(&sand->momentum);
    const bool must_solve = sand->desc.never_sleep || is_stirred(&sand->air.next, sand->air.rows); // to clear it
#pragma omp parallel num_threads(threads)
    {
        advance_cells(sand, threads, abandon);
#pragma omp single nowait
        if (!*abandon) { sl_find_bodies(sand); }
        if (must_solve || is_stirred(&sand->air.now, sand->air.rows)) { advance_air(sand, abandon); }
    }
    if (*abandon) { return; }
    const bool smoky = swap_air(&sand->air);
    sl_level(sand);
    if (step % SL_CALM_PERIOD == 0) { sl_calm_bodies(sand); }
    sl_heat_step(sand);

    SlSegments touched = 0;
    for (int row = 0; row < sand->desc.rows; row++) {
        sand->changed[row] |= sand->touched[row];
        touched |= sand->touched[row];
        if (sand->touched[row]) { sl_levelling_note(sand->levelling, row, sand->touched[row]); }
    }
    sand->revision += touched || smoky;
    sand->is_at_rest =
        !work.columns && !touched && !sl_levelling_is_due(sand->levelling) && sl_momentum_is_idle(&sand->momentum);
}
