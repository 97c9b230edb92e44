// Compressed snapshots for undo and redo, within a budget of memory.
#pragma once
#include "recipe/recipe.h"

typedef enum SlTense { SL_PAST, SL_FUTURE } SlTense;

// Starts as {.budget = ...}.
typedef struct SlHistory {
    size_t budget, used; // bytes
    SlBuffer stacks[2];  // by tense; the top of each is nearest to the present
} SlHistory;

// Retains the recipe.
bool sl_history_push(SlHistory *history, SlTense tense, const SlRecipe *recipe, const SlBuffer *state, SlError *err);
bool sl_history_has(const SlHistory *history, SlTense tense);
// Adds the top snapshot's state to `state`, and returns its recipe, or NULL with `err` set.
const SlRecipe *sl_history_peek(const SlHistory *history, SlTense tense, SlBuffer *state, SlError *err);
void sl_history_pop(SlHistory *history, SlTense tense);
// Drops the snapshots furthest from the present until the rest fit the budget. The nearest of each tense stays.
void sl_history_trim(SlHistory *history);
void sl_history_forget(SlHistory *history, SlTense tense);
void sl_history_clear(SlHistory *history);
