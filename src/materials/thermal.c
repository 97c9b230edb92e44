// The keys for heat and electricity: reading, checking, defaults and their hash.
#include "base/field_hash.h"
#include "materials/forms.h"

static const char *const ROLES[] = {"none", "wire", "source", "inverter", "switch", "fuse", NULL};
static const int USUAL_STEPS[] = {
    [SL_WIRE] = SL_PULSE_REST, [SL_SOURCE] = 12, [SL_INVERTER] = 24, [SL_SWITCH] = 90, [SL_FUSE] = 0};
static const float PHASE_CONDUCTIVITIES[] = {
    [SL_SOLID] = 0.2F, [SL_POWDER] = 0.12F, [SL_RUBBLE] = 0.2F, [SL_LIQUID] = 0.25F, [SL_GASEOUS] = 0.1F};

static bool read_degrees(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)field;
    return sl_read_float(context, &(SlField){.low = SL_COLDEST, .high = SL_HOTTEST}, json, value, err);
}

bool sl_read_temperature(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlThermal *thermal = value;
    thermal->has_temperature = !cJSON_IsNull(json);
    thermal->temperature = 0;
    return !thermal->has_temperature || read_degrees(context, field, json, &thermal->temperature, err);
}

bool sl_read_conductivity(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    SlThermal *thermal = value;
    thermal->has_conductivity = true;
    return sl_read_float(context, field, json, &thermal->conductivity, err);
}

static const SlField CHANGE_FIELDS[] = {
    {"at", read_degrees, .offset = offsetof(SlHeatChange, at)},
    {"becomes", sl_read_form, .offset = offsetof(SlHeatChange, becomes)},
    {"blast", sl_read_float, offsetof(SlHeatChange, blast), .high = SL_MAX_BLAST},
    {0},
};

static const SlField PHASE_CHANGE_FIELDS[] = {
    {"latent", sl_read_float, offsetof(SlHeatChange, latent), .high = SL_MOST_LATENT},
    {"residue", sl_read_form, .offset = offsetof(SlHeatChange, residue)},
    {"share", sl_read_float, offsetof(SlHeatChange, share), .high = 1},
    {.fields = CHANGE_FIELDS},
};

static const SlField IGNITION_FIELDS[] = {
    {"sealed", sl_read_boolean, .offset = offsetof(SlHeatChange, is_sealed)},
    {.fields = CHANGE_FIELDS},
};

static bool read_change(const void *context, const SlField *keys, const cJSON *json, SlHeatChange *change, SlError *err)
{
    if (cJSON_IsNull(json)) {
        *change = (SlHeatChange){0};
        return true;
    }
    const bool is_new = !change->happens, had_residue = change->share > 0;
    change->happens = true;
    if (!sl_read_object(context, &(SlField){.fields = keys}, json, change, err)) { return false; }
    if (is_new && !(sl_json_has(json, "at") && sl_json_has(json, "becomes"))) {
        return sl_fail(err, "expected the keys 'at' and 'becomes'");
    }
    return had_residue || sl_json_has(json, "residue") == sl_json_has(json, "share") ||
           sl_fail(err, "expected both the keys 'residue' and 'share', or neither");
}

bool sl_read_phase_change(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)field;
    return read_change(context, PHASE_CHANGE_FIELDS, json, value, err);
}

bool sl_read_ignition(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)field;
    return read_change(context, IGNITION_FIELDS, json, value, err);
}

static const SlField CIRCUIT_FIELDS[] = {
    {"role", sl_read_word, offsetof(SlCircuit, role), .words = ROLES},
    {"steps", sl_read_int, offsetof(SlCircuit, steps), .low = SL_PULSE_REST, .high = UINT8_MAX},
    {"warms", sl_read_float, offsetof(SlCircuit, warms), .high = SL_MOST_LATENT},
    {0},
};

bool sl_read_circuit(const void *context, const SlField *field, const cJSON *json, void *value, SlError *err)
{
    (void)field;
    SlCircuit *circuit = value;
    if (cJSON_IsNull(json)) {
        *circuit = (SlCircuit){0};
        return true;
    }
    return sl_read_object(context, &(SlField){.fields = CIRCUIT_FIELDS}, json, circuit, err) &&
           (circuit->role != SL_INSULATOR || sl_json_has(json, "role") || sl_fail(err, "expected the key 'role'"));
}

// In release 1.0 reactions did this work, so a file that replaced them meant to replace it.
void sl_thermal_yield_to_reactions(SlThermal *thermal)
{
    thermal->ignites = (SlHeatChange){0};
    if (thermal->has_temperature) { thermal->hotter = thermal->colder = (SlHeatChange){0}; }
}

static bool check_form(const SlThermal *thermal, SlError *err)
{
    const SlHeatChange *hotter = &thermal->hotter, *colder = &thermal->colder;
    if (thermal->stays && !thermal->has_temperature) {
        return sl_fail(err, "key 'stays': it needs the key 'temperature'");
    }
    if (thermal->stays && (hotter->happens || colder->happens || thermal->ignites.happens)) {
        return sl_fail(err, "key 'stays': what stays at one temperature cannot melt, freeze or ignite");
    }
    if (hotter->happens && colder->happens && hotter->at <= colder->at) {
        return sl_fail(err, "key 'at': it melts or boils at %g, which is not above the %g at which it freezes",
                       hotter->at, colder->at);
    }
    const bool is_too_hot = hotter->happens && thermal->temperature > hotter->at;
    if (thermal->has_temperature && (is_too_hot || (colder->happens && thermal->temperature < colder->at))) {
        return sl_fail(err, "key 'temperature': it cannot start at %g, since it turns into something else at %g",
                       thermal->temperature, is_too_hot ? hotter->at : colder->at);
    }
    return true;
}

static bool goes_live(int role) { return role == SL_WIRE || role == SL_INVERTER || role == SL_SWITCH; }

bool sl_thermal_check(const SlMaterial *material, SlError *err)
{
    const SlFormSpec *idle = &material->forms[0].rules, *active = &material->forms[1].rules;
    const SlCircuit *circuit = &idle->circuit;
    if (!check_form(&idle->thermal, err)) { return false; }
    if (!check_form(&active->thermal, err)) { return sl_fail(err, "its second form: %s", err->message); }
    if (goes_live(circuit->role) && (idle->body.phase == SL_RUBBLE || active->lifetime[1])) {
        return sl_fail(err, "key 'circuit': a %s is live in its second form, so it cannot be rubble or burn",
                       ROLES[circuit->role]);
    }
    if (circuit->role == SL_SWITCH && circuit->steps && circuit->steps < 4 * SL_PULSE_REST) {
        return sl_fail(err, "key 'circuit': a switch stays closed for at least %d steps", 4 * SL_PULSE_REST);
    }
    return true;
}

// A live conductor is the same matter as an idle one.
static void complete_live_form(SlFormSpec *live, const SlFormSpec *idle, int id)
{
    live->lifetime[0] = live->lifetime[1] = idle->circuit.steps;
    live->leaves = id;
    SlThermal *thermal = &live->thermal;
    if (thermal->stays) { return; }
    if (!thermal->hotter.happens && !thermal->colder.happens) {
        thermal->hotter = idle->thermal.hotter;
        thermal->colder = idle->thermal.colder;
    }
    if (!thermal->ignites.happens) { thermal->ignites = idle->thermal.ignites; }
}

void sl_thermal_complete(SlMaterial *material, int id)
{
    SlFormSpec *idle = &material->forms[0].rules, *active = &material->forms[1].rules;
    if (!idle->thermal.has_conductivity) {
        idle->thermal.conductivity = id <= SL_WALL ? 0 : PHASE_CONDUCTIVITIES[idle->body.phase];
    }
    if (!active->thermal.has_conductivity) { active->thermal.conductivity = idle->thermal.conductivity; }
    if (!idle->circuit.steps) { idle->circuit.steps = USUAL_STEPS[idle->circuit.role]; }
    active->circuit = idle->circuit;
    if (goes_live(idle->circuit.role)) { complete_live_form(active, idle, id); }
    idle->sends_pulses = idle->circuit.role == SL_SOURCE || idle->circuit.role == SL_INVERTER;
    active->sends_pulses = goes_live(idle->circuit.role);
    material->info.is_switch = idle->circuit.role == SL_SWITCH;
}

static uint64_t hash_change(const SlMaterials *materials, const SlHeatChange *change)
{
    if (!change->happens) { return 0; }
    uint64_t sum = sl_hash_field("becomes", sl_hash_form_name(materials, change->becomes));
    sum += sl_hash_float_field("at", change->at);
    sum += sl_hash_float_field("latent", change->latent);
    sum += sl_hash_float_field("blast", change->blast);
    sum += sl_hash_float_field("share", change->share);
    sum += sl_hash_field("residue", change->share > 0 ? sl_hash_form_name(materials, change->residue) : 0);
    sum += sl_hash_field("sealed", change->is_sealed);
    return sum;
}

uint64_t sl_thermal_hash(const SlMaterials *materials, const SlFormSpec *rules)
{
    const SlThermal *thermal = &rules->thermal;
    uint64_t sum = sl_hash_field("has temperature", thermal->has_temperature);
    sum += sl_hash_float_field("temperature", thermal->temperature);
    sum += sl_hash_field("stays", thermal->stays);
    sum += sl_hash_float_field("conducts", thermal->has_conductivity ? 1 + thermal->conductivity : 0);
    sum += sl_hash_field("melts", hash_change(materials, &thermal->hotter));
    sum += sl_hash_field("freezes", hash_change(materials, &thermal->colder));
    sum += sl_hash_field("ignites", hash_change(materials, &thermal->ignites));
    sum += sl_hash_text_field("role", rules->circuit.role == SL_INSULATOR ? NULL : ROLES[rules->circuit.role]);
    sum += sl_hash_field("steps", rules->circuit.steps);
    sum += sl_hash_float_field("warms", rules->circuit.warms);
    return sum;
}
