// sl_travel and sl_choose_meet for many particles at once, on the CPU.
#pragma once
#include "backend/backend.h"
#include "cpu/host_habitat.h"

// One thread's, on a cache line of its own.
typedef struct SlThreadEffects {
    _Alignas(64) SlEncounters encounters;
    SlEncounters triggered;
    SlStirrings stirrings; // one for each particle that stirs
} SlThreadEffects;

typedef void SlTravelAll(const SlHostHabitat *shared_habitat, const SlStepInput *input, const SlParticles *particles,
                         int begin, int end, SlThreadEffects *thread_effects);
SL_SIMD_DECLARE(SlTravelAll, sl_travel_all);
