#include "support/testing.h"
#include "base/common.h"
#include "platform/fs_call.h"
#include "platform/output_file.h"
#include <string.h>

static SlPath folder;

bool text_contains(const char *text, const char *part) { return text && strstr(text, part); }

const char *find_bytes(const SlBuffer *bytes, const void *part, size_t size)
{
    for (size_t at = 0; at + size <= bytes->size; at++) {
        if (memcmp(bytes->data + at, part, size) == 0) { return bytes->data + at; }
    }
    return NULL;
}

static void remove_tree(const char *path)
{
    if (sl_file_remove(path)) { return; }
    uv_fs_t request;
    uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
        remove_tree(sl_path_in(path, entry.name).text);
    }
    uv_fs_req_cleanup(&request);
    SL_FS(rmdir, path);
}

static void remove_folder(void)
{
    uv_chdir(sl_path_beside(folder.text, ".").text); // Windows does not remove a working folder
    remove_tree(folder.text);
}

SlPath scratch_path(const char *name)
{
    if (!folder.text[0]) {
        uv_fs_t request;
        require(uv_os_tmpdir(folder.text, &(size_t){sizeof folder.text}) == 0);
        require(uv_fs_mkdtemp(NULL, &request, sl_path_in(folder.text, "somelife-test-XXXXXX").text, NULL) == 0);
        folder = sl_path(request.path);
        uv_fs_req_cleanup(&request);
        atexit(remove_folder);
    }
    return sl_path_in(folder.text, name);
}

void scratch_folder(const char *name)
{
    SlError err;
    require(sl_folder_make(scratch_path(name).text, &err));
}

// libuv would set it where Windows' C library does not look.
void set_variable(const char *name, const char *value)
{
    static char settings[8][sizeof(SlPath)];
    int slot = 0;
    while (settings[slot][0] &&
           (strcspn(settings[slot], "=") != strlen(name) || strncmp(settings[slot], name, strlen(name)) != 0)) {
        require(++slot < SL_COUNT_OF(settings));
    }
    snprintf(settings[slot], sizeof settings[slot], "%s=%s", name, value);
    require(putenv(settings[slot]) == 0);
}

SlPath scratch_file(const char *name, const char *text)
{
    const SlPath path = scratch_path(name);
    SlError err;
    require(sl_file_write(path.text, text, strlen(text), &err));
    return path;
}
