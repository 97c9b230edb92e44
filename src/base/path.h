// Places that depend on the process and its user.
#pragma once
#include "base/file.h"

// The path of an existing file from the root, with links resolved. Returns NULL or memory for free().
char *sl_absolute_path(const char *path);
// `name` in the user's XDG config folder. Empty for a user without one.
SlPath sl_user_config_path(const char *name);
