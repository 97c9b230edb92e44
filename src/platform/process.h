// The process and its surroundings.
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// From now on SIGINT, SIGQUIT, SIGTERM and SIGHUP set the flag that this returns, for good, and a closed pipe or a
// limit on file size is a failed write instead of the end. The third such signal ends the process, for a user who will
// not wait for the outputs.
const atomic_bool *sl_catch_signals(void);
bool sl_is_terminal(FILE *file);
// Different each time, and short enough to read out.
uint64_t sl_draw_seed(void);
