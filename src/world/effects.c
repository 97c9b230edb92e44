// What the particles' encounters do, decided so that their order cannot matter: wherever they compete, a hash of the
// step and the id ranks them.
#include "base/sort.h"
#include "world/host_habitat.h"
#include "world/internal.h"

enum { BIRTH_TRIES = 6 };
static const float BIRTH_REACH = 3; // pixels, or a cell if that is more

// What one step's encounters are judged with. Each claim's value is an encounter's place in the list.
typedef struct Court {
    SlWorld *world;
    const SlEncounter *encounters;
    SlHostHabitat habitat;
    SlKeyed *claims, *spare;
} Court;

static const SlMeet *meet_of(const Court *court, SlKeyed claim)
{
    return &court->world->contents.laws->meets[court->encounters[claim.value].meet];
}

// Never the same for two particles.
static uint32_t priority_of(uint32_t key, const SlEncounter *encounter) { return sl_random(key, encounter->id); }

// Leaves the claims of the encounters that make nothing, and of one for each cell that is still what it was.
static int settle_cells(const Court *court, int encounter_count)
{
    const int columns = court->habitat.sand.columns;
    int settled = 0, contested = encounter_count; // they fill the list from its two ends
    for (int i = 0; i < encounter_count; i++) {
        const int cell = court->encounters[i].cell;
        const SlKeyed claim = {(uint32_t)cell, i};
        const SlMeet *meet = meet_of(court, claim);
        if (meet->make < 0) {
            court->claims[settled++] = claim;
        } else if (sl_material_at(&court->habitat, cell % columns, cell / columns) == meet->material) {
            court->claims[--contested] = claim;
        }
    }
    sl_sort_keyed(court->claims + contested, court->spare, encounter_count - contested);
    const uint32_t key = sl_contents_key(&court->world->contents, SL_FOR_PRIORITY);
    while (contested < encounter_count) {
        SlKeyed winner = court->claims[contested++];
        for (; contested < encounter_count && court->claims[contested].key == winner.key; contested++) {
            const SlKeyed rival = court->claims[contested];
            if (priority_of(key, &court->encounters[rival.value]) <
                priority_of(key, &court->encounters[winner.value])) {
                winner = rival;
            }
        }
        court->claims[settled++] = winner;
    }
    return settled;
}

// Drops the claims whose births find no room, and with them the other actions of their lines. Returns those left.
static int settle_room(const Court *court, int count)
{
    const SlWorld *world = court->world;
    const uint32_t key = sl_random(sl_contents_key(&world->contents, SL_FOR_PRIORITY), 1);
    int room = world->contents.laws->capacity - world->backend->count(world->backend), first_growing = count;
    for (int i = count - 1; i >= 0; i--) {
        const SlKeyed claim = court->claims[i];
        const SlMeet *meet = meet_of(court, claim);
        room += meet->die && !meet->breed;
        if (meet->breed && !meet->die) {
            court->claims[i] = court->claims[--first_growing];
            court->claims[first_growing] = (SlKeyed){priority_of(key, &court->encounters[claim.value]), claim.value};
        }
    }
    if (count - first_growing <= room) { return count; }
    if (room <= 0) { return first_growing; }
    sl_sort_keyed(court->claims + first_growing, court->spare, count - first_growing);
    return first_growing + room;
}

// A short walk from the parent, so a newborn is never on the other side of a wall.
static SlParticle newborn(const Court *court, SlKeyed claim, uint32_t id, uint32_t key)
{
    const SlHabitat habitat = &court->habitat;
    const SlEncounter *parent = &court->encounters[claim.value];
    const int species = meet_of(court, claim)->species;
    const float reach = SL_MAX(BIRTH_REACH, SL_ECOLOGY.cell);
    SlParticle child = {.x = parent->x, .y = parent->y, .id = id, .species = (uint8_t)species};
    for (uint32_t attempt = 0; attempt < BIRTH_TRIES; attempt++) {
        const float dx = 2 * sl_random_unit(sl_random(key + 2 * attempt, id)) - 1,
                    dy = 2 * sl_random_unit(sl_random(key + 2 * attempt + 1, id)) - 1;
        const SlVector hop =
            sl_vector(sl_slow(dx, reach, SL_ECOLOGY.speed_limit_x), sl_slow(dy, reach, SL_ECOLOGY.speed_limit_y));
        const SlTrip trip = sl_walk(habitat, species, sl_trip_from(habitat, sl_vector(parent->x, parent->y), hop));
        const bool apart = trip.x.position != parent->x || trip.y.position != parent->y;
        if (apart && sl_drag_at(habitat, species, trip.column, trip.row) < SL_LOOSE) {
            child.x = trip.x.position;
            child.y = trip.y.position;
            break;
        }
    }
    return child;
}

// Does all but the births. Leaves the parents' claims at the front, keyed by id, and returns how many they are.
static int act(const Court *court, int count)
{
    SlWorld *world = court->world;
    const uint32_t key = sl_contents_key(&world->contents, SL_FOR_MAKING);
    const int columns = court->habitat.sand.columns;
    int parents = 0;
    for (int i = 0; i < count; i++) {
        const SlKeyed claim = court->claims[i];
        const SlEncounter *encounter = &court->encounters[claim.value];
        const SlMeet *meet = meet_of(court, claim);
        if (meet->make >= 0) {
            sl_sand_put(world->contents.sand, encounter->cell % columns, encounter->cell / columns, meet->make, key);
        }
        if (meet->die) {
            sl_buffer_add(&world->scratch.dead, &encounter->index, sizeof encounter->index);
        } else if (meet->become >= 0) {
            sl_buffer_add(&world->scratch.recolors, &(SlRecolor){encounter->index, meet->become}, sizeof(SlRecolor));
        }
        if (meet->breed) { court->claims[parents++] = (SlKeyed){encounter->id, claim.value}; }
    }
    return parents;
}

static void breed(const Court *court, int parents)
{
    SlContents *contents = &court->world->contents;
    const uint32_t key = sl_contents_key(contents, SL_FOR_BIRTHS);
    sl_sort_keyed(court->claims, court->spare, parents);
    for (int i = 0; i < parents && contents->next_id < UINT32_MAX; i++) {
        const SlParticle child = newborn(court, court->claims[i], contents->next_id++, key);
        sl_buffer_add(&court->world->scratch.births, &child, sizeof child);
    }
}

static void stir_air(const Court *court, const SlEffects *effects)
{
    const int air_columns = court->habitat.sand.air_columns;
    for (int i = 0; i < effects->stirring_count; i++) {
        const SlStirring sums = effects->stirrings[i];
        const float each = 1 / (float)sums.count, to_cells = each * court->habitat.ecology->cells_per_pixel / 256;
        sl_sand_stir(court->world->contents.sand, sums.air_cell % air_columns, sums.air_cell / air_columns,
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
    const Court court = {
        .world = world,
        .encounters = effects->encounters,
        .habitat = {.ecology = &world->contents.laws->ecology, .sand = sl_sand_view(world->contents.sand)},
        .claims = room_for(&world->scratch.claims, effects->encounter_count, sizeof(SlKeyed)),
        .spare = room_for(&world->scratch.spare, effects->encounter_count, sizeof(SlKeyed))};
    if (!court.claims || !court.spare) { return sl_fail(err, "not enough memory for the particles' effects"); }
    stir_air(&court, effects);
    breed(&court, act(&court, settle_room(&court, settle_cells(&court, effects->encounter_count))));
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
