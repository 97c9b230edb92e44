// Between rest and motion. A grain rests where it is held from below and at both lower corners, as on a heap at 45
// degrees. Rows go from the bottom up, so the whole wedge above a steeper face gives way at once.
#include "sand/tiles.h"

// Whatever a cell cannot rest on.
SL_INLINE SlMask yielding(const SlSand *sand, int place)
{
    return sl_airy_cells(sand, place) | sl_moving_cells(sand, place);
}

SL_INLINE SlMask toppling(const SlSand *sand, int place)
{
    SlMask cells = 0;
    for (int side = -1; side <= 1; side += 2) {
        const SlMask unheld = yielding(sand, place + sand->stride + side);
        if (!unheld) { continue; }
        cells |=
            unheld & (sl_airy_cells(sand, place + side) | sl_bytes_have(sl_motion_at(sand, place + side), SL_FALLS));
    }
    return cells;
}

// Slows the cells that rub on the ground. Returns those that are slow enough to stop.
SL_INLINE SlMask rub(SlSand *sand, int place, SlMask rubbing)
{
    enum { GRIP = 2 * SL_GRAVITY, GRAIN_STOPS = SL_ONE_CELL, FILM_STOPS = SL_ONE_CELL / 4, RISING = -SL_ONE_CELL / 2 };
    SlMask slow = 0;
    SL_FOR_SHORTS(lane) {
        const SlShorts rubs = sl_shorts_of_mask(rubbing >> lane);
        SlShorts vx = sl_shorts_load(sand->vx + place + lane);
        vx -= sl_shorts_within(vx, rubs & ((int16_t)GRIP + (sl_shorts_magnitude(vx) >> 3)));
        sl_shorts_store(sand->vx + place + lane, vx);
        const SlShorts stops = sl_shorts_choose(rubs, sl_shorts_all(GRAIN_STOPS), sl_shorts_all(FILM_STOPS));
        slow |= sl_shorts_mask((sl_shorts_magnitude(vx) < stops) &
                               (sl_shorts_load(sand->vy + place + lane) > (int16_t)RISING))
                << lane;
    }
    return slow;
}

SL_INLINE void find_segment_footing(SlSand *sand, int row, int segment)
{
    enum { THICK = 8 }; // a liquid with more viscosity rubs as grains do
    const int place = sl_place(sand, segment * SL_SEGMENT_CELLS, row), below = place + sand->stride;
    const SlBytes cells = sl_bytes_load(sand->cells + place), motion = sl_look_up(&sand->tables->motion, cells);
    const SlMask wet = sl_bytes_have(motion, SL_WET), grains = sl_bytes_have(motion, SL_FALLS) & ~wet;
    SlMask moving = sl_moving_cells(sand, place);
    if (!(grains | moving)) { return; }
    const SlMask moving_below = sl_moving_cells(sand, below), on_solid = ~(moving_below | sl_airy_cells(sand, below));
    const SlMask heaped = grains & sl_bytes_have(motion, SL_SLIDES) & on_solid;
    const SlMask unstable = heaped ? heaped & toppling(sand, place) : 0;
    const SlMask uncovered = ~sl_same_material(cells, sl_bytes_load(sand->cells + place - sand->stride));
    SlMask landed = moving & on_solid & (grains | (wet & uncovered)), stopped = 0,
           loosened = grains & ~moving & moving_below;
    if (landed) {
        landed &= grains | sl_airy_cells(sand, place - sand->stride);
        // A drop that lands on a sleeping lake is soon part of it.
        const SlMask rubbing = grains | sl_bytes_have(sl_motion_at(sand, below), SL_WET) |
                               sl_bytes_greater(sl_look_up(&sand->tables->viscosity, cells), sl_bytes_all(THICK));
        stopped = landed & ~unstable & rub(sand, place, landed & rubbing);
    }
    if (unstable & ~moving) {
        loosened |= unstable & ~moving & slipping(sand, place, cells, SL_FOR_LOOSENING);
        sand->restless[row] |= sl_bit(segment);
    }
    if (stopped) { sl_set_speeds(sand->vx + place, stopped, 0), sl_set_speeds(sand->vy + place, stopped, 0); }
    if (loosened) { sl_set_speeds(sand->vy + place, loosened, SL_GRAVITY); }
    if (landed | loosened) { sand->touched[row] |= sl_bit(segment); }
    // Of the moving cells, only the top of what stands on the ground may slide, and the grains at its foot.
    SlStepFlags *flags = sl_step_flags(sand, place);
    moving = (moving | loosened) & ~stopped;
    flags->airborne |= moving & ~((~flags->hanging & uncovered) | (grains & on_solid));
    flags->moving = moving;
}

void sl_find_footing(SlSand *sand, int row, SlSegments segments)
{
    while (segments) { find_segment_footing(sand, row, sl_take_bit(&segments, 1)); }
}
