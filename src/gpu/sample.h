// Checks a step: a few particles, drawn afresh each time, take it on the CPU too, in plain loops.
#pragma once
#include "cpu/scents.h"
#include "gpu/swarm.h"

// Starts as {0}. Every call needs the GPU's context to be current.
typedef struct SlSampleCheck {
    SlGpuBuffer message;
    uint32_t draws;
    SlParticles neighbours;
    SlScents scents;
    SlParticle expected[SL_SAMPLE_SIZE];
    int expected_meets[SL_SAMPLE_SIZE], expected_triggers[SL_SAMPLE_SIZE]; // lines
} SlSampleCheck;

void sl_sample_free(SlSampleCheck *check);
// Before the step: draws the sample, and works out what should become of it.
bool sl_sample_predict(SlSampleCheck *check, SlGpuSwarm *swarm, const SlLaws *laws, const SlStepInput *input,
                       SlError *err);
// After it; without `effects`, only the particles are compared. On a mismatch the GPU is distrusted.
bool sl_sample_compare(SlSampleCheck *check, SlGpuSwarm *swarm, const SlEffects *effects, SlError *err);
