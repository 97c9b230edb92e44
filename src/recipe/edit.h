// Changes to a recipe that nobody else holds yet, such as one from sl_recipe_copy. Each changes the lines concerned
// and no others. One that fails, for want of memory or because the result would not be valid, changes nothing.
#pragma once
#include "recipe/recipe.h"

// Any change at all: copy the recipe's document, change that, and hand it over here, which frees it. Files are read
// only if they are newly named. The errors go to `messages` unless that is NULL.
bool sl_recipe_revise(SlRecipe *recipe, SlDocument *document, SlBuffer *messages);
// The same for a document that names a file of these bytes, which the recipe then holds as it does a recording's. The
// species keep their order.
bool sl_recipe_revise_with_file(SlRecipe *recipe, SlDocument *document, const char *name, const SlBuffer *bytes,
                                SlBuffer *messages);
// Makes a line such as "friction 0.5 red" hold: changes the last one with that command and subject, or adds it.
bool sl_recipe_set(SlRecipe *recipe, const char *format, ...) SL_PRINTF(2);
bool sl_recipe_set_look(SlRecipe *recipe, const SlLook *look);

enum { SL_MAX_SETTINGS = 64 };
// What takes the place of a recipe's own values. What is NULL stays.
typedef struct SlOverrides {
    const SlForceLaw *law;
    const uint64_t *seed;
    const char *const *settings; // each is NAME=VALUE, for a `let`
    int setting_count;
} SlOverrides;
// Its errors and warnings go to `messages`, unless that is NULL.
bool sl_recipe_override(SlRecipe *recipe, const SlOverrides *overrides, SlBuffer *messages);

// Gives a pair's first rule. Where the pair has none, returns false and gives a rule with usual cuts and no peak.
bool sl_recipe_get_rule(const SlRecipe *recipe, int mover, int source, SlRule *rule);
// Replaces the first rule of the pair, or adds one. Here and below, numbers are held to the limits.
bool sl_recipe_set_rule(SlRecipe *recipe, SlRule rule);
bool sl_recipe_replace_rule(SlRecipe *recipe, int index, SlRule rule); // with one for the same pair
// Replaces them all. Each takes over a line of its pair while there is one.
bool sl_recipe_set_rules(SlRecipe *recipe, const SlRule *rules, int count);

// Adds a species with a free name, its own colour, `count` particles and no rules. Returns its index, or -1.
int sl_recipe_add_species(SlRecipe *recipe, int count);
// Drops a species with every line that names it. Later species move down by one.
bool sl_recipe_remove_species(SlRecipe *recipe, int species);
// It keeps its place and its colour. Fails if the name is taken or is no valid one.
bool sl_recipe_rename_species(SlRecipe *recipe, int species, const char *name);
// Gives one species the colour 0xRRGGBB. The others keep the colours that they show, and the palette is turned off.
bool sl_recipe_recolor_species(SlRecipe *recipe, int species, uint32_t color);
int sl_recipe_species_population(const SlRecipe *recipe, int species); // at the start
// Scales the species' placements to `count` particles in all, or as many as the limit allows.
bool sl_recipe_recount_species(SlRecipe *recipe, int species, int count);

// The colours, law, friction and rules as recipe lines, for the clipboard.
void sl_recipe_write_rules(const SlRecipe *recipe, SlBuffer *text);
// A copy of `recipe` with its rules replaced by those in such text. Species that are new follow the old ones, each with
// the mean population of those. Text that starts with `window` is a whole recipe, and is returned as it is.
// Returns a recipe to release, or NULL with the reasons in `messages`.
SlRecipe *sl_recipe_paste(const SlRecipe *recipe, const char *text, size_t size, SlBuffer *messages);

// Repeats in a newly loaded, unedited recipe the edits that were made to `edited` since that was loaded from an earlier
// version of the file. Wherever the file has changed too, the file wins.
bool sl_recipe_keep_edits(SlRecipe *reloaded, const SlRecipe *edited);
// Whether it came from a file and has had no edit since.
bool sl_recipe_is_as_loaded(const SlRecipe *recipe);

// Whether both start the same world: size, grid, seed, particles and cells. If so, a running world can take one in the
// place of the other and keep what it holds.
bool sl_recipe_same_start(const SlRecipe *a, const SlRecipe *b);
