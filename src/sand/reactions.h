// What single cells do in a step. The vector passes find the few for which these are worth calling.
#pragma once
#include "sand/grid.h"
#include "sand/neighbours.h"

// Its lifetime is over.
void sl_expire(SlSand *sand, int column, int row);
// It is under high pressure.
void sl_crush(SlSand *sand, int column, int row);
// Tries its reactions, unless `noticed`, an index in SL_NEIGHBOURS, is SL_UNSET. Then, if it `acts`, it tries those
// that reach far, and its behaviour.
void sl_live(SlSand *sand, int column, int row, int noticed, bool acts);
