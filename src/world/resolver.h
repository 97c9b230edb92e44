// The state of applying one step's effects. effects.c decides which lines act, and actions.c carries them out.
#pragma once
#include "cpu/host_habitat.h"
#include "world/internal.h"

typedef struct SlResolver {
    SlWorld *world;
    const SlLaws *laws;
    SlScratch *scratch;
    SlHostHabitat habitat; // with no cells where there is no grid
    SlAct *acts;
    int count;
    SlKeyed *ranked, *spare; // room for each stage to sort; a value is a place in a list
} SlResolver;

// Changes the particles that were fetched, and lists the dead and the newborn.
void sl_carry_out_actions(const SlResolver *resolver);
