// The wind overlay.
#pragma once
#include "render/quads.h"
#include "render/view.h"

// Adds arrows for the wind of a frame that has some.
void sl_wind_arrows(const SlView *view, SlQuads *quads);
