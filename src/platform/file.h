// Files and folders as wholes.
#pragma once
#include "base/error.h"
#include "platform/path.h"
#include <stdint.h>

typedef struct SlFileInfo {
    bool exists, is_regular, is_folder;
    uint64_t size;
    int64_t modified; // nanoseconds
    uint64_t device, node;
    int permissions;
} SlFileInfo;
SlFileInfo sl_file_info(const char *path);
typedef struct SlDatedFile {
    SlPath path;
    int64_t modified;
} SlDatedFile;
void sl_sort_newest_first(SlDatedFile *files, int count);
// Whether two names lead to one regular file, through links too. It need not exist yet.
bool sl_same_file(const char *a, const char *b);
bool sl_file_remove(const char *path);
// Makes the folders above it too, for their owner alone. One that exists is no failure.
bool sl_folder_make(const char *path, SlError *err);

typedef struct SlNames {
    char **names;
    int count;
} SlNames;
// The names in `folder` that end in `suffix` and are not hidden: sorted, without the suffix. None after a failure.
SlNames sl_folder_names(const char *folder, const char *suffix);
void sl_names_free(SlNames *names);
