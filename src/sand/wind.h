// The air as cells feel it. Only for files named *_simd.c.
#pragma once
#include "sand/passes.h"

// One component of the wind over a segment, in SL_WIND_UNITS.
typedef struct SlWind {
    SlBytes speeds;
    SlBytes grips; // what a cell's threshold is held against, to see whether it goes at the wind's pace
    SlBytes paces;
    SlMask back;     // toward lesser coordinates
    SlMask crushing; // under high pressure
} SlWind;

// It serves the four rows of an air row.
typedef struct SlWinds {
    SlWind of[SL_MAX_SEGMENTS];
    SlSegments windy; // elsewhere it can do nothing, and `of` is not filled in
} SlWinds;

// Once for each of an air cell's four columns.
SL_INLINE SlBytePart wind_units(SlFloats speeds)
{
    const SlUints units = (SlUints) __builtin_convertvector(speeds * (float)SL_WIND_UNITS, SlInts);
    const SlUints pairs = units | units << 8;
    return (SlBytePart)(pairs | pairs << 16);
}

// No cell moves faster than one a step, so a faster wind is scaled down along its own direction: blasts stay round.
SL_INLINE SlFloats pace_along(SlFloats along, SlFloats across)
{
    const SlFloats speed = along + across - 0.6F * sl_floats_min(along, across); // within 8%
    return along / sl_floats_choose(speed > 1, speed, sl_floats_all(1));
}

SL_INLINE void read_winds(const SlSand *sand, SlAirField field, int row, SlSegments wanted, SlWinds *winds)
{
    winds->windy = wanted & (sand->desc.never_sleep ? UINT64_MAX : sand->air.now.rows[row >> SL_AIR_SHIFT].windy);
    for (SlSegments left = winds->windy; left;) {
        const int segment = sl_take_bit(&left, 1);
        const SlUnalignedFloats *along = (const SlUnalignedFloats *)air_at(sand, field, row, segment);
        const SlUnalignedFloats *across =
            (const SlUnalignedFloats *)air_at(sand, field == SL_VX ? SL_VY : SL_VX, row, segment);
        __builtin_prefetch((const float *)along - sand->air.stride);
        __builtin_prefetch((const float *)across - sand->air.stride);
        SlWind *wind = &winds->of[segment];
        wind->grips = wind->speeds = SL_BYTES_OF(i, wind_units(sl_floats_magnitude(along[i])));
        wind->paces =
            SL_BYTES_OF(i, wind_units(pace_along(sl_floats_magnitude(along[i]), sl_floats_magnitude(across[i]))));
        wind->back = SL_MASK_OF(i, sl_part_test_of_ints(along[i] < 0));
        if (field == SL_VY) { continue; }
        // What the vertical wind has hold of also goes sideways, which makes a fountain of a jet.
        const SlBytes vertical = SL_BYTES_OF(i, wind_units(sl_floats_magnitude(across[i])));
        wind->grips = sl_bytes_choose(sl_bytes_greater(vertical, wind->speeds), vertical, wind->speeds);
        const SlUnalignedFloats *pressures = (const SlUnalignedFloats *)air_at(sand, SL_PRESSURE, row, segment);
        __builtin_prefetch((const float *)pressures - sand->air.stride);
        __builtin_prefetch(air_at(sand, SL_SMOKE, row, segment)); // for what the cells add
        wind->crushing = SL_MASK_OF(i, sl_part_test_of_ints(pressures[i] > (float)SL_HIGH_PRESSURE));
    }
}

// The cells that a wind carries this step. A gas goes at the wind's own pace, and the rest at full speed.
SL_INLINE SlMask blown_cells(const SlSand *sand, const SlWind *wind, SlBytes cells, SlSandPurpose purpose, int place)
{
    const SlBytes thresholds = sl_look_up(&sand->tables->wind, cells), airy = airiness(sand, cells);
    const SlBytes dice = sl_bytes_keep(sl_noise(sand, purpose, place), SL_WIND_UNITS - 1);
    const SlMask unpaced = SL_MASK_OF(i, sl_part_at_most(wind->grips.part[i], thresholds.part[i]) |
                                             sl_part_at_most(wind->paces.part[i], dice.part[i]));
    return ~unpaced | sl_bytes_greater(wind->speeds, sl_bytes_or(thresholds, airy));
}
