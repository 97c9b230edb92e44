// Random rules and recipes. A seed gives the same ones on every machine.
#pragma once
#include "recipe/recipe.h"

const char *sl_generator_name(int generator); // NULL past the last; 0 is "random"

// These two change a recipe that nobody else holds yet, and fail without memory.
// Replaces all rules with one for each pair, scaled to the recipe's law and density.
bool sl_generate_rules(SlRecipe *recipe, int generator, uint64_t seed);
// Nudges the peak and the cuts of every rule.
bool sl_mutate_rules(SlRecipe *recipe, uint64_t seed);

// Each gives a whole recipe to release, or NULL with `err` set: of particles with rules, or of creatures.
SlRecipe *sl_generate_recipe(uint64_t seed, SlError *err);
SlRecipe *sl_generate_ecology(uint64_t seed, SlError *err);
SlRecipe *sl_parse_generated(SlBuffer *text, SlError *err); // for those two; it frees the text
