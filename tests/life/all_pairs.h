// The particle step with no grid, no vectors and no threads: what every fast path must equal, bit for bit.
#pragma once
#include "life/life.h"

// As sl_life_step does, with the same meaning of `mover`.
void all_pairs_step(const SlRuleTable *table, SlParticles *particles, const SlMover *mover);
