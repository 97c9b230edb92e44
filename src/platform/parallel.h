// What OpenMP loops need to know. Without OpenMP there is one thread.
#pragma once

enum { SL_MAX_THREADS = 256 };

// The threads to use when `wanted` were asked for. 0 means OMP_NUM_THREADS, or without that one for each core.
int sl_thread_count(int wanted);
// The caller's number within its parallel region, from 0.
int sl_thread_index(void);
