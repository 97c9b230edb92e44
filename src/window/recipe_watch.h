// Notices edits to the file of the recipe in force, and to the files that it names, and loads it again.
#pragma once
#include "recipe/recipe.h"

// Starts as {0}.
typedef struct SlRecipeWatch {
    SlPath path;     // empty for a recipe that came from no file
    SlInputs inputs; // of the last attempt to load it, good or not
    uint64_t seen_stamp;
    double checked_at;
} SlRecipeWatch;

typedef struct SlReload {
    bool happened;
    SlRecipe *recipe; // to release; NULL if the file has errors
} SlReload;

void sl_recipe_watch_free(SlRecipeWatch *watch);
// Turns to the file of `recipe`, and returns whether that is another one than before.
bool sl_recipe_watch_follow(SlRecipeWatch *watch, const SlRecipe *recipe);
// Call it often: it looks only now and then. The errors and warnings of a reload are added to `messages`.
SlReload sl_recipe_watch_check(SlRecipeWatch *watch, double now, SlBuffer *messages);
