// Which file each world of this window belongs to. Undo can go back to an earlier world, so they are all remembered.
#pragma once
#include "recipe/recipe.h"

typedef struct SlWorldFile {
    uint64_t lineage; // of its recipes
    SlPath source;    // that it was opened from or last saved to; empty for none
    SlPath home;      // that it is named after; it differs for a copy that was kept unasked
    bool may_save;    // to `home`, which is a saved world, without asking
} SlWorldFile;

typedef SL_ARRAY(SlWorldFile) SlWorldFiles;

// One that was never noted belongs to its recipe's file, if that has one.
SlWorldFile sl_world_file(const SlWorldFiles *files, const SlRecipe *recipe);
// `home` is NULL where that is `source` itself.
void sl_world_files_note(SlWorldFiles *files, const SlRecipe *recipe, const char *source, const char *home,
                         bool is_saved_world);
SlPath sl_world_file_name(const SlWorldFile *file); // fit to show
