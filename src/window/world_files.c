#include "window/world_files.h"
#include "run/kept_worlds.h"
#include "text/words.h"
#include <string.h>

SlWorldFile sl_world_file(const SlWorldFiles *files, const SlRecipe *recipe)
{
    for (int i = files->count - 1; i >= 0; i--) {
        if (files->items[i].lineage == sl_recipe_lineage(recipe)) { return files->items[i]; }
    }
    const SlPath path = sl_path(sl_recipe_path(recipe) ? sl_recipe_path(recipe) : "");
    return (SlWorldFile){sl_recipe_lineage(recipe), path, path, false};
}

void sl_world_files_note(SlWorldFiles *files, const SlRecipe *recipe, const char *source, const char *home,
                         bool is_saved_world)
{
    const bool is_nameless = !home && sl_is_kept_world(source);
    const SlWorldFile file = {sl_recipe_lineage(recipe), sl_path_from_root(source),
                              is_nameless ? sl_path("") : sl_path_from_root(home ? home : source),
                              is_saved_world && !is_nameless};
    if (files->count > 0 && files->items[files->count - 1].lineage == file.lineage) { files->count--; }
    SL_ARRAY_ADD(files, file);
}

SlPath sl_world_file_name(const SlWorldFile *file)
{
    SlPath name = sl_path(file->home.text[0] ? sl_path_name(file->home.text) : "untitled");
    char *extension = strrchr(name.text, '.');
    if (extension && extension != name.text) { *extension = '\0'; }
    sl_text_make_printable(name.text, false);
    return name;
}
