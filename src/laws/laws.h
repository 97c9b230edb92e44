// All that a recipe says about how a world goes on, compiled for the step.
#pragma once
#include "dual/ecology.h"
#include "life/rules.h"
#include "recipe/recipe.h"
#include <math.h>

typedef struct SlLaws {
    const SlRecipe *recipe;
    SlRuleTable table;
    SlEcology ecology;
    uint8_t met_materials[SL_ECOLOGY_MEETS];
    SlActions actions[SL_STARVING_LINE + 1]; // of each line that can act on a particle

    SlColumnSet columns; // none unless its particles are creatures
    SlCreatureLaws creatures;
    float touch_reach[SL_KINDS];
    bool touches, swims, feels_heat; // some species does; to fall counts as swimming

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

void sl_laws_compile_creatures(SlLaws *laws); // a part of sl_laws_create

static inline uint32_t sl_chance_units(float chance) { return (uint32_t)(chance * 2147483648.0); }
static inline int64_t sl_energy_units(double energy) { return llround(energy * SL_ENERGY_UNITS); }
// How far a species looks for its partners and its bonds.
static inline float sl_laws_creature_reach(const SlLaws *laws, int species)
{
    return SL_MAX(laws->touch_reach[species], laws->creatures.bond_reach[species]);
}
