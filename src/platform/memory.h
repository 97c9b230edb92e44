// Large allocations.
#pragma once
#include "base/error.h"
#include <stddef.h>

// Aligned to a cache line, not cleared, and on huge pages where that helps. Returns NULL or memory for sl_free_aligned.
void *sl_allocate(size_t size);
void sl_free_aligned(void *memory); // Accepts NULL.
// realloc, for memory that may get large: it also returns NULL where sl_memory_check would refuse the growth.
void *sl_grow(void *memory, size_t old_size, size_t new_size);

// Linux promises memory that it does not have and kills the program later. This refuses at once instead, with a message
// that starts with `what`, such as "40000000 particles".
bool sl_memory_check(size_t size, const char *what, SlError *err);
