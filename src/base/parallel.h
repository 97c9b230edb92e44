// What OpenMP loops need to know. Without OpenMP there is one thread.
#pragma once

enum { SL_MAX_THREADS = 256 };

// The threads to use when `wanted` were asked for; 0 means one for each core.
int sl_thread_count(int wanted);
// The caller's number within its parallel region, from 0.
int sl_thread_index(void);

// OpenMP's threads spin at a barrier for so long that one busy core slows a step twentyfold. Unless the user has chosen
// a policy, this bounds the spin. libgomp reads its settings before main, so the program is started again to apply it.
void sl_bound_spinning(char **argv);
