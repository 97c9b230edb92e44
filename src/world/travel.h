// sl_travel and sl_choose_meet for many particles at once, on the CPU.
#pragma once
#include "world/backend.h"
#include "world/host_habitat.h"

// One thread's, on a cache line of its own.
typedef struct SlFindings {
    _Alignas(64) SlBuffer encounters;
    SlBuffer stirrings; // one for each particle that stirs
} SlFindings;

typedef void SlTravelAll(const SlHostHabitat *shared_habitat, const SlStepInput *input, const SlParticles *particles,
                         int begin, int end, SlFindings *findings);
SL_SIMD_DECLARE(SlTravelAll, sl_travel_all);
