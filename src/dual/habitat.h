// How one particle lives among the cells and in the air. C and GLSL; it reads the old cells and air, and changes
// nothing.
//
// The includer first defines the type SlHabitat, a macro SL_ECOLOGY that gives the SlEcology of a variable `habitat`,
// and:
//   int sl_material_at(habitat, column, row)
//   SlVector sl_air_at(habitat, column, row)             the air over that cell, in cells a step
//   SlVector sl_current_at(habitat, column, row)         the same for the matter around it
//   int sl_scent_sum(habitat, scent, column, row)        the cells of that material left of `column` and above `row`
#pragma once
#include "dual/ecology.h"
#include "dual/particle_motion.h"
#include "dual/random.h"
#include "dual/vector.h"

#define SL_AIR_GRIP 0.2f       // how much of its speed against the air a particle loses, for each pixel a step of wind
#define SL_STRONGEST_GRIP 0.3f // however strong the wind
#define SL_ESCAPE_SIGHT 32     // cells that a buried particle looks along each axis

// A particle after its move.
SL_STRUCT(SlMotion)
{
    SlAxis x, y;
    int column, row;         // where it is
    int met_column, met_row; // the cell that blocked it, else that one
};

SL_DUAL int sl_clamp_int(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

SL_DUAL int sl_cell_of(SlHabitat habitat, float position)
{
    return sl_cell_under(position, SL_ECOLOGY.cells_per_pixel);
}

// The last cell may overhang the world.
SL_DUAL float sl_middle_of(SlHabitat habitat, int cell, float side)
{
    SL_PRECISE float middle = (SL_FLOAT(cell) + 0.5f) * SL_ECOLOGY.cell, last = side - 0.5f;
    return sl_min(middle, last);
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

SL_DUAL SlMotion sl_motion_from(SlHabitat habitat, SlVector position, SlVector velocity)
{
    SlMotion motion;
    motion.x = sl_axis(position.x, velocity.x);
    motion.y = sl_axis(position.y, velocity.y);
    motion.column = motion.met_column = sl_cell_of(habitat, position.x);
    motion.row = motion.met_row = sl_cell_of(habitat, position.y);
    return motion;
}

// The half-boxes leave out the particle's own column or row. Twelve sums give them at any range.
SL_DUAL SlBalance sl_scent_balance(SlHabitat habitat, SlMotion motion, int sense)
{
    int scent = SL_ECOLOGY.sense_scent[sense], range = SL_ECOLOGY.sense_range[sense];
    int left = sl_clamp_int(motion.column - range, 0, SL_ECOLOGY.columns),
        right = sl_clamp_int(motion.column + 1 + range, 0, SL_ECOLOGY.columns);
    int top = sl_clamp_int(motion.row - range, 0, SL_ECOLOGY.rows),
        bottom = sl_clamp_int(motion.row + 1 + range, 0, SL_ECOLOGY.rows);
    int top_left = sl_scent_sum(habitat, scent, left, top), top_right = sl_scent_sum(habitat, scent, right, top);
    int bottom_left = sl_scent_sum(habitat, scent, left, bottom),
        bottom_right = sl_scent_sum(habitat, scent, right, bottom);
    int more_left = top_left + top_right - bottom_left - bottom_right;
    int more_above = top_left + bottom_left - top_right - bottom_right;
    for (int side = 0; side < 2; side++) {
        more_left += sl_scent_sum(habitat, scent, motion.column + side, bottom) -
                     sl_scent_sum(habitat, scent, motion.column + side, top);
        more_above += sl_scent_sum(habitat, scent, right, motion.row + side) -
                      sl_scent_sum(habitat, scent, left, motion.row + side);
    }
    if (range <= SL_NARROW_RANGE) {
        more_left = ((more_left + 0x8000) & 0xffff) - 0x8000;
        more_above = ((more_above + 0x8000) & 0xffff) - 0x8000;
    }
    SlBalance balance;
    balance.more_left = more_left;
    balance.more_above = more_above;
    return balance;
}

SL_DUAL SlMotion sl_sense(SlHabitat habitat, SlMotion motion, SlGenes genes, int sense, SlBalance balance)
{
    SL_PRECISE float gain = SL_ECOLOGY.sense_gain[sense];
    int slot = SL_ECOLOGY.sense_slot[sense];
    if (slot >= 0) {
        gain = gain * sl_gene_value(genes, slot, SL_ECOLOGY.sense_gene_from[sense], SL_ECOLOGY.sense_gene_step[sense]);
    }
    SL_PRECISE float vx = motion.x.velocity + gain * SL_FLOAT(balance.more_left);
    SL_PRECISE float vy = motion.y.velocity + gain * SL_FLOAT(balance.more_above);
    motion.x.velocity = vx;
    motion.y.velocity = vy;
    return motion;
}

SL_DUAL SlMotion sl_sense_all(SlHabitat habitat, int species, SlGenes genes, SlMotion motion)
{
    for (int sense = SL_ECOLOGY.first_sense[species]; sense < SL_ECOLOGY.first_sense[species + 1]; sense++) {
        motion = sl_sense(habitat, motion, genes, sense, sl_scent_balance(habitat, motion, sense));
    }
    return motion;
}

// The grip grows with the wind, so still air changes nothing.
SL_DUAL SlVector sl_ride_air(SlHabitat habitat, SlVector velocity, SlVector air)
{
    SL_PRECISE float wind_x = air.x * SL_ECOLOGY.cell, wind_y = air.y * SL_ECOLOGY.cell;
    SL_PRECISE float grip = (sl_magnitude(wind_x) + sl_magnitude(wind_y)) * SL_AIR_GRIP;
    grip = grip < 1e-6f ? 0.0f : sl_min(grip, SL_STRONGEST_GRIP);
    SL_PRECISE float vx = velocity.x + (wind_x - velocity.x) * grip, vy = velocity.y + (wind_y - velocity.y) * grip;
    return sl_vector(vx, vy);
}

// Wind, then the species' friction (`keep`) and the drag of the cell that the particle is in. In a cell that has a
// drag, both slow it towards the current and not towards rest, so whatever does not swim drifts with the water.
SL_DUAL SlVector sl_steer(SlHabitat habitat, SlVector velocity, SlVector air, SlVector current, float keep, float drag)
{
    SlVector blown = sl_ride_air(habitat, velocity, air);
    SL_PRECISE float kept = keep * (1.0f - drag), carried = drag > 0.0f ? (1.0f - kept) * SL_ECOLOGY.cell : 0.0f;
    SL_PRECISE float vx = blown.x * kept + current.x * carried, vy = blown.y * kept + current.y * carried;
    return sl_vector(sl_slow(vx, 1.0f, SL_ECOLOGY.speed_limit_x), sl_slow(vy, 1.0f, SL_ECOLOGY.speed_limit_y));
}

// The steps to free space in one direction, or SL_ESCAPE_SIGHT + 1 if there is none in sight. SL_NOTHING if even the
// first step is barred: by the edge, or by something fixed when what buries the particle is loose.
SL_DUAL int sl_way_out(SlHabitat habitat, int species, SlMotion motion, int across, int down)
{
    float burying = sl_drag_at(habitat, species, motion.column, motion.row);
    for (int steps = 1; steps <= SL_ESCAPE_SIGHT; steps++) {
        int column = motion.column + steps * across, row = motion.row + steps * down;
        float drag = sl_drag_anywhere(habitat, species, column, row);
        if (drag < SL_LOOSE) { return steps; }
        bool outside = column < 0 || column >= SL_ECOLOGY.columns || row < 0 || row >= SL_ECOLOGY.rows;
        if (outside || drag > burying) { return steps == 1 ? SL_NOTHING : SL_ESCAPE_SIGHT + 1; }
    }
    return SL_ESCAPE_SIGHT + 1;
}

// One cell towards the nearest free space. With none in sight it keeps to `escape_direction`, which is upward five
// times in eight.
SL_DUAL SlMotion sl_dig_out(SlHabitat habitat, int species, SlMotion motion, uint escape_direction)
{
    int best = SL_ESCAPE_SIGHT + 2, across = 0, down = 0;
    int first = (escape_direction & 4u) != 0u ? 0 : SL_INT(escape_direction & 3u);
    for (int turn = 0; turn < 4; turn++) {
        int direction = (first + turn) & 3; // up, right, down, left
        int dx = direction == 1 ? 1 : direction == 3 ? -1 : 0, dy = direction == 0 ? -1 : direction == 2 ? 1 : 0;
        int steps = sl_way_out(habitat, species, motion, dx, dy);
        if (steps != SL_NOTHING && steps < best) {
            best = steps;
            across = dx;
            down = dy;
        }
    }
    motion.column += across;
    motion.row += down;
    motion.x = sl_axis(across != 0 ? sl_middle_of(habitat, motion.column, SL_ECOLOGY.width) : motion.x.position, 0.0f);
    motion.y = sl_axis(down != 0 ? sl_middle_of(habitat, motion.row, SL_ECOLOGY.height) : motion.y.position, 0.0f);
    return motion;
}

// One axis of a walk from cell to cell.
SL_STRUCT(SlAxisWalk)
{
    int cell, direction, steps, taken;
    bool blocked;
};

SL_DUAL SlAxisWalk sl_axis_walk(int from, int to, float velocity, int cells)
{
    SlAxisWalk walk;
    walk.cell = from;
    walk.direction = velocity < 0.0f ? -1 : 1;
    walk.steps = (to - from) * walk.direction;
    if (walk.steps < 0) { walk.steps += cells; } // across a wrapped edge
    walk.taken = 0;
    walk.blocked = false;
    return walk;
}

SL_DUAL int sl_next_cell(SlAxisWalk walk, int cells)
{
    int next = walk.cell + walk.direction;
    return next < 0 ? cells - 1 : next == cells ? 0 : next;
}

SL_DUAL SlAxisWalk sl_take_step(SlAxisWalk walk, int next, bool blocked)
{
    walk.blocked = blocked;
    walk.cell = blocked ? walk.cell : next;
    walk.taken = blocked ? walk.taken : walk.taken + 1;
    walk.steps = blocked ? walk.taken : walk.steps;
    return walk;
}

SL_DUAL SlAxis sl_end_of_axis_walk(SlHabitat habitat, SlAxisWalk walk, SlAxis from, SlAxis to, float side)
{
    if (!walk.blocked) { return to; }
    return sl_axis(walk.taken == 0 ? from.position : sl_middle_of(habitat, walk.cell, side), sl_rebound(from.velocity));
}

// Whether the way is free to one `side` (1 or -1) of a particle and of the cell that blocks it.
SL_DUAL bool sl_is_open(SlHabitat habitat, int species, SlMotion motion, int across, int down, int side)
{
    int column = motion.column + (across == 0 ? side : 0), row = motion.row + (down == 0 ? side : 0);
    return sl_drag_anywhere(habitat, species, column, row) < SL_LOOSE &&
           sl_drag_anywhere(habitat, species, column + across, row + down) < SL_LOOSE;
}

// A step of a staircase is open to one side only. Bouncing off it as off a 45 degree slope lets a particle slide down.
SL_DUAL SlMotion sl_bounce_off_slope(SlHabitat habitat, int species, SlMotion motion, SlVector velocity, int across,
                                     int down)
{
    bool forward = sl_is_open(habitat, species, motion, across, down, 1);
    if (forward == sl_is_open(habitat, species, motion, across, down, -1)) { return motion; }
    int side = forward ? 1 : -1;
    float normal_x = SL_FLOAT(across == 0 ? side : -across), normal_y = SL_FLOAT(down == 0 ? side : -down);
    SL_PRECISE float outward = velocity.x * normal_x + velocity.y * normal_y;
    SL_PRECISE float impulse = sl_min(outward, 0.0f) * -0.75f;
    SL_PRECISE float vx = velocity.x + impulse * normal_x, vy = velocity.y + impulse * normal_y;
    motion.x.velocity = sl_slow(vx, 1.0f, SL_ECOLOGY.speed_limit_x);
    motion.y.velocity = sl_slow(vy, 1.0f, SL_ECOLOGY.speed_limit_y);
    return motion;
}

// Visits every cell on the way, never two axes at once, so not even a diagonal wall is crossed. An axis that is blocked
// stops and rebounds while the other carries on. Where nothing blocks, the result is sl_move's.
SL_DUAL SlMotion sl_walk(SlHabitat habitat, int species, SlMotion motion)
{
    SlAxis to_x = sl_move(motion.x, SL_ECOLOGY.width, SL_ECOLOGY.wrap != 0),
           to_y = sl_move(motion.y, SL_ECOLOGY.height, SL_ECOLOGY.wrap != 0);
    SlAxisWalk across =
        sl_axis_walk(motion.column, sl_cell_of(habitat, to_x.position), motion.x.velocity, SL_ECOLOGY.columns);
    SlAxisWalk down = sl_axis_walk(motion.row, sl_cell_of(habitat, to_y.position), motion.y.velocity, SL_ECOLOGY.rows);
    while (across.taken < across.steps || down.taken < down.steps) {
        bool sideways =
            down.taken == down.steps ||
            (across.taken < across.steps && (2 * across.taken + 1) * down.steps <= (2 * down.taken + 1) * across.steps);
        int column = sideways ? sl_next_cell(across, SL_ECOLOGY.columns) : across.cell;
        int row = sideways ? down.cell : sl_next_cell(down, SL_ECOLOGY.rows);
        bool blocked = sl_drag_at(habitat, species, column, row) >= SL_LOOSE;
        if (!across.blocked && !down.blocked) {
            motion.met_column = column;
            motion.met_row = row;
        }
        if (sideways) {
            across = sl_take_step(across, column, blocked);
        } else {
            down = sl_take_step(down, row, blocked);
        }
    }
    SlVector velocity = sl_vector(motion.x.velocity, motion.y.velocity);
    motion.x = sl_end_of_axis_walk(habitat, across, motion.x, to_x, SL_ECOLOGY.width);
    motion.y = sl_end_of_axis_walk(habitat, down, motion.y, to_y, SL_ECOLOGY.height);
    motion.column = across.cell;
    motion.row = down.cell;
    if (across.blocked == down.blocked) { return motion; }
    velocity = across.blocked ? sl_vector(velocity.x, to_y.velocity) : sl_vector(to_x.velocity, velocity.y);
    return sl_bounce_off_slope(habitat, species, motion, velocity, across.blocked ? across.direction : 0,
                               down.blocked ? down.direction : 0);
}

// Senses, wind, friction, drag and the move. The velocity has the forces of the other particles added.
// `escape_key` is the step's; it changes only now and then.
SL_DUAL SlMotion sl_travel(SlHabitat habitat, SlParticle particle, uint escape_key)
{
    int species = SL_INT(particle.species);
    SlVector position = sl_vector(particle.x, particle.y), velocity = sl_vector(particle.vx, particle.vy);
    SlMotion motion = sl_motion_from(habitat, position, velocity);
    float drag = sl_drag_at(habitat, species, motion.column, motion.row);
    if (drag >= SL_LOOSE) { return sl_dig_out(habitat, species, motion, sl_random(escape_key, particle.id)); }
    motion = sl_sense_all(habitat, species, sl_genes_of(particle), motion);
    velocity = sl_steer(habitat, sl_vector(motion.x.velocity, motion.y.velocity),
                        sl_air_at(habitat, motion.column, motion.row),
                        sl_current_at(habitat, motion.column, motion.row), SL_ECOLOGY.keep[species], drag);
    return sl_walk(habitat, species, sl_motion_from(habitat, position, velocity));
}

// The first meet with that material whose chance comes up, or SL_NOTHING.
SL_DUAL int sl_choose_meet_with(SlHabitat habitat, int species, uint id, int material, uint meet_key)
{
    int pair = species * SL_KINDS + material;
    int first = SL_ECOLOGY.first_meet[pair];
    for (int meet = first; meet < SL_ECOLOGY.first_meet[pair + 1]; meet++) {
        if ((sl_random(meet_key + SL_UINT(meet - first) * SL_GOLDEN, id) >> 1) < SL_ECOLOGY.meet_chance[meet]) {
            return meet;
        }
    }
    return SL_NOTHING;
}

SL_DUAL int sl_choose_meet(SlHabitat habitat, int species, uint id, SlMotion motion, uint meet_key)
{
    return sl_choose_meet_with(habitat, species, id, sl_material_at(habitat, motion.met_column, motion.met_row),
                               meet_key);
}

// A velocity as SlStirring sums it.
SL_DUAL int sl_stir_units(float velocity)
{
    SL_PRECISE float units = velocity * 256.0f;
    return SL_INT(units);
}
