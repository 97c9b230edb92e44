// Saving what a run shows now, under a name that overwrites nothing. The source's listener is told where, or why not.
#pragma once
#include "app/source.h"

void sl_save_world(SlSource *source);
void sl_save_recipe(SlSource *source);
