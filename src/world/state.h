// A world's exact state as bytes. docs/recording-format.md leads to the layout.
#pragma once
#include "life/particles.h"
#include "recipe/recipe.h"

// Replaces `particles` with those of a frame's `state`, in order of id. Trusts nothing.
bool sl_state_read_particles(const SlBuffer *state, const SlRecipe *recipe, SlParticles *particles, SlError *err);
