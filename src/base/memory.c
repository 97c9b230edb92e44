#include "base/memory.h"
#include "base/common.h"
#include "base/system.h"
#include <stdint.h>
#include <stdlib.h>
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

// SIZE_MAX where the file gives no number.
static size_t read_limit(const char *path, const char *label, double unit)
{
    const double limit = sl_system_number(path, label, unit);
    return limit > 0 ? (size_t)limit : SIZE_MAX;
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
