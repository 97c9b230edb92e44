// How one particle lives among the cells and in the air. C and GLSL; it reads the old cells and air, and changes
// nothing.
//
// The includer first defines the type SlHabitat, a macro SL_ECOLOGY that gives the SlEcology of a variable `habitat`,
// and:
//   int sl_material_at(habitat, column, row)
//   SlVector sl_air_at(habitat, column, row)             the air over that cell, in cells a step
//   int sl_scent_sum(habitat, scent, column, row)        the cells of that material left of `column` and above `row`
#pragma once
#include "base/random.h"
#include "life/motion.h"
#include "world/ecology.h"
#include "world/vector.h"

#define SL_AIR_GRIP 0.2f       // how much of its speed against the air a particle loses, for each pixel a step of wind
#define SL_STRONGEST_GRIP 0.3f // however strong the wind
#define SL_ESCAPE_SIGHT 32     // cells that a buried particle looks along each axis
#define SL_NOTHING (-1)

// A particle after its move.
SL_STRUCT(SlTrip)
{
    SlAxis x, y;
    int column, row;         // where it is
    int met_column, met_row; // the cell that blocked it, else that one
};

SL_DUAL int sl_clamp_int(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

// The half keeps the rounded reciprocal from mattering.
SL_DUAL int sl_cell_of(SlHabitat habitat, float position)
{
    SL_PRECISE float cells = (SL_FLOAT(SL_INT(position)) + 0.5f) * SL_ECOLOGY.cells_per_pixel;
    return SL_INT(cells);
}

// The last cell may overhang the world.
SL_DUAL float sl_middle_of(SlHabitat habitat, int cell, float side)
{
    SL_PRECISE float middle = (SL_FLOAT(cell) + 0.5f) * SL_ECOLOGY.cell, last = side - 0.5f;
    return sl_least(middle, last);
}

SL_DUAL float sl_drag_at(SlHabitat habitat, int species, int column, int row)
{
    return SL_ECOLOGY.drag[species * SL_KINDS + sl_material_at(habitat, column, row)];
}

// What lies outside the grid is fixed.
SL_DUAL float sl_drag_anywhere(SlHabitat habitat, int species, int column, int row)
{
    bool inside = column >= 0 && column < SL_ECOLOGY.columns && row >= 0 && row < SL_ECOLOGY.rows;
    return inside ? sl_drag_at(habitat, species, column, row) : SL_FIXED;
}

SL_DUAL SlTrip sl_trip_from(SlHabitat habitat, SlVector position, SlVector velocity)
{
    SlTrip trip;
    trip.x = sl_axis(position.x, velocity.x);
    trip.y = sl_axis(position.y, velocity.y);
    trip.column = trip.met_column = sl_cell_of(habitat, position.x);
    trip.row = trip.met_row = sl_cell_of(habitat, position.y);
    return trip;
}

// The half-boxes leave out the particle's own column or row. Twelve sums give them at any range.
SL_DUAL SlTrip sl_sense(SlHabitat habitat, SlTrip trip, int sense)
{
    int scent = SL_ECOLOGY.sense_scent[sense], range = SL_ECOLOGY.sense_range[sense];
    int left = sl_clamp_int(trip.column - range, 0, SL_ECOLOGY.columns),
        right = sl_clamp_int(trip.column + 1 + range, 0, SL_ECOLOGY.columns);
    int top = sl_clamp_int(trip.row - range, 0, SL_ECOLOGY.rows),
        bottom = sl_clamp_int(trip.row + 1 + range, 0, SL_ECOLOGY.rows);
    int top_left = sl_scent_sum(habitat, scent, left, top), top_right = sl_scent_sum(habitat, scent, right, top);
    int bottom_left = sl_scent_sum(habitat, scent, left, bottom),
        bottom_right = sl_scent_sum(habitat, scent, right, bottom);
    int more_left = top_left + top_right - bottom_left - bottom_right;
    int more_above = top_left + bottom_left - top_right - bottom_right;
    for (int side = 0; side < 2; side++) {
        more_left += sl_scent_sum(habitat, scent, trip.column + side, bottom) -
                     sl_scent_sum(habitat, scent, trip.column + side, top);
        more_above +=
            sl_scent_sum(habitat, scent, right, trip.row + side) - sl_scent_sum(habitat, scent, left, trip.row + side);
    }
    if (range <= SL_NARROW_RANGE) {
        more_left = ((more_left + 0x8000) & 0xffff) - 0x8000;
        more_above = ((more_above + 0x8000) & 0xffff) - 0x8000;
    }
    SL_PRECISE float vx = trip.x.velocity + SL_ECOLOGY.sense_gain[sense] * SL_FLOAT(more_left);
    SL_PRECISE float vy = trip.y.velocity + SL_ECOLOGY.sense_gain[sense] * SL_FLOAT(more_above);
    trip.x.velocity = vx;
    trip.y.velocity = vy;
    return trip;
}

SL_DUAL SlTrip sl_sense_all(SlHabitat habitat, int species, SlTrip trip)
{
    for (int sense = SL_ECOLOGY.first_sense[species]; sense < SL_ECOLOGY.first_sense[species + 1]; sense++) {
        trip = sl_sense(habitat, trip, sense);
    }
    return trip;
}

// The grip grows with the wind, so still air changes nothing.
SL_DUAL SlVector sl_ride_air(SlHabitat habitat, SlVector velocity, SlVector air)
{
    SL_PRECISE float wind_x = air.x * SL_ECOLOGY.cell, wind_y = air.y * SL_ECOLOGY.cell;
    SL_PRECISE float grip = (sl_magnitude(wind_x) + sl_magnitude(wind_y)) * SL_AIR_GRIP;
    grip = grip < 1e-6f ? 0.0f : sl_least(grip, SL_STRONGEST_GRIP);
    SL_PRECISE float vx = velocity.x + (wind_x - velocity.x) * grip, vy = velocity.y + (wind_y - velocity.y) * grip;
    return sl_vector(vx, vy);
}

// Wind, then the species' friction (`keep`) and the drag of the cell that the particle is in.
SL_DUAL SlVector sl_steer(SlHabitat habitat, SlVector velocity, SlVector air, float keep, float drag)
{
    SlVector blown = sl_ride_air(habitat, velocity, air);
    SL_PRECISE float kept = keep * (1.0f - drag);
    return sl_vector(sl_slow(blown.x, kept, SL_ECOLOGY.speed_limit_x),
                     sl_slow(blown.y, kept, SL_ECOLOGY.speed_limit_y));
}

// The steps to free space in one direction, or SL_ESCAPE_SIGHT + 1 if there is none in sight. SL_NOTHING if even the
// first step is barred: by the edge, or by something fixed when what buries the particle is loose.
SL_DUAL int sl_way_out(SlHabitat habitat, int species, SlTrip trip, int across, int down)
{
    float burying = sl_drag_at(habitat, species, trip.column, trip.row);
    for (int steps = 1; steps <= SL_ESCAPE_SIGHT; steps++) {
        int column = trip.column + steps * across, row = trip.row + steps * down;
        float drag = sl_drag_anywhere(habitat, species, column, row);
        if (drag < SL_LOOSE) { return steps; }
        bool outside = column < 0 || column >= SL_ECOLOGY.columns || row < 0 || row >= SL_ECOLOGY.rows;
        if (outside || drag > burying) { return steps == 1 ? SL_NOTHING : SL_ESCAPE_SIGHT + 1; }
    }
    return SL_ESCAPE_SIGHT + 1;
}

// One cell towards the nearest free space. With none in sight it keeps to a `whim`, half of which are upward.
SL_DUAL SlTrip sl_dig_out(SlHabitat habitat, int species, SlTrip trip, uint whim)
{
    int best = SL_ESCAPE_SIGHT + 2, across = 0, down = 0;
    int first = (whim & 4u) != 0u ? 0 : SL_INT(whim & 3u);
    for (int turn = 0; turn < 4; turn++) {
        int direction = (first + turn) & 3; // up, right, down, left
        int dx = direction == 1 ? 1 : direction == 3 ? -1 : 0, dy = direction == 0 ? -1 : direction == 2 ? 1 : 0;
        int steps = sl_way_out(habitat, species, trip, dx, dy);
        if (steps != SL_NOTHING && steps < best) {
            best = steps;
            across = dx;
            down = dy;
        }
    }
    trip.column += across;
    trip.row += down;
    trip.x = sl_axis(across != 0 ? sl_middle_of(habitat, trip.column, SL_ECOLOGY.width) : trip.x.position, 0.0f);
    trip.y = sl_axis(down != 0 ? sl_middle_of(habitat, trip.row, SL_ECOLOGY.height) : trip.y.position, 0.0f);
    return trip;
}

// One axis of a walk from cell to cell.
SL_STRUCT(SlLeg)
{
    int cell, direction, steps, taken;
    bool blocked;
};

SL_DUAL SlLeg sl_leg(int from, int to, float velocity, int cells)
{
    SlLeg leg;
    leg.cell = from;
    leg.direction = velocity < 0.0f ? -1 : 1;
    leg.steps = (to - from) * leg.direction;
    if (leg.steps < 0) { leg.steps += cells; } // across a wrapped edge
    leg.taken = 0;
    leg.blocked = false;
    return leg;
}

SL_DUAL int sl_next_cell(SlLeg leg, int cells)
{
    int next = leg.cell + leg.direction;
    return next < 0 ? cells - 1 : next == cells ? 0 : next;
}

SL_DUAL SlLeg sl_take_step(SlLeg leg, int next, bool blocked)
{
    leg.blocked = blocked;
    leg.cell = blocked ? leg.cell : next;
    leg.taken = blocked ? leg.taken : leg.taken + 1;
    leg.steps = blocked ? leg.taken : leg.steps;
    return leg;
}

SL_DUAL SlAxis sl_end_of_leg(SlHabitat habitat, SlLeg leg, SlAxis from, SlAxis to, float side)
{
    if (!leg.blocked) { return to; }
    return sl_axis(leg.taken == 0 ? from.position : sl_middle_of(habitat, leg.cell, side), sl_rebound(from.velocity));
}

// Whether the way is free to one `side` (1 or -1) of a particle and of the cell that blocks it.
SL_DUAL bool sl_is_open(SlHabitat habitat, int species, SlTrip trip, int across, int down, int side)
{
    int column = trip.column + (across == 0 ? side : 0), row = trip.row + (down == 0 ? side : 0);
    return sl_drag_anywhere(habitat, species, column, row) < SL_LOOSE &&
           sl_drag_anywhere(habitat, species, column + across, row + down) < SL_LOOSE;
}

// A step of a staircase is open to one side only. Bouncing off it as off a 45 degree slope lets a particle slide down.
SL_DUAL SlTrip sl_bounce_off_slope(SlHabitat habitat, int species, SlTrip trip, SlVector velocity, int across, int down)
{
    bool forward = sl_is_open(habitat, species, trip, across, down, 1);
    if (forward == sl_is_open(habitat, species, trip, across, down, -1)) { return trip; }
    int side = forward ? 1 : -1;
    float normal_x = SL_FLOAT(across == 0 ? side : -across), normal_y = SL_FLOAT(down == 0 ? side : -down);
    SL_PRECISE float outward = velocity.x * normal_x + velocity.y * normal_y;
    SL_PRECISE float impulse = sl_least(outward, 0.0f) * -0.75f;
    SL_PRECISE float vx = velocity.x + impulse * normal_x, vy = velocity.y + impulse * normal_y;
    trip.x.velocity = sl_slow(vx, 1.0f, SL_ECOLOGY.speed_limit_x);
    trip.y.velocity = sl_slow(vy, 1.0f, SL_ECOLOGY.speed_limit_y);
    return trip;
}

// Visits every cell on the way, never two axes at once, so not even a diagonal wall is crossed. An axis that is blocked
// stops and rebounds while the other carries on. Where nothing blocks, the result is sl_move's.
SL_DUAL SlTrip sl_walk(SlHabitat habitat, int species, SlTrip trip)
{
    SlAxis to_x = sl_move(trip.x, SL_ECOLOGY.width, SL_ECOLOGY.wrap != 0),
           to_y = sl_move(trip.y, SL_ECOLOGY.height, SL_ECOLOGY.wrap != 0);
    SlLeg across = sl_leg(trip.column, sl_cell_of(habitat, to_x.position), trip.x.velocity, SL_ECOLOGY.columns);
    SlLeg down = sl_leg(trip.row, sl_cell_of(habitat, to_y.position), trip.y.velocity, SL_ECOLOGY.rows);
    while (across.taken < across.steps || down.taken < down.steps) {
        bool sideways =
            down.taken == down.steps ||
            (across.taken < across.steps && (2 * across.taken + 1) * down.steps <= (2 * down.taken + 1) * across.steps);
        int column = sideways ? sl_next_cell(across, SL_ECOLOGY.columns) : across.cell;
        int row = sideways ? down.cell : sl_next_cell(down, SL_ECOLOGY.rows);
        bool blocked = sl_drag_at(habitat, species, column, row) >= SL_LOOSE;
        if (!across.blocked && !down.blocked) {
            trip.met_column = column;
            trip.met_row = row;
        }
        if (sideways) {
            across = sl_take_step(across, column, blocked);
        } else {
            down = sl_take_step(down, row, blocked);
        }
    }
    SlVector velocity = sl_vector(trip.x.velocity, trip.y.velocity);
    trip.x = sl_end_of_leg(habitat, across, trip.x, to_x, SL_ECOLOGY.width);
    trip.y = sl_end_of_leg(habitat, down, trip.y, to_y, SL_ECOLOGY.height);
    trip.column = across.cell;
    trip.row = down.cell;
    if (across.blocked == down.blocked) { return trip; }
    velocity = across.blocked ? sl_vector(velocity.x, to_y.velocity) : sl_vector(to_x.velocity, velocity.y);
    return sl_bounce_off_slope(habitat, species, trip, velocity, across.blocked ? across.direction : 0,
                               down.blocked ? down.direction : 0);
}

// Senses, wind, friction, drag and the move. `velocity` has the forces of the other particles added.
// `whim_key` is the step's; it changes only now and then.
SL_DUAL SlTrip sl_travel(SlHabitat habitat, int species, uint id, SlVector position, SlVector velocity, uint whim_key)
{
    SlTrip trip = sl_trip_from(habitat, position, velocity);
    float drag = sl_drag_at(habitat, species, trip.column, trip.row);
    if (drag >= SL_LOOSE) { return sl_dig_out(habitat, species, trip, sl_random(whim_key, id)); }
    trip = sl_sense_all(habitat, species, trip);
    velocity = sl_steer(habitat, sl_vector(trip.x.velocity, trip.y.velocity), sl_air_at(habitat, trip.column, trip.row),
                        SL_ECOLOGY.keep[species], drag);
    return sl_walk(habitat, species, sl_trip_from(habitat, position, velocity));
}

// The first meet with that material whose chance comes up, or SL_NOTHING.
SL_DUAL int sl_choose_meet_with(SlHabitat habitat, int species, uint id, int material, uint meet_key)
{
    int pair = species * SL_KINDS + material;
    int first = SL_ECOLOGY.first_meet[pair];
    for (int meet = first; meet < SL_ECOLOGY.first_meet[pair + 1]; meet++) {
        if ((sl_random(meet_key + SL_UINT(meet - first) * 0x9e3779b9u, id) >> 1) < SL_ECOLOGY.meet_chance[meet]) {
            return meet;
        }
    }
    return SL_NOTHING;
}

SL_DUAL int sl_choose_meet(SlHabitat habitat, int species, uint id, SlTrip trip, uint meet_key)
{
    return sl_choose_meet_with(habitat, species, id, sl_material_at(habitat, trip.met_column, trip.met_row), meet_key);
}

// A velocity as SlStirring sums it.
SL_DUAL int sl_stir_units(float velocity)
{
    SL_PRECISE float units = velocity * 256.0f;
    return SL_INT(units);
}
