// The terminal host: input to commands, and frames to characters.
#pragma once
#include "run/host.h"

// With `is_fetch` it shows the system panel, and keeps the scene of --fetch fitted. Returns NULL with `err` set.
SlHost *sl_terminal_host_open(bool is_fetch, SlError *err);
