// Files and their names.
#pragma once
#include "base/buffer.h"
#include <stdio.h>

typedef struct SlPath {
    char text[4096];
} SlPath;

// Adds a whole file, or a pipe, to `contents`. One of more than `limit` bytes is refused without being read to its end.
bool sl_file_read(const char *path, size_t limit, SlBuffer *contents, SlError *err);
// Opens a file to write; "-" is standard output.
FILE *sl_output_open(const char *path, SlError *err);
// Closes what sl_output_open gave, and fails with the reason if any write did.
bool sl_output_close(FILE *file, const char *path, SlError *err);
bool sl_file_write(const char *path, const void *bytes, size_t size, SlError *err);
// Whether a later write could open `path`. Leaves no trace.
bool sl_file_check_writable(const char *path, SlError *err);

typedef struct SlFileInfo {
    bool exists, is_regular, is_folder;
    uint64_t size;
    int64_t modified; // nanoseconds
} SlFileInfo;
SlFileInfo sl_file_info(const char *path);
// Whether two names lead to one regular file, through links too. It need not exist yet.
bool sl_same_file(const char *a, const char *b);

// `name` as seen from the folder that holds `file`.
SlPath sl_path_beside(const char *file, const char *name);
const char *sl_path_name(const char *path);      // the part after the last slash
const char *sl_path_extension(const char *path); // with its dot; or empty
bool sl_program_path(SlPath *path);
// A file or folder that came with the program, such as "res/materials.json" or "recipes".
SlPath sl_bundled_path(const char *name);
// Adds the names in `folder` that end in `suffix` to `names`: sorted, without the suffix, each followed by a NUL.
// Returns how many.
int sl_folder_list(const char *folder, const char *suffix, SlBuffer *names);
