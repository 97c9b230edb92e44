// Time for pacing and measuring. No simulation reads it.
#pragma once

double sl_now(void); // seconds on a clock that never goes back
void sl_sleep(double seconds);
