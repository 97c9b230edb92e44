// What the *_simd.c files share. Each name stands for the build that belongs to the same instruction set.
#pragma once
#include "sand/kernels.h"
#include "sand/lanes.h"

#define sl_fall SL_SIMD_NAME(sl_fall)
#define sl_advance_band SL_SIMD_NAME(sl_advance_band)
#define sl_solve_air SL_SIMD_NAME(sl_solve_air)
#define sl_flow_row SL_SIMD_NAME(sl_flow_row)
#define sl_scan_row SL_SIMD_NAME(sl_scan_row)

enum { ROWS_AHEAD = 3 }; // to prefetch: the processor does not foresee rows that go upward

void sl_fall(SlSand *sand, SlSegments strip);
void sl_advance_band(SlSand *sand, int top, int bottom);
void sl_solve_air(SlSand *sand, int top, int bottom, float *scratch);
// Lets liquids run sideways, `first` to the left (-1) or right (1). Returns the segments that it changed.
SlSegments sl_flow_row(SlSand *sand, int row, SlSegments segments, int first);
// Ages the cells, lets them act on the air, and hands those with something to do to the scalar code.
void sl_scan_row(SlSand *sand, int row, SlSegments segments, int direction);

SL_INLINE const float *air_at(const SlSand *sand, SlAirField field, int row, int segment)
{
    return sand->air.now.fields[field] + (row >> SL_AIR_SHIFT) * sand->air.stride + segment * SL_AIR_SEGMENT;
}

SL_INLINE SlSegments windy_segments(const SlSand *sand, int row)
{
    return sand->desc.never_sleep ? sand->all_segments : sand->air.now.rows[row >> SL_AIR_SHIFT].windy;
}

// The cells of a segment that win their chance to slide or flow.
SL_INLINE SlMask slipping(const SlSand *sand, int place, Lanes cells, SlPurpose purpose)
{
    return greater(look_up(&sand->tables->slip, cells), noise(sand, purpose, place));
}

typedef struct Blown {
    SlMask back, forth; // toward lesser and greater coordinates
} Blown;

// In SL_WIND_UNITS, once for each of an air cell's four columns.
SL_INLINE Bytes wind_units(Floats speeds)
{
    const Words units = (Words) __builtin_convertvector(speeds * (float)SL_WIND_UNITS, Ints);
    const Words pairs = units | units << 8;
    return (Bytes)(pairs | pairs << 16);
}

// No cell moves faster than one a step, so a faster wind is scaled down along its own direction: blasts stay round.
SL_INLINE Floats pace_along(Floats along, Floats across)
{
    const Floats speed = along + across - 0.6F * lesser(along, across); // within 8%
    return along / pick(speed > 1, speed, all_floats(1));
}

// The cells of a segment that one component of the wind carries. A gas goes at the wind's own pace. So, sideways, does
// whatever the vertical wind has hold of, which makes a fountain of a jet.
SL_INLINE Blown blown_cells(const SlSand *sand, SlAirField field, int row, int segment, Lanes cells)
{
    const UnalignedFloats *along = (const UnalignedFloats *)air_at(sand, field, row, segment);
    const UnalignedFloats *across = (const UnalignedFloats *)air_at(sand, field == SL_VX ? SL_VY : SL_VX, row, segment);
    const Lanes thresholds = look_up(&sand->tables->wind, cells);
    const SlMask forced = greater(LANES_OF(i, wind_units(magnitude(along[i]))), thresholds);
    const SlMask aloft = field == SL_VX ? greater(LANES_OF(i, wind_units(magnitude(across[i]))), thresholds) : 0;
    if (!(forced | aloft)) { return (Blown){0}; }
    const Lanes paces = LANES_OF(i, wind_units(pace_along(magnitude(along[i]), magnitude(across[i]))));
    const Lanes dice = noise(sand, field == SL_VX ? SL_FOR_PUSH : SL_FOR_LIFT, row * SL_MAX_SEGMENTS + segment);
    const SlMask paced = (forced | aloft) & greater(paces, keep_bits(dice, SL_WIND_UNITS - 1));
    const SlMask blown = paced | (forced & ~has(look_up(&sand->tables->motion, cells), SL_AIRY));
    const SlMask back = MASK_OF(i, bits_passing(along[i] < 0));
    return (Blown){blown & back, blown & ~back};
}
