// Carries out what the materials' data says.
#include "sand/reactions.h"
#include "sand/behaviours.h"
#include "sand/circuit.h"

static inline SlActor begin_turn(SlSand *sand, int column, int row, SlSandPurpose purpose)
{
    const int place = sl_place(sand, column, row);
    return (SlActor){
        sand, column, row, place, {sand->cells[place], sand->shades[place]}, sl_draw(sand, purpose, place)};
}

static inline const SlFormSpec *rules_of(const SlActor *actor)
{
    return sl_form_spec(actor->sand->desc.materials, actor->cell.kind & SL_FORM_MASK);
}

static inline bool turn_is_over(const SlActor *actor)
{
    return sl_step_flags(actor->sand, actor->place)->fresh >> (actor->place % SL_SEGMENT_CELLS) & 1;
}

static void add_to_air(const SlActor *actor, SlAirField field, float amount)
{
    if (amount == 0) { return; }
    sl_air_add(&actor->sand->air, field, actor->column >> SL_AIR_SHIFT, actor->row >> SL_AIR_SHIFT, amount);
}

void sl_expire(SlSand *sand, int column, int row)
{
    SlActor actor = begin_turn(sand, column, row, SL_FOR_CELL);
    sl_make(&actor, SL_HERE, rules_of(&actor)->leaves);
}

// Whether another material shuts the air cell, whose pressure may then have come from the far side of that.
static bool is_sheltered(const SlSand *sand, int column, int row)
{
    const int own = sand->cells[sl_place(sand, column, row)] & SL_MATERIAL_MASK;
    const uint8_t *corner = sand->cells + sl_place(sand, column & -SL_AIR_SIDE, row & -SL_AIR_SIDE);
    for (int i = 0; i < SL_AIR_SIDE * SL_AIR_SIDE; i++) {
        const int other = corner[sl_place(sand, i % SL_AIR_SIDE, i / SL_AIR_SIDE)] & SL_MATERIAL_MASK;
        if (other != own && sand->tables->resistance.of[other] >= SL_BLOCKS_AIR) { return true; }
    }
    return false;
}

void sl_crush(SlSand *sand, int column, int row)
{
    if (is_sheltered(sand, column, row)) { return; }
    SlActor actor = begin_turn(sand, column, row, SL_FOR_CRUSH);
    sl_make(&actor, SL_HERE, rules_of(&actor)->crushed);
    add_to_air(&actor, SL_PRESSURE, rules_of(&actor)->crush_blast);
}

static inline void transform(SlActor *actor, SlOffset at, int form, const SlReaction *reaction)
{
    if (form == SL_UNSET) { return; }
    SlCellValue cell = sl_new_cell(actor, at, form, reaction->lifetime);
    // What is put out keeps the shade to which it had burnt down.
    const bool is_put_out =
        sl_form_at(actor, at) == (form | SL_ACTIVE) && !(actor->sand->tables->life.of[form] & SL_AGES);
    if (is_put_out) { cell.shade = actor->sand->shades[sl_place_at(actor, at)]; }
    sl_write(actor, at, cell);
}

static inline bool wins(SlActor *actor, float chance)
{
    enum { ROLLS = 1 << 24 };
    const uint32_t draw = sl_roll(actor);
    return (float)(int)(draw >> 8) < chance * ROLLS &&
           (chance >= SL_RARE || sl_wins_rare(chance, draw, sl_roll(actor)));
}

// Returns false if nothing came of it.
static bool react(SlActor *actor, const SlReaction *reaction, SlOffset at, int toward)
{
    if (!sl_reaches(actor, SL_NEIGHBOURS[toward])) { return false; }
    if (reaction->action != SL_UNSET && !sl_act(actor, reaction->action, toward)) { return false; }
    transform(actor, at, reaction->makes, reaction);
    if (reaction->sprouts != SL_UNSET) {
        const SlOffset beside = SL_NEIGHBOURS[sl_roll_below(actor, SL_NEIGHBOUR_COUNT)];
        if (sl_is_free(actor, beside)) { transform(actor, beside, reaction->sprouts, reaction); }
    }
    transform(actor, SL_HERE, reaction->becomes, reaction);
    add_to_air(actor, SL_PRESSURE, reaction->blast);
    add_to_air(actor, SL_SMOKE, reaction->smoke);
    return true;
}

// The first reaction that fits the other cell and wins its chance happens. `reaches` has a bit for each SlReach.
static inline void meet(SlActor *actor, const SlFormSpec *rules, SlOffset at, int toward, unsigned reaches)
{
    for (uint64_t left = actor->sand->tables->fitting[actor->cell.kind & SL_FORM_MASK][sl_form_at(actor, at)]; left;) {
        const SlReaction *reaction = &rules->reactions[sl_take_bit(&left, 1)];
        if (reaches >> reaction->reach & 1 && wins(actor, reaction->chance) && react(actor, reaction, at, toward)) {
            return;
        }
    }
}

static inline unsigned reaches_toward(int toward)
{
    return 1U << SL_REACH_ALL | (toward % 2 == 0) << SL_REACH_SIDES | (toward == 0) << SL_REACH_ABOVE;
}

static inline void meet_neighbours(SlActor *actor, const SlFormSpec *rules, int noticed)
{
    meet(actor, rules, SL_NEIGHBOURS[noticed], noticed, reaches_toward(noticed) | 1U << SL_REACH_ONE);
    if (!(actor->sand->tables->life.of[actor->cell.kind & SL_FORM_MASK] & SL_TOUCHES_ALL)) { return; }
    const int turn = sl_one_in(actor, 2) ? SL_NEIGHBOUR_COUNT - 1 : 1; // either way round
    for (int i = 1; i < SL_NEIGHBOUR_COUNT && !turn_is_over(actor); i++) {
        const int toward = (noticed + i * turn) % SL_NEIGHBOUR_COUNT;
        meet(actor, rules, SL_NEIGHBOURS[toward], toward, reaches_toward(toward));
    }
}

// Two cells away in a straight line, unless a wall is in the way.
static void meet_far(SlActor *actor, const SlFormSpec *rules)
{
    const int toward = sl_roll_below(actor, SL_NEIGHBOUR_COUNT);
    const SlOffset way = SL_NEIGHBOURS[toward];
    const bool shut = sl_form_at(actor, (SlOffset){2 * way.dx, way.dy}) == SL_WALL &&
                      sl_form_at(actor, (SlOffset){way.dx, 2 * way.dy}) == SL_WALL && way.dx && way.dy;
    if (shut || sl_form_at(actor, way) == SL_WALL) { return; }
    meet(actor, rules, (SlOffset){2 * way.dx, 2 * way.dy}, toward, 1U << SL_REACH_FAR);
}

void sl_live(SlSand *sand, int column, int row, int noticed, bool acts)
{
    SlActor actor = begin_turn(sand, column, row, SL_FOR_CELL);
    const SlFormSpec *rules = rules_of(&actor);
    if (noticed != SL_UNSET) { meet_neighbours(&actor, rules, noticed); }
    if (!acts) { return; }
    if (rules->sends_pulses && !turn_is_over(&actor)) { sl_send_pulses(&actor); }
    if (rules->reaches_far && !turn_is_over(&actor)) { meet_far(&actor, rules); }
    if (rules->behaviour != SL_UNSET && !turn_is_over(&actor)) { sl_behave(&actor, rules->behaviour); }
}
