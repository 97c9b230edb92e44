#include "base/path.h"
#include <stdlib.h>

char *sl_absolute_path(const char *path) { return realpath(path, NULL); }

SlPath sl_user_config_path(const char *name)
{
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    SlPath path = {""};
    if (folder && folder[0] == '/') {
        snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    } else if (home && home[0]) {
        snprintf(path.text, sizeof path.text, "%s/.config/%s", home, name);
    }
    return path;
}
