#include "simd/floats.h"

#include "cpu/scents.h"

typedef uint16_t Shorts __attribute__((vector_size(2 * SL_LANES)));

SL_INLINE SlInts pick(SlInts table, SlInts index) { return (SlInts)sl_floats_pick((SlFloats)table, index); }

// Returns `before` with this vector's matches added.
SL_INLINE SlInts sum_lanes(const uint8_t *cells, int material, SlInts before, const char *above, char *sums, int shift)
{
    const SlInts numbers = __builtin_convertvector(sl_floats_numbered(), SlInts);
    SlInts running = -((sl_floats_widen(cells) & SL_MATERIAL_MASK) == material);
#pragma GCC unroll 4
    for (int distance = 1; distance < SL_LANES; distance *= 2) {
        running += pick(running, numbers - distance) & (numbers >= distance);
    }
    if (shift == 1) {
        Shorts total;
        memcpy(&total, above, sizeof total);
        total += __builtin_convertvector(before + running, Shorts);
        memcpy(sums, &total, sizeof total);
    } else {
        SlInts total;
        memcpy(&total, above, sizeof total);
        total += before + running;
        memcpy(sums, &total, sizeof total);
    }
    return before + pick(running, (SlInts){0} + (SL_LANES - 1));
}

void SL_SIMD_NAME(sl_sum_row)(const uint8_t *cells, int columns, int material, const void *above, void *sums, int shift)
{
    SlInts before = {0};
    int column = 0;
    for (; column + SL_LANES <= columns; column += SL_LANES) {
        before = sum_lanes(cells + column, material, before, (const char *)above + (column << shift),
                           (char *)sums + (column << shift), shift);
    }
    if (column == columns) { return; }
    uint8_t rest[SL_LANES] = {0};
    memcpy(rest, cells + column, (size_t)(columns - column));
    sum_lanes(rest, material, before, (const char *)above + (column << shift), (char *)sums + (column << shift), shift);
}
