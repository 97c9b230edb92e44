// The outputs that are written when a run ends. One that fails tells the listener, and does not cost the user the
// others.
#pragma once
#include "run/engine.h"

void sl_write_last_world(SlEngine *engine);
// The screenshot, the statistics and the dumps. `fps` is negative where no frames were shown.
void sl_write_reports(SlEngine *engine, double fps);
