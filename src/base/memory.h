// Large allocations.
#pragma once
#include "base/error.h"
#include <stddef.h>

// Aligned to a cache line, not cleared, and on huge pages where that helps. Returns NULL or memory for free().
void *sl_allocate(size_t size);
// realloc, for memory that may be large.
void *sl_reallocate(void *memory, size_t size);

// Linux promises memory that it does not have and kills the program later. This refuses at once instead, with a message
// that starts with `what`, such as "40000000 particles".
bool sl_memory_check(size_t size, const char *what, SlError *err);
