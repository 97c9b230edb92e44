// From what the materials say of heat to the tables of the step, which count from the ambient.
#include "sand/heat.h"

enum { BEST_CONDUCTIVITY = 32768 / 5 }; // four sides must take less than all of a difference

static void set_entry(SlWideTable *table, int form, int value)
{
    table->of[form] = (int16_t)value;
    table->low_bytes.of[form] = (uint8_t)value;
    table->high_bytes.of[form] = (uint8_t)((unsigned)value >> 8);
}

// What is cold by nature is no warmer than the ambient, and what is hot no colder.
static int fresh_heat(const SlThermal *thermal, int ambient)
{
    if (!thermal->has_temperature) { return 0; }
    const int own = sl_heat_units(thermal->temperature) - ambient;
    return thermal->stays ? own : thermal->temperature < SL_USUAL_AMBIENT ? SL_MIN(own, 0) : SL_MAX(own, 0);
}

static void tabulate_form(SlHeatTables *tables, int form, const SlFormSpec *rules, int ambient)
{
    const SlThermal *thermal = &rules->thermal;
    const SlHeatChange *hotter = &thermal->hotter, *colder = &thermal->colder;
    const bool is_fixed = thermal->stays || form % SL_ACTIVE <= SL_WALL;
    const int fresh = fresh_heat(thermal, ambient);
    const int coldest = is_fixed ? fresh : sl_heat_units(colder->happens ? colder->at : SL_COLDEST) - ambient;
    const int hottest = is_fixed ? fresh : sl_heat_units(hotter->happens ? hotter->at : SL_HOTTEST) - ambient;
    const int lower = coldest - sl_heat_units(colder->latent), top = hottest + sl_heat_units(hotter->latent);
    // One that ignites even at its coldest must still differ from one that stays at one temperature.
    const int ignition = SL_MAX(sl_heat_units(thermal->ignites.at) - ambient, lower + 1);
    const int upper = thermal->ignites.happens && ignition <= hottest ? ignition : top;
    set_entry(&tables->coldest, form, coldest);
    set_entry(&tables->hottest, form, hottest);
    set_entry(&tables->lower, form, lower);
    set_entry(&tables->upper, form, upper);
    set_entry(&tables->conductivity, form, form == SL_EMPTY ? -1 : (int)(thermal->conductivity * BEST_CONDUCTIVITY));
    tables->least[form] = (int16_t)(lower - colder->happens);
    tables->most[form] = (int16_t)(top + hotter->happens);
    tables->fresh[form] = (int16_t)SL_CLAMP(fresh, coldest, hottest);
    const bool is_runny = rules->body.phase == SL_GASEOUS || (rules->body.phase == SL_LIQUID && rules->body.levels);
    tables->traits.of[form] = (coldest > 0 || hottest < 0 || upper < 0 ? SL_UNSETTLED : 0) |
                              (is_runny && !is_fixed && thermal->conductivity > 0 ? SL_CONVECTS : 0);
}

static uint64_t material_bit(int form) { return form == SL_UNSET ? 0 : sl_bit(form % SL_ACTIVE); }

// The materials that a form can give rise to in a world at its ambient.
static uint64_t products_of(const SlFormSpec *rules)
{
    uint64_t products = material_bit(rules->leaves) | material_bit(rules->crushed);
    if (rules->circuit.role == SL_FUSE) { products |= material_bit(rules->thermal.ignites.becomes); }
    if (rules->behaviour != SL_UNSET) { return UINT64_MAX; }
    for (const SlReaction *each = rules->reactions; each < rules->reactions + rules->reaction_count; each++) {
        if (each->action == SL_REMEMBER || each->action == SL_COPY || each->action == SL_IGNITE) { return UINT64_MAX; }
        products |= material_bit(each->becomes) | material_bit(each->makes) | material_bit(each->sprouts);
    }
    return products;
}

static uint64_t find_heating_materials(const SlHeatTables *tables, const SlMaterials *materials)
{
    uint64_t found = 0, before = 1;
    while (found != before) {
        before = found;
        for (int form = 0; form < SL_FORMS; form++) {
            const SlFormSpec *rules = sl_form_spec(materials, form);
            const bool heats =
                tables->fresh[form] || tables->traits.of[form] & SL_UNSETTLED || rules->circuit.warms > 0;
            if (heats || products_of(rules) & found) { found |= material_bit(form); }
        }
    }
    return found;
}

void sl_heat_tabulate(SlHeatTables *tables, const SlMaterials *materials, int ambient)
{
    memset(tables, 0, sizeof *tables);
    for (int form = 0; form < SL_FORMS; form++) {
        if (!sl_materials_info(materials, form % SL_ACTIVE)) { continue; }
        tabulate_form(tables, form, sl_form_spec(materials, form), ambient);
    }
    SlWideTable *const wide[] = {&tables->coldest, &tables->hottest, &tables->lower, &tables->upper,
                                 &tables->conductivity};
    for (int i = 0; i < SL_COUNT_OF(wide); i++) {
        sl_cut_into_pieces(materials, &wide[i]->low_bytes);
        sl_cut_into_pieces(materials, &wide[i]->high_bytes);
    }
    sl_cut_into_pieces(materials, &tables->traits);
    tables->may_heat = find_heating_materials(tables, materials);
}
