#include "platform/thread.h"
#include "platform/native.h"
#include <uv.h>

_Static_assert(sizeof(uv_thread_t) <= sizeof(SlThread) && sizeof(uv_mutex_t) <= sizeof((SlMonitor){0}.mutex) &&
                   sizeof(uv_cond_t) <= sizeof((SlMonitor){0}.changed),
               "libuv's types must fit their room");

static uv_mutex_t *mutex_of(SlMonitor *monitor) { return (uv_mutex_t *)monitor->mutex; }
static uv_cond_t *condition_of(SlMonitor *monitor) { return (uv_cond_t *)monitor->changed; }

bool sl_thread_create(SlThread *thread, void (*run)(void *), void *argument, SlError *err)
{
    const int code = uv_thread_create((uv_thread_t *)thread, run, argument);
    return code == 0 || sl_fail(err, "cannot start a thread: %s", sl_native_error_text(code));
}

void sl_thread_join(SlThread thread) { uv_thread_join((uv_thread_t *)&thread); }

void sl_monitor_init(SlMonitor *monitor)
{
    uv_cond_init(condition_of(monitor));
    uv_mutex_init(mutex_of(monitor));
}

void sl_monitor_destroy(SlMonitor *monitor)
{
    uv_cond_destroy(condition_of(monitor));
    uv_mutex_destroy(mutex_of(monitor));
}

void sl_monitor_lock(SlMonitor *monitor) { uv_mutex_lock(mutex_of(monitor)); }
void sl_monitor_unlock(SlMonitor *monitor) { uv_mutex_unlock(mutex_of(monitor)); }
void sl_monitor_notify(SlMonitor *monitor) { uv_cond_broadcast(condition_of(monitor)); }
void sl_monitor_wait(SlMonitor *monitor) { uv_cond_wait(condition_of(monitor), mutex_of(monitor)); }

void sl_monitor_wait_until(SlMonitor *monitor, double deadline)
{
    const double nanoseconds = deadline * 1e9 - (double)uv_hrtime();
    if (nanoseconds > 0) { uv_cond_timedwait(condition_of(monitor), mutex_of(monitor), (uint64_t)nanoseconds); }
}
