// The vectorised parts of the particle step.
#pragma once
#include "base/simd.h"
#include "life/grid.h"
#include "life/lane_rules.h"

typedef struct SlKernelJob {
    const SlRuleTable *table;
    const SlLaneRules *rules;
    const SlGrid *grid;
    SlParticles sorted, next;
    bool move; // if not, `next` gets the old positions, and the velocities with the forces added and no friction
    const atomic_bool *abandon;
} SlKernelJob;

// How wide the blocks of movers were, weighted by their work. Square blocks meet the fewest sources.
typedef struct SlBlockShape {
    double weighted_width, weight;
} SlBlockShape;

typedef struct SlKernel {
    int lanes;
    // Fills the keys and the summary of one chunk.
    void (*find_keys)(const SlGrid *grid, const SlParticles *particles, int chunk);
    // Advances the sorted particles from `begin` up to `end` into the same places of `next`.
    SlBlockShape (*advance)(const SlKernelJob *job, int begin, int end);
} SlKernel;

SL_SIMD_DECLARE(const SlKernel, sl_life_kernel);
