// What a world did between two frames: its steps and Commands, in order. Doing them again turns the exact state of one
// frame into that of the next.
#pragma once
#include "containers/array.h"
#include "record/payload.h"
#include "world/command.h"

typedef struct SlDeed {
    bool is_step;
    SlCommand command; // otherwise; its recipe is retained
} SlDeed;

typedef SL_ARRAY(SlDeed) SlJournal;

bool sl_journal_add(SlJournal *journal, const SlDeed *deed); // fails without memory
void sl_journal_free(SlJournal *journal);

// Undo and redo cannot be done again from a journal, since they draw on a history that no recording holds.
bool sl_journal_can_repeat(const SlCommand *command);

// A Command's recipe is stored as its difference from `packed_recipe`, that of the frame to which the journal leads.
void sl_journal_encode(const SlJournal *journal, const SlBuffer *packed_recipe, SlBuffer *bytes);
// Trusts nothing, and fails on what cannot be done again. Free the journal either way.
bool sl_journal_decode(SlReader bytes, const SlBuffer *packed_recipe, SlJournal *journal, SlError *err);
