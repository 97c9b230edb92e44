// Notices edits to the file of the recipe in force, and to the files that it names, and loads it again.
#pragma once
#include "recipe/recipe.h"

// Starts as {0}.
typedef struct SlWatch {
    SlPath path;            // empty for a recipe that came from no file
    const SlRecipe *loaded; // the file's last good version, or NULL
    uint64_t loaded_stamp, seen_stamp;
    double checked_at;
} SlWatch;

typedef struct SlReload {
    bool happened;
    SlRecipe *recipe; // to release; NULL if the file has errors
    bool restarts;    // it differs from the version before in how the world starts
} SlReload;

void sl_watch_free(SlWatch *watch);
// Turns to the file of `recipe`, and returns whether that is another one than before.
bool sl_watch_follow(SlWatch *watch, const SlRecipe *recipe);
// Call it often: it looks only now and then. The errors and warnings of a reload are added to `messages`.
SlReload sl_watch_check(SlWatch *watch, double now, SlBuffer *messages);
