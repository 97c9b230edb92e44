#include "recipe/creature_commands.h"
#include "recipe/warnings.h"
#include <math.h>

SlActions sl_actions_of(const SlValue *first)
{
    SlActions actions = {.become = -1, .make = -1};
    for (const SlValue *action = first; action; action = action->next) {
        actions.die |= action->index == SL_DIE;
        actions.breed |= action->index == SL_BREED;
        actions.join |= action->index == SL_JOIN;
        if (action->index == SL_BECOME) { actions.become = action->inner->index; }
        if (action->index == SL_MAKE) { actions.make = action->inner->index; }
        if (action->index == SL_GAIN) { actions.gain = action->inner->number; }
        if (action->index == SL_FEED) { actions.feed = action->inner->number; }
    }
    return actions;
}

static bool has_target(SlTraitKind kind) { return kind != SL_TRAIT_SWIM && kind != SL_TRAIT_HUE; }

SlTrait sl_trait_of(SlTraitKind kind, const SlValue *arguments)
{
    return (SlTrait){kind, has_target(kind) ? arguments[0].index : 0};
}

static SlTrigger touch_of(const SlValue *values)
{
    return (SlTrigger){values[0].index,  SL_WHEN_TOUCHED,  values[1].index,
                       values[2].number, values[3].number, sl_actions_of(&values[4])};
}

static SlTrigger when_of(const SlValue *values)
{
    const SlCondition condition = (SlCondition)values[1].index;
    const SlValue *inner = values[1].inner;
    const double value = !inner ? 0 : condition == SL_WHEN_OLDER ? (double)inner->index : inner->number;
    return (SlTrigger){values[0].index, condition, -1, value, values[2].number, sl_actions_of(&values[3])};
}

static void add_trigger(SlParser *parser, SlTrigger trigger)
{
    if (sl_is_within(parser, parser->recipe->trigger_count + 1, "'touch' and 'when' lines", SL_MAX_TRIGGERS)) {
        SL_APPEND(parser, trigger_list, trigger);
    }
}

void sl_apply_touch(SlParser *parser, const SlValue *values) { add_trigger(parser, touch_of(values)); }
void sl_apply_when(SlParser *parser, const SlValue *values) { add_trigger(parser, when_of(values)); }

static SlSpecies *species_of(SlParser *parser, const SlValue *value) { return &parser->recipe->species[value->index]; }

void sl_apply_energy(SlParser *parser, const SlValue *values)
{
    species_of(parser, values)->energy = values[1].number;
    species_of(parser, values)->burn = values[2].number;
}

void sl_apply_swim(SlParser *parser, const SlValue *values)
{
    species_of(parser, values)->push = values[1].number;
    species_of(parser, values)->wander = values[2].number;
}

void sl_apply_fall(SlParser *parser, const SlValue *values) { species_of(parser, values)->fall = values[1].number; }

static SlTrait trait_of_gene(const SlValue *values)
{
    return sl_trait_of((SlTraitKind)values[1].index, values[1].inner);
}

static SlGene gene_of(const SlRecipe *recipe, const SlValue *values)
{
    const SlTrait trait = trait_of_gene(values);
    const SlValue *numbers = values[1].inner + has_target(trait.kind);
    const int species = values[0].index, slot = sl_recipe_find_trait(recipe, trait);
    if (trait.kind == SL_TRAIT_HUE) { return (SlGene){species, slot, .to = 1, .step = numbers[0].number}; }
    return (SlGene){species, slot, numbers[0].number, numbers[1].number, numbers[2].number, numbers[3].number};
}

void sl_apply_gene(SlParser *parser, const SlValue *values)
{
    SlRecipe *recipe = parser->recipe;
    if (sl_recipe_find_trait(recipe, trait_of_gene(values)) < 0) {
        if (!sl_is_within(parser, recipe->trait_count + 1, "different traits", SL_MAX_TRAITS)) { return; }
        recipe->traits[recipe->trait_count++] = trait_of_gene(values);
    }
    const SlGene gene = gene_of(recipe, values);
    int *number = &species_of(parser, values)->gene_numbers[gene.slot];
    if (*number > 0) {
        recipe->genes[*number - 1] = gene;
    } else {
        SL_APPEND(parser, gene_list, gene);
        *number = recipe->gene_count;
    }
}

static SlBond bond_of(const SlValue *values)
{
    return (SlBond){values[0].index, values[1].index, values[2].number, values[3].number,
                    values[4].is_given ? values[4].index : 1};
}

void sl_apply_bond(SlParser *parser, const SlValue *values)
{
    const SlBond bond = bond_of(values), *earlier = sl_recipe_bond(parser->recipe, bond.holder, bond.held);
    if (earlier) {
        parser->recipe->bonds[earlier - parser->recipe->bonds] = bond;
    } else {
        SL_APPEND(parser, bond_list, bond);
    }
}

static const char *name_of(const SlParser *parser, int species) { return parser->recipe->species[species].name; }
static bool has_energy(const SlParser *parser, int species) { return parser->recipe->species[species].energy > 0; }

static void warn_of_no_energy(SlParser *parser, int species, const char *consequence)
{
    sl_lines_warn(&parser->lines, "%s has no 'energy' line, so %s", name_of(parser, species), consequence);
}

void sl_review_actions(SlParser *parser, int species, int partner, const SlActions *actions)
{
    const int after = actions->become >= 0 ? actions->become : species;
    if (actions->gain != 0 && actions->feed == 0 && !has_energy(parser, species) && !has_energy(parser, after)) {
        warn_of_no_energy(parser, species, "'gain' does nothing");
    }
    if (actions->feed > 0 && !has_energy(parser, partner)) {
        warn_of_no_energy(parser, partner, "what it is fed is lost");
    } else if (actions->feed > 0 && actions->gain <= 0 && !has_energy(parser, species)) {
        warn_of_no_energy(parser, species, "it has nothing to feed with, unless this line has a 'gain'");
    }
    if (actions->join && !sl_recipe_bond(parser->recipe, after, partner)) {
        sl_lines_warn(&parser->lines, "there is no 'bond %s %s' line, so this line never acts", name_of(parser, after),
                      name_of(parser, partner));
    }
}

static void review_trigger(SlParser *parser, SlTrigger trigger)
{
    sl_review_chance(parser, trigger.chance);
    sl_review_actions(parser, trigger.species, trigger.partner, &trigger.actions);
    const bool is_about_energy = trigger.condition == SL_WHEN_ABOVE || trigger.condition == SL_WHEN_BELOW;
    if (is_about_energy && !has_energy(parser, trigger.species)) {
        warn_of_no_energy(parser, trigger.species, "its energy is always 0");
    }
}

void sl_review_touch(SlParser *parser, const SlValue *values) { review_trigger(parser, touch_of(values)); }
void sl_review_when(SlParser *parser, const SlValue *values) { review_trigger(parser, when_of(values)); }

void sl_review_energy(SlParser *parser, const SlValue *values)
{
    const double burn = fabsf(values[2].number);
    sl_review_rounding(parser, "BURN", burn, floor(burn * SL_ENERGY_UNITS) / SL_ENERGY_UNITS);
}

// Whether there is a line for the gene to act on.
static bool is_expressed(const SlRecipe *recipe, int species, SlTrait trait)
{
    bool found = trait.kind == SL_TRAIT_HUE || (trait.kind == SL_TRAIT_SWIM && recipe->species[species].push != 0);
    for (int i = 0; trait.kind == SL_TRAIT_RULE && i < recipe->rule_count; i++) {
        found |= recipe->rules[i].mover == species && recipe->rules[i].source == trait.target;
    }
    for (int i = 0; trait.kind == SL_TRAIT_SENSE && i < recipe->sense_count; i++) {
        found |= recipe->senses[i].species == species && recipe->senses[i].material == trait.target;
    }
    for (int i = 0; trait.kind == SL_TRAIT_RESIST && i < recipe->trigger_count; i++) {
        found |= recipe->triggers[i].species == species && recipe->triggers[i].partner == trait.target;
    }
    return found;
}

void sl_review_gene(SlParser *parser, const SlValue *values)
{
    static const char *const NEEDS[] = {[SL_TRAIT_RULE] = "'rule' line for that pair",
                                        [SL_TRAIT_SENSE] = "'sense' line for that material",
                                        [SL_TRAIT_SWIM] = "'swim' line with a PUSH",
                                        [SL_TRAIT_RESIST] = "'touch' line for that pair"};
    const SlRecipe *recipe = parser->recipe;
    const SlTrait trait = trait_of_gene(values);
    const SlGene gene = gene_of(recipe, values);
    if (!is_expressed(recipe, gene.species, trait)) {
        sl_lines_warn(&parser->lines, "%s has no %s, so this gene has nothing to act on", name_of(parser, gene.species),
                      NEEDS[trait.kind]);
    }
    if (gene.cost > 0 && !has_energy(parser, gene.species)) {
        warn_of_no_energy(parser, gene.species, "COST does nothing");
    }
    if (gene.step > 0 && sl_gene_step_levels(&gene) == 0) {
        sl_lines_warn(&parser->lines, "STEP %g acts as 0: a gene has 256 levels, so the least step is 0.002",
                      gene.step);
    }
    for (int i = 0; trait.kind == SL_TRAIT_RULE && i < recipe->rule_count; i++) {
        const SlRule *rule = &recipe->rules[i];
        const float strongest = fabsf(rule->peak) * fmaxf(fabsf(gene.from), fabsf(gene.to));
        if (rule->mover == gene.species && rule->source == trait.target && strongest > SL_MAX_FORCE) {
            sl_lines_warn(&parser->lines, "this gene takes a PEAK to %g, and no force is stronger than %d", strongest,
                          SL_MAX_FORCE);
        }
    }
}

void sl_review_bond(SlParser *parser, const SlValue *values)
{
    const SlBond bond = bond_of(values);
    const float stiffest = sl_stiffest_spring(bond.most_holders);
    if (bond.stiffness > stiffest) {
        sl_lines_warn(&parser->lines,
                      "STIFFNESS %g acts as %g on a particle with %d holders, which would else shake apart",
                      bond.stiffness, stiffest, bond.most_holders);
    }
}

void sl_review_coloring(SlParser *parser, const SlValue *values)
{
    (void)values;
    const SlRecipe *recipe = parser->recipe;
    if (!sl_recipe_can_color(recipe, &recipe->look)) {
        sl_lines_warn(&parser->lines, "no particle here has that, so they keep the colours of their species");
    }
}
