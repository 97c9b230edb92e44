// Whether the files that a run is to write are safe to write.
#pragma once
#include "cli/plan.h"

// Reports the first objection on stderr.
SlExit sl_check_outputs(const SlPlan *plan);
// Whether a file can be written, and unless `force`, takes the place of nothing.
bool sl_check_new_file(const char *path, bool force, SlError *err);
