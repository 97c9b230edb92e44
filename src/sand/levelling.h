// Liquids find their level: in each joined body, cells move from the highest surface to above the lowest.
#pragma once
#include "sand/grid.h"

// Returns NULL without memory. free() frees it.
SlLevelling *sl_levelling_create(int columns, int rows);
// A step calls both, after its cells have moved. The first changes no cell, so the air may be solved meanwhile.
void sl_find_bodies(SlSand *sand);
void sl_level(SlSand *sand);
// Whether sl_level has changes yet to look at.
bool sl_levelling_is_due(const SlLevelling *levelling);
// Call for cells that change after sl_level, as by melting, or between steps.
void sl_levelling_note(SlLevelling *levelling, int row, SlSegments segments);
