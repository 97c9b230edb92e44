// dual/creature.h on the CPU: plainly for one particle, and in vectors for many.
#pragma once
#include "backend/encounter.h"
#include "laws/laws.h"
#include "life/bins.h"

// The particles as they were when the step began.
typedef struct SlHostCrowd {
    const SlLaws *laws;
    const SlParticles *particles;
    const SlBins *bins; // in which they are sorted; without them, every search looks at all
    SlCreatureStep step;
    const SlSandView *sand; // or NULL
} SlHostCrowd;

// Takes a particle with the forces added to its velocity, and does its bonds, swimming and burning.
SlParticle sl_plain_live(const SlHostCrowd *crowd, SlParticle particle);
// After that. The line is SL_NOTHING if none acts. sl_choose_line tells of `worth_trying`.
SlEncounter sl_find_encounter(const SlHostCrowd *crowd, SlParticle particle, int index, uint32_t worth_trying);

// Both for a run of `next`, whose places are those of the crowd. If `moves`, friction and the move follow, as in a
// world with no cells.
typedef void SlLiveAll(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end, bool moves,
                       SlEncounters *encounters);
SL_SIMD_DECLARE(SlLiveAll, sl_live_all);

// Its parts that look at the neighbours, for a run of at most SL_LIVE_BATCH.
enum { SL_LIVE_BATCH = 1024 };
typedef void SlFeelBondsAll(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end);
SL_SIMD_DECLARE(SlFeelBondsAll, sl_feel_bonds_all);
// Sets in `worth_trying`, which starts at `begin`, the bits of the touches whose chance comes up with a partner's
// species in range.
typedef void SlFeelTouchesAll(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end,
                              uint32_t *worth_trying);
SL_SIMD_DECLARE(SlFeelTouchesAll, sl_feel_touches_all);
