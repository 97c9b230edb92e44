// Sorting on the step's path, where qsort is too slow.
#pragma once
#include <stdint.h>

typedef struct SlKeyed {
    uint32_t key;
    int value;
} SlKeyed;

// Sorts by key, in time proportional to `count`. `spare` has room for as many.
void sl_sort_keyed(SlKeyed *items, SlKeyed *spare, int count);
