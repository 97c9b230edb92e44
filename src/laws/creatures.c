// Compiles a recipe's lines about creatures.
#include "laws/laws.h"
#include <math.h>

static const float NEGLIGIBLE = 1e-9f; // dropped, so that no product is denormal

static float unless_negligible(float value) { return fabsf(value) < NEGLIGIBLE ? 0 : value; }

static void compile_species(SlLaws *laws)
{
    SlCreatureLaws *creatures = &laws->creatures;
    for (int i = 0; i < laws->recipe->species_count; i++) {
        const SlSpecies *species = &laws->recipe->species[i];
        creatures->push[i] = unless_negligible(species->push);
        creatures->wander[i] = unless_negligible(species->wander);
        creatures->fall[i] = unless_negligible(species->fall);
        creatures->burn[i] = unless_negligible(species->burn);
        creatures->can_starve[i] = species->energy > 0;
        laws->swims |= creatures->push[i] != 0 || creatures->wander[i] != 0 || creatures->fall[i] != 0;
    }
}

static void compile_genes(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    SlCreatureLaws *creatures = &laws->creatures;
    for (int i = 0; i < SL_COUNT_OF(creatures->gene_from); i++) { creatures->gene_from[i] = 1; }
    for (int i = 0; i < recipe->gene_count; i++) {
        const SlGene *gene = &recipe->genes[i];
        const int place = gene->slot * SL_KINDS + gene->species;
        creatures->gene_from[place] = unless_negligible(gene->from);
        creatures->gene_step[place] = unless_negligible((gene->to - gene->from) / SL_TOP_LEVEL);
        creatures->gene_cost[place] = recipe->species[gene->species].energy > 0 ? unless_negligible(gene->cost) : 0;
        creatures->costly_slots |= (uint)(creatures->gene_cost[place] > 0) << gene->slot;
    }
    creatures->slot_count = recipe->trait_count;
    creatures->swim_slot = sl_recipe_find_trait(recipe, (SlTrait){SL_TRAIT_SWIM, 0});
    for (int source = 0; source < SL_KINDS; source++) {
        creatures->rule_slot[source] = sl_recipe_find_trait(recipe, (SlTrait){SL_TRAIT_RULE, source});
    }
}

static void compile_bonds(SlLaws *laws)
{
    const SlRecipe *recipe = laws->recipe;
    SlCreatureLaws *creatures = &laws->creatures;
    for (int i = 0; i < recipe->bond_count; i++) {
        const SlBond *bond = &recipe->bonds[i];
        const int pair = bond->holder * SL_KINDS + bond->held;
        creatures->bond_length[pair] = bond->length;
        creatures->bond_stiffness[pair] = unless_negligible(bond->stiffness);
        creatures->bond_room[pair] = (uint)bond->most_holders;
        const float reach = SL_SNAP_LENGTHS * bond->length;
        creatures->bond_reach[bond->holder] = SL_MAX(creatures->bond_reach[bond->holder], reach);
        creatures->bond_reach[bond->held] = SL_MAX(creatures->bond_reach[bond->held], reach);
    }
    for (int holders = 0; holders <= SL_MAX_HOLDERS; holders++) {
        creatures->stiffest[holders] = sl_stiffest_spring(holders);
    }
}

static SlTriggerTest between(int quantity, double least, double most)
{
    return (SlTriggerTest){.partner = -1, .quantity = quantity, .least = (uint)least, .span = (uint)(most - least)};
}

static SlTriggerTest touch_test(const SlRecipe *recipe, const SlTrigger *trigger)
{
    const SlActions *actions = &trigger->actions;
    const int resist_slot = sl_recipe_find_trait(recipe, (SlTrait){SL_TRAIT_RESIST, trigger->partner});
    const int species_after = actions->become >= 0 ? actions->become : trigger->species;
    const float range = (float)trigger->value;
    return (SlTriggerTest){.partner = trigger->partner,
                           .range = range,
                           .range_squared = range * range,
                           .resist_slot = sl_recipe_gene(recipe, trigger->species, resist_slot) ? resist_slot : -1,
                           .joins_as = actions->join ? species_after : -1};
}

static SlTriggerTest condition_test(const SlRecipe *recipe, const SlTrigger *trigger)
{
    switch (trigger->condition) {
    case SL_WHEN_OLDER: return between(SL_OF_AGE, trigger->value, UINT32_MAX);
    case SL_WHEN_ABOVE: return between(SL_OF_ENERGY, (double)sl_energy_units(trigger->value), UINT32_MAX);
    case SL_WHEN_BELOW: return between(SL_OF_ENERGY, 0, (double)sl_energy_units(trigger->value));
    case SL_WHEN_LOOSE: return between(SL_OF_HOLD, 0, 0);
    case SL_WHEN_HOTTER: return between(SL_OF_WARMEST, SL_WARMTH_AT_ZERO + floor(8 * trigger->value) + 1, UINT32_MAX);
    case SL_WHEN_COLDER: return between(SL_OF_COLDEST, 0, SL_WARMTH_AT_ZERO + ceil(8 * trigger->value) - 1);
    case SL_WHEN_TOUCHED: break;
    }
    return touch_test(recipe, trigger);
}

// Adds a species' touches, or its other triggers, in file order. Returns the new count.
static int add_triggers(SlLaws *laws, int count, int species, bool touches)
{
    const SlRecipe *recipe = laws->recipe;
    for (int i = 0; i < recipe->trigger_count; i++) {
        const SlTrigger *trigger = &recipe->triggers[i];
        if (trigger->species != species || (trigger->condition == SL_WHEN_TOUCHED) != touches) { continue; }
        SlTriggerTest test = condition_test(recipe, trigger);
        test.chance = sl_chance_units(trigger->chance);
        test.grows = trigger->actions.breed && !trigger->actions.die;
        laws->actions[SL_FIRST_TRIGGER_LINE + count] = trigger->actions;
        laws->creatures.triggers[count++] = test;
        laws->feels_heat |= test.quantity >= SL_OF_WARMEST;
        laws->needs_grid |= trigger->actions.make >= 0 || laws->feels_heat;
        if (!touches) { continue; }
        laws->touches = true;
        laws->touch_reach[species] = SL_MAX(laws->touch_reach[species], test.range);
    }
    return count;
}

void sl_laws_compile_creatures(SlLaws *laws)
{
    SlCreatureLaws *creatures = &laws->creatures;
    creatures->width = (float)laws->recipe->width;
    creatures->height = (float)laws->recipe->height;
    creatures->wrap = laws->recipe->wrap;
    creatures->columns = laws->recipe->columns;
    creatures->rows = laws->recipe->rows;
    creatures->cells_per_pixel = 1 / (float)laws->recipe->cell;
    compile_species(laws);
    compile_genes(laws);
    compile_bonds(laws);
    for (int species = 0; species < SL_KINDS; species++) {
        creatures->first_when[species] = add_triggers(laws, creatures->first_trigger[species], species, true);
        creatures->first_trigger[species + 1] = add_triggers(laws, creatures->first_when[species], species, false);
    }
    laws->actions[SL_STARVING_LINE] = (SlActions){.die = true, .become = -1, .make = -1};
}
