// The air as cells feel it. Only for files named *_simd.c.
#pragma once
#include "sand/passes.h"

// One component of the wind over a segment, in SL_WIND_UNITS.
typedef struct Wind {
    Lanes speeds;
    Lanes grips; // what a cell's threshold is held against, to see whether it goes at the wind's pace
    Lanes paces;
    SlMask back;     // toward lesser coordinates
    SlMask crushing; // under high pressure
} Wind;

// It serves the four rows of an air row.
typedef struct Winds {
    Wind of[SL_MAX_SEGMENTS];
    SlSegments windy; // elsewhere it can do nothing, and `of` is not filled in
} Winds;

// Once for each of an air cell's four columns.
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

SL_INLINE void read_winds(const SlSand *sand, SlAirField field, int row, SlSegments wanted, Winds *winds)
{
    winds->windy = wanted & (sand->desc.never_sleep ? UINT64_MAX : sand->air.now.rows[row >> SL_AIR_SHIFT].windy);
    for (SlSegments left = winds->windy; left;) {
        const int segment = sl_take_bit(&left, 1);
        const UnalignedFloats *along = (const UnalignedFloats *)air_at(sand, field, row, segment);
        const UnalignedFloats *across =
            (const UnalignedFloats *)air_at(sand, field == SL_VX ? SL_VY : SL_VX, row, segment);
        __builtin_prefetch((const float *)along - sand->air.stride);
        __builtin_prefetch((const float *)across - sand->air.stride);
        Wind *wind = &winds->of[segment];
        wind->grips = wind->speeds = LANES_OF(i, wind_units(magnitude(along[i])));
        wind->paces = LANES_OF(i, wind_units(pace_along(magnitude(along[i]), magnitude(across[i]))));
        wind->back = MASK_OF(i, test_of_floats(along[i] < 0));
        if (field == SL_VY) { continue; }
        // What the vertical wind has hold of also goes sideways, which makes a fountain of a jet.
        const Lanes vertical = LANES_OF(i, wind_units(magnitude(across[i])));
        wind->grips = choose(greater(vertical, wind->speeds), vertical, wind->speeds);
        const UnalignedFloats *pressures = (const UnalignedFloats *)air_at(sand, SL_PRESSURE, row, segment);
        __builtin_prefetch((const float *)pressures - sand->air.stride);
        __builtin_prefetch(air_at(sand, SL_SMOKE, row, segment)); // for what the cells add
        wind->crushing = MASK_OF(i, test_of_floats(pressures[i] > (float)SL_HIGH_PRESSURE));
    }
}

// The cells that a wind carries this step. A gas goes at the wind's own pace, and the rest at full speed.
SL_INLINE SlMask blown_cells(const SlSand *sand, const Wind *wind, Lanes cells, SlSandPurpose purpose, int place)
{
    const Lanes thresholds = look_up(&sand->tables->wind, cells), airy = airiness(sand, cells);
    const Lanes dice = keep_bits(noise(sand, purpose, place), SL_WIND_UNITS - 1);
    const SlMask unpaced = MASK_OF(i, test_at_most(wind->grips.part[i], thresholds.part[i]) |
                                          test_at_most(wind->paces.part[i], dice.part[i]));
    return ~unpaced | greater(wind->speeds, either(thresholds, airy));
}
