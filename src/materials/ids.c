#include "materials/ids.h"
#include <stdio.h>
#include <string.h>

enum { SPARE_ID = 10 };

static const char *const FIXED[] = {"empty", "wall",   "sand",   "water", "gas",   "cloner", "fire", "wood",
                                    "lava",  "ice",    "",       "plant", "acid",  "stone",  "dust", "mite",
                                    "oil",   "rocket", "fungus", "seed",  "steam", "mud"};

static int fixed_id(const char *name)
{
    for (int id = 0; id < SL_COUNT_OF(FIXED); id++) {
        if (strcmp(name, FIXED[id]) == 0) { return id; }
    }
    return SL_UNSET;
}

static bool give_name(SlMaterials *materials, int id, const char *name, SlError *err)
{
    if (id == SL_UNSET) { return sl_fail(err, "there are more than %d materials", SL_MAX_MATERIALS); }
    materials->all[id].is_new = !sl_materials_info(materials, id);
    snprintf(materials->all[id].info.name, SL_NAME_SIZE, "%s", name);
    return true;
}

bool sl_declare_built_in(SlMaterials *materials, const cJSON *root, const char *name, SlError *err)
{
    if (fixed_id(name) != SL_UNSET) { return give_name(materials, fixed_id(name), name, err); }
    int id = SL_MAX_MATERIALS;
    for (const cJSON *json = cJSON_GetObjectItemCaseSensitive(root, name); json; json = json->next) {
        id -= fixed_id(json->string) == SL_UNSET;
    }
    if (!give_name(materials, id >= SL_COUNT_OF(FIXED) ? id : SL_UNSET, name, err)) { return false; }
    materials->all[id].info.is_extra = true;
    return true;
}

static bool is_of(int form, int id) { return form != SL_UNSET && form % SL_ACTIVE == id; }

static void forget_in_reactions(SlFormSpec *rules, int id)
{
    int kept = 0;
    for (int i = 0; i < rules->reaction_count; i++) {
        SlReaction each = rules->reactions[i];
        if (is_of(each.becomes, id) || is_of(each.makes, id) || is_of(each.sprouts, id)) { continue; }
        const uint64_t bit = UINT64_C(1) << id;
        for (int word = 0; word < 2; word++) {
            each.with.words[word] = (each.with.words[word] & ~bit) | (each.with.is_open ? bit : 0);
        }
        rules->reactions[kept++] = each;
    }
    rules->reaction_count = kept;
}

// Nothing turns into the material any more, and the next to have its id is a stranger to all.
static void forget(SlFormSpec *rules, int id)
{
    SlHeatChange *const changes[] = {&rules->thermal.hotter, &rules->thermal.colder, &rules->thermal.ignites};
    for (int i = 0; i < SL_COUNT_OF(changes); i++) {
        if (is_of(changes[i]->becomes, id) || is_of(changes[i]->residue, id)) { *changes[i] = (SlHeatChange){0}; }
    }
    if (is_of(rules->leaves, id)) { rules->leaves = SL_EMPTY; }
    if (is_of(rules->crushed, id)) { rules->crushed = SL_UNSET; }
    forget_in_reactions(rules, id);
}

static bool is_named_in(const char *text, const char *name)
{
    char ending[SL_NAME_SIZE + 1];
    snprintf(ending, sizeof ending, "%s\"", name);
    for (const char *found = strstr(text, ending); found; found = strstr(found + 1, ending)) {
        if (found > text && (found[-1] == '"' || found[-1] == ' ')) { return true; }
    }
    return false;
}

// Takes away the last extra that no file names, and returns its id.
static int drop_extra(SlMaterials *materials, const char *text)
{
    for (int id = SL_MAX_MATERIALS - 1; id >= 0; id--) {
        SlMaterial *material = &materials->all[id];
        if (!material->info.is_extra || material->is_wanted || is_named_in(text, material->info.name)) { continue; }
        *material = sl_blank_material();
        for (int other = 0; other < SL_MAX_MATERIALS; other++) {
            forget(&materials->all[other].forms[0].rules, id);
            forget(&materials->all[other].forms[1].rules, id);
        }
        return id;
    }
    return SL_UNSET;
}

static int free_id(SlMaterials *materials, const char *text)
{
    for (int id = SL_COUNT_OF(FIXED); id < SL_MAX_MATERIALS; id++) {
        if (!sl_materials_info(materials, id)) { return id; }
    }
    return sl_materials_info(materials, SPARE_ID) ? drop_extra(materials, text) : SPARE_ID;
}

bool sl_asks_to_inherit(const cJSON *json) { return cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "inherit")); }

// The built-in one goes on under another name, since other materials turn into it. No file can declare that name.
static void step_aside(SlMaterialInfo *info)
{
    const SlMaterialInfo old = *info;
    snprintf(info->name, SL_NAME_SIZE, "%s.built-in", old.name);
}

bool sl_declare_own(SlMaterials *materials, const cJSON *json, const char *text, SlError *err)
{
    const int namesake = sl_materials_find(materials, json->string);
    if (namesake >= 0) {
        SlMaterial *material = &materials->all[namesake];
        if (!material->info.is_extra || sl_asks_to_inherit(json)) { return true; }
        if (!cJSON_GetObjectItemCaseSensitive(json, "color")) {
            return sl_fail(err,
                           "give the key 'color' for a new material, or \"inherit\": true to change the built-in one");
        }
        step_aside(&material->info);
    }
    const int fixed = fixed_id(json->string);
    return give_name(materials, fixed != SL_UNSET ? fixed : free_id(materials, text), json->string, err);
}

void sl_note_wanted_extras(SlMaterials *materials, const char *text)
{
    for (SlMaterial *material = materials->all; material < materials->all + SL_MAX_MATERIALS; material++) {
        material->is_wanted |= material->info.is_extra && is_named_in(text, material->info.name);
    }
}
