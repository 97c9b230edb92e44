// The vectorised passes, of which each instruction set has its own build.
#pragma once
#include "sand/grid.h"

// One segment of the liquids that find their level.
typedef struct SlSurvey {
    SlMask resting; // such liquid that is not moving or airborne
    SlMask joined;  // the same material as the cell to its left
    SlMask surface; // resting, under air or a lighter liquid
    SlMask calm;    // a surface that may give cells to a lower one
} SlSurvey;

struct SlSandKernels {
    // Moves all that has a velocity. Each of the step's threads calls it.
    void (*move_matter)(SlSand *sand, int threads, const atomic_bool *abandon);
    // Sinking and the vertical wind, for whole columns. Other threads may do other segments meanwhile.
    void (*sink)(SlSand *sand, SlSegments strip);
    // All else that cells do, from row bottom - 1 up to row top. It reaches three rows further.
    void (*advance_band)(SlSand *sand, int top, int bottom);
    // Writes rows top to bottom - 1 of the next air.
    void (*solve_air)(SlSand *sand, int top, int bottom, float *scratch);
    // Fills in `surveys` for those of `segments` that it returns: the ones with resting liquid.
    SlSegments (*survey)(const SlSand *sand, int row, SlSegments segments, SlSurvey *surveys);
    // The cells of the segment at `place` that a fill changes, were they all inside its shape.
    SlMask (*choose)(const SlSand *sand, int place, const SlFill *fill, uint32_t key);
    void (*picture)(const SlSand *sand, uint8_t *materials, uint8_t *tints, uint8_t *smoke);
};

SL_SIMD_DECLARE(const SlSandKernels, sl_sand_kernels);
