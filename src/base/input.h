// A file that is read at any offset, for those too large to read whole.
#pragma once
#include "base/file.h"

typedef struct SlInput {
    SlPath path;
    int descriptor;
    uint64_t size; // when it was opened
} SlInput;

// Takes only a regular file.
bool sl_input_open(SlInput *input, const char *path, SlError *err);
void sl_input_close(const SlInput *input);
// Whether all the bytes were there and could be read.
bool sl_input_read(const SlInput *input, uint64_t offset, void *bytes, size_t size);
