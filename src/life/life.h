// The particle step on the CPU. Pure simulation: no I/O, no GL, no clock.
#pragma once
#include "base/common.h"
#include "life/bins.h"
#include "life/rules.h"
#include "simd/dispatch.h"

// The memory that the step takes for each particle: two copies of it, its key and its bins.
static inline size_t sl_life_particle_size(SlColumnSet optional) { return 2 * sl_particle_size(optional) + 12; }

typedef struct SlLife SlLife;

typedef enum SlStepResult {
    SL_STEP_DONE,
    SL_STEP_ABANDONED, // the state before it is whole
    SL_STEP_FAILED,    // `err` is set
} SlStepResult;

// Takes over friction and the move. It is called, from several threads at once, for runs of particles that have their
// old positions, and their velocities with the forces added.
typedef struct SlMover {
    void (*move)(void *context, const SlParticles *particles, int begin, int end);
    void *context;
} SlMover;

// Returns an engine with no particles and no rules, or NULL with `err` set. Neither argument ever changes a result.
SlLife *sl_life_create(int threads, SlSimd simd, SlError *err);
void sl_life_destroy(SlLife *life); // Accepts NULL.
// Borrows the table until the next call.
bool sl_life_set_rules(SlLife *life, const SlRuleTable *table, SlError *err);
// In no particular order. The caller may change them between steps.
SlParticles *sl_life_particles(SlLife *life);
// For a mover: the particles as the step found them, in the places that it is given, and the bins that they are in.
const SlParticles *sl_life_sorted(const SlLife *life);
const SlBins *sl_life_bins(const SlLife *life);
// `mover` may be NULL. Once `abandon` is set, it must stay so until this returns.
SlStepResult sl_life_step(SlLife *life, const SlMover *mover, const atomic_bool *abandon, SlError *err);
