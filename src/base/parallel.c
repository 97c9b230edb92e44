#include "base/parallel.h"
#include "base/common.h"
#include "base/file.h"
#include <stdlib.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>

int sl_thread_count(int wanted) { return SL_MIN(wanted > 0 ? wanted : omp_get_num_procs(), SL_MAX_THREADS); }

int sl_thread_index(void) { return omp_get_thread_num(); }

void sl_bound_spinning(char **argv)
{
    if (getenv("OMP_WAIT_POLICY") || getenv("GOMP_SPINCOUNT") || getenv("KMP_BLOCKTIME")) { return; }
    SlPath program;
    if (!sl_program_path(&program) || setenv("GOMP_SPINCOUNT", "1000", 1) != 0) { return; }
    setenv("KMP_BLOCKTIME", "0", 1); // LLVM's runtime
    execv(program.text, argv);
}
#else
int sl_thread_count(int wanted)
{
    (void)wanted;
    return 1;
}

int sl_thread_index(void) { return 0; }

void sl_bound_spinning(char **argv) { (void)argv; }
#endif
