// The vectorised parts of the particle step.
#pragma once
#include "life/bins.h"
#include "life/lane_rules.h"
#include "simd/dispatch.h"

typedef struct SlLifeJob {
    const SlRuleTable *table;
    const SlLaneRules *rules;
    const SlBins *bins;
    SlParticles sorted, next;
    bool move; // if not, `next` gets the old positions, and the velocities with the forces added and no friction
    const atomic_bool *abandon;
} SlLifeJob;

// How wide the blocks of movers were, weighted by their work. Square blocks meet the fewest sources.
typedef struct SlBlockShape {
    double weighted_width, weight;
} SlBlockShape;

typedef struct SlLifeKernel {
    int lanes;
    // Advances the sorted particles from `begin` up to `end`, all of one group, into the same places of `next`.
    SlBlockShape (*advance)(const SlLifeJob *job, int group, int begin, int end);
} SlLifeKernel;

SL_SIMD_DECLARE(const SlLifeKernel, sl_life_kernel);
