#include "platform/thread.h"
#include "platform/native.h"

bool sl_thread_create(SlThread *thread, void (*run)(void *), void *argument, SlError *err)
{
    const int code = uv_thread_create(thread, run, argument);
    return code == 0 || sl_fail(err, "cannot start a thread: %s", sl_native_error_text(code));
}

void sl_thread_join(SlThread thread) { uv_thread_join(&thread); }

void sl_monitor_init(SlMonitor *monitor)
{
    uv_cond_init(&monitor->changed);
    uv_mutex_init(&monitor->mutex);
}

void sl_monitor_destroy(SlMonitor *monitor)
{
    uv_cond_destroy(&monitor->changed);
    uv_mutex_destroy(&monitor->mutex);
}

void sl_monitor_lock(SlMonitor *monitor) { uv_mutex_lock(&monitor->mutex); }
void sl_monitor_unlock(SlMonitor *monitor) { uv_mutex_unlock(&monitor->mutex); }
void sl_monitor_notify(SlMonitor *monitor) { uv_cond_broadcast(&monitor->changed); }
void sl_monitor_wait(SlMonitor *monitor) { uv_cond_wait(&monitor->changed, &monitor->mutex); }

void sl_monitor_wait_until(SlMonitor *monitor, double deadline)
{
    const double nanoseconds = deadline * 1e9 - (double)uv_hrtime();
    if (nanoseconds > 0) { uv_cond_timedwait(&monitor->changed, &monitor->mutex, (uint64_t)nanoseconds); }
}
