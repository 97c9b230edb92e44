#include "base/sort.h"

enum { DIGITS = 256 };

static void sort_by_digit(const SlKeyed *from, SlKeyed *to, int count, int shift)
{
    int starts[DIGITS + 1] = {0};
    for (int i = 0; i < count; i++) { starts[(from[i].key >> shift) % DIGITS + 1]++; }
    for (int digit = 0; digit < DIGITS; digit++) { starts[digit + 1] += starts[digit]; }
    for (int i = 0; i < count; i++) { to[starts[(from[i].key >> shift) % DIGITS]++] = from[i]; }
}

void sl_sort_keyed(SlKeyed *items, SlKeyed *spare, int count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 16) {
        sort_by_digit(items, spare, count, shift);
        sort_by_digit(spare, items, count, shift + 8);
    }
}
