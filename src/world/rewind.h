// A past state of a world and all that was done to it since, from which the CPU can make the present again.
#pragma once
#include "containers/array.h"
#include "world/world.h"

typedef struct SlRewindEntry {
    uint64_t steps_before; // since the entry before
    SlCommand command;
} SlRewindEntry;

// Starts as {0}.
typedef struct SlRewind {
    const SlRecipe *recipe;
    SlBuffer state;
    SL_ARRAY(SlRewindEntry) entries;
    uint64_t steps; // since the last entry
} SlRewind;

void sl_rewind_free(SlRewind *rewind);
// Starts again from the present. On failure it is as it was.
bool sl_rewind_mark(SlRewind *rewind, SlWorld *world, SlError *err);

// Whether a command can be noted: those that swap the whole world for another cannot.
bool sl_rewind_can_note(const SlCommand *command);
// Each follows a step or a command that succeeded.
void sl_rewind_note_step(SlRewind *rewind);
void sl_rewind_note_command(SlRewind *rewind, const SlCommand *command);

// Makes the present again on the CPU, and asks nothing of the world's old back end. Undo's history stays.
// On failure the world has no exact state.
bool sl_rewind_replay(const SlRewind *rewind, SlWorld *world, SlError *err);
