#include "base/thread.h"
#include <math.h>
#include <string.h>
#include <time.h>

bool sl_thread_start(SlThread *thread, void *(*run)(void *), void *argument, SlError *err)
{
    const int code = pthread_create(thread, NULL, run, argument);
    return code == 0 || sl_fail(err, "cannot start a thread: %s", strerror(code));
}

void sl_thread_join(SlThread thread) { pthread_join(thread, NULL); }

void sl_monitor_init(SlMonitor *monitor)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->mutex, NULL);
}

void sl_monitor_destroy(SlMonitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void sl_monitor_lock(SlMonitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
void sl_monitor_unlock(SlMonitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
void sl_monitor_notify(SlMonitor *monitor) { pthread_cond_broadcast(&monitor->changed); }
void sl_monitor_wait(SlMonitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->mutex); }

void sl_monitor_wait_until(SlMonitor *monitor, double deadline)
{
    const struct timespec until = {.tv_sec = (time_t)deadline, .tv_nsec = (long)(fmod(deadline, 1) * 1e9)};
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &until);
}
