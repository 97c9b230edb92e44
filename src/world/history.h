// Compressed snapshots for undo and redo, within a budget of memory.
#pragma once
#include "containers/array.h"
#include "recipe/recipe.h"

typedef enum SlHistorySide { SL_UNDO_SIDE, SL_REDO_SIDE } SlHistorySide;

typedef struct SlSnapshot {
    const SlRecipe *recipe;
    SlRecipeMemory recipe_memory;
    void *bytes; // the exact state, compressed
    size_t size, state_size;
} SlSnapshot;
typedef SL_ARRAY(SlSnapshot) SlSnapshots;

// Starts as {.budget = ...}.
typedef struct SlHistory {
    size_t budget;         // bytes
    SlSnapshots stacks[2]; // by side; the top of each is nearest to the present
} SlHistory;

// Retains the recipe.
bool sl_history_push(SlHistory *history, SlHistorySide side, const SlRecipe *recipe, const SlBuffer *state,
                     SlError *err);
bool sl_history_has(const SlHistory *history, SlHistorySide side);
// Adds the top snapshot's state to `state`, and returns its recipe, or NULL with `err` set.
const SlRecipe *sl_history_peek(const SlHistory *history, SlHistorySide side, SlBuffer *state, SlError *err);
void sl_history_pop(SlHistory *history, SlHistorySide side);
// Drops the snapshots furthest from the present until the rest fit the budget. The nearest of each side stays.
// Recipes and their files count once however many snapshots share them, and not at all if `present` holds them too.
void sl_history_trim(SlHistory *history, const SlRecipe *present);
void sl_history_forget(SlHistory *history, SlHistorySide side);
void sl_history_clear(SlHistory *history);
