// The two ways to run. Each reports its failures on stderr, and returns whether there were none.
#pragma once
#include "run/desc.h"
#include "run/host.h"

// In a window or a terminal, paced, until the user quits or `stop` is set. Closes the host.
bool sl_run_hosted(const SlRunDesc *desc, SlHost *host, const atomic_bool *stop);

typedef bool SlPrintFrame(const SlFrame *frame, SlError *err);
// As fast as it goes, on the calling thread. Unless `print_last` is NULL, it is given the last frame.
bool sl_run_headless(const SlRunDesc *desc, SlPrintFrame *print_last, const atomic_bool *stop);
