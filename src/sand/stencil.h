// The cells that a shape covers.
//
// They are the cells whose centres it holds. Where it is thinner than a cell, and passes between two neighbouring
// centres without holding either, it covers the nearer as well. So no path of steps from side to side crosses it, which
// is all that a wall needs to be tight. A shape that is too small even for that covers one cell.
#pragma once
#include "sand/sand.h"

// Columns first to last of one row; none if first > last.
typedef struct SlSpan {
    int first, last;
} SlSpan;

typedef struct SlStencil {
    const SlShape *shape;
    SlCellSize size;
    int columns, rows;
    void (*visit)(void *context, int row, SlSpan span);
    void *context;
} SlStencil;

// Visits spans that are not empty, mostly from the top down. A cell may be visited twice.
void sl_stencil_visit(const SlStencil *stencil);
