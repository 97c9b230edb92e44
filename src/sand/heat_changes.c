// Melting, boiling, freezing, condensing and igniting.
#include "dual/random.h"
#include "sand/actor.h"
#include <stdlib.h>

enum { MOST_CHANGES = 4 }; // of one cell at once; a file may have materials that melt into each other

static const SlThermal *thermal_of(const SlActor *actor)
{
    return &sl_form_spec(actor->sand->desc.materials, sl_form_of(actor->sand, actor->place))->thermal;
}

static void become(SlActor *actor, const SlHeatChange *change)
{
    const bool is_left = change->share > 0 && sl_random_unit(sl_roll(actor)) < change->share;
    sl_make(actor, SL_HERE, is_left ? change->residue : change->becomes);
    if (change->blast > 0) {
        sl_air_add(&actor->sand->air, SL_PRESSURE, actor->column >> SL_AIR_SHIFT, actor->row >> SL_AIR_SHIFT,
                   change->blast);
    }
}

static bool is_at_surface(const SlActor *actor)
{
    const int own = sl_neighbour_material(actor, SL_HERE);
    bool found = false;
    for (int side = 0; side < SL_NEIGHBOUR_COUNT; side += 2) {
        const int other = sl_neighbour_material(actor, SL_NEIGHBOURS[side]);
        found |= other != own && other != SL_WALL;
    }
    return found;
}

// A drop that set on its way down would hang in the air.
static bool must_land_first(const SlActor *actor, const SlHeatChange *change)
{
    const SlMaterials *materials = actor->sand->desc.materials;
    const bool is_flying = abs(actor->sand->vx[actor->place]) + abs(actor->sand->vy[actor->place]) > SL_ONE_CELL / 3;
    return sl_form_spec(materials, change->becomes)->body.phase == SL_SOLID &&
           sl_form_spec(materials, sl_form_at(actor, SL_HERE))->body.phase != SL_SOLID &&
           (is_flying || sl_form_spec(materials, sl_form_at(actor, SL_BELOW))->body.phase == SL_GASEOUS);
}

// Returns the heat that is left once the cell has melted or frozen as often as its heat pays for.
static int change_phase(SlActor *actor, int heat)
{
    const SlHeatTables *tables = &actor->sand->heat->tables;
    for (int i = 0; i < MOST_CHANGES; i++) {
        const SlThermal *thermal = thermal_of(actor);
        const int form = sl_form_at(actor, SL_HERE);
        if (thermal->hotter.happens && heat >= tables->most[form]) {
            heat -= sl_heat_units(thermal->hotter.latent);
            become(actor, &thermal->hotter);
        } else if (thermal->colder.happens && heat <= tables->least[form] &&
                   !must_land_first(actor, &thermal->colder)) {
            heat += sl_heat_units(thermal->colder.latent);
            become(actor, &thermal->colder);
        } else {
            break;
        }
    }
    return heat;
}

void sl_change_by_heat(SlSand *sand, int column, int row)
{
    const int place = sl_place(sand, column, row);
    SlActor actor = {sand, column, row, place, .dice = sl_draw(sand, SL_FOR_HEAT, place)};
    const int heat = change_phase(&actor, sl_heats(sand)[place]);
    sl_set_heat(sand, row, place, sl_fit_heat(sand, place, heat));
    const SlHeatChange *ignition = &thermal_of(&actor)->ignites;
    const bool is_hot_enough = sand->heat->ambient + sl_temperature(sand, place) > sl_heat_units(ignition->at);
    if (ignition->happens && is_hot_enough && (ignition->is_sealed || is_at_surface(&actor))) {
        become(&actor, ignition);
    }
}

bool sl_force_temperature(SlSand *sand, int column, int row, int temperature, uint32_t key)
{
    const SlHeatTables *tables = &sand->heat->tables;
    const int place = sl_place(sand, column, row), first = sl_form_of(sand, place);
    SlActor actor = {sand, column, row, place, .dice = sl_scramble((uint64_t)key << 32 | (uint32_t)place)};
    int form = first;
    for (int i = 0; i < MOST_CHANGES; i++, form = sl_form_of(sand, place)) {
        const SlThermal *thermal = thermal_of(&actor);
        if (thermal->hotter.happens && temperature > tables->hottest.of[form]) {
            become(&actor, &thermal->hotter);
        } else if (thermal->colder.happens && temperature < tables->coldest.of[form] &&
                   !must_land_first(&actor, &thermal->colder)) {
            become(&actor, &thermal->colder);
        } else {
            break;
        }
    }
    sl_set_heat(sand, row, place, SL_CLAMP(temperature, tables->coldest.of[form], tables->hottest.of[form]));
    return form != first;
}
