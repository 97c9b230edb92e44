#include "base/memory.h"
#include "base/common.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CACHE_LINE = 64, MIB = 1 << 20, HUGE_PAGE = 2 * MIB, WORTH_CHECKING = 16 * MIB };

// Touching memory for the first time costs a fault for each page.
static void *prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t lead = (uintptr_t)memory % (size_t)getpagesize();
    if (memory && size >= HUGE_PAGE) { madvise((char *)memory - lead, size + lead, MADV_HUGEPAGE); }
#endif
    return memory;
}

void *sl_reallocate(void *memory, size_t size) { return prefer_huge_pages(realloc(memory, size), size); }

void *sl_allocate(size_t size)
{
    void *memory = NULL;
    if (posix_memalign(&memory, size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE, SL_MAX(size, 1)) != 0) { return NULL; }
    return prefer_huge_pages(memory, size);
}

// The number after `label` at the start of a line, times `unit`; SIZE_MAX where there is none.
static size_t read_limit(const char *path, const char *label, size_t unit)
{
    FILE *file = fopen(path, "re");
    if (!file) { return SIZE_MAX; }
    size_t limit = SIZE_MAX;
    char line[256];
    while (limit == SIZE_MAX && fgets(line, sizeof line, file)) {
        const size_t value = strncmp(line, label, strlen(label)) == 0 ? strtoull(line + strlen(label), NULL, 10) : 0;
        if (value > 0) { limit = value * unit; }
    }
    fclose(file);
    return limit;
}

static size_t memory_at_hand(void)
{
    const size_t machine = read_limit("/proc/meminfo", "MemAvailable:", 1024);
    const size_t container = read_limit("/sys/fs/cgroup/memory.max", "", 1);
    struct rlimit process = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &process);
    return SL_MIN(SL_MIN(machine, container), process.rlim_cur);
}

bool sl_memory_check(size_t size, const char *what, SlError *err)
{
    const size_t at_hand = size < WORTH_CHECKING ? SIZE_MAX : memory_at_hand();
    return size <= at_hand ||
           sl_fail(err, "%s would take %zu MiB of memory, and %zu MiB is at hand", what, size / MIB, at_hand / MIB);
}
