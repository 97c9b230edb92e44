// The locks of OpenMP's barriers. On Windows libgomp takes them from winpthreads, which goes to the kernel to make,
// wait for and end each one, several times a step. cmake/windows.cmake points libgomp at these instead.
// Like its own on Linux, they spin briefly, and only then sleep.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <windows.h>

enum {
    SPINS = 1000, // as in parallel.c
    SLEEPER = 1 << 16,
};

// The count, plus SLEEPER for each thread that sleeps on it. It is one word because a post must not read it again:
// whoever that lets through may free it. A mutex is one whose count starts at 1.
typedef atomic_uint Semaphore;
_Static_assert(sizeof(Semaphore) <= sizeof(sem_t) && sizeof(Semaphore) <= sizeof(pthread_mutex_t),
               "it takes their place");

int sl_sem_init(Semaphore *semaphore, int is_shared, unsigned count);
int sl_pthread_mutex_init(Semaphore *mutex, const void *attributes);
int sl_sem_destroy(Semaphore *semaphore);
int sl_sem_wait(Semaphore *semaphore);
int sl_sem_post(Semaphore *semaphore);
int sl_pthread_mutex_destroy(Semaphore *mutex) __attribute__((alias("sl_sem_destroy")));
int sl_pthread_mutex_lock(Semaphore *mutex) __attribute__((alias("sl_sem_wait")));
int sl_pthread_mutex_unlock(Semaphore *mutex) __attribute__((alias("sl_sem_post")));

int sl_sem_init(Semaphore *semaphore, int is_shared, unsigned count)
{
    (void)is_shared;
    atomic_init(semaphore, count);
    return 0;
}

int sl_pthread_mutex_init(Semaphore *mutex, const void *attributes)
{
    (void)attributes;
    return sl_sem_init(mutex, false, 1);
}

int sl_sem_destroy(Semaphore *semaphore)
{
    (void)semaphore;
    return 0;
}

// Takes one from the count, and `sleeper` with it. Where the count is 0, `seen` is what the word held.
static bool take(Semaphore *semaphore, unsigned sleeper, unsigned *seen)
{
    for (*seen = *semaphore; *seen % SLEEPER > 0;) {
        if (atomic_compare_exchange_weak(semaphore, seen, *seen - 1 - sleeper)) { return true; }
    }
    return false;
}

int sl_sem_wait(Semaphore *semaphore)
{
    unsigned seen;
    for (int i = 0; i < SPINS; i++) {
        if (take(semaphore, 0, &seen)) { return 0; }
        YieldProcessor();
    }
    *semaphore += SLEEPER;
    while (!take(semaphore, SLEEPER, &seen)) { WaitOnAddress(semaphore, &seen, sizeof seen, INFINITE); }
    return 0;
}

int sl_sem_post(Semaphore *semaphore)
{
    if (atomic_fetch_add(semaphore, 1) >= SLEEPER) { WakeByAddressSingle(semaphore); }
    return 0;
}
