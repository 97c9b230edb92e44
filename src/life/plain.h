// One particle's step with no bins and no vectors: what the fast paths are compared with.
#pragma once
#include "life/particles.h"
#include "life/rules.h"

// Adds the forces from all of `sources` to the velocity.
SlParticle sl_plain_accelerate(const SlRuleTable *table, const SlParticles *sources, SlParticle mover);
// Friction and the move, in a world with no cells.
SlParticle sl_plain_move(const SlRuleTable *table, SlParticle particle);
