// The heat's part of a step, and how threads share it. No split of the rows changes the result.
//
// Sleeping is exact here too. A segment is skipped if nothing in or beside it is off the ambient, or if it has been
// quiet through a step of each kind: one that leaks, and one for each pairing of the rows in convection.
#include "sand/heat.h"

enum { SEGMENTS_A_THREAD = 600 };

static SlSegments around(const SlSegments *rows, int row)
{
    return rows[row - 1] | sl_widen(rows[row]) | rows[row + 1];
}

static int threads_for(const SlSand *sand, int segments)
{
    return SL_CLAMP(segments / SEGMENTS_A_THREAD, 1, sand->desc.threads);
}

// One that is known to be warm is looked at only now and then, since that is safe to assume.
static void find_warm(SlSand *sand)
{
    SlHeat *heat = sand->heat;
    int amount = 0;
    for (int row = 0; row < sand->desc.rows; row++) {
        heat->stirred[row] |= sand->touched[row];
        amount += heat->stirred[row] ? __builtin_popcountll(heat->stirred[row]) : 0;
    }
    const int threads = threads_for(sand, amount / 4);
    (void)threads; // without OpenMP
#pragma omp parallel for num_threads(threads) schedule(dynamic, 64)
    for (int row = 0; row < sand->desc.rows; row++) {
        const SlSegments assumed = (row + sand->step) % SL_LEAK_PERIOD ? heat->warm[row] : 0;
        const SlSegments doubtful = heat->stirred[row] & sand->all_segments & ~assumed;
        if (doubtful) { heat->kernels->find_warm(sand, row, doubtful); }
    }
}

// Returns how many segments are active.
static int wake(SlSand *sand)
{
    SlHeat *heat = sand->heat;
    const bool leaks = sand->step % SL_LEAK_PERIOD == 0;
    int amount = 0;
    for (int row = 0; row < sand->desc.rows; row++) {
        const SlSegments able = around(heat->warm, row) & sand->all_segments, woken = around(heat->stirred, row) & able;
        heat->active[row] = sand->desc.never_sleep ? sand->all_segments : woken | (heat->pending[row] & able);
        heat->pending[row] = leaks ? woken : heat->active[row];
        amount += heat->active[row] ? __builtin_popcountll(heat->active[row]) : 0;
    }
    memset(heat->stirred, 0, sand->desc.rows * sizeof *heat->stirred);
    return amount;
}

// Into bands of about equal work, which part no two rows that convect in this step. Returns how many.
static int cut_bands(SlSand *sand, int amount, int most)
{
    SlHeat *heat = sand->heat;
    int count = 0, done = 0, top = 0;
    for (int row = 0; row < sand->desc.rows; row++) {
        done += heat->active[row] ? __builtin_popcountll(heat->active[row]) : 0;
        const bool is_full = count < most - 1 && done > (int64_t)amount * (count + 1) / most;
        if ((is_full && (row ^ sand->step) & 1) || row == sand->desc.rows - 1) {
            heat->bands[count].top = top;
            heat->bands[count++].bottom = top = row + 1;
        }
    }
    return count;
}

static void conduct(SlSand *sand, int amount)
{
    const SlHeat *heat = sand->heat;
    const int threads = threads_for(sand, amount), count = cut_bands(sand, amount, threads > 1 ? heat->band_count : 1);
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (int i = 0; i < count; i++) { heat->kernels->read_borders(sand, &heat->bands[i]); }
#pragma omp for schedule(dynamic) nowait
        for (int i = 0; i < count; i++) { heat->kernels->conduct(sand, &heat->bands[i]); }
    }
}

static void change_row(SlSand *sand, int row)
{
    SlHeat *heat = sand->heat;
    const int direction = (row ^ sand->step) & 1 ? 1 : -1;
    while (heat->due[row]) {
        const int first = sl_take_bit(&heat->due[row], direction) * SL_SEGMENT_CELLS;
        for (SlMask left = heat->changing[sl_place(sand, first, row) >> SL_SEGMENT_SHIFT]; left;) {
            sl_change_by_heat(sand, first + sl_take_bit(&left, direction), row);
        }
    }
}

int sl_receive_draught(SlSand *sand, int column, int row, int source_temperature, int distance)
{
    enum { ONE_PART_IN = 16 };
    const int place = sl_place(sand, column, row), old = sl_heats(sand)[place];
    if (sand->tables->airy.of[sl_form_of(sand, place)] ||
        sand->heat->tables.conductivity.of[sl_form_of(sand, place)] == 0) {
        return 0;
    }
    const int air = source_temperature * (SL_DRAUGHT_ROWS - distance) / SL_DRAUGHT_ROWS;
    const int offered = SL_MAX(air - SL_MAX(sl_temperature(sand, place), 0), 0) / ONE_PART_IN;
    const int taken = sl_fit_heat(sand, place, old + offered) - old;
    sl_heats(sand)[place] = (int16_t)(old + taken);
    if (taken) { sl_heat_note(sand, row, sl_segment_of(column)); }
    return taken;
}

void sl_heat_step(SlSand *sand)
{
    SlHeat *heat = sand->heat;
    heat->is_awake = false;
    if (!sl_heats(sand)) { return; }
    find_warm(sand);
    const int amount = wake(sand), rows = sand->desc.rows;
    if (!amount) { return; }
    conduct(sand, amount);
    for (int row = 0; row < rows; row++) {
        if (heat->due[row]) { change_row(sand, row); }
    }
    for (int row = (int)(sand->step % SL_LEAK_PERIOD); row < rows; row += SL_LEAK_PERIOD) {
        if (heat->stirred[row]) { heat->kernels->send_draughts(sand, row); }
    }
    SlSegments stirred = 0;
    for (int row = 0; row < rows; row++) {
        heat->changed[row] |= heat->stirred[row];
        stirred |= heat->stirred[row];
    }
    sand->revision += stirred != 0;
    heat->is_awake = true;
}
