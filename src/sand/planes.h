// What a cell is made of. Moving cells, copying a grid, the saved state and the hash all follow this list.
#pragma once
#include <stdbool.h>

typedef enum SlPlane {
    SL_PLANE_KINDS,  // a form under SL_FLAG
    SL_PLANE_SHADES, // its grain, life, vigour or memory
    SL_PLANE_VX,     // int16_t, in the units of momentum.h
    SL_PLANE_VY,     // the same; 0 only at rest
    SL_PLANE_HEAT,   // see heat.h
    SL_PLANE_COUNT
} SlPlane;

// Every plane is 0 in an empty cell. All but the first two are 0 in a new cell too, and outlast its reactions.
typedef struct SlPlaneSpec {
    const char *name; // in the hash and the saved state, so it never changes
    int size;         // of a cell, in bytes: 1 or 2
    bool is_optional; // absent until sl_sand_add_plane
} SlPlaneSpec;

static const SlPlaneSpec SL_PLANES[SL_PLANE_COUNT] = {
    [SL_PLANE_KINDS] = {"kinds", 1, false}, [SL_PLANE_SHADES] = {"shades", 1, false},
    [SL_PLANE_VX] = {"speeds.x", 2, false}, [SL_PLANE_VY] = {"speeds.y", 2, false},
    [SL_PLANE_HEAT] = {"heat", 2, true},
};

// Runs the statement after it for each plane that a grid has. It is unrolled, so that each size is a constant.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `plane`
#define SL_FOR_PLANES(sand, plane)                                                                                     \
    _Pragma("GCC unroll 8") for (int plane = 0; plane < SL_PLANE_COUNT;                                                \
                                 plane++) if (!SL_PLANES[plane].is_optional || (sand)->planes[plane])
// NOLINTEND(bugprone-macro-parentheses)
