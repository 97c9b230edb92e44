// Changes to a recipe that nobody else holds yet, such as one from sl_recipe_copy. Each leaves a valid recipe.
#pragma once
#include "recipe/recipe.h"

// Sets the law and the seed, each unless it is NULL. Fails without memory.
bool sl_recipe_override(SlRecipe *recipe, const SlLaw *law, const uint64_t *seed);

// Gives a pair's first rule. Where the pair has none, returns false and gives a rule with usual cuts and no peak.
bool sl_recipe_get_rule(const SlRecipe *recipe, int mover, int source, SlRule *rule);
// Replaces the first rule of the pair, or adds one; its numbers are held to the limits. Fails without memory.
bool sl_recipe_set_rule(SlRecipe *recipe, SlRule rule);

// Adds a species with a free name, its own colour, `count` particles and no rules. Returns its index, or -1 if full.
int sl_recipe_add_species(SlRecipe *recipe, int count);
// Drops a species with every line that names it. Later species move down by one.
void sl_recipe_remove_species(SlRecipe *recipe, int species);
// Gives one species the colour 0xRRGGBB. The others keep the colours that they show, and the palette is turned off.
void sl_recipe_recolor_species(SlRecipe *recipe, int species, uint32_t color);
int sl_recipe_species_population(const SlRecipe *recipe, int species); // at the start
// Scales the species' placements to `count` particles in all, or as many as the limit allows. Fails without memory.
bool sl_recipe_recount_species(SlRecipe *recipe, int species, int count);

// The colours, law, friction and rules as recipe lines, for the clipboard.
void sl_recipe_write_rules(const SlRecipe *recipe, SlBuffer *text);
// A copy of `recipe` with its rules replaced by those in such text. Species that are new follow the old ones, each with
// the mean population of those. Text that starts with `window` is a whole recipe, and is returned as it is.
// Returns a recipe to release, or NULL with the reasons in `messages`.
SlRecipe *sl_recipe_paste(const SlRecipe *recipe, const char *text, size_t size, SlBuffer *messages);

// Whether both start the same world: size, grid, seed, particles and cells. If so, a running world can take one in the
// place of the other and keep what it holds.
bool sl_recipe_same_start(const SlRecipe *a, const SlRecipe *b);
