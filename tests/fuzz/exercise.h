// What must hold of anything that a reader accepts. Large worlds are made small first, or left out.
#pragma once
#include "frame/frame.h"

// It names a place, and then a cause.
void check_message(const char *message);
// It is safe to draw and to dump.
void check_frame(const SlFrame *frame);
// It can be written and read back, and gives one world with any instruction set and across a save.
void exercise_recipe(const SlRecipe *recipe);
// A running world takes `after` in the place of `before`.
void exercise_change(const SlRecipe *before, const SlRecipe *after);
// A frame's exact state is refused, or runs.
void exercise_state(const SlFrame *frame);
