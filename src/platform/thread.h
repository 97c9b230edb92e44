// Long-lived threads, and the lock through which they hand work over.
#pragma once
#include "base/error.h"
#include <stdint.h>

// The types here are room for libuv's, whose header would bring Windows' macros, such as `near`, into every file.
typedef struct SlThread {
    uintptr_t room;
} SlThread;
bool sl_thread_create(SlThread *thread, void (*run)(void *), void *argument, SlError *err);
void sl_thread_join(SlThread thread);

// A mutex with one condition.
typedef struct SlMonitor {
    uint64_t mutex[8], changed[12];
} SlMonitor;

void sl_monitor_init(SlMonitor *monitor);
void sl_monitor_destroy(SlMonitor *monitor);
void sl_monitor_lock(SlMonitor *monitor);
void sl_monitor_unlock(SlMonitor *monitor);
void sl_monitor_notify(SlMonitor *monitor); // wakes every waiter
// Both are called with the lock held, and may return early.
void sl_monitor_wait(SlMonitor *monitor);
void sl_monitor_wait_until(SlMonitor *monitor, double deadline); // on the clock of sl_now
