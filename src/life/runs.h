// The runs of one group's sorted particles that may lie in a box, across the edges of a wrapped world too. None comes
// twice.
//
//   for (SlRuns runs = sl_runs_in(bins, grid, box, width, height, wrap); sl_runs_next(&runs);) { ...runs.begin... }
#pragma once
#include "life/bins.h"

// Cells along one axis. They go on from the last cell to cell 0.
typedef struct SlCellSpan {
    int first, count;
} SlCellSpan;

typedef struct SlRuns {
    int begin, end;

    const SlBins *bins;
    const SlBinGrid *grid;
    SlCellSpan columns, strips; // those strips that are left
    const int *strip_to_finish; // whose first columns come next, or NULL
} SlRuns;

SL_INLINE SlCellSpan sl_cell_span(SlBinAxis axis, float low, float high, float side, bool wrap)
{
    const bool under = wrap && low < 0, over = wrap && high >= side;
    const int first = sl_bins_cell(axis, under ? low + side : low),
              last = sl_bins_cell(axis, over ? high - side : high);
    if (!under && !over) { return (SlCellSpan){first, last - first + 1}; }
    const bool is_whole = (under && over) || last >= first;
    return is_whole ? (SlCellSpan){0, axis.cells} : (SlCellSpan){first, axis.cells - first + last + 1};
}

typedef struct SlReachBox {
    float left, top, right, bottom;
} SlReachBox;

// More than snapping and rounding can move a particle.
#define SL_REACH_SLACK 0.0625f

SL_INLINE SlReachBox sl_box_with_reach(SlReachBox box, float reach)
{
    reach += SL_REACH_SLACK;
    return (SlReachBox){box.left - reach, box.top - reach, box.right + reach, box.bottom + reach};
}

SL_INLINE SlRuns sl_runs_in(const SlBins *bins, const SlBinGrid *grid, SlReachBox box, float width, float height,
                            bool wrap)
{
    return (SlRuns){.bins = bins,
                    .grid = grid,
                    .columns = sl_cell_span(grid->columns, box.left, box.right, width, wrap),
                    .strips = sl_cell_span(grid->strips, box.top, box.bottom, height, wrap)};
}

SL_INLINE bool sl_runs_next(SlRuns *runs)
{
    const int columns = runs->grid->columns.cells, end_column = runs->columns.first + runs->columns.count;
    if (runs->strip_to_finish) {
        runs->begin = runs->strip_to_finish[0];
        runs->end = runs->strip_to_finish[end_column - columns];
        runs->strip_to_finish = NULL;
        return true;
    }
    if (runs->strips.count-- == 0) { return false; }
    if (runs->strips.first == runs->grid->strips.cells) { runs->strips.first = 0; }
    const int *starts = sl_strip_starts(runs->bins, runs->grid, runs->strips.first++);
    runs->begin = starts[runs->columns.first];
    runs->end = starts[SL_MIN(end_column, columns)];
    runs->strip_to_finish = end_column > columns ? starts : NULL;
    return true;
}
