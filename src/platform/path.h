// The names of files, and the places that depend on the program and its user. All are UTF-8.
#pragma once
#include <stdbool.h>

typedef struct SlPath {
    char text[4096];
} SlPath;

bool sl_is_separator(char character);
SlPath sl_path(const char *text);
SlPath sl_path_in(const char *folder, const char *name);
// `name` as seen from the folder that holds `file`.
SlPath sl_path_beside(const char *file, const char *name);
const char *sl_path_name(const char *path);      // the part after the last separator
const char *sl_path_extension(const char *path); // with its dot; or empty
// The path of an existing file from the root, with links resolved. Returns NULL or memory for free().
char *sl_absolute_path(const char *path);
SlPath sl_path_from_root(const char *path); // the same; or `path` itself, where there is no such file

SlPath sl_program_path(void);
// A file or folder that came with the program, such as "res/materials.json" or "recipes".
SlPath sl_bundled_path(const char *name);
// `name` in the user's folder for settings, or for what the program keeps by itself. Empty for a user without one.
SlPath sl_user_config_path(const char *name);
SlPath sl_user_state_path(const char *name);
SlPath sl_user_documents_path(const char *name); // for what the user saves
SlPath sl_user_home_path(void);
