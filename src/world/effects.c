// What the particles' encounters do, decided so that their order cannot matter: wherever they compete, a hash of the
// step and the id ranks them.
#include "cpu/host_habitat.h"
#include "world/internal.h"

enum { BIRTH_TRIES = 6 };
static const float BIRTH_REACH = 3; // pixels, or a cell if that is more

// What one step's encounters are judged with. Each stage refuses some, by setting their meet to SL_NOTHING.
typedef struct Resolver {
    SlWorld *world;
    SlScratch *scratch;
    SlHostHabitat habitat; // with no cells where there is no grid
    SlEncounter *encounters;
    int count;
    SlKeyed *ranked, *spare; // room for each stage to sort encounters; a value is a place in their list
} Resolver;

// NULL once it is refused.
static const SlMeet *meet_of(const Resolver *resolver, int place)
{
    const int meet = resolver->encounters[place].meet;
    return meet == SL_NOTHING ? NULL : &resolver->world->contents.laws->meets[meet];
}

static void refuse(const Resolver *resolver, int place) { resolver->encounters[place].meet = SL_NOTHING; }

// Never the same for two particles.
static uint32_t priority_of(const Resolver *resolver, uint32_t key, int place)
{
    return sl_random(key, resolver->encounters[place].id);
}

// Of the first `count` of `ranked`, those with the same key want the same thing. One of them gets it.
static void refuse_losers(const Resolver *resolver, int count)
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

// A cell is made into something by one particle, and only if it is still what was met.
static void settle_cells(const Resolver *resolver)
{
    const int columns = resolver->habitat.sand.columns;
    int makers = 0;
    for (int i = 0; i < resolver->count; i++) {
        const SlMeet *meet = meet_of(resolver, i);
        const int cell = resolver->encounters[i].cell;
        if (meet->make < 0) { continue; }
        if (sl_material_at(&resolver->habitat, cell % columns, cell / columns) == meet->material) {
            resolver->ranked[makers++] = (SlKeyed){(uint32_t)cell, i};
        } else {
            refuse(resolver, i);
        }
    }
    refuse_losers(resolver, makers);
}

// Refuses those whose births find no room.
static void limit_births(const Resolver *resolver)
{
    const SlWorld *world = resolver->world;
    const uint32_t key = sl_random(sl_contents_key(&world->contents, SL_FOR_PRIORITY), 1);
    int room = world->contents.laws->capacity - world->backend->count(world->backend), growing = 0;
    for (int i = 0; i < resolver->count; i++) {
        const SlMeet *meet = meet_of(resolver, i);
        if (!meet) { continue; }
        room += meet->die && !meet->breed;
        if (meet->breed && !meet->die) { resolver->ranked[growing++] = (SlKeyed){priority_of(resolver, key, i), i}; }
    }
    if (room > 0 && room < growing) { sl_sort_keyed(resolver->ranked, resolver->spare, growing); }
    for (int i = SL_MAX(room, 0); i < growing; i++) { refuse(resolver, resolver->ranked[i].value); }
}

static void make_cells(const Resolver *resolver)
{
    const SlContents *contents = &resolver->world->contents;
    const uint32_t key = sl_contents_key(contents, SL_FOR_MAKING);
    const int columns = resolver->habitat.sand.columns;
    for (int i = 0; i < resolver->count; i++) {
        const SlMeet *meet = meet_of(resolver, i);
        const int cell = resolver->encounters[i].cell;
        if (meet && meet->make >= 0) { sl_sand_put(contents->sand, cell % columns, cell / columns, meet->make, key); }
    }
}

static bool needs_its_particle(const SlMeet *meet) { return meet && (meet->breed || meet->become >= 0); }

// Fetches the particles that breed or change into the scratch's `edits`, in the order of their encounters.
static bool fetch_particles(const Resolver *resolver, SlError *err)
{
    SlScratch *scratch = resolver->scratch;
    for (int i = 0; i < resolver->count; i++) {
        if (needs_its_particle(meet_of(resolver, i))) { SL_ARRAY_ADD(&scratch->edited, resolver->encounters[i].index); }
    }
    SlBackend *backend = resolver->world->backend;
    SlParticle *edits = SL_ARRAY_RESET(&scratch->edits, scratch->edited.count);
    return edits ? backend->fetch(backend, scratch->edited.items, scratch->edited.count, edits, err)
                 : sl_fail(err, "not enough memory for the particles' effects");
}

// Until `settle_newborns`, a child is a copy of its parent.
static void act(const Resolver *resolver)
{
    SlScratch *scratch = resolver->scratch;
    SlParticle *particle = scratch->edits.items;
    for (int i = 0; i < resolver->count; i++) {
        const SlMeet *meet = meet_of(resolver, i);
        if (meet && meet->die) { SL_ARRAY_ADD(&scratch->dead, resolver->encounters[i].index); }
        if (!needs_its_particle(meet)) { continue; }
        if (meet->breed) { SL_ARRAY_ADD(&scratch->births, *particle); }
        if (meet->become >= 0) { particle->species = (uint)meet->become; }
        particle++;
    }
}

// Where a hop ends, or where it began if it cannot end there.
static SlVector hop_from(SlHabitat habitat, int species, SlVector start, SlVector hop)
{
    if (!habitat->sand.cells) {
        return sl_vector(sl_move(sl_axis(start.x, hop.x), SL_ECOLOGY.width, SL_ECOLOGY.wrap).position,
                         sl_move(sl_axis(start.y, hop.y), SL_ECOLOGY.height, SL_ECOLOGY.wrap).position);
    }
    const SlMotion motion = sl_walk(habitat, species, sl_motion_from(habitat, start, hop));
    const bool is_free = sl_drag_at(habitat, species, motion.column, motion.row) < SL_LOOSE;
    return is_free ? sl_vector(motion.x.position, motion.y.position) : start;
}

// A short walk from the parent, so a newborn is never on the other side of a wall.
static void place_newborn(SlHabitat habitat, SlParticle *child, uint32_t key)
{
    const float reach = SL_MAX(BIRTH_REACH, SL_ECOLOGY.cell);
    const SlVector parent = sl_vector(child->x, child->y);
    child->vx = child->vy = 0;
    for (uint32_t attempt = 0; attempt < BIRTH_TRIES && child->x == parent.x && child->y == parent.y; attempt++) {
        const float dx = 2 * sl_random_unit(sl_random(key + 2 * attempt, child->id)) - 1,
                    dy = 2 * sl_random_unit(sl_random(key + 2 * attempt + 1, child->id)) - 1;
        const SlVector hop =
            sl_vector(sl_slow(dx, reach, SL_ECOLOGY.speed_limit_x), sl_slow(dy, reach, SL_ECOLOGY.speed_limit_y));
        const SlVector place = hop_from(habitat, (int)child->species, parent, hop);
        child->x = place.x;
        child->y = place.y;
    }
}

// Gives them ids, in the order of their parents', and places.
static void settle_newborns(const Resolver *resolver)
{
    SlContents *contents = &resolver->world->contents;
    SlParticleList *births = &resolver->scratch->births;
    const uint32_t key = sl_contents_key(contents, SL_FOR_BIRTHS);
    for (int i = 0; i < births->count; i++) { resolver->ranked[i] = (SlKeyed){births->items[i].id, i}; }
    sl_sort_keyed(resolver->ranked, resolver->spare, births->count);
    for (int i = 0; i < births->count; i++) {
        SlParticle *child = &births->items[resolver->ranked[i].value];
        child->id = contents->next_id;
        contents->next_id += contents->next_id < UINT32_MAX;
        place_newborn(&resolver->habitat, child, key);
    }
    for (int i = births->count - 1; contents->next_id == UINT32_MAX && i >= 0; i--) {
        if (births->items[i].id == UINT32_MAX) { births->items[i] = births->items[--births->count]; } // no id was left
    }
}

static void stir_air(const Resolver *resolver, const SlEffects *effects)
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

bool sl_world_apply_effects(SlWorld *world, const SlEffects *effects, SlError *err)
{
    if (effects->encounter_count + effects->stirring_count == 0) { return true; }
    SlScratch *scratch = &world->scratch;
    const int count = effects->encounter_count;
    Resolver resolver = {.world = world,
                         .scratch = scratch,
                         .habitat = {.ecology = &world->contents.laws->ecology},
                         .encounters = effects->encounters,
                         .count = count,
                         .ranked = SL_ARRAY_RESET(&scratch->ranked, 2 * count)};
    if (!resolver.ranked) { return sl_fail(err, "not enough memory for the particles' effects"); }
    resolver.spare = resolver.ranked + count;

    const bool has_grid = world->contents.sand != NULL;
    if (has_grid) {
        resolver.habitat.sand = sl_sand_view(world->contents.sand);
        stir_air(&resolver, effects);
        settle_cells(&resolver);
    }
    limit_births(&resolver);
    if (has_grid) { make_cells(&resolver); }
    if (!fetch_particles(&resolver, err)) {
        sl_scratch_free(scratch);
        return false;
    }
    act(&resolver);
    settle_newborns(&resolver);
    return sl_world_change_particles(world, err);
}
