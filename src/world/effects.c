// What the particles' encounters do, decided so that their order cannot matter: wherever they compete, a hash of the
// step and the id ranks them.
#include "base/sort.h"
#include "cpu/host_habitat.h"
#include "world/internal.h"

enum { BIRTH_TRIES = 6 };
static const float BIRTH_REACH = 3; // pixels, or a cell if that is more

// What one step's encounters are judged with. Each request's value is an encounter's place in the list.
typedef struct Resolver {
    SlWorld *world;
    const SlEncounter *encounters;
    SlHostHabitat habitat;
    SlKeyed *requests, *spare;
} Resolver;

static const SlMeet *meet_of(const Resolver *resolver, SlKeyed request)
{
    return &resolver->world->contents.laws->meets[resolver->encounters[request.value].meet];
}

// Never the same for two particles.
static uint32_t priority_of(uint32_t key, const SlEncounter *encounter) { return sl_random(key, encounter->id); }

// Leaves the requests of the encounters that make nothing, and of one for each cell that is still what it was.
static int settle_cells(const Resolver *resolver, int encounter_count)
{
    const int columns = resolver->habitat.sand.columns;
    int settled = 0, contested = encounter_count; // they fill the list from its two ends
    for (int i = 0; i < encounter_count; i++) {
        const int cell = resolver->encounters[i].cell;
        const SlKeyed request = {(uint32_t)cell, i};
        const SlMeet *meet = meet_of(resolver, request);
        if (meet->make < 0) {
            resolver->requests[settled++] = request;
        } else if (sl_material_at(&resolver->habitat, cell % columns, cell / columns) == meet->material) {
            resolver->requests[--contested] = request;
        }
    }
    sl_sort_keyed(resolver->requests + contested, resolver->spare, encounter_count - contested);
    const uint32_t key = sl_contents_key(&resolver->world->contents, SL_FOR_PRIORITY);
    while (contested < encounter_count) {
        SlKeyed winner = resolver->requests[contested++];
        for (; contested < encounter_count && resolver->requests[contested].key == winner.key; contested++) {
            const SlKeyed rival = resolver->requests[contested];
            if (priority_of(key, &resolver->encounters[rival.value]) <
                priority_of(key, &resolver->encounters[winner.value])) {
                winner = rival;
            }
        }
        resolver->requests[settled++] = winner;
    }
    return settled;
}

// Drops the requests whose births find no room, and with them the other actions of their lines. Returns those left.
static int limit_births(const Resolver *resolver, int count)
{
    const SlWorld *world = resolver->world;
    const uint32_t key = sl_random(sl_contents_key(&world->contents, SL_FOR_PRIORITY), 1);
    int room = world->contents.laws->capacity - world->backend->count(world->backend), first_growing = count;
    for (int i = count - 1; i >= 0; i--) {
        const SlKeyed request = resolver->requests[i];
        const SlMeet *meet = meet_of(resolver, request);
        room += meet->die && !meet->breed;
        if (meet->breed && !meet->die) {
            resolver->requests[i] = resolver->requests[--first_growing];
            resolver->requests[first_growing] =
                (SlKeyed){priority_of(key, &resolver->encounters[request.value]), request.value};
        }
    }
    if (count - first_growing <= room) { return count; }
    if (room <= 0) { return first_growing; }
    sl_sort_keyed(resolver->requests + first_growing, resolver->spare, count - first_growing);
    return first_growing + room;
}

// A short walk from the parent, so a newborn is never on the other side of a wall.
static SlParticle newborn(const Resolver *resolver, SlKeyed request, uint32_t id, uint32_t key)
{
    const SlHabitat habitat = &resolver->habitat;
    const SlEncounter *parent = &resolver->encounters[request.value];
    const int species = meet_of(resolver, request)->species;
    const float reach = SL_MAX(BIRTH_REACH, SL_ECOLOGY.cell);
    SlParticle child = {.x = parent->x, .y = parent->y, .id = id, .species = (uint8_t)species};
    for (uint32_t attempt = 0; attempt < BIRTH_TRIES; attempt++) {
        const float dx = 2 * sl_random_unit(sl_random(key + 2 * attempt, id)) - 1,
                    dy = 2 * sl_random_unit(sl_random(key + 2 * attempt + 1, id)) - 1;
        const SlVector hop =
            sl_vector(sl_slow(dx, reach, SL_ECOLOGY.speed_limit_x), sl_slow(dy, reach, SL_ECOLOGY.speed_limit_y));
        const SlMotion motion =
            sl_walk(habitat, species, sl_motion_from(habitat, sl_vector(parent->x, parent->y), hop));
        const bool apart = motion.x.position != parent->x || motion.y.position != parent->y;
        if (apart && sl_drag_at(habitat, species, motion.column, motion.row) < SL_LOOSE) {
            child.x = motion.x.position;
            child.y = motion.y.position;
            break;
        }
    }
    return child;
}

// Does all but the births. Leaves the parents' requests at the front, keyed by id, and returns how many they are.
static int act(const Resolver *resolver, int count)
{
    SlWorld *world = resolver->world;
    const uint32_t key = sl_contents_key(&world->contents, SL_FOR_MAKING);
    const int columns = resolver->habitat.sand.columns;
    int parents = 0;
    for (int i = 0; i < count; i++) {
        const SlKeyed request = resolver->requests[i];
        const SlEncounter *encounter = &resolver->encounters[request.value];
        const SlMeet *meet = meet_of(resolver, request);
        if (meet->make >= 0) {
            sl_sand_put(world->contents.sand, encounter->cell % columns, encounter->cell / columns, meet->make, key);
        }
        if (meet->die) {
            sl_buffer_add(&world->scratch.dead, &encounter->index, sizeof encounter->index);
        } else if (meet->become >= 0) {
            sl_buffer_add(&world->scratch.recolors, &(SlRecolor){encounter->index, meet->become}, sizeof(SlRecolor));
        }
        if (meet->breed) { resolver->requests[parents++] = (SlKeyed){encounter->id, request.value}; }
    }
    return parents;
}

static void breed(const Resolver *resolver, int parents)
{
    SlContents *contents = &resolver->world->contents;
    const uint32_t key = sl_contents_key(contents, SL_FOR_BIRTHS);
    sl_sort_keyed(resolver->requests, resolver->spare, parents);
    for (int i = 0; i < parents && contents->next_id < UINT32_MAX; i++) {
        const SlParticle child = newborn(resolver, resolver->requests[i], contents->next_id++, key);
        sl_buffer_add(&resolver->world->scratch.births, &child, sizeof child);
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

static void *room_for(SlBuffer *list, int count, size_t size)
{
    sl_buffer_truncate(list, 0);
    return sl_buffer_extend(list, (size_t)count * size);
}

bool sl_world_apply_effects(SlWorld *world, const SlEffects *effects, SlError *err)
{
    const Resolver resolver = {
        .world = world,
        .encounters = effects->encounters,
        .habitat = {.ecology = &world->contents.laws->ecology, .sand = sl_sand_view(world->contents.sand)},
        .requests = room_for(&world->scratch.requests, effects->encounter_count, sizeof(SlKeyed)),
        .spare = room_for(&world->scratch.spare, effects->encounter_count, sizeof(SlKeyed))};
    if (!resolver.requests || !resolver.spare) { return sl_fail(err, "not enough memory for the particles' effects"); }
    stir_air(&resolver, effects);
    breed(&resolver, act(&resolver, limit_births(&resolver, settle_cells(&resolver, effects->encounter_count))));
    return sl_world_change_particles(world, err);
}

// Each dead particle below the new count is replaced by a survivor from above it.
static int plan_moves(const int *dead, int deaths, int count, bool *tail_is_dead, SlMove *moves)
{
    const int survivors = count - deaths;
    memset(tail_is_dead, 0, (size_t)deaths * sizeof *tail_is_dead);
    for (int i = 0; i < deaths; i++) {
        if (dead[i] >= survivors) { tail_is_dead[dead[i] - survivors] = true; }
    }
    int move_count = 0;
    for (int i = 0, tail = 0; i < deaths; i++) {
        if (dead[i] >= survivors) { continue; }
        while (tail_is_dead[tail]) { tail++; }
        moves[move_count++] = (SlMove){dead[i], survivors + tail++};
    }
    return move_count;
}

bool sl_world_change_particles(SlWorld *world, SlError *err)
{
    SlScratch *scratch = &world->scratch;
    SlChanges changes = {.recolors = (const SlRecolor *)scratch->recolors.data,
                         .births = (const SlParticle *)scratch->births.data,
                         .recolor_count = (int)(scratch->recolors.size / sizeof(SlRecolor)),
                         .deaths = (int)(scratch->dead.size / sizeof(int)),
                         .birth_count = (int)(scratch->births.size / sizeof(SlParticle))};
    SlMove *moves = room_for(&scratch->moves, changes.deaths, sizeof *moves);
    bool *tail_is_dead = room_for(&scratch->spare, changes.deaths, sizeof *tail_is_dead);
    bool done = moves && tail_is_dead && !scratch->dead.failed && !scratch->recolors.failed && !scratch->births.failed;
    if (!done) {
        sl_fail(err, "not enough memory for births and deaths");
    } else if (changes.recolor_count + changes.deaths + changes.birth_count > 0) {
        changes.moves = moves;
        changes.move_count = plan_moves((const int *)scratch->dead.data, changes.deaths,
                                        world->backend->count(world->backend), tail_is_dead, moves);
        done = world->backend->change(world->backend, &changes, err);
    }
    sl_buffer_truncate(&scratch->dead, 0);
    sl_buffer_truncate(&scratch->recolors, 0);
    sl_buffer_truncate(&scratch->births, 0);
    return done;
}
