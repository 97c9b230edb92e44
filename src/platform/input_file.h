// Reading files.
#pragma once
#include "platform/file.h"
#include <stddef.h>

// Takes the next bytes of a file, which are none at its end. Returns false without memory.
typedef bool SlTakeBytes(void *context, const void *bytes, size_t size);
// Reads a file or a pipe from start to end. One of more than `limit` bytes is refused without being read to its end.
bool sl_input_file_stream(const char *path, size_t limit, SlTakeBytes *take, void *context, SlError *err);

// A file that is read at any offset, for those too large to read whole.
typedef struct SlInputFile {
    SlPath path;
    int descriptor;
    uint64_t size;  // when it was opened
    uint64_t start; // with `size`, it can be moved to make a part of the file the whole
} SlInputFile;

// Takes only a regular file.
bool sl_input_file_open(SlInputFile *input, const char *path, SlError *err);
void sl_input_file_close(const SlInputFile *input);
// Whether all the bytes were there and could be read.
bool sl_input_file_read(const SlInputFile *input, uint64_t offset, void *bytes, size_t size);
