#include "app/window_watch.h"
#include "base/hash.h"
#include "recipe/edit.h"
#include <string.h>

static const double SECONDS_BETWEEN_CHECKS = 0.1;

static uint64_t stamp_file(uint64_t stamp, const char *path)
{
    const SlFileInfo info = sl_file_info(path);
    return sl_hash_word(sl_hash_word(stamp, info.size), (uint64_t)info.modified);
}

static uint64_t stamp_files(const SlWatch *watch)
{
    uint64_t stamp = stamp_file(0, watch->path.text);
    for (int i = 1; watch->loaded && sl_recipe_input(watch->loaded, i); i++) {
        stamp = stamp_file(stamp, sl_recipe_input(watch->loaded, i));
    }
    return stamp;
}

// A pipe cannot be read twice, and a file that an editor is replacing may be gone for a moment.
static bool can_load(const SlWatch *watch) { return sl_file_info(watch->path.text).is_regular; }

void sl_watch_free(SlWatch *watch)
{
    sl_recipe_release(watch->loaded);
    *watch = (SlWatch){0};
}

bool sl_watch_follow(SlWatch *watch, const SlRecipe *recipe)
{
    const char *path = sl_recipe_path(recipe) ? sl_recipe_path(recipe) : "";
    if (strcmp(path, watch->path.text) == 0) { return false; }
    sl_watch_free(watch);
    snprintf(watch->path.text, sizeof watch->path.text, "%s", path);
    // The recipe in force may have been edited in the window, so only the file can tell what a later edit changed.
    SlBuffer ignored = {0};
    watch->loaded = can_load(watch) ? sl_recipe_load(path, &ignored) : NULL;
    sl_buffer_free(&ignored);
    watch->loaded_stamp = watch->seen_stamp = stamp_files(watch);
    return true;
}

SlReload sl_watch_check(SlWatch *watch, double now, SlBuffer *messages)
{
    if (now - watch->checked_at < SECONDS_BETWEEN_CHECKS) { return (SlReload){0}; }
    watch->checked_at = now;
    if (!can_load(watch)) { return (SlReload){0}; }
    // A file that changed since the last look may be only half written.
    const uint64_t stamp = stamp_files(watch);
    const bool is_settled = stamp == watch->seen_stamp;
    watch->seen_stamp = stamp;
    if (!is_settled || stamp == watch->loaded_stamp) { return (SlReload){0}; }

    watch->loaded_stamp = stamp;
    SlReload reload = {.happened = true, .recipe = sl_recipe_load(watch->path.text, messages)};
    if (!reload.recipe) { return reload; }
    reload.restarts = !watch->loaded || !sl_recipe_same_start(watch->loaded, reload.recipe);
    const bool is_unchanged_since = stamp_files(watch) == stamp;
    sl_recipe_release(watch->loaded);
    watch->loaded = sl_recipe_copy(reload.recipe);
    // The new version may name other files.
    if (is_unchanged_since) { watch->loaded_stamp = watch->seen_stamp = stamp_files(watch); }
    return reload;
}
