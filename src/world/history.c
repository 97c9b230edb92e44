#include "world/history.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

// Every stroke waits for a snapshot. Level 1 would take three times as long, to save about a tenth.
enum { QUICK_LEVEL = -1 };

typedef struct Snapshot {
    const SlRecipe *recipe;
    void *bytes;
    size_t size, state_size;
} Snapshot;

static size_t count_of(const SlHistory *history, SlTense tense)
{
    return history->stacks[tense].size / sizeof(Snapshot);
}

static Snapshot *snapshots_of(const SlHistory *history, SlTense tense)
{
    return (Snapshot *)history->stacks[tense].data;
}

bool sl_history_has(const SlHistory *history, SlTense tense) { return count_of(history, tense) > 0; }

bool sl_history_push(SlHistory *history, SlTense tense, const SlRecipe *recipe, const SlBuffer *state, SlError *err)
{
    const size_t bound = ZSTD_compressBound(state->size);
    void *bytes = sl_allocate(bound);
    const size_t size = bytes ? ZSTD_compress(bytes, bound, state->data, state->size, QUICK_LEVEL) : 0;
    Snapshot *top = bytes && !ZSTD_isError(size) ? sl_buffer_extend(&history->stacks[tense], sizeof *top) : NULL;
    if (!top) {
        free(bytes);
        return sl_fail(err, "not enough memory for undo");
    }
    void *shrunk = realloc(bytes, size);
    *top = (Snapshot){sl_recipe_retain(recipe), shrunk ? shrunk : bytes, size, state->size};
    history->used += size;
    return true;
}

const SlRecipe *sl_history_peek(const SlHistory *history, SlTense tense, SlBuffer *state, SlError *err)
{
    const Snapshot *top = &snapshots_of(history, tense)[count_of(history, tense) - 1];
    void *room = sl_buffer_extend(state, top->state_size);
    if (room && !ZSTD_isError(ZSTD_decompress(room, top->state_size, top->bytes, top->size))) { return top->recipe; }
    sl_fail(err, "not enough memory for undo");
    return NULL;
}

static void drop(SlHistory *history, SlTense tense, size_t place)
{
    Snapshot *snapshots = snapshots_of(history, tense);
    const size_t left = count_of(history, tense) - 1;
    history->used -= snapshots[place].size;
    sl_recipe_release(snapshots[place].recipe);
    free(snapshots[place].bytes);
    memmove(snapshots + place, snapshots + place + 1, (left - place) * sizeof *snapshots);
    sl_buffer_truncate(&history->stacks[tense], left * sizeof *snapshots);
}

void sl_history_pop(SlHistory *history, SlTense tense) { drop(history, tense, count_of(history, tense) - 1); }

void sl_history_trim(SlHistory *history)
{
    for (SlTense tense = SL_PAST; tense <= SL_FUTURE; tense++) {
        while (history->used > history->budget && count_of(history, tense) > 1) { drop(history, tense, 0); }
    }
}

void sl_history_forget(SlHistory *history, SlTense tense)
{
    while (sl_history_has(history, tense)) { sl_history_pop(history, tense); }
    sl_buffer_free(&history->stacks[tense]);
}

void sl_history_clear(SlHistory *history)
{
    sl_history_forget(history, SL_PAST);
    sl_history_forget(history, SL_FUTURE);
}
