#include "platform/file.h"
#include "platform/fs_call.h"
#include "platform/native.h"
#include <stdlib.h>
#include <string.h>

SlFileInfo sl_file_info(const char *path)
{
    uv_fs_t request;
    const bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    if (!exists) { return (SlFileInfo){0}; }
    const uv_stat_t *status = &request.statbuf;
    return (SlFileInfo){.exists = true,
                        .is_regular = S_ISREG(status->st_mode),
                        .is_folder = S_ISDIR(status->st_mode),
                        .size = status->st_size,
                        .modified = status->st_mtim.tv_sec * INT64_C(1000000000) + status->st_mtim.tv_nsec,
                        .device = status->st_dev,
                        .node = status->st_ino,
                        .permissions = (int)(status->st_mode & 0777)};
}

static bool same_node(const char *a, const char *b)
{
    const SlFileInfo first = sl_file_info(a), second = sl_file_info(b);
    return first.exists && second.exists && first.device == second.device && first.node == second.node;
}

bool sl_same_file(const char *a, const char *b)
{
    const SlFileInfo info = sl_file_info(a);
    if (info.exists) { return info.is_regular && same_node(a, b); }
    const SlPath folder_a = sl_path_beside(a, "."), folder_b = sl_path_beside(b, ".");
    return sl_native_same_name(sl_path_name(a), sl_path_name(b)) && same_node(folder_a.text, folder_b.text);
}

static int newest_first(const void *a, const void *b)
{
    const int64_t first = ((const SlDatedFile *)a)->modified, second = ((const SlDatedFile *)b)->modified;
    return (first < second) - (first > second);
}

void sl_sort_newest_first(SlDatedFile *files, int count)
{
    if (count > 0) { qsort(files, (size_t)count, sizeof *files, newest_first); }
}

bool sl_file_remove(const char *path) { return SL_FS(unlink, path) == 0; }

bool sl_folder_make(const char *path, SlError *err)
{
    enum { OWNER_ONLY = 0700 };
    SlPath above = sl_path(path);
    for (char *end = above.text; *end; end++) {
        if (!sl_is_separator(*end)) { continue; }
        *end = '\0';
        SL_FS(mkdir, above.text, OWNER_ONLY); // if that matters, the last one fails too
        *end = path[end - above.text];
    }
    const int code = SL_FS(mkdir, path, OWNER_ONLY);
    return sl_file_info(path).is_folder ||
           sl_fail(err, "%s: cannot make the folder: %s", path, sl_native_error_text(code));
}

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

SlNames sl_folder_names(const char *folder, const char *suffix)
{
    uv_fs_t request;
    const int entries = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    SlNames list = {entries > 0 ? calloc((size_t)entries, sizeof *list.names) : NULL, 0};
    for (uv_dirent_t entry; list.names && uv_fs_scandir_next(&request, &entry) == 0;) {
        const int stem = (int)strlen(entry.name) - (int)strlen(suffix);
        char *name =
            stem > 0 && entry.name[0] != '.' && strcmp(entry.name + stem, suffix) == 0 ? strdup(entry.name) : NULL;
        if (!name) { continue; }
        name[stem] = '\0';
        list.names[list.count++] = name;
    }
    uv_fs_req_cleanup(&request);
    if (list.count > 0) { qsort(list.names, (size_t)list.count, sizeof *list.names, compare_names); }
    return list;
}

void sl_names_free(SlNames *names)
{
    for (int i = 0; i < names->count; i++) { free(names->names[i]); }
    free(names->names);
    *names = (SlNames){0};
}
