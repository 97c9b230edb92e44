// Another program, fed through its standard input. No shell is involved.
#pragma once
#include "base/error.h"
#include <stddef.h>

typedef struct SlChild SlChild;

// Starts arguments[0], found on PATH, or on Windows first beside this program; the list ends with NULL. The child has
// its own process group, so Ctrl-C does not reach it. Returns NULL with `err` set, or a child to finish.
// `advice` ends the message for a program that is missing.
SlChild *sl_child_start(const char *const *arguments, const char *advice, SlError *err);
// Fails if the child no longer reads; sl_child_finish then says why.
bool sl_child_write(SlChild *child, const void *bytes, size_t size);
// Ends its input, waits for it and frees it. Fails if it did not exit with 0. `said` gets the start of its stderr.
bool sl_child_finish(SlChild *child, SlError *said, SlError *err);
