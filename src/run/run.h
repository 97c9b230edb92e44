// The two ways to run a plan. Each reports its failures on stderr, and returns whether there were none.
#pragma once
#include "cli/plan.h"

// In a window or a terminal, paced, until the user quits or `stop` is set.
bool sl_run_hosted(const SlPlan *plan, const atomic_bool *stop);
// As fast as it goes, on the calling thread.
bool sl_run_headless(const SlPlan *plan, const atomic_bool *stop);
