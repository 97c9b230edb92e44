#include "platform/parallel.h"
#include "base/common.h"

#ifdef _OPENMP
#include <omp.h>
#include <stdlib.h>
#include <uv.h>

int sl_thread_count(int wanted) { return SL_MIN(wanted > 0 ? wanted : omp_get_max_threads(), SL_MAX_THREADS); }

int sl_thread_index(void) { return omp_get_thread_num(); }

// OpenMP's threads spin at a barrier for so long that one busy core slows a step twentyfold. Unless the user has chosen
// a policy, this bounds the spin. libgomp reads its settings in a constructor of its own; it is linked statically so
// that this one, with the highest priority that a program may have, comes first.
__attribute__((constructor(101))) static void bound_spinning(void)
{
    if (getenv("OMP_WAIT_POLICY") || getenv("GOMP_SPINCOUNT") || getenv("KMP_BLOCKTIME")) { return; }
    uv_os_setenv("GOMP_SPINCOUNT", "1000");
    uv_os_setenv("KMP_BLOCKTIME", "0"); // LLVM's runtime
}
#else
int sl_thread_count(int wanted)
{
    (void)wanted;
    return 1;
}

int sl_thread_index(void) { return 0; }
#endif
