// From what the files said to what the step reads: defaults, tints and byte tables.
#include "base/color.h"
#include "materials/forms.h"
#include <string.h>

enum { AIR_WEIGHT = 10, FIRM = 255, GRAIN_TINTS = 4 };

static const SlBody PHASE_BODIES[] = {
    [SL_SOLID] = {.weight = 0, .firmness = FIRM, .wet_firmness = FIRM, .wind = SL_MAX_WIND},
    [SL_POWDER] = {.weight = 100, .firmness = FIRM, .wet_firmness = SL_UNSET, .slip = 1, .wind = 1},
    [SL_RUBBLE] = {.weight = 100, .firmness = FIRM, .wet_firmness = FIRM, .wind = 2},
    [SL_LIQUID] = {.weight = 40,
                   .firmness = SL_UNSET,
                   .wet_firmness = SL_UNSET,
                   .flow = 32,
                   .levels = true,
                   .slip = 1,
                   .wind = 1.25F},
    [SL_GASEOUS] = {.weight = AIR_WEIGHT, .firmness = SL_UNSET, .wet_firmness = SL_UNSET, .slip = 1, .wind = 0.0625F},
};
static const float PHASE_DRAGS[] = {
    [SL_SOLID] = 1, [SL_POWDER] = 1, [SL_RUBBLE] = 1, [SL_LIQUID] = 0.2F, [SL_GASEOUS] = 0};

SlForm sl_blank_form(void)
{
    const SlBody body = {SL_UNSET, SL_UNSET, SL_UNSET, SL_UNSET, SL_UNSET, SL_UNSET,
                         SL_UNSET, SL_UNSET, SL_UNSET, SL_UNSET, SL_UNSET};
    return (SlForm){.rules = {.body = body, .leaves = SL_EMPTY, .behaviour = SL_UNSET, .crushed = SL_UNSET}};
}

static void inherit(SlBody *body, const SlBody *from)
{
    if (body->weight == SL_UNSET) { body->weight = from->weight; }
    // What is lighter than a liquid floats up through it, unless its file says how firm it is.
    body->wet_firmness = body->firmness != SL_UNSET       ? body->firmness
                         : from->wet_firmness == SL_UNSET ? body->weight
                                                          : from->wet_firmness;
    if (body->firmness == SL_UNSET) { body->firmness = from->firmness == SL_UNSET ? body->weight : from->firmness; }
    if (body->flow == SL_UNSET) { body->flow = from->flow; }
    if (body->levels == SL_UNSET) { body->levels = from->levels; }
    if (body->airtight == SL_UNSET) { body->airtight = from->airtight; }
    if (body->spreads == SL_UNSET) { body->spreads = from->spreads; }
    if (body->fall_speed == SL_UNSET) { body->fall_speed = from->fall_speed ? from->fall_speed : SL_MAX_CELL_SPEED; }
    if (body->slip == SL_UNSET) { body->slip = from->slip; }
    if (body->wind == SL_UNSET) { body->wind = from->wind; }
}

// What particles can pass through, light mostly can.
static float usual_opacity(const SlMaterialInfo *info) { return info->drag == 1 ? 1 : info->fixed ? 0.04F : 0.008F; }

// What weighs as much as air neither falls nor rises. Gases still drift, and wind still blows all about.
static void lay_flat(SlFormSpec *rules)
{
    SlBody *body = &rules->body;
    rules->lift = 0;
    if (body->phase == SL_SOLID) { return; }
    body->weight = AIR_WEIGHT;
    body->firmness = SL_MAX(body->firmness, AIR_WEIGHT);
    body->wet_firmness = SL_MAX(body->wet_firmness, AIR_WEIGHT);
    if (body->phase == SL_GASEOUS) { return; }
    body->slip = 0;
    body->flow = body->levels = 0;
}

void sl_materials_see_from_above(SlMaterials *materials) { materials->is_from_above = true; }

static void complete_rules(SlMaterial *material, bool is_from_above)
{
    SlFormSpec *idle = &material->forms[0].rules, *active = &material->forms[1].rules;
    if (idle->body.phase == SL_UNSET) { idle->body.phase = SL_SOLID; }
    inherit(&idle->body, &PHASE_BODIES[idle->body.phase]);
    if (active->body.phase == SL_UNSET) { active->body.phase = idle->body.phase; }
    inherit(&active->body, active->body.phase == idle->body.phase ? &idle->body : &PHASE_BODIES[active->body.phase]);
    material->info.fixed = idle->body.phase == SL_SOLID;
    if (material->info.drag == SL_UNSET) { material->info.drag = PHASE_DRAGS[idle->body.phase]; }
    if (material->info.opacity == SL_UNSET) { material->info.opacity = usual_opacity(&material->info); }
    if (is_from_above) {
        lay_flat(idle);
        lay_flat(active);
    }

    if (idle->body.phase == SL_RUBBLE) { // idle while it is held, and active while it is loose
        material->lost_burning = active->reaction_count > 0;
        *active = *idle;
        idle->body.weight = 0;
        idle->crushed = SL_UNSET;
    }
    for (int i = 0; i < 2; i++) {
        SlFormSpec *rules = &material->forms[i].rules;
        for (int j = 0; j < rules->reaction_count; j++) {
            rules->reaches_far |= rules->reactions[j].reach == SL_REACH_FAR;
        }
    }
}

// Slows a mortal form's ageing until a life of `steps` fits its shade.
static void fit_lifetime(SlMaterials *materials, int form, int steps)
{
    if (form == SL_UNSET) { return; }
    SlFormSpec *rules = &materials->all[form % SL_ACTIVE].forms[form / SL_ACTIVE].rules;
    while (rules->lifetime[1] && steps >> rules->tick_shift > UINT8_MAX) { rules->tick_shift++; }
}

static void fit_lifetimes(SlMaterials *materials)
{
    for (int form = 0; form < SL_FORMS; form++) {
        const SlFormSpec *rules = sl_form_spec(materials, form);
        fit_lifetime(materials, form, rules->lifetime[1]);
        for (const SlReaction *each = rules->reactions; each < rules->reactions + rules->reaction_count; each++) {
            fit_lifetime(materials, each->becomes, each->lifetime[1]);
            fit_lifetime(materials, each->makes, each->lifetime[1]);
            fit_lifetime(materials, each->sprouts, each->lifetime[1]);
        }
    }
    // Rubble changes its form as it is held or let go, and keeps its shade.
    for (SlMaterial *material = materials->all; material < materials->all + SL_MAX_MATERIALS; material++) {
        SlFormSpec *held = &material->forms[0].rules, *loose = &material->forms[1].rules;
        if (held->body.phase == SL_RUBBLE) {
            held->tick_shift = loose->tick_shift = SL_MAX(held->tick_shift, loose->tick_shift);
        }
    }
}

static uint8_t scaled(float value, int unit) { return (uint8_t)(value * (float)unit + 0.5F); }

static SlPalette grain_around(uint32_t color)
{
    static const uint32_t PERCENTS[GRAIN_TINTS] = {88, 96, 102, 110};
    SlPalette palette = {.count = GRAIN_TINTS};
    for (int i = 0; i < GRAIN_TINTS; i++) {
        for (int shift = 0; shift < 24; shift += 8) {
            palette.colors[i] |= SL_MIN((color >> shift & 0xff) * PERCENTS[i] / 100, 0xffU) << shift;
        }
    }
    return palette;
}

// Puts a form's colours among its material's tints, from `first` on. Returns how many it took.
static int lay_palette(SlMaterials *materials, int form, const SlPalette *own, int first, int room)
{
    SlMaterialInfo *info = &materials->all[form % SL_ACTIVE].info;
    const SlPalette palette = own->count ? *own : grain_around(info->color);
    const int count = SL_MIN(palette.count, room);
    for (int i = 0; i < count; i++) {
        const float along = (float)i / (float)SL_MAX(count - 1, 1);
        const uint32_t glow = scaled(own->glow[0] + (own->glow[1] - own->glow[0]) * along, UINT8_MAX);
        info->tints[first + i] = glow << 24 | palette.colors[i];
    }
    const SlFormSpec *rules = sl_form_spec(materials, form);
    const int shades = rules->lifetime[1] ? (rules->lifetime[1] >> rules->tick_shift) + 1 : 256;
    materials->tables.first_tint.of[form] = first;
    materials->tables.tint_scale.of[form] = SL_MIN(count * 256 / shades, UINT8_MAX);
    materials->tables.last_tint.of[form] = first + count - 1;
    return count;
}

// The last tints, if they are free, go from a liquid's colour to its foam's.
static void lay_foam(SlMaterials *materials, int id, int used)
{
    SlMaterial *material = &materials->all[id];
    const int first = SL_TINTS - SL_FOAM_TINTS;
    if (!material->foam || used > first || material->forms[0].rules.body.phase != SL_LIQUID) { return; }
    const uint32_t brightest = material->info.tints[materials->tables.last_tint.of[id]];
    for (int i = 1; i <= SL_FOAM_TINTS; i++) {
        const uint32_t color = sl_blend_colors(brightest, material->foam, 256 * i * (i + 1) / 12);
        material->info.tints[first + i - 1] = (brightest & 0xff000000) | (color & 0xffffff);
    }
    materials->tables.foam_tint.of[id] = first;
}

static void lay_tints(SlMaterials *materials, int id)
{
    SlMaterial *material = &materials->all[id];
    const SlPalette *idle = &material->forms[0].palette, *active = &material->forms[1].palette;
    for (int i = 0; i < SL_TINTS; i++) { material->info.tints[i] = material->info.color; }
    const int used = lay_palette(materials, id, idle, 0, SL_TINTS - active->count);
    if (active->count) {
        lay_palette(materials, id | SL_ACTIVE, active, used, active->count);
    } else {
        lay_palette(materials, id | SL_ACTIVE, idle, 0, used);
    }
    lay_foam(materials, id, used + active->count);
}

static int life_of(const SlFormSpec *rules)
{
    int life = (rules->lifetime[1] ? SL_AGES : 0) |
               (rules->body.phase == SL_GASEOUS && rules->body.spreads && !rules->lifetime[1] ? SL_SPREADS : 0) |
               (rules->lift > 0 || rules->pressure > 0 || rules->smoke > 0 ? SL_VENTS : 0) |
               (rules->crushed != SL_UNSET ? SL_CRUSHABLE : 0);
    if (rules->sends_pulses) { life |= SL_ALWAYS_ACTS; }
    if (rules->behaviour != SL_UNSET) { life |= rules->behaviour >= SL_VINE ? SL_ACTS_IF_FLAGGED : SL_ALWAYS_ACTS; }
    for (int i = 0; i < rules->reaction_count; i++) {
        const int reach = rules->reactions[i].reach;
        life |= reach == SL_REACH_FAR ? SL_ALWAYS_ACTS : reach == SL_REACH_ONE ? SL_REACTS : SL_REACTS | SL_TOUCHES_ALL;
    }
    return life;
}

static int motion_of(int form, const SlBody *body)
{
    const int slides = body->slip > 0 ? SL_SLIDES : 0;
    const int falls = body->weight > AIR_WEIGHT ? SL_FALLS : 0;
    switch (body->phase) {
    case SL_POWDER: return slides | falls;
    case SL_RUBBLE: return SL_IS_RUBBLE | falls;
    case SL_LIQUID:
        return slides | falls | (falls ? SL_WET : 0) | (body->flow ? SL_FLOWS : 0) | (body->levels ? SL_LEVELS : 0);
    case SL_GASEOUS: return form == SL_EMPTY ? 0 : SL_DRIFTS;
    default: return 0;
    }
}

// Little slip makes a liquid thick and a powder sticky. Grains also rub on each other.
static float viscosity_of(const SlBody *body)
{
    const float grip = (1 - body->slip) * (1 - body->slip);
    switch (body->phase) {
    case SL_LIQUID: return grip * grip / 2;
    case SL_POWDER:
    case SL_RUBBLE: return 0.03F + grip * 0.1F;
    default: return 0;
    }
}

static void tabulate_momentum(SlTables *tables, int form, const SlBody *body)
{
    enum { WEIGHT_PER_MASS = 5, LEAST_MASS = 2 }; // less would make the pressure in bubbles slow to find
    tables->wet_firmness.of[form] = body->phase == SL_SOLID ? FIRM : body->wet_firmness;
    tables->mass.of[form] = SL_MAX(body->weight / WEIGHT_PER_MASS, LEAST_MASS);
    tables->viscosity.of[form] = scaled(viscosity_of(body), 256);
    tables->fall_speed.of[form] = scaled(body->fall_speed, 16);
}

static void tabulate(SlTables *tables, int form, const SlFormSpec *rules)
{
    const SlBody *body = &rules->body;
    const int life = life_of(rules);
    tables->life.of[form] = life;
    tables->motion.of[form] = motion_of(form, body) | (life & ~(SL_CRUSHABLE | SL_SPREADS) ? SL_LIVELY : 0);
    tables->airy.of[form] = body->phase == SL_GASEOUS ? UINT8_MAX : 0;
    tables->weight.of[form] = body->phase == SL_SOLID ? 0 : body->weight;
    tables->firmness.of[form] = body->phase == SL_SOLID ? FIRM : body->firmness;
    tables->flow.of[form] = body->flow;
    tables->slip.of[form] = scaled(body->slip, 128);
    tabulate_momentum(tables, form, body);

    const bool never_blown = form == SL_EMPTY || body->wind >= SL_MAX_WIND;
    tables->wind.of[form] = never_blown ? UINT8_MAX : scaled(body->wind, SL_WIND_UNITS);
    tables->least_wind = SL_MIN(tables->least_wind, (float)tables->wind.of[form] / SL_WIND_UNITS);
    tables->tick_mask.of[form] = (1 << rules->tick_shift) - 1;
    tables->resistance.of[form] = body->airtight ? SL_BLOCKS_AIR : body->phase != SL_GASEOUS;
    tables->lift.of[form] = scaled(rules->lift, UINT8_MAX);
    tables->pressure.of[form] = scaled(rules->pressure, 1);
    tables->smoke.of[form] = scaled(rules->smoke, UINT8_MAX);
    for (int i = 0; i < rules->reaction_count; i++) {
        for (int other = 0; other < SL_FORMS; other++) {
            tables->fitting[form][other] |= sl_form_set_has(&rules->reactions[i].with, other) << i;
        }
    }
}

static SlFormSet wanted_beside(const SlFormSpec *rules)
{
    SlFormSet wanted = {0};
    for (int i = 0; i < rules->reaction_count; i++) {
        if (rules->reactions[i].reach == SL_REACH_FAR) { continue; }
        for (int word = 0; word < 2; word++) { wanted.words[word] |= rules->reactions[i].with.words[word]; }
    }
    return wanted;
}

static void fill_banks(SlMaterials *materials)
{
    SlTables *tables = &materials->tables;
    SlFormSet sets[SL_FORMS];
    int count = 0;
    for (int form = 0; form < SL_FORMS; form++) {
        if (!(tables->life.of[form] & SL_REACTS)) { continue; }
        sets[count] = wanted_beside(sl_form_spec(materials, form));
        int set = 0;
        while (memcmp(sets[set].words, sets[count].words, sizeof sets->words) != 0) { set++; }
        count += set == count;
        SlBank *bank = &tables->banks[set / 8];
        bank->wants.of[form] = 1 << set % 8;
        for (int other = 0; other < SL_FORMS; other++) {
            bank->offers.of[other] |= sl_form_set_has(&sets[set], other) << set % 8;
        }
    }
    tables->bank_count = sl_divide_up(count, 8);
}

// No cell has an id that no material has, so those entries are taken as unchanged.
void sl_cut_into_pieces(const SlMaterials *materials, SlTable *table)
{
    uint8_t before[2][SL_PIECE_SIZE] = {0};
    for (int form = 0; form < SL_FORMS; form++) {
        if (!sl_materials_info(materials, form % SL_ACTIVE)) { continue; }
        const uint8_t entry = table->of[form] ^ (form < SL_ACTIVE ? 0 : table->of[form - SL_ACTIVE]);
        uint8_t *last = &before[form / SL_ACTIVE][form % SL_PIECE_SIZE];
        table->changes[form] = entry ^ *last;
        table->pieces |= (entry != *last) << form / SL_PIECE_SIZE;
        *last = entry;
    }
}

static void cut_tables(SlMaterials *materials)
{
    SlTables *tables = &materials->tables;
    SlTable *const each[] = {&tables->motion,       &tables->life,       &tables->airy,       &tables->weight,
                             &tables->firmness,     &tables->slip,       &tables->flow,       &tables->wind,
                             &tables->tick_mask,    &tables->resistance, &tables->lift,       &tables->pressure,
                             &tables->smoke,        &tables->first_tint, &tables->tint_scale, &tables->last_tint,
                             &tables->wet_firmness, &tables->mass,       &tables->viscosity,  &tables->fall_speed,
                             &tables->foam_tint};
    _Static_assert(SL_COUNT_OF(each) * sizeof(SlTable) == offsetof(SlTables, banks), "every table is listed");
    for (int i = 0; i < SL_COUNT_OF(each); i++) { sl_cut_into_pieces(materials, each[i]); }
    for (int i = 0; i < tables->bank_count; i++) {
        sl_cut_into_pieces(materials, &tables->banks[i].wants);
        sl_cut_into_pieces(materials, &tables->banks[i].offers);
    }
}

void sl_materials_compile(SlMaterials *materials)
{
    materials->tables.least_wind = SL_MAX_WIND;
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        complete_rules(&materials->all[id], materials->is_from_above);
        sl_thermal_complete(&materials->all[id], id);
    }
    fit_lifetimes(materials);
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        lay_tints(materials, id);
        tabulate(&materials->tables, id, sl_form_spec(materials, id));
        tabulate(&materials->tables, id | SL_ACTIVE, sl_form_spec(materials, id | SL_ACTIVE));
    }
    fill_banks(materials);
    cut_tables(materials);
}
