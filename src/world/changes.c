// Hands edits, deaths and births to the back end.
#include "world/internal.h"

void sl_scratch_free(SlScratch *scratch)
{
    SlAnyArray *lists[] = {&scratch->edited.any, &scratch->edits.any, &scratch->dead.any,
                           &scratch->births.any, &scratch->acts.any,  &scratch->act_numbers.any,
                           &scratch->ranked.any, &scratch->moves.any, &scratch->tail_is_dead.any};
    for (int i = 0; i < SL_COUNT_OF(lists); i++) { sl_array_free(lists[i]); }
}

// Each dead particle below the new count is replaced by a survivor from above it.
static bool plan_moves(SlScratch *scratch, int count)
{
    const int deaths = scratch->dead.count, survivors = count - deaths, *dead = scratch->dead.items;
    bool *tail_is_dead = SL_ARRAY_RESET(&scratch->tail_is_dead, deaths);
    if (!tail_is_dead) { return false; }
    memset(tail_is_dead, 0, SL_ARRAY_BYTES(&scratch->tail_is_dead));
    for (int i = 0; i < deaths; i++) {
        if (dead[i] >= survivors) { tail_is_dead[dead[i] - survivors] = true; }
    }
    for (int i = 0, tail = 0; i < deaths; i++) {
        if (dead[i] >= survivors) { continue; }
        while (tail_is_dead[tail]) { tail++; }
        SL_ARRAY_ADD(&scratch->moves, (SlMove){dead[i], survivors + tail++});
    }
    return !scratch->moves.failed;
}

bool sl_world_change_particles(SlWorld *world, SlError *err)
{
    SlScratch *scratch = &world->scratch;
    if (scratch->edited.failed || scratch->dead.failed || scratch->births.failed ||
        !plan_moves(scratch, world->backend->count(world->backend))) {
        sl_scratch_free(scratch);
        return sl_fail(err, "not enough memory for births and deaths");
    }
    const SlChanges changes = {.edited = scratch->edited.items,
                               .edits = scratch->edits.items,
                               .moves = scratch->moves.items,
                               .births = scratch->births.items,
                               .edit_count = scratch->edited.count,
                               .move_count = scratch->moves.count,
                               .deaths = scratch->dead.count,
                               .birth_count = scratch->births.count};
    scratch->edited.count = scratch->moves.count = scratch->dead.count = scratch->births.count = 0;
    return changes.edit_count + changes.deaths + changes.birth_count == 0 ||
           world->backend->change(world->backend, &changes, err);
}
