// What the *_simd.c files share. Each name stands for the build that belongs to the same instruction set.
#pragma once
#include "sand/cells.h"
#include "sand/kernels.h"

#define sl_move_matter SL_SIMD_NAME(sl_move_matter)
#define sl_sink SL_SIMD_NAME(sl_sink)
#define sl_advance_band SL_SIMD_NAME(sl_advance_band)
#define sl_solve_air SL_SIMD_NAME(sl_solve_air)
#define sl_spread_row SL_SIMD_NAME(sl_spread_row)
#define sl_flow_row SL_SIMD_NAME(sl_flow_row)
#define sl_scan_row SL_SIMD_NAME(sl_scan_row)

enum { ROWS_AHEAD = 3 }; // to prefetch: the processor does not foresee rows that go upward

void sl_move_matter(SlSand *sand, int threads, const atomic_bool *abandon);
void sl_sink(SlSand *sand, SlSegments strip);
void sl_advance_band(SlSand *sand, int top, int bottom);
void sl_solve_air(SlSand *sand, int top, int bottom, float *scratch);
// Lets the gases that spread fly, `first` to the left (-1) or right (1). Returns the segments that it changed.
SlSegments sl_spread_row(SlSand *sand, int row, SlSegments segments, int first);
// Lets liquids run sideways, `first` to the left (-1) or right (1). Returns the segments that it changed.
SlSegments sl_flow_row(SlSand *sand, int row, SlSegments segments, int first);
// Ages the cells, lets them act on the air, and hands those with something to do to the scalar code.
void sl_scan_row(SlSand *sand, int row, SlSegments segments, int direction);

SL_INLINE const float *air_at(const SlSand *sand, SlAirField field, int row, int segment)
{
    return sand->air.now.fields[field] + (row >> SL_AIR_SHIFT) * sand->air.stride + segment * SL_AIR_SEGMENT;
}

SL_INLINE SlBytes airiness(const SlSand *sand, SlBytes cells) { return sl_look_up_by_id(&sand->tables->airy, cells); }

// Where `cells`, which weigh `weights`, could take the place of `others`.
SL_INLINE SlMask displaces(const SlTables *tables, SlBytes cells, SlBytes weights, SlBytes others)
{
    const SlBytes firmness = sl_look_up_by_id(&tables->firmness, others);
    return ~SL_MASK_OF(i, sl_part_at_most(weights.part[i], firmness.part[i]) |
                              sl_part_same_material(cells.part[i], others.part[i]));
}

// The cells of a segment that win their chance to slide or flow.
SL_INLINE SlMask slipping(const SlSand *sand, int place, SlBytes cells, SlSandPurpose purpose)
{
    return sl_bytes_greater(sl_look_up(&sand->tables->slip, cells), sl_noise(sand, purpose, place));
}
