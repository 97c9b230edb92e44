// The controls that mean the same in every host: playback, history and saving.
#pragma once
#include "input/bindings.h"
#include "run/session.h"

// Returns false, having done nothing, for a control that is the host's own business.
bool sl_run_control(SlSession *session, SlControl control, int argument);
