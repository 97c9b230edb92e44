// Moving the start of a run on, before anything is shown or written.
#pragma once
#include "base/message.h"
#include "run/desc.h"

// Makes `desc` start that many steps, or frames of a replay, later; or as many as were taken when `stop` was set.
// It may replace the description's `first` and close its `replay`, which stay the caller's.
bool sl_skip_ahead(SlRunDesc *desc, int64_t steps, SlListener listener, const atomic_bool *stop, SlError *err);
