#include "platform/path.h"
#include "platform/fs_call.h"
#include "platform/native.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SlPath sl_path(const char *text)
{
    SlPath path;
    snprintf(path.text, sizeof path.text, "%s", text);
    return path;
}

SlPath sl_path_in(const char *folder, const char *name)
{
    SlPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

const char *sl_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !sl_native_is_separator(name[-1])) { name--; }
    return name;
}

SlPath sl_path_beside(const char *file, const char *name)
{
    SlPath path;
    const int folder_length = sl_native_is_absolute(name) ? 0 : (int)(sl_path_name(file) - file);
    snprintf(path.text, sizeof path.text, "%.*s%s", folder_length, file, name);
    return path;
}

const char *sl_path_extension(const char *path)
{
    const char *dot = strrchr(sl_path_name(path), '.');
    return dot ? dot : "";
}

char *sl_absolute_path(const char *path)
{
    uv_fs_t request;
    char *absolute = uv_fs_realpath(NULL, &request, path, NULL) == 0 ? strdup(request.ptr) : NULL;
    uv_fs_req_cleanup(&request);
    return absolute;
}

SlPath sl_path_from_root(const char *path)
{
    char *absolute = sl_absolute_path(path);
    const SlPath result = sl_path(absolute ? absolute : path);
    free(absolute);
    return result;
}

SlPath sl_bundled_path(const char *name)
{
    SlPath program = {""};
    uv_exepath(program.text, &(size_t){sizeof program.text});
    const SlPath in_build = sl_path_beside(program.text, "res/materials.json");
    const SlPath installed = sl_path_beside(program.text, "../share/somelife/");
    return sl_path_beside(SL_FS(access, in_build.text, F_OK) == 0 ? program.text : installed.text, name);
}

SlPath sl_user_home_path(void)
{
    SlPath home = {""};
    return uv_os_homedir(home.text, &(size_t){sizeof home.text}) == 0 ? home : (SlPath){""};
}

static SlPath user_path(SlUserFolder folder, const char *name)
{
    const char *chosen = getenv(folder.variable);
    if (chosen && sl_native_is_absolute(chosen)) { return sl_path_in(chosen, name); }
    const SlPath home = sl_user_home_path();
    if (!home.text[0]) { return home; }
    const SlPath usual = sl_path_in(home.text, folder.in_home);
    return sl_path_in(usual.text, name);
}

SlPath sl_user_config_path(const char *name) { return user_path(sl_native_config_folder, name); }
SlPath sl_user_state_path(const char *name) { return user_path(sl_native_state_folder, name); }
SlPath sl_user_documents_path(const char *name) { return user_path(sl_native_documents_folder, name); }
