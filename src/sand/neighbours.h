// The eight cells around a cell.
#pragma once

enum { SL_NEIGHBOUR_COUNT = 8 };

typedef struct SlOffset {
    int dx, dy;
} SlOffset;

// Clockwise from straight up, so the even ones are the sides.
static const SlOffset SL_NEIGHBOURS[SL_NEIGHBOUR_COUNT] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                           {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
