// Electricity: pulses that run a cell a step through conductors, in their active forms.
#pragma once
#include "sand/actor.h"

// The turn of a cell whose form sends pulses.
void sl_send_pulses(SlActor *actor);
// Sets a neighbour alight at once, if it is of a form that `ignites`.
bool sl_ignite(SlActor *actor, SlOffset at);
// Closes a cell of a switch, between steps.
void sl_press_switch(SlSand *sand, int column, int row);
