// A sleeping body of liquid wakes whole, by a flood from where the survey found it disturbed.
#include "sand/tiles.h"

// The stack holds the place of each segment whose `waking` is not 0, so it cannot overflow.
static void reach(SlSand *sand, int *count, int place, SlMask cells)
{
    SlOccupancy *occupancy = sl_occupancy(sand, place);
    if (!cells) { return; }
    if (!occupancy->waking) { sand->momentum.stack[(*count)++] = place; }
    occupancy->waking |= cells;
}

static void wake_segment(SlSand *sand, int *count, int place)
{
    const int row = place / sand->stride, segment = place % sand->stride / SL_SEGMENT_CELLS;
    const SlMask resting = sl_bytes_have(sl_motion_at(sand, place), SL_WET) & ~sl_moving_cells(sand, place);
    const SlMask seeds = sl_occupancy(sand, place)->waking & resting;
    sl_occupancy(sand, place)->waking = 0;
    if (!seeds) { return; }
    const SlMask woken = sl_mask_spread(seeds, resting, -1) | sl_mask_spread(seeds, resting, 1);
    sl_set_speeds(sand->vy + place, woken, SL_BARELY_MOVING);
    sl_activate(sand, row, segment, woken);
    if (row > 0) { reach(sand, count, place - sand->stride, woken); }
    if (row + 1 < sand->desc.rows) { reach(sand, count, place + sand->stride, woken); }
    if (segment > 0) { reach(sand, count, place - SL_SEGMENT_CELLS, woken << 63); }
    reach(sand, count, place + SL_SEGMENT_CELLS, woken >> 63);
}

void sl_wake_bodies(SlSand *sand)
{
    SlMomentum *momentum = &sand->momentum;
    int count = 0;
    for (int row = 0; row < momentum->rows; row++) {
        while (momentum->tiles[row].waking) {
            int place = sl_tile_place(sand, row, sl_take_bit(&momentum->tiles[row].waking, 1));
            for (int y = 0; y < SL_TILE_ROWS; y++, place += sand->stride) {
                if (sl_occupancy(sand, place)->waking) { momentum->stack[count++] = place; }
            }
        }
    }
    while (count) { wake_segment(sand, &count, momentum->stack[--count]); }
}
