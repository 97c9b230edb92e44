// One cell having its turn, and the few things that it can do to the cells within two of it.
#pragma once
#include "sand/fresh.h"
#include "sand/heat.h"
#include "sand/neighbours.h"

typedef struct SlActor {
    SlSand *sand;
    int column, row, place;
    SlCellValue cell; // as its turn began
    uint64_t dice;    // from its place and the step, so the order of turns does not matter
} SlActor;

static const SlOffset SL_HERE = {0, 0}, SL_ABOVE = {0, -1}, SL_BELOW = {0, 1};

static inline uint32_t sl_roll(SlActor *actor)
{
    actor->dice = actor->dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(actor->dice >> 32);
}

static inline int sl_roll_below(SlActor *actor, int count) { return sl_pick(sl_roll(actor), count); }
static inline bool sl_one_in(SlActor *actor, int count) { return sl_roll_below(actor, count) == 0; }

static inline int sl_place_at(const SlActor *actor, SlOffset at)
{
    return actor->place + sl_place(actor->sand, at.dx, at.dy);
}
static inline int sl_form_at(const SlActor *actor, SlOffset at)
{
    return actor->sand->cells[sl_place_at(actor, at)] & SL_FORM_MASK;
}
static inline int sl_neighbour_material(const SlActor *actor, SlOffset at)
{
    return sl_form_at(actor, at) & SL_MATERIAL_MASK;
}

// Nothing passes between two walls that meet at a corner. `at` is a neighbour.
static inline bool sl_reaches(const SlActor *actor, SlOffset at)
{
    return sl_form_at(actor, (SlOffset){at.dx, 0}) != SL_WALL || sl_form_at(actor, (SlOffset){0, at.dy}) != SL_WALL;
}

static inline bool sl_is_free(const SlActor *actor, SlOffset at)
{
    return sl_form_at(actor, at) == SL_EMPTY && sl_reaches(actor, at);
}

// Every change goes through here, and Wall is never changed.
static inline void sl_write(const SlActor *actor, SlOffset at, SlCellValue cell)
{
    SlSand *sand = actor->sand;
    const int place = sl_place_at(actor, at);
    if (sand->cells[place] == SL_WALL) { return; }
    sl_step_flags(sand, place)->fresh |= sl_bit(place % SL_SEGMENT_CELLS);
    sand->touched[actor->row + at.dy] |= sl_segment_of(actor->column + at.dx);
    if (sl_heats(sand)) { sl_heat_transform(sand, actor->row + at.dy, place, cell.kind & SL_FORM_MASK); }
    if (cell.kind == SL_EMPTY) { sl_clear_cell(sand, place); }
    if (!(sand->tables->motion.of[cell.kind & SL_FORM_MASK] & SL_FALLS)) {
        sand->vx[place] = sand->vy[place] = 0;
    } else if (sand->cells[place] == SL_EMPTY) { // a source
        sl_note_disturbance(sand, actor->row + at.dy, sl_segment_of(actor->column + at.dx));
    }
    sand->shades[place] = cell.shade;
    sand->cells[place] = cell.kind;
}

static inline void sl_erase(const SlActor *actor, SlOffset at) { sl_write(actor, at, (SlCellValue){0}); }

static inline SlCellValue sl_new_cell(SlActor *actor, SlOffset at, int form, const int *lifetime)
{
    if (form == SL_EMPTY) { return (SlCellValue){0}; }
    return sl_fresh_cell(actor->sand, form, actor->column + at.dx, actor->row + at.dy, lifetime, sl_roll(actor));
}

static inline void sl_make(SlActor *actor, SlOffset at, int form)
{
    sl_write(actor, at, sl_new_cell(actor, at, form, NULL));
}
