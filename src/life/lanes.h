// A block of neighbouring particles in the lanes of a vector. Only for files named *_simd.c.
#pragma once
#include "life/bins.h"
#include "simd/floats.h"

SL_INLINE SlInts sl_lane_numbers(void) { return __builtin_convertvector(sl_floats_numbered(), SlInts); }

// One bit a lane.
SL_INLINE unsigned sl_equal_lanes(SlUints values, uint32_t wanted)
{
#if SL_LANES == 16
    return _mm512_cmpeq_epi32_mask((__m512i)values, _mm512_set1_epi32((int)wanted));
#else
    return sl_floats_less(sl_floats_of_ints(values == wanted), sl_floats_all(0));
#endif
}

// A bit for each species that may be among `count` particles. Looking costs more than it saves where there are few.
SL_INLINE uint64_t sl_species_present(const SlParticles *particles, int species_count, int first, int count)
{
    if (species_count <= 4) { return (UINT64_C(1) << species_count) - 1; }
    uint64_t present = 0;
    for (int i = first; i < first + count; i++) { present |= UINT64_C(1) << particles->species[i]; }
    return present;
}

// Lanes past `count` repeat the first, which is harmless to every maximum and every look-up.
SL_INLINE SlFloats sl_first_lanes(SlFloats value, int count)
{
    if (__builtin_expect(count == SL_LANES, true)) { return value; }
    return sl_floats_if_less(sl_floats_numbered(), sl_floats_all((float)count), value,
                             sl_floats_pick(value, (SlInts){0}));
}

// Another thread may own what follows `room` places.
SL_INLINE void sl_store_lanes(void *to, SlFloats value, int room)
{
    if (room >= SL_LANES) {
        memcpy(to, &value, sizeof value);
    } else {
        memcpy(to, &value, (size_t)room * sizeof(float));
    }
}

SL_INLINE SlFloats sl_load_lanes(const void *from, int room)
{
    SlFloats value = {0};
    if (room >= SL_LANES) {
        memcpy(&value, from, sizeof value);
    } else {
        memcpy(&value, from, (size_t)room * sizeof(float));
    }
    return value;
}

// Of a column that nobody writes to meanwhile. All 0 where it is NULL.
SL_INLINE SlUints sl_column_lanes(const uint32_t *column, int first)
{
    return column ? (SlUints)sl_load_lanes(column + first, SL_LANES) : (SlUints){0};
}

// A block ends early at the end of its strip, and at a gap so wide that its box would take in many needless sources.
SL_INLINE int sl_block_size(const SlBins *bins, const SlParticles *sorted, float reach, int begin, int end)
{
    const SlBinGrid *grid = sl_grid_of(bins, sorted->species[begin]);
    const int strip_end = *sl_strip_starts(bins, grid, sl_bins_cell(grid->strips, sorted->y[begin]) + 1);
    const int count = SL_MIN(SL_MIN(end, strip_end) - begin, SL_LANES);
    const float furthest = sorted->x[begin] + 2 * (grid->strip_height + reach);
    const unsigned beyond = sl_floats_less(sl_floats_all(furthest), sl_floats_load(sorted->x + begin));
    // As a branch, this lets the processor go on to the next block without waiting for the answer.
    if (__builtin_expect(!beyond && count == SL_LANES, true)) { return SL_LANES; }
    return __builtin_ctz(beyond | 1U << count);
}
