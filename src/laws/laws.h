// All that a recipe says about how a world goes on, compiled for the step.
#pragma once
#include "dual/ecology.h"
#include "life/rules.h"
#include "recipe/recipe.h"

typedef struct SlLaws {
    const SlRecipe *recipe;
    SlRuleTable table;
    SlEcology ecology;
    SlMeet meets[SL_ECOLOGY_MEETS]; // what each of the ecology's meets does
    SlCellSize cell_size;
    int capacity;
    bool stirs;          // some species does
    bool has_slow_pours; // or fans: they may take a tenth of a second a step
    bool needs_grid;     // even while it is empty
} SlLaws;

// Retains the recipe. Returns NULL with `err` set.
SlLaws *sl_laws_create(const SlRecipe *recipe, SlError *err);
void sl_laws_destroy(SlLaws *laws); // Accepts NULL.
// `with_grid` takes in what matters only where there are cells.
uint64_t sl_laws_hash(const SlLaws *laws, bool with_grid);
