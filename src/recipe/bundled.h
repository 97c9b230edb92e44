// The recipes that came with the program.
#pragma once
#include "platform/file.h"
#include <stdio.h>
#include <string.h>

static inline SlPath sl_bundled_recipe_folder(void) { return sl_bundled_path("recipes"); }
static inline SlNames sl_bundled_recipe_names(void) { return sl_folder_names(sl_bundled_recipe_folder().text, ".txt"); }

static inline SlPath sl_bundled_recipe_path(const char *name)
{
    SlPath path = sl_path_in(sl_bundled_recipe_folder().text, name);
    const size_t length = strlen(path.text);
    snprintf(path.text + length, sizeof path.text - length, ".txt");
    return path;
}
