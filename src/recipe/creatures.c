#include "recipe/language.h"
#include "recipe/recipe.h"
#include <stdio.h>

SlTraitName sl_trait_name(const SlRecipe *recipe, SlTrait trait, char joint)
{
    const char *kind = sl_argument("gene", "TRAIT")->choices[trait.kind].name, *target = NULL;
    if (trait.kind == SL_TRAIT_RULE || trait.kind == SL_TRAIT_RESIST) { target = recipe->species[trait.target].name; }
    if (trait.kind == SL_TRAIT_SENSE) { target = sl_materials_info(recipe->materials, trait.target)->name; }
    SlTraitName name;
    snprintf(name.text, sizeof name.text, "%s%.*s%s", kind, target != NULL, &joint, target ? target : "");
    return name;
}

SlTraitName sl_gene_name(const SlRecipe *recipe, const SlGene *gene)
{
    SlTraitName name;
    snprintf(name.text, sizeof name.text, "%s.%s", recipe->species[gene->species].name,
             sl_trait_name(recipe, recipe->traits[gene->slot], '.').text);
    return name;
}

int sl_recipe_find_trait(const SlRecipe *recipe, SlTrait trait)
{
    for (int slot = 0; slot < recipe->trait_count; slot++) {
        if (sl_traits_equal(recipe->traits[slot], trait)) { return slot; }
    }
    return -1;
}

const SlGene *sl_recipe_gene(const SlRecipe *recipe, int species, int slot)
{
    const int number = slot < 0 ? 0 : recipe->species[species].gene_numbers[slot];
    return number > 0 ? &recipe->genes[number - 1] : NULL;
}

const SlBond *sl_recipe_bond(const SlRecipe *recipe, int holder, int held)
{
    for (int i = 0; i < recipe->bond_count; i++) {
        if (recipe->bonds[i].holder == holder && recipe->bonds[i].held == held) { return &recipe->bonds[i]; }
    }
    return NULL;
}

static bool has_energy(const SlRecipe *recipe)
{
    bool any = false;
    for (int i = 0; i < recipe->species_count; i++) { any |= recipe->species[i].energy > 0; }
    return any;
}

bool sl_recipe_has_life_cycle(const SlRecipe *recipe)
{
    return recipe->trigger_count + recipe->gene_count + recipe->bond_count > 0 || has_energy(recipe);
}

SlColumnSet sl_recipe_columns(const SlRecipe *recipe)
{
    bool are_creatures = sl_recipe_has_life_cycle(recipe);
    for (const SlSpecies *species = recipe->species; species < recipe->species + recipe->species_count; species++) {
        are_creatures |= species->push != 0 || species->wander != 0 || species->fall != 0;
    }
    const bool has_bonds = recipe->bond_count > 0;
    return (SlColumnSet)(are_creatures << SL_COLUMN_BORN | has_energy(recipe) << SL_COLUMN_ENERGY |
                         has_bonds << SL_COLUMN_HOLDS | has_bonds << SL_COLUMN_HOLDERS |
                         (recipe->trait_count > 0) << SL_COLUMN_GENES |
                         (recipe->trait_count > SL_GENES_PER_WORD) << SL_COLUMN_MORE_GENES);
}

bool sl_recipe_can_color(const SlRecipe *recipe, const SlLook *look)
{
    switch (look->coloring) {
    case SL_COLOR_BY_ENERGY: return has_energy(recipe);
    case SL_COLOR_BY_AGE: return sl_recipe_columns(recipe) != 0;
    case SL_COLOR_BY_TRAIT: return sl_recipe_find_trait(recipe, look->trait) >= 0;
    default: return true;
    }
}
