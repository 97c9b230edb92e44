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

bool sl_is_separator(char character) { return character == '/' || character == sl_native_separator; }

// Our own names are written with '/'. Users see the separator that they are used to.
static SlPath with_usual_separators(SlPath path)
{
    for (char *slash = strchr(path.text, '/'); slash; slash = strchr(slash + 1, '/')) { *slash = sl_native_separator; }
    return path;
}

SlPath sl_path_in(const char *folder, const char *name)
{
    SlPath path;
    const bool has_separator = folder[0] && sl_is_separator(folder[strlen(folder) - 1]);
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, has_separator ? "" : "/", name);
    return with_usual_separators(path);
}

const char *sl_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !sl_is_separator(name[-1])) { name--; }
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

SlPath sl_program_path(void)
{
    SlPath program = {""};
    uv_exepath(program.text, &(size_t){sizeof program.text});
    return program;
}

SlPath sl_bundled_path(const char *name)
{
    const SlPath program = sl_program_path();
    const SlPath in_build = sl_path_beside(program.text, "res/materials.json");
    const SlPath installed = sl_path_beside(program.text, "../share/somelife/");
    return with_usual_separators(
        sl_path_beside(SL_FS(access, in_build.text, F_OK) == 0 ? program.text : installed.text, name));
}

SlPath sl_user_home_path(void)
{
    SlPath home = {""};
    return uv_os_homedir(home.text, &(size_t){sizeof home.text}) == 0 ? home : (SlPath){""};
}

static SlPath user_path(const char *variable, SlUserFolder folder, const char *name)
{
    const char *chosen = getenv(variable);
    if (chosen && sl_native_is_absolute(chosen)) { return sl_path_in(chosen, name); }
    const SlPath usual = sl_native_user_folder(folder);
    return usual.text[0] ? sl_path_in(usual.text, name) : usual;
}

SlPath sl_user_config_path(const char *name) { return user_path("XDG_CONFIG_HOME", SL_FOLDER_CONFIG, name); }
SlPath sl_user_state_path(const char *name) { return user_path("XDG_STATE_HOME", SL_FOLDER_STATE, name); }
SlPath sl_user_documents_path(const char *name) { return user_path("XDG_DOCUMENTS_DIR", SL_FOLDER_DOCUMENTS, name); }
