#pragma once
#include "containers/array.h"
#include <stdint.h>

// A particle, and a line that holds for it.
typedef struct SlEncounter {
    int index;
    uint32_t id;
    int other; // of a meet, the cell met: row * columns + column. Otherwise the partner's index, or SL_NOTHING
    int line;  // a place in the laws' `actions`
} SlEncounter;
typedef SL_ARRAY(SlEncounter) SlEncounters;
