// Moves by one place, for a whole row. All are decided before any is made, so neither side nor segment comes first.
// Only for files named *_simd.c.
#pragma once
#include "sand/swaps.h"

static const uint64_t SL_EVEN_BITS = 0x5555555555555555U;

typedef struct SlMoves {
    SlSegments segments; // whose masks count
    SlMask masks[SL_MAX_SEGMENTS];
} SlMoves;

SL_INLINE void sl_plan(SlMoves *moves, int segment, SlMask mask)
{
    moves->masks[segment] = mask;
    moves->segments |= (SlSegments)(mask != 0) << (segment & (SL_MAX_SEGMENTS - 1));
}

SL_INLINE SlMask sl_planned(const SlMoves *moves, unsigned segment)
{
    return segment < SL_MAX_SEGMENTS && moves->segments >> segment & 1 ? moves->masks[segment] : 0;
}

// Swaps each planned cell with the one at (dx, dy) from it. Returns the segments that changed in either row.
SL_INLINE SlSegments sl_make_moves(SlSand *sand, int row, const SlMoves *moves, int dx, int dy)
{
    const int start = sl_place(sand, 0, row);
    SlSegments crossing = 0;
    // Every other segment at a time: a load that overlaps the store just before it would stall.
    for (int parity = 0; parity < 2; parity++) {
        for (SlSegments left = moves->segments & SL_EVEN_BITS << parity; left;) {
            const int segment = sl_take_bit(&left, 1);
            const SlMask mask = moves->masks[segment];
            if (dy) {
                sl_swap_rows(sand, start + segment * SL_SEGMENT_CELLS, dy * sand->stride + dx, mask);
            } else {
                sl_swap_across(sand, start + segment * SL_SEGMENT_CELLS, dx, mask);
            }
            crossing |= (dx > 0 ? mask >> 63 : dx < 0 ? mask & 1 : 0) << segment;
        }
    }
    const SlSegments targets = moves->segments | (dx > 0 ? crossing << 1 : crossing >> 1);
    sand->touched[row] |= moves->segments;
    sand->touched[row + dy] |= targets;
    return targets;
}

// Drops the moves of `late` that aim at the same cell as one of `early`, which goes in direction `first`.
SL_INLINE void sl_give_way(SlMoves *late, const SlMoves *early, int first)
{
    SlSegments left = late->segments;
    for (late->segments = 0; left;) {
        const int segment = sl_take_bit(&left, 1);
        const SlMask own = sl_planned(early, segment), behind = sl_planned(early, segment - first);
        sl_plan(late, segment, late->masks[segment] & ~(first > 0 ? own << 2 | behind >> 62 : own >> 2 | behind << 62));
    }
}

// Makes the moves of `early`, in direction `first`, and then those of `late`, which go the other way.
SL_INLINE SlSegments sl_move_both_ways(SlSand *sand, int row, const SlMoves *early, SlMoves *late, int first, int dy)
{
    sl_give_way(late, early, first);
    const SlSegments changed = sl_make_moves(sand, row, early, first, dy);
    return changed | sl_make_moves(sand, row, late, -first, dy);
}
