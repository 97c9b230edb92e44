#include "platform/memory.h"
#include "base/common.h"
#include "platform/native.h"
#include <stdlib.h>

enum { CACHE_LINE = 64, MIB = 1 << 20, HUGE_PAGE = 2 * MIB, WORTH_CHECKING = 16 * MIB };

// Touching memory for the first time costs a fault for each page.
static void *prefer_huge_pages(void *memory, size_t size)
{
    if (memory && size >= HUGE_PAGE) { sl_native_prefer_huge_pages(memory, size); }
    return memory;
}

void *sl_allocate(size_t size)
{
    return prefer_huge_pages(sl_native_allocate(SL_MAX(size, 1), size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE), size);
}

void sl_free_aligned(void *memory) { sl_native_free(memory); }

void *sl_grow(void *memory, size_t old_size, size_t new_size)
{
    SlError refusal;
    if (!sl_memory_check(new_size - old_size, "a list", &refusal)) { return NULL; }
    return prefer_huge_pages(realloc(memory, new_size), new_size);
}

bool sl_memory_check(size_t size, const char *what, SlError *err)
{
    if (size < WORTH_CHECKING) { return true; }
    const size_t available = sl_native_available_memory(), limit = sl_native_memory_limit();
    const size_t at_hand = SL_MIN(available, limit);
    return size <= at_hand ||
           sl_fail(err, "%s would take %zu MiB of memory, and %zu MiB is at hand", what, size / MIB, at_hand / MIB);
}
