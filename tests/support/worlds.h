// Worlds from recipe text, for tests. Anything that goes wrong fails the test.
#pragma once
#include "world/world.h"

const SlRecipe *parse_recipe(const char *text);
SlWorld *world_with(const SlWorldDesc *desc, const char *text, uint64_t seed);
SlWorld *world_from(const char *text, uint64_t seed); // on one thread
void step_world(SlWorld *world, int steps);
void command_world(SlWorld *world, SlCommand command);
uint64_t world_hash(SlWorld *world);
const SlFrame *world_frame(SlWorld *world); // with its particles and state; to release
int count_species(SlWorld *world, const char *name);
int count_cells(SlWorld *world, int material);
