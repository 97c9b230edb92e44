#include "window/recipe_watch.h"
#include <string.h>

static const double SECONDS_BETWEEN_CHECKS = 0.1;

void sl_recipe_watch_free(SlRecipeWatch *watch)
{
    sl_inputs_free(&watch->inputs);
    *watch = (SlRecipeWatch){0};
}

bool sl_recipe_watch_follow(SlRecipeWatch *watch, const SlRecipe *recipe)
{
    const char *path = sl_recipe_path(recipe) ? sl_recipe_path(recipe) : "";
    if (strcmp(path, watch->path.text) == 0) { return false; }
    sl_recipe_watch_free(watch);
    watch->path = sl_path(path);
    // As they stood when this recipe was read, so that an edit since then counts, whatever was open meanwhile.
    watch->inputs = sl_inputs_copy(sl_recipe_inputs(recipe));
    return true;
}

SlReload sl_recipe_watch_check(SlRecipeWatch *watch, double now, SlBuffer *messages)
{
    if (now - watch->checked_at < SECONDS_BETWEEN_CHECKS) { return (SlReload){0}; }
    watch->checked_at = now;
    // A pipe cannot be read twice, and a file that an editor is replacing may be gone for a moment.
    if (!sl_file_info(watch->path.text).is_regular) { return (SlReload){0}; }
    // A file that changed since the last look may be only half written.
    const uint64_t stamp = sl_inputs_stamp_now(&watch->inputs);
    const bool is_settled = stamp == watch->seen_stamp;
    watch->seen_stamp = stamp;
    if (!is_settled || stamp == watch->inputs.stamp) { return (SlReload){0}; }
    return (SlReload){.happened = true, .recipe = sl_recipe_load_noting(watch->path.text, &watch->inputs, messages)};
}
