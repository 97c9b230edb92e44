// What a recipe says about eating, ageing, genes and bodies, as plain data. docs/creatures.md has the meaning.
#pragma once
#include "dual/creature_laws.h"

enum {
    SL_MAX_ENERGY_VALUE = 10000, // in a recipe
    SL_MAX_BURN = 1000,
    SL_MAX_TOUCH_RANGE = 1024,
    SL_MAX_BOND_LENGTH = 256,
    SL_MAX_GENE_VALUE = 100,
    SL_MAX_AGE = 1000000000,
};

// What a `meet`, `touch` or `when` line does.
typedef struct SlActions {
    bool die, breed, join;
    int become, make; // a species and a material, or -1
    float gain, feed;
} SlActions;

typedef enum SlCondition {
    SL_WHEN_OLDER,
    SL_WHEN_ABOVE,
    SL_WHEN_BELOW,
    SL_WHEN_LOOSE,
    SL_WHEN_HOTTER,
    SL_WHEN_COLDER,
    SL_WHEN_TOUCHED
} SlCondition;

// A `touch` or a `when` line.
typedef struct SlTrigger {
    int species;
    SlCondition condition;
    int partner;  // the species that is touched, or -1
    double value; // the range of a touch, or what the condition compares with
    float chance;
    SlActions actions;
} SlTrigger;

typedef enum SlTraitKind { SL_TRAIT_RULE, SL_TRAIT_SENSE, SL_TRAIT_SWIM, SL_TRAIT_RESIST, SL_TRAIT_HUE } SlTraitKind;

typedef struct SlTrait {
    SlTraitKind kind;
    int target; // the species of a `rule` or `resist`, the material of a `sense`, and otherwise 0
} SlTrait;

static inline bool sl_traits_equal(SlTrait a, SlTrait b) { return a.kind == b.kind && a.target == b.target; }

typedef struct SlGene {
    int species, slot;          // the slot is a place in the recipe's traits, and in each particle's genes
    float from, to, step, cost; // a hue runs from 0 to 1
} SlGene;

typedef struct SlBond {
    int holder, held; // species
    float length, stiffness;
    int most_holders;
} SlBond;

static inline double sl_gene_at_level(const SlGene *gene, double level)
{
    return gene->from + ((double)gene->to - gene->from) * level / SL_TOP_LEVEL;
}
static inline int sl_gene_step_levels(const SlGene *gene) { return (int)(gene->step * SL_TOP_LEVEL + 0.5f); }
// So a particle's springs together are never stiffer than 1.5. At 2, a body with no friction would shake itself apart.
static inline float sl_stiffest_spring(int holders) { return 1.5f / (float)(holders + 1); }

typedef struct SlTraitName {
    char text[80];
} SlTraitName;

typedef struct SlRecipe SlRecipe;
// As a recipe has it, such as "rule wolf", with `joint` between its words.
SlTraitName sl_trait_name(const SlRecipe *recipe, SlTrait trait, char joint);
SlTraitName sl_gene_name(const SlRecipe *recipe, const SlGene *gene);        // such as "sheep.rule.wolf"
int sl_recipe_find_trait(const SlRecipe *recipe, SlTrait trait);             // its slot, or -1
const SlGene *sl_recipe_gene(const SlRecipe *recipe, int species, int slot); // or NULL; the slot may be -1
const SlBond *sl_recipe_bond(const SlRecipe *recipe, int holder, int held);  // or NULL
// Whether it has a `touch`, `when`, `energy`, `gene` or `bond` line.
bool sl_recipe_has_life_cycle(const SlRecipe *recipe);
