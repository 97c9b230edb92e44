// The hash of what the materials do, by the keys and names of a materials file.
#include "base/field_hash.h"
#include "materials/forms.h"

static const char *word_for(const char *const *words, int value) { return value == SL_UNSET ? NULL : words[value]; }

uint64_t sl_hash_form_name(const SlMaterials *materials, int form)
{
    const SlMaterialInfo *info = form == SL_UNSET ? NULL : sl_materials_info(materials, form % SL_ACTIVE);
    return info ? sl_hash_text_field(form & SL_ACTIVE ? "active" : "idle", info->name) : 0;
}

static uint64_t hash_form_set(const SlMaterials *materials, const SlFormSet *set)
{
    uint64_t sum = 0;
    for (int form = 0; form < SL_FORMS; form++) {
        if (sl_form_set_has(set, form)) { sum += sl_hash_form_name(materials, form); }
    }
    return sum;
}

static uint64_t hash_lifetime(const int steps[2])
{
    return sl_hash_field("shortest", steps[0]) + sl_hash_field("longest", steps[1]);
}

static uint64_t hash_reaction(const SlMaterials *materials, const SlReaction *reaction)
{
    uint64_t sum = hash_lifetime(reaction->lifetime);
    sum += sl_hash_field("with", hash_form_set(materials, &reaction->with));
    sum += sl_hash_float_field("chance", reaction->chance);
    sum += sl_hash_text_field("reach", word_for(sl_reach_words, reaction->reach));
    sum += sl_hash_field("becomes", sl_hash_form_name(materials, reaction->becomes));
    sum += sl_hash_field("makes", sl_hash_form_name(materials, reaction->makes));
    sum += sl_hash_field("sprouts", sl_hash_form_name(materials, reaction->sprouts));
    sum += sl_hash_text_field("does", word_for(sl_action_words, reaction->action));
    sum += sl_hash_float_field("blast", reaction->blast);
    sum += sl_hash_float_field("smoke", reaction->smoke);
    return sum;
}

static uint64_t hash_body(const SlBody *body)
{
    uint64_t sum = sl_hash_text_field("phase", word_for(sl_phase_words, body->phase));
    sum += sl_hash_field("weight", body->weight);
    sum += sl_hash_field("firmness", body->firmness);
    sum += sl_hash_field("never floats", body->phase == SL_POWDER && body->wet_firmness == UINT8_MAX);
    sum += sl_hash_field("flow", body->flow);
    sum += sl_hash_field("levels", body->levels);
    sum += sl_hash_field("airtight", body->airtight);
    sum += sl_hash_field("spreads", body->spreads);
    sum += sl_hash_float_field("fall_speed", SL_MAX_CELL_SPEED - body->fall_speed); // so that no limit adds nothing
    sum += sl_hash_float_field("slip", body->slip);
    sum += sl_hash_float_field("wind", body->wind);
    return sum;
}

static uint64_t hash_rules(const SlMaterials *materials, const SlFormSpec *rules)
{
    uint64_t reactions = 0;
    for (int i = 0; i < rules->reaction_count; i++) {
        reactions = sl_hash_word(reactions, hash_reaction(materials, &rules->reactions[i]));
    }
    uint64_t sum = hash_body(&rules->body) + hash_lifetime(rules->lifetime) + sl_thermal_hash(materials, rules);
    sum += sl_hash_field("reactions", reactions);
    sum += sl_hash_field("leaves", sl_hash_form_name(materials, rules->leaves));
    sum += sl_hash_text_field("behaviour", word_for(sl_behaviour_words, rules->behaviour));
    sum += sl_hash_text_field("pattern", word_for(sl_pattern_words, rules->pattern)); // a shade is also a strength
    sum += sl_hash_field("crushed", sl_hash_form_name(materials, rules->crushed));
    sum += sl_hash_float_field("blast", rules->crush_blast);
    sum += sl_hash_float_field("lift", rules->lift);
    sum += sl_hash_float_field("pressure", rules->pressure);
    sum += sl_hash_float_field("smoke", rules->smoke);
    return sum;
}

uint64_t sl_materials_hash(const SlMaterials *materials)
{
    uint64_t all = 0;
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        if (!info) { continue; }
        uint64_t sum = sl_hash_field("id", id); // which is what a cell holds
        sum += sl_hash_float_field("drag", info->drag);
        sum += sl_hash_float_field("harm", info->harm);
        sum += sl_hash_field("idle", hash_rules(materials, sl_form_spec(materials, id)));
        sum += sl_hash_field("active", hash_rules(materials, sl_form_spec(materials, id | SL_ACTIVE)));
        all += sl_hash_field(info->name, sum);
    }
    return all;
}
