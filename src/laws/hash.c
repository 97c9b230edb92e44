// The hash of how a world goes on. It is of the recipe's values, so how they are compiled may change freely.
#include "base/field_hash.h"
#include "laws/laws.h"
#include "recipe/language.h"

static uint64_t hash_shape(const SlShape *shape)
{
    static const char *const KINDS[] = {[SL_SHAPE_EVERYWHERE] = NULL,
                                        [SL_SHAPE_RECT] = "rect",
                                        [SL_SHAPE_DISC] = "disc",
                                        [SL_SHAPE_RING] = "ring",
                                        [SL_SHAPE_LINE] = "line"};
    uint64_t sum = sl_hash_text_field("shape", KINDS[shape->kind]);
    for (int i = 0; i < SL_COUNT_OF(shape->values); i++) {
        const char place[] = {(char)('1' + i), '\0'};
        sum += sl_hash_float_field(place, shape->values[i]);
    }
    return sum;
}

static uint64_t hash_rule(const SlRule *rule)
{
    return sl_hash_field("mover", rule->mover) + sl_hash_field("source", rule->source) +
           sl_hash_float_field("first", rule->first) + sl_hash_float_field("second", rule->second) +
           sl_hash_float_field("peak", rule->peak);
}

static uint64_t hash_pour(const SlFill *pour)
{
    return hash_shape(&pour->shape) + sl_hash_field("material", pour->material) +
           sl_hash_float_field("chance", pour->chance) + sl_hash_field("replace", pour->replace);
}

static uint64_t hash_fan(const SlFan *fan)
{
    return hash_shape(&fan->shape) + sl_hash_float_field("vx", fan->vx) + sl_hash_float_field("vy", fan->vy);
}

static uint64_t hash_heater(const SlHeater *heater)
{
    return hash_shape(&heater->shape) + sl_hash_float_field("celsius", heater->celsius);
}

static uint64_t hash_pair(int species, int material)
{
    return sl_hash_field("species", species) + sl_hash_field("material", material);
}

static uint64_t hash_drag(const SlDrag *drag)
{
    return hash_pair(drag->species, drag->material) + sl_hash_float_field("drag", drag->drag);
}

static uint64_t hash_sense(const SlSense *sense)
{
    return hash_pair(sense->species, sense->material) + sl_hash_float_field("range", sense->range) +
           sl_hash_float_field("peak", sense->peak);
}

static uint64_t hash_actions(const SlActions *actions)
{
    return sl_hash_field("die", actions->die) + sl_hash_field("breed", actions->breed) +
           sl_hash_field("become", actions->become + 1) + sl_hash_field("make", actions->make + 1) +
           sl_hash_field("join", actions->join) + sl_hash_float_field("gain", actions->gain) +
           sl_hash_float_field("feed", actions->feed);
}

static uint64_t hash_meet(const SlMeet *meet)
{
    return hash_pair(meet->species, meet->material) + sl_hash_float_field("chance", meet->chance) +
           hash_actions(&meet->actions);
}

static uint64_t hash_trigger(const SlTrigger *trigger)
{
    const bool is_touch = trigger->condition == SL_WHEN_TOUCHED;
    const char *condition = is_touch ? "touch" : sl_argument("when", "CONDITION")->choices[trigger->condition].name;
    return sl_hash_field("species", trigger->species) + sl_hash_text_field("condition", condition) +
           sl_hash_field("partner", trigger->partner + 1) + sl_hash_bytes(0, &trigger->value, sizeof trigger->value) +
           sl_hash_float_field("chance", trigger->chance) + hash_actions(&trigger->actions);
}

static uint64_t hash_gene(const SlRecipe *recipe, const SlGene *gene)
{
    const SlTrait trait = recipe->traits[gene->slot];
    return sl_hash_field("species", gene->species) + sl_hash_field("slot", gene->slot) +
           sl_hash_text_field("trait", sl_argument("gene", "TRAIT")->choices[trait.kind].name) +
           sl_hash_field("target", trait.target) + sl_hash_float_field("from", gene->from) +
           sl_hash_float_field("to", gene->to) + sl_hash_float_field("step", gene->step) +
           sl_hash_float_field("cost", gene->cost);
}

static uint64_t hash_bond(const SlBond *bond)
{
    return sl_hash_field("holder", bond->holder) + sl_hash_field("held", bond->held) +
           sl_hash_float_field("length", bond->length) + sl_hash_float_field("stiffness", bond->stiffness) +
           sl_hash_field("holders", bond->most_holders);
}

static uint64_t hash_way_of_life(const SlSpecies *species)
{
    return sl_hash_float_field("energy", species->energy) + sl_hash_float_field("burn", species->burn) +
           sl_hash_float_field("push", species->push) + sl_hash_float_field("wander", species->wander) +
           sl_hash_float_field("fall", species->fall);
}

// The field of an item's place makes the order of a list matter. Lists whose order does not matter leave it out.
static uint64_t hash_item(const char *list, int place, uint64_t item)
{
    return sl_hash_word(sl_hash_text(list), item + sl_hash_field("place", place));
}

static uint64_t hash_particle_laws(const SlRecipe *recipe)
{
    const SlPhysics physics = sl_recipe_physics(recipe);
    uint64_t sum = sl_hash_field("width", physics.width) + sl_hash_field("height", physics.height);
    sum += sl_hash_field("wrap", physics.wrap);
    sum += sl_hash_text_field("law", sl_law_name(physics.law));
    sum += sl_hash_float_field("core", physics.core);
    for (int i = 0; i < physics.species_count; i++) {
        sum += hash_item("species", i, sl_hash_float_field("friction", physics.friction[i]));
    }
    for (int i = 0; i < physics.rule_count; i++) { sum += hash_item("rule", 0, hash_rule(&physics.rules[i])); }
    return sum;
}

static uint64_t hash_grid_laws(const SlRecipe *recipe)
{
    uint64_t sum = sl_hash_field("cell", recipe->cell);
    sum += sl_hash_field("materials", sl_materials_hash(recipe->materials));
    sum += sl_hash_field("capacity", sl_recipe_capacity(recipe));
    for (int i = 0; i < recipe->species_count; i++) {
        const float stir = recipe->species[i].stir;
        if (stir > 0) { sum += hash_item("stir", i, sl_hash_float_field("amount", stir)); }
    }
    for (int i = 0; i < recipe->pour_count; i++) { sum += hash_item("pour", i, hash_pour(&recipe->pours[i])); }
    sum += sl_hash_float_field("ambient", recipe->ambient - SL_USUAL_AMBIENT);
    for (int i = 0; i < recipe->heater_count; i++) { sum += hash_item("heater", i, hash_heater(&recipe->heaters[i])); }
    for (int i = 0; i < recipe->fan_count; i++) { sum += hash_item("wind", i, hash_fan(&recipe->fans[i])); }
    for (int i = 0; i < recipe->drag_count; i++) { sum += hash_item("drag", 0, hash_drag(&recipe->drags[i])); }
    for (int i = 0; i < recipe->sense_count; i++) { sum += hash_item("sense", i, hash_sense(&recipe->senses[i])); }
    for (int i = 0; i < recipe->meet_count; i++) { sum += hash_item("meet", i, hash_meet(&recipe->meets[i])); }
    return sum;
}

static uint64_t hash_creature_laws(const SlRecipe *recipe)
{
    uint64_t sum = sl_hash_field("room", sl_recipe_capacity(recipe));
    for (int i = 0; i < recipe->species_count; i++) {
        sum += hash_item("creature", i, hash_way_of_life(&recipe->species[i]));
    }
    for (int i = 0; i < recipe->trigger_count; i++) {
        sum += hash_item("trigger", i, hash_trigger(&recipe->triggers[i]));
    }
    for (int i = 0; i < recipe->gene_count; i++) { sum += hash_item("gene", 0, hash_gene(recipe, &recipe->genes[i])); }
    for (int i = 0; i < recipe->bond_count; i++) { sum += hash_item("bond", 0, hash_bond(&recipe->bonds[i])); }
    return sum;
}

uint64_t sl_laws_hash(const SlLaws *laws, bool with_grid)
{
    return hash_particle_laws(laws->recipe) + (with_grid ? hash_grid_laws(laws->recipe) : 0) +
           (laws->columns ? hash_creature_laws(laws->recipe) : 0);
}
