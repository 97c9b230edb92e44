// Keeps a world that was changed by hand and not saved: every minute, before another takes its place, and at the end.
#pragma once
#include "containers/array.h"
#include "platform/output_file.h"
#include "platform/thread.h"
#include "run/source.h"

// A write on a thread of its own, so that the world goes on meanwhile.
typedef struct SlKeeping {
    SlThread thread;
    const SlFrame *frame; // NULL unless one is under way, or has yet to be joined
    atomic_bool is_done;
    bool is_left; // another world takes this one's place
    bool succeeded;
    SlError error;
} SlKeeping;

typedef struct SlKeeper {
    SlSource *source;
    bool is_painted, is_tuned; // by hand, since it was last saved: its contents, and its recipe
    bool was_ever_changed;
    bool is_stale; // its file lacks a step or a change
    double due;    // when the next write is; 0 while nothing waits for one

    SlPath path;           // this world's file, or empty
    SL_ARRAY(SlPath) left; // the files of this run's earlier worlds
    SlPath newest;         // where this world was saved last, or kept at the end; or empty
    SlKeeping keeping;
    bool has_warned;
    SlOutput hold; // on the kept world that this run began with
    bool has_hold;
} SlKeeper;

void sl_keeper_open(SlKeeper *keeper, SlSource *source);
// Keeps the world if need be, and says how to reopen each one that this run has kept.
void sl_keeper_close(SlKeeper *keeper);

// Around each Command that changes the world. The first returns whether it starts the world over, for the second.
bool sl_keeper_before(SlKeeper *keeper, const SlCommand *command);
void sl_keeper_after(SlKeeper *keeper, const SlCommand *command, bool started_over);
static inline void sl_keeper_note_step(SlKeeper *keeper) { keeper->is_stale = true; }
void sl_keeper_note_saved_world(SlKeeper *keeper, const char *path); // empty for a recording
void sl_keeper_note_saved_recipe(SlKeeper *keeper);
// Starts the minute's write when it is due. `now` is on the clock of sl_now.
void sl_keeper_tick(SlKeeper *keeper, double now);
