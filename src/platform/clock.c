#include "platform/clock.h"
#include "platform/native.h"
#include <uv.h>

double sl_now(void) { return (double)uv_hrtime() * 1e-9; }

void sl_sleep(double seconds)
{
    if (seconds > 0) { sl_native_sleep(seconds); }
}
