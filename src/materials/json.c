// The keys of a materials file. docs/materials.md describes them.
#include "materials/ids.h"
#include "text/json_fields.h"
#include "text/words.h"
#include <string.h>
#include <strings.h>

const char *const sl_phase_words[] = {"solid", "powder", "rubble", "liquid", "gas", NULL};
const char *const sl_reach_words[] = {"one", "sides", "all", "far", "above", NULL};
const char *const sl_pattern_words[] = {"speckled", "banded", NULL};
const char *const sl_behaviour_words[] = {"hop", "fly", "vine", "thread", "flower", NULL};
const char *const sl_action_words[] = {"remember", "copy", "corrode", "lace", "tunnel", "root", "ignite", NULL};

// Adds to a message the other material that `name` most likely meant. Returns false.
static bool suggest_material(const SlMaterials *materials, const char *name, SlError *err)
{
    SlSuggestion suggestion = {.word = name};
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        if (info && strcmp(info->name, name) != 0) { sl_suggestion_offer(&suggestion, info->name); }
    }
    return suggestion.best && sl_fail(err, "%s; did you mean '%s'?", err->message, suggestion.best);
}

// "wood" is the idle form; "burning wood" and "active wood" are the other. Null is SL_UNSET where `low` allows it.
bool sl_read_form(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    const SlMaterials *materials = context;
    *(int *)value = SL_UNSET;
    if (cJSON_IsNull(json) && field->low == SL_UNSET) { return true; }
    if (!cJSON_IsString(json)) {
        sl_fail(err, "expected the name of a material");
        return sl_json_add_found(json, err);
    }
    const char *text = json->valuestring;
    const bool active = strncasecmp(text, "burning ", 8) == 0 || strncasecmp(text, "active ", 7) == 0;
    const char *name = active ? strchr(text, ' ') + 1 : text;
    const int id = sl_materials_find(materials, name);
    if (id < 0) {
        sl_fail(err, "unknown material '%.64s'", name);
        return suggest_material(materials, name, err);
    }
    if (active && id <= SL_WALL) { return sl_fail(err, "%s has no burning or active form", name); }
    *(int *)value = active ? id | SL_ACTIVE : id;
    return true;
}

// One name or a list. A plain name stands for both forms.
static bool read_with(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlFormSet *set = value;
    const bool is_list = cJSON_IsArray(json);
    for (const cJSON *name = is_list ? json->child : json; name; name = is_list ? name->next : NULL) {
        int form;
        if (!sl_read_form(context, field, name, &form, err)) { return false; }
        for (int word = form / SL_ACTIVE; word < 2; word++) {
            set->words[word] |= UINT64_C(1) << (form & (SL_ACTIVE - 1));
        }
    }
    return true;
}

static bool read_except(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlFormSet *set = value;
    if (!read_with(context, field, json, set, err)) { return false; }
    *set = (SlFormSet){{~set->words[0], ~set->words[1]}, .is_open = true};
    return true;
}

// Finds the two of a pair in [ ], or one value twice.
static bool split_pair(const cJSON *json, const cJSON *pair[2], SlError *err)
{
    pair[0] = pair[1] = json;
    if (!cJSON_IsArray(json)) { return true; }
    if (cJSON_GetArraySize(json) != 2) {
        sl_fail(err, "expected one number, or two in [ ]");
        return sl_json_add_found(json, err);
    }
    pair[0] = json->child;
    pair[1] = json->child->next;
    return true;
}

static bool read_lifetime(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    int *steps = value;
    steps[0] = steps[1] = 0;
    if (cJSON_IsNull(json)) { return true; }
    const cJSON *pair[2];
    return split_pair(json, pair, err) && sl_read_int(context, field, pair[0], &steps[0], err) &&
           sl_read_int(context, field, pair[1], &steps[1], err) &&
           (steps[0] <= steps[1] || sl_fail(err, "the shorter lifetime comes first"));
}

static bool read_glow(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    float *glow = value;
    const cJSON *pair[2];
    return split_pair(json, pair, err) && sl_read_float(context, field, pair[0], &glow[0], err) &&
           sl_read_float(context, field, pair[1], &glow[1], err);
}

static bool read_tints(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlPalette *palette = value;
    if (!cJSON_IsArray(json) || !json->child || cJSON_GetArraySize(json) > SL_TINTS) {
        sl_fail(err, "expected a list of 1 to %d colours", SL_TINTS);
        return sl_json_add_found(json, err);
    }
    palette->count = 0;
    for (const cJSON *color = json->child; color; color = color->next) {
        if (!sl_read_color(context, field, color, &palette->colors[palette->count++], err)) { return false; }
    }
    return true;
}

static bool read_behaviour(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    *(int *)value = SL_UNSET;
    return cJSON_IsNull(json) || sl_read_word(context, field, json, value, err);
}

static const SlField REACTION_FIELDS[] = {
    {"with", read_with, .offset = offsetof(SlReaction, with)},
    {"except", read_except, .offset = offsetof(SlReaction, with)},
    {"chance", sl_read_float, offsetof(SlReaction, chance), .high = 1},
    {"reach", sl_read_word, offsetof(SlReaction, reach), .words = sl_reach_words},
    {"becomes", sl_read_form, .offset = offsetof(SlReaction, becomes)},
    {"makes", sl_read_form, .offset = offsetof(SlReaction, makes)},
    {"sprouts", sl_read_form, .offset = offsetof(SlReaction, sprouts)},
    {"lifetime", read_lifetime, offsetof(SlReaction, lifetime), .low = 1, .high = SL_MAX_LIFETIME},
    {"does", sl_read_word, offsetof(SlReaction, action), .words = sl_action_words},
    {"blast", sl_read_float, offsetof(SlReaction, blast), .high = SL_MAX_BLAST},
    {"smoke", sl_read_float, offsetof(SlReaction, smoke), .high = 1},
    {0},
};

static bool read_reactions(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlFormSpec *rules = value;
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > SL_MAX_REACTIONS) {
        sl_fail(err, "expected a list of at most %d reactions", SL_MAX_REACTIONS);
        return sl_json_add_found(json, err);
    }
    rules->reaction_count = 0;
    for (const cJSON *item = json->child; item; item = item->next) {
        SlReaction *reaction = &rules->reactions[rules->reaction_count++];
        *reaction =
            (SlReaction){.chance = 1, .action = SL_UNSET, .becomes = SL_UNSET, .makes = SL_UNSET, .sprouts = SL_UNSET};
        const bool ok = sl_read_object(context, field, item, reaction, err) &&
                        (sl_json_has(item, "with") != sl_json_has(item, "except") ||
                         sl_fail(err, "expected either the key 'with' or the key 'except'"));
        if (!ok) { return sl_fail(err, "reaction %d: %s", rules->reaction_count, err->message); }
    }
    return true;
}

static const SlField AIR_FIELDS[] = {
    {"lift", sl_read_float, offsetof(SlFormSpec, lift), .high = 1},
    {"pressure", sl_read_float, offsetof(SlFormSpec, pressure), .high = UINT8_MAX},
    {"smoke", sl_read_float, offsetof(SlFormSpec, smoke), .high = 1},
    {0},
};

static const SlField CRUSHED_FIELDS[] = {
    {"becomes", sl_read_form, offsetof(SlFormSpec, crushed), .low = SL_UNSET},
    {"blast", sl_read_float, offsetof(SlFormSpec, crush_blast), .high = SL_MAX_BLAST},
    {0},
};

static const SlField LOOK_FIELDS[] = {
    {"tints", read_tints, .offset = offsetof(SlForm, palette)},
    {"glow", read_glow, offsetof(SlForm, palette.glow), .high = 1},
    {"pattern", sl_read_word, offsetof(SlForm, rules.pattern), .words = sl_pattern_words},
    {0},
};

static const SlField FORM_FIELDS[] = {
    {"phase", sl_read_word, offsetof(SlForm, rules.body.phase), .words = sl_phase_words},
    {"weight", sl_read_int, offsetof(SlForm, rules.body.weight), .high = UINT8_MAX},
    {"firmness", sl_read_int, offsetof(SlForm, rules.body.firmness), .high = UINT8_MAX},
    {"slip", sl_read_float, offsetof(SlForm, rules.body.slip), .high = 1},
    {"flow", sl_read_int, offsetof(SlForm, rules.body.flow), .high = SL_MAX_FLOW},
    {"levels", sl_read_boolean, .offset = offsetof(SlForm, rules.body.levels)},
    {"wind", sl_read_float, offsetof(SlForm, rules.body.wind), .high = SL_MAX_WIND},
    {"fall_speed", sl_read_float, offsetof(SlForm, rules.body.fall_speed), .low = 0.25, .high = SL_MAX_CELL_SPEED},
    {"spreads", sl_read_boolean, .offset = offsetof(SlForm, rules.body.spreads)},
    {"airtight", sl_read_boolean, .offset = offsetof(SlForm, rules.body.airtight)},
    {"lifetime", read_lifetime, offsetof(SlForm, rules.lifetime), .low = 1, .high = SL_MAX_LIFETIME},
    {"leaves", sl_read_form, .offset = offsetof(SlForm, rules.leaves)},
    {"behaviour", read_behaviour, offsetof(SlForm, rules.behaviour), .words = sl_behaviour_words},
    {"air", sl_read_object, offsetof(SlForm, rules), .fields = AIR_FIELDS},
    {"crushed", sl_read_object, offsetof(SlForm, rules), .fields = CRUSHED_FIELDS},
    {"reactions", read_reactions, offsetof(SlForm, rules), .fields = REACTION_FIELDS},
    {"temperature", sl_read_temperature, .offset = offsetof(SlForm, rules.thermal)},
    {"stays", sl_read_boolean, .offset = offsetof(SlForm, rules.thermal.stays)},
    {"conducts", sl_read_conductivity, offsetof(SlForm, rules.thermal), .high = 1},
    {"melts", sl_read_phase_change, .offset = offsetof(SlForm, rules.thermal.hotter)},
    {"boils", sl_read_phase_change, .offset = offsetof(SlForm, rules.thermal.hotter)},
    {"freezes", sl_read_phase_change, .offset = offsetof(SlForm, rules.thermal.colder)},
    {"condenses", sl_read_phase_change, .offset = offsetof(SlForm, rules.thermal.colder)},
    {"ignites", sl_read_ignition, .offset = offsetof(SlForm, rules.thermal.ignites)},
    {.fields = LOOK_FIELDS},
};

static bool read_active(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    if (!cJSON_IsNull(json)) { return sl_read_object(context, field, json, value, err); }
    *(SlForm *)value = sl_blank_form();
    return true;
}

// `high` is the room for it, with its NUL.
static bool read_line(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)context;
    if (!cJSON_IsString(json) || strlen(json->valuestring) >= (size_t)field->high) {
        sl_fail(err, "expected a text of up to %g bytes", field->high - 1);
        return sl_json_add_found(json, err);
    }
    memcpy(value, json->valuestring, strlen(json->valuestring) + 1);
    sl_text_make_printable(value, false);
    return true;
}

// It has had its effect by the time that the keys are read.
static bool read_inherit(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)value;
    return sl_read_boolean(context, field, json, &(int){0}, err);
}

// The idle form lies at the start of a material, so its keys can follow the material's own.
_Static_assert(offsetof(SlMaterial, forms) == 0, "see MATERIAL_FIELDS");
static const SlField MATERIAL_FIELDS[] = {
    {"color", sl_read_color, .offset = offsetof(SlMaterial, info.color)},
    {"foam", sl_read_color, .offset = offsetof(SlMaterial, foam)},
    {"shimmer", sl_read_float, offsetof(SlMaterial, info.shimmer), .high = 1},
    {"opacity", sl_read_float, offsetof(SlMaterial, info.opacity), .high = 1},
    {"drag", sl_read_float, offsetof(SlMaterial, info.drag), .high = 1},
    {"harm", sl_read_float, offsetof(SlMaterial, info.harm), .high = 1},
    {"description", read_line, offsetof(SlMaterial, info.description), .high = SL_DESCRIPTION_SIZE},
    {"group", read_line, offsetof(SlMaterial, info.group), .high = SL_NAME_SIZE},
    {"inherit", read_inherit, .offset = 0},
    {"circuit", sl_read_circuit, .offset = offsetof(SlMaterial, forms[0].rules.circuit)},
    {"burning", read_active, offsetof(SlMaterial, forms[1]), .fields = FORM_FIELDS},
    {"active", read_active, offsetof(SlMaterial, forms[1]), .fields = FORM_FIELDS},
    {.fields = FORM_FIELDS},
};

static bool check_fixed_material(const cJSON *json, SlError *err)
{
    for (const SlField *field = FORM_FIELDS; field->key; field++) {
        if (sl_json_has(json, field->key)) {
            return sl_fail(err, "key '%s': how it behaves cannot change", field->key);
        }
    }
    return !sl_json_has(json, "circuit") || sl_fail(err, "key 'circuit': how it behaves cannot change");
}

static bool check_synonyms(const cJSON *json, SlError *err)
{
    static const char *const PAIRS[][2] = {{"burning", "active"}, {"melts", "boils"}, {"freezes", "condenses"}};
    for (int i = 0; i < SL_COUNT_OF(PAIRS); i++) {
        if (sl_json_has(json, PAIRS[i][0]) && sl_json_has(json, PAIRS[i][1])) {
            return sl_fail(err, "key '%s': it is another name for '%s'; give only one", PAIRS[i][1], PAIRS[i][0]);
        }
    }
    return true;
}

static const cJSON *second_form(const cJSON *json)
{
    return cJSON_GetObjectItemCaseSensitive(json, sl_json_has(json, "active") ? "active" : "burning");
}

// What is wrong with a material whose keys are each valid.
static bool check_material(const SlMaterials *materials, const cJSON *json, int id, SlError *err)
{
    const SlMaterial *material = &materials->all[id];
    const SlPalette *idle = &material->forms[0].palette, *active = &material->forms[1].palette;
    if (material->is_new && !sl_json_has(json, "color")) {
        sl_fail(err, "no material has this name yet, and a new one needs the key 'color'");
        return suggest_material(materials, json->string, err);
    }
    if (id <= SL_WALL && !check_fixed_material(json, err)) { return false; }
    if (!check_synonyms(json, err) || !check_synonyms(second_form(json), err)) { return false; }
    if (cJSON_IsObject(second_form(json)) && (id <= SL_WALL || material->forms[0].rules.body.phase == SL_RUBBLE)) {
        return sl_fail(err, "keys 'burning' and 'active' are not for empty, wall or rubble");
    }
    if (SL_MAX(idle->count, 1) + active->count > SL_TINTS) {
        return sl_fail(err, "key 'tints': its two forms have more than %d between them", SL_TINTS);
    }
    return sl_thermal_check(material, err);
}

static bool declare_material(SlMaterials *materials, const cJSON *root, const cJSON *json, const char *text,
                             SlError *err)
{
    const char *name = json->string;
    const size_t length = strlen(name);
    if (*name < 'a' || *name > 'z' || length >= SL_NAME_SIZE ||
        strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != length) {
        return sl_fail(err, "a name is up to %d lower-case letters, digits, _ and -, and starts with a letter",
                       SL_NAME_SIZE - 1);
    }
    if (sl_json_repeats(root, json)) { return sl_fail(err, "it is repeated"); }
    return materials->has_built_ins ? sl_declare_own(materials, json, text, err)
                                    : sl_declare_built_in(materials, root, name, err);
}

// The errors of one file: a line of `err` for each, while there is room.
typedef struct Report {
    const char *file;
    SlError *err;
    int count;
    bool is_full;
} Report;

static void add_error(Report *report, const cJSON *material, const SlError *cause)
{
    SlError line, last;
    sl_fail(&line, "%s: material '%.64s': %s", report->file, material->string, cause->message);
    sl_text_make_printable(line.message, false);
    if (report->count++ == 0) {
        *report->err = line;
        return;
    }
    const char *earlier = report->err->message;
    sl_fail(&last, "%s: more errors follow", report->file);
    report->is_full =
        strlen(earlier) + strlen(line.message) + strlen(last.message) + sizeof "\n\n" > sizeof line.message;
    sl_fail(report->err, "%s\n%s", earlier, report->is_full ? last.message : line.message);
}

static void read_material(SlMaterials *materials, const cJSON *json, Report *report)
{
    SlError cause;
    if (!sl_json_expect_object(json, &cause)) {
        add_error(report, json, &cause);
        return;
    }
    const int id = sl_materials_find(materials, json->string), earlier_errors = report->count;
    SlMaterial *material = &materials->all[id];
    if (sl_json_has(json, "color")) { material->foam = material->forms[0].palette.count = 0; } // the old tints go
    if (!sl_asks_to_inherit(json)) {
        if (sl_json_has(json, "reactions")) { sl_thermal_yield_to_reactions(&material->forms[0].rules.thermal); }
        if (sl_json_has(second_form(json), "reactions")) {
            sl_thermal_yield_to_reactions(&material->forms[1].rules.thermal);
        }
    }
    for (const cJSON *key = json->child; key && !report->is_full; key = key->next) {
        if (!sl_read_member(materials, MATERIAL_FIELDS, json, key, material, &cause)) {
            add_error(report, json, &cause);
        }
    }
    if (report->count == earlier_errors && !check_material(materials, json, id, &cause)) {
        add_error(report, json, &cause);
    }
    material->is_new = false;
}

static bool read_root(SlMaterials *materials, const cJSON *root, const SlMaterialsFile *file, SlError *err)
{
    if (!cJSON_IsObject(root)) {
        return sl_fail(err, "%s: expected an object in { } with a key for each material", file->name);
    }
    Report report = {.file = file->name, .err = err};
    // All are declared first, so that one may name another that follows it.
    for (const cJSON *json = root->child; json && !report.is_full; json = json->next) {
        SlError cause;
        if (!declare_material(materials, root, json, file->text, &cause)) { add_error(&report, json, &cause); }
    }
    if (report.count > 0) { return false; }
    if (materials->has_built_ins) { sl_note_wanted_extras(materials, file->text); }
    materials->has_built_ins = true;
    for (const cJSON *json = root->child; json && !report.is_full; json = json->next) {
        read_material(materials, json, &report);
    }
    return report.count == 0;
}

bool sl_materials_read(SlMaterials *materials, const SlMaterialsFile *file, SlError *err)
{
    cJSON *root = sl_json_parse(file->name, file->text, file->size, err);
    const bool ok = root && read_root(materials, root, file, err);
    cJSON_Delete(root);
    return ok;
}
