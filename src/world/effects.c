// Which lines act on which particles, decided so that their order cannot matter: wherever particles compete, a hash of
// the step and the id ranks them. Each stage refuses some acts, and a refused line does nothing at all.
#include "world/resolver.h"

enum { LOOK_AHEAD = 24 };

static bool is_meet(const SlAct *act) { return act->encounter.line < SL_FIRST_TRIGGER_LINE; }
static void refuse(const SlResolver *resolver, int act) { resolver->acts[act].actions = NULL; }

// Gives the place of a particle's act. It is the one given here unless the particle has one already.
static int add_act(SlResolver *resolver, SlEncounter encounter, const SlActions *actions)
{
    int *number = &resolver->scratch->act_numbers.items[encounter.index];
    if (*number == 0) {
        resolver->acts[resolver->count] = (SlAct){.encounter = encounter, .actions = actions, .partner = -1};
        *number = ++resolver->count;
    }
    return *number - 1;
}

// One line a particle: a trigger or starving comes before a meet. A partner on whom no line acts gets an empty act.
static void list_acts(SlResolver *resolver, const SlEffects *effects)
{
    const SlActions *actions = resolver->laws->actions;
    const int *numbers = resolver->scratch->act_numbers.items;
    for (int i = 0; i < effects->triggered_count; i++) {
        __builtin_prefetch(&numbers[effects->triggered[SL_MIN(i + LOOK_AHEAD, effects->triggered_count - 1)].index], 1);
        add_act(resolver, effects->triggered[i], &actions[effects->triggered[i].line]);
    }
    const int triggered = resolver->count;
    for (int i = 0; i < effects->encounter_count; i++) {
        add_act(resolver, effects->encounters[i], &actions[effects->encounters[i].line]);
    }
    for (int i = 0; i < triggered; i++) {
        SlAct *act = &resolver->acts[i];
        act->is_fetched = true;
        if (act->encounter.other == SL_NOTHING) { continue; }
        act->partner = add_act(resolver, (SlEncounter){.index = act->encounter.other}, NULL);
        resolver->acts[act->partner].is_fetched = true;
    }
    for (int i = 0; i < resolver->count; i++) {
        resolver->scratch->act_numbers.items[resolver->acts[i].encounter.index] = 0;
    }
}

// Never the same for two particles.
static uint32_t priority_of(const SlResolver *resolver, uint32_t key, int act)
{
    return sl_random(key, resolver->acts[act].encounter.id);
}

// Of the first `count` of `ranked`, those with the same key want the same thing. One of them gets it.
static void refuse_losers(const SlResolver *resolver, int count)
{
    const uint32_t key = sl_contents_key(&resolver->world->contents, SL_FOR_PRIORITY);
    const SlKeyed *rivals = resolver->ranked;
    sl_sort_keyed(resolver->ranked, resolver->spare, count);
    for (int i = 1, best = 0; i < count; i++) {
        if (rivals[i].key != rivals[best].key) {
            best = i;
        } else if (priority_of(resolver, key, rivals[i].value) < priority_of(resolver, key, rivals[best].value)) {
            refuse(resolver, rivals[best].value);
            best = i;
        } else {
            refuse(resolver, rivals[i].value);
        }
    }
}

static bool makes_met_cell(const SlAct *act) { return act->actions && is_meet(act) && act->actions->make >= 0; }

// A cell is made into something by one particle, and only if it is still what was met.
static void settle_cells(const SlResolver *resolver)
{
    const int columns = resolver->habitat.sand.columns;
    int makers = 0;
    for (int i = 0; i < resolver->count; i++) {
        if (!makes_met_cell(&resolver->acts[i])) { continue; }
        const int cell = resolver->acts[i].encounter.other,
                  met = resolver->laws->met_materials[resolver->acts[i].encounter.line];
        if (sl_material_at(&resolver->habitat, cell % columns, cell / columns) == met) {
            resolver->ranked[makers++] = (SlKeyed){(uint32_t)cell, i};
        } else {
            refuse(resolver, i);
        }
    }
    refuse_losers(resolver, makers);
}

static bool joins(const SlAct *act) { return act->actions && act->actions->join; }

// A particle gets one new holder a step, and of two that choose each other only one takes hold.
static void settle_joins(const SlResolver *resolver)
{
    const SlAct *acts = resolver->acts;
    int joiners = 0;
    for (int i = 0; i < resolver->count; i++) {
        if (joins(&acts[i])) { resolver->ranked[joiners++] = (SlKeyed){(uint32_t)acts[i].partner, i}; }
    }
    refuse_losers(resolver, joiners);
    const uint32_t key = sl_contents_key(&resolver->world->contents, SL_FOR_PRIORITY);
    for (int n = 0; n < joiners; n++) {
        const int i = resolver->ranked[n].value, other = acts[i].partner;
        if (joins(&acts[i]) && joins(&acts[other]) && acts[other].partner == i) {
            refuse(resolver, priority_of(resolver, key, i) < priority_of(resolver, key, other) ? other : i);
        }
    }
}

// Refuses all but the `room` lowest keys of the first `count` of `ranked`. The keys are hashes, so their top bytes
// settle all but a few, and only those are sorted.
static void keep_lowest(const SlResolver *resolver, int count, int room)
{
    SlKeyed *ranked = resolver->ranked;
    int counts[UINT8_MAX + 1] = {0}, undecided = 0;
    for (int i = 0; i < count; i++) { counts[ranked[i].key >> 24]++; }
    uint32_t cut = 0;
    for (; room >= counts[cut]; cut++) { room -= counts[cut]; }
    for (int i = 0; i < count; i++) {
        if (ranked[i].key >> 24 > cut) { refuse(resolver, ranked[i].value); }
        if (ranked[i].key >> 24 == cut) { ranked[undecided++] = ranked[i]; }
    }
    sl_sort_keyed(ranked, resolver->spare, undecided);
    for (int i = room; i < undecided; i++) { refuse(resolver, ranked[i].value); }
}

// Refuses those whose births find no room.
static void limit_births(const SlResolver *resolver)
{
    const SlWorld *world = resolver->world;
    const uint32_t key = sl_random(sl_contents_key(&world->contents, SL_FOR_PRIORITY), 1);
    int room = resolver->laws->capacity - world->backend->count(world->backend), growing = 0;
    for (int i = 0; i < resolver->count; i++) {
        const SlActions *actions = resolver->acts[i].actions;
        if (!actions) { continue; }
        room += actions->die && !actions->breed;
        if (actions->breed && !actions->die) {
            resolver->ranked[growing++] = (SlKeyed){priority_of(resolver, key, i), i};
        }
    }
    if (SL_MAX(room, 0) < growing) { keep_lowest(resolver, growing, SL_MAX(room, 0)); }
}

static bool needs_its_particle(const SlLaws *laws, const SlAct *act)
{
    const bool has_energy = laws->columns >> SL_COLUMN_ENERGY & 1;
    return act->is_fetched || (act->actions && (has_energy || act->actions->breed || act->actions->become >= 0));
}

// Fetches the particles that may change into the scratch's `edits`.
static bool fetch_particles(const SlResolver *resolver, SlError *err)
{
    SlScratch *scratch = resolver->scratch;
    int *indexes = SL_ARRAY_RESET(&scratch->edited, resolver->count), count = 0;
    SlParticle *edits = SL_ARRAY_RESET(&scratch->edits, resolver->count);
    if (!indexes || !edits) { return sl_fail(err, "not enough memory for the particles' effects"); }
    for (int i = 0; i < resolver->count; i++) {
        SlAct *act = &resolver->acts[i];
        if (!needs_its_particle(resolver->laws, act)) { continue; }
        act->particle = &edits[count];
        indexes[count++] = act->encounter.index;
    }
    scratch->edited.count = scratch->edits.count = count;
    return resolver->world->backend->fetch(resolver->world->backend, indexes, count, edits, err);
}

static void make_met_cells(const SlResolver *resolver, uint32_t key)
{
    const int columns = resolver->habitat.sand.columns;
    for (int i = 0; i < resolver->count; i++) {
        const SlAct *act = &resolver->acts[i];
        if (!makes_met_cell(act)) { continue; }
        const int cell = act->encounter.other;
        sl_sand_put(resolver->world->contents.sand, cell % columns, cell / columns, act->actions->make, key);
    }
}

// A trigger makes the cell that its particle is in, unless that is solid to it. Of rivals, the highest material wins.
static void make_own_cells(const SlResolver *resolver, uint32_t key)
{
    const SlHabitat habitat = &resolver->habitat;
    const int columns = habitat->sand.columns;
    int makers = 0;
    for (int i = 0; i < resolver->count; i++) {
        const SlAct *act = &resolver->acts[i];
        if (!act->actions || is_meet(act) || act->actions->make < 0) { continue; }
        const int column = sl_cell_of(habitat, act->particle->x), row = sl_cell_of(habitat, act->particle->y);
        if (sl_drag_at(habitat, (int)act->particle->species, column, row) < SL_LOOSE &&
            sl_material_at(habitat, column, row) != SL_WALL) {
            resolver->ranked[makers++] = (SlKeyed){(uint32_t)act->actions->make, row * columns + column};
        }
    }
    sl_sort_keyed(resolver->ranked, resolver->spare, makers);
    for (int i = 0; i < makers; i++) {
        const SlKeyed *made = &resolver->ranked[i];
        sl_sand_put(resolver->world->contents.sand, made->value % columns, made->value / columns, (int)made->key, key);
    }
}

static void stir_air(const SlResolver *resolver, const SlEffects *effects)
{
    const int air_columns = resolver->habitat.sand.air_columns;
    for (int i = 0; i < effects->stirring_count; i++) {
        const SlStirring sums = effects->stirrings[i];
        const float each = 1 / (float)sums.count, to_cells = each * resolver->habitat.ecology->cells_per_pixel / 256;
        sl_sand_stir(resolver->world->contents.sand, sums.air_cell % air_columns, sums.air_cell / air_columns,
                     (float)sums.vx * to_cells, (float)sums.vy * to_cells,
                     SL_MIN((float)sums.amount * each / 65536, 1));
    }
}

static bool make_room(SlResolver *resolver, const SlEffects *effects, SlError *err)
{
    SlScratch *scratch = resolver->scratch;
    const int particles = resolver->world->backend->count(resolver->world->backend);
    const int most = SL_MIN(2 * effects->triggered_count + effects->encounter_count, particles);
    const int more_numbers = SL_MAX(particles - scratch->act_numbers.count, 0);
    int *numbers = SL_ARRAY_EXTEND(&scratch->act_numbers, more_numbers);
    resolver->acts = SL_ARRAY_RESET(&scratch->acts, most);
    resolver->ranked = SL_ARRAY_RESET(&scratch->ranked, 2 * most);
    if (!numbers || !resolver->acts || !resolver->ranked) {
        sl_fail(err, "not enough memory for the particles' effects");
        return false;
    }
    memset(numbers, 0, (size_t)more_numbers * sizeof *numbers);
    resolver->spare = resolver->ranked + most;
    return true;
}

static bool resolve(SlResolver *resolver, const SlEffects *effects, SlError *err)
{
    const SlContents *contents = &resolver->world->contents;
    const bool has_grid = contents->sand != NULL;
    if (!make_room(resolver, effects, err)) { return false; }
    list_acts(resolver, effects);
    if (has_grid) {
        resolver->habitat.sand = sl_sand_view(contents->sand);
        stir_air(resolver, effects);
        settle_cells(resolver);
    }
    settle_joins(resolver);
    limit_births(resolver);
    if (!fetch_particles(resolver, err)) { return false; }
    if (has_grid) {
        make_met_cells(resolver, sl_contents_key(contents, SL_FOR_MAKING));
        make_own_cells(resolver, sl_contents_key(contents, SL_FOR_MAKING));
    }
    sl_carry_out_actions(resolver);
    return true;
}

bool sl_world_apply_effects(SlWorld *world, const SlEffects *effects, SlError *err)
{
    if (effects->encounter_count + effects->triggered_count + effects->stirring_count == 0) { return true; }
    const SlLaws *laws = world->contents.laws;
    SlResolver resolver = {
        .world = world, .laws = laws, .scratch = &world->scratch, .habitat = {.ecology = &laws->ecology}};
    if (resolve(&resolver, effects, err)) { return sl_world_change_particles(world, err); }
    sl_scratch_free(&world->scratch);
    return false;
}
