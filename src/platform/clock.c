#include "platform/clock.h"
#include "platform/thread.h"

double sl_now(void) { return (double)uv_hrtime() * 1e-9; }

// uv_sleep takes whole milliseconds, which is too coarse to pace frames.
void sl_sleep(double seconds)
{
    if (seconds <= 0) { return; }
    const double deadline = sl_now() + seconds;
    SlMonitor monitor;
    sl_monitor_init(&monitor);
    sl_monitor_lock(&monitor);
    sl_monitor_wait_until(&monitor, deadline);
    sl_monitor_unlock(&monitor);
    sl_monitor_destroy(&monitor);
}
