// A live cell's shade is its remaining life, and so tells how long ago the pulse came. It passes the pulse on in its
// first turn alone, and takes no other until it has rested, so a pulse never runs backward.
//
// A switch is live for as long as it is closed. A pulse sets its flag and rounds its life down to the end of a beat, so
// that the life tells how long ago the pulse came as well.
#include "sand/circuit.h"

enum { QUENCH_PERIOD = 512, BEAT = 8 }; // steps

static const SlOffset RIGHT = {1, 0};

static const SlFormSpec *rules_at(const SlActor *actor, SlOffset at)
{
    return sl_form_spec(actor->sand->desc.materials, sl_form_at(actor, at));
}

static int life_at(const SlActor *actor, SlOffset at)
{
    return sl_form_at(actor, at) & SL_ACTIVE ? actor->sand->shades[sl_place_at(actor, at)] : 0;
}

static bool is_flagged(const SlActor *actor, SlOffset at)
{
    return actor->sand->cells[sl_place_at(actor, at)] & SL_FLAG;
}

static void go_live(const SlActor *actor, SlOffset at, int life)
{
    sl_write(actor, at, (SlCellValue){sl_neighbour_material(actor, at) | SL_ACTIVE, life});
}

static void warm(const SlActor *actor, SlOffset at, float degrees)
{
    SlSand *sand = actor->sand;
    const int place = sl_place_at(actor, at);
    if (degrees == 0) { return; }
    sl_set_heat(sand, actor->row + at.dy, place,
                sl_fit_heat(sand, place, sl_heats(sand)[place] + sl_heat_units(degrees)));
}

bool sl_ignite(SlActor *actor, SlOffset at)
{
    const SlHeatChange *ignition = &rules_at(actor, at)->thermal.ignites;
    if (!ignition->happens) { return false; }
    sl_make(actor, at, ignition->becomes);
    sl_air_add(&actor->sand->air, SL_PRESSURE, actor->column >> SL_AIR_SHIFT, actor->row >> SL_AIR_SHIFT,
               ignition->blast);
    return true;
}

static bool is_own_at(const SlActor *actor, SlOffset at)
{
    return sl_neighbour_material(actor, at) == (actor->cell.kind & SL_MATERIAL_MASK);
}

static bool enter_switch(const SlActor *actor, SlOffset at)
{
    const int beats = (life_at(actor, at) + 1) / BEAT;
    if (beats == 0 || is_flagged(actor, at)) { return false; }
    sl_write(actor, at, (SlCellValue){sl_form_at(actor, at) | SL_FLAG, beats * BEAT - 1});
    return true;
}

static bool enter_wire(const SlActor *actor, SlOffset at, int steps)
{
    if (life_at(actor, at) > steps - SL_PULSE_REST) { return false; }
    go_live(actor, at, steps);
    return true;
}

static void send(SlActor *actor, SlOffset at)
{
    const SlCircuit *circuit = &rules_at(actor, at)->circuit;
    if (circuit->role == SL_INSULATOR || !sl_reaches(actor, at)) { return; }
    const bool is_from_left = at.dx == RIGHT.dx && at.dy == RIGHT.dy;
    bool has_entered = false;
    switch (circuit->role) {
    case SL_WIRE: has_entered = enter_wire(actor, at, circuit->steps); break;
    case SL_INVERTER:
        has_entered = (is_from_left || is_own_at(actor, at)) && enter_wire(actor, at, circuit->steps);
        break;
    case SL_SWITCH: has_entered = enter_switch(actor, at); break;
    case SL_FUSE: sl_ignite(actor, at); break;
    default: break;
    }
    if (has_entered) { warm(actor, at, circuit->warms); }
}

static void send_all_round(SlActor *actor)
{
    for (int n = 0; n < SL_NEIGHBOUR_COUNT; n++) { send(actor, SL_NEIGHBOURS[n]); }
}

// A pulse silences the whole of an inverter, and goes no further. One that is left alone speaks to its right.
static void invert(SlActor *actor, bool is_live, bool is_new, int steps)
{
    if (!is_live && actor->sand->step % (uint64_t)SL_MAX(steps / 2, 1) == 0 && !is_own_at(actor, RIGHT)) {
        send(actor, RIGHT);
    }
    for (int n = 0; is_new && n < SL_NEIGHBOUR_COUNT; n++) {
        if (is_own_at(actor, SL_NEIGHBOURS[n])) { send(actor, SL_NEIGHBOURS[n]); }
    }
}

// Pressing one cell closes those around it, each for a little less long, so the closing cannot keep itself up.
static void close_around(const SlActor *actor, int life)
{
    for (int n = 0; n < SL_NEIGHBOUR_COUNT; n++) {
        const SlOffset at = SL_NEIGHBOURS[n];
        if (is_own_at(actor, at) && !is_flagged(actor, at) && life_at(actor, at) + BEAT < life &&
            sl_reaches(actor, at)) {
            go_live(actor, at, life);
        }
    }
}

static void conduct_if_closed(SlActor *actor, int life)
{
    const int since_pulse = is_flagged(actor, SL_HERE) ? BEAT - 1 - life % BEAT : 0;
    if (since_pulse == 1) { send_all_round(actor); }
    close_around(actor, life);
    if (since_pulse >= SL_PULSE_REST - 1) { go_live(actor, SL_HERE, life); }
}

void sl_send_pulses(SlActor *actor)
{
    const SlFormSpec *rules = rules_at(actor, SL_HERE);
    const int life = life_at(actor, SL_HERE), steps = rules->circuit.steps;
    // A liquid tears pulses apart as it moves, and the torn ends would circle for ever.
    const bool is_quenched =
        rules->body.phase != SL_SOLID && actor->sand->step % QUENCH_PERIOD >= QUENCH_PERIOD - SL_PULSE_REST;
    switch (rules->circuit.role) {
    case SL_WIRE:
        if (life == steps - 1 && !is_quenched) { send_all_round(actor); }
        break;
    case SL_SOURCE:
        if (actor->sand->step % (uint64_t)steps == 0) { send_all_round(actor); }
        break;
    case SL_INVERTER: invert(actor, life > 0, life == steps - 1, steps); break;
    case SL_SWITCH: conduct_if_closed(actor, life); break;
    default: break;
    }
}

void sl_press_switch(SlSand *sand, int column, int row)
{
    const SlActor actor = {sand, column, row, .place = sl_place(sand, column, row)};
    if (is_flagged(&actor, SL_HERE)) { return; }
    go_live(&actor, SL_HERE, rules_at(&actor, SL_HERE)->circuit.steps);
    sl_note_edit(sand, row, sl_segment_of(column));
}
