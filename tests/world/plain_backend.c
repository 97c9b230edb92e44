#include "support/testing.h"

#include "cpu/creatures.h"
#include "dual/particle_motion.h"
#include "life/plain.h"
#include "world/plain_backend.h"

typedef struct PlainBackend {
    SlBackend interface;
    SlBackend *store; // holds the particles, and never steps them
    const SlLaws *laws;
    SlStepInput input;
    SlEncounters encounters, triggered;
    uint32_t shuffles;
    SlStirrings stirrings;
} PlainBackend;

typedef const PlainBackend *SlHabitat;
#define SL_ECOLOGY (habitat->laws->ecology)

static int sl_material_at(SlHabitat habitat, int column, int row)
{
    const SlSandView *sand = habitat->input.sand;
    require(column >= 0 && column < sand->columns && row >= 0 && row < sand->rows);
    return sand->cells[row * sand->stride + column] & SL_MATERIAL_MASK;
}

static SlVector sl_air_at(SlHabitat habitat, int column, int row)
{
    const SlSandView *sand = habitat->input.sand;
    const int index = (row >> SL_AIR_SHIFT) * sand->air_stride + (column >> SL_AIR_SHIFT);
    return sand->air_is_still ? sl_vector(0, 0) : sl_vector(sand->air_vx[index], sand->air_vy[index]);
}

static SlVector sl_current_at(SlHabitat habitat, int column, int row)
{
    const SlSandView *sand = habitat->input.sand;
    const int index = (row >> SL_AIR_SHIFT) * sand->air_stride + (column >> SL_AIR_SHIFT);
    return sand->currents_are_still ? sl_vector(0, 0) : sl_vector(sand->current_vx[index], sand->current_vy[index]);
}

static int sl_scent_sum(SlHabitat habitat, int scent, int column, int row)
{
    const SlSandView *sand = habitat->input.sand;
    const uint8_t material = (uint8_t)SL_ECOLOGY.scent_material[scent];
    int sum = 0;
    for (int y = 0; y < row; y++) {
        for (int x = 0; x < column; x++) { sum += (sand->cells[y * sand->stride + x] & SL_MATERIAL_MASK) == material; }
    }
    return sum;
}

#include "dual/habitat.h"

static PlainBackend *plain_of(const SlBackend *backend) { return (PlainBackend *)backend; }

static void add_stirring(PlainBackend *plain, SlMotion motion, uint32_t amount)
{
    const int air_cell =
        (motion.row >> SL_AIR_SHIFT) * plain->input.sand->air_columns + (motion.column >> SL_AIR_SHIFT);
    int place = 0;
    while (place < plain->stirrings.count && plain->stirrings.items[place].air_cell != air_cell) { place++; }
    if (place == plain->stirrings.count) {
        require(SL_ARRAY_ADD(&plain->stirrings, (SlStirring){.air_cell = air_cell}));
    }
    SlStirring *sums = &plain->stirrings.items[place];
    *sums = (SlStirring){air_cell, sums->count + 1, sums->amount + amount, sums->vx + sl_stir_units(motion.x.velocity),
                         sums->vy + sl_stir_units(motion.y.velocity)};
}

// Backward, so that the encounters come in another order than the fast path's.
static void travel(PlainBackend *plain, const SlParticles *particles)
{
    for (int i = particles->count - 1; i >= 0; i--) {
        const SlParticle old = sl_particles_get(particles, i);
        const SlMotion motion = sl_travel(plain, old, plain->input.escape_key);
        sl_particles_set(particles, i, sl_particle_moved(old, motion.x, motion.y));
        const int cell = motion.met_row * plain->input.sand->columns + motion.met_column;
        const SlEncounter encounter = {i, old.id, cell,
                                       sl_choose_meet(plain, old.species, old.id, motion, plain->input.meet_key)};
        if (encounter.line != SL_NOTHING) { SL_ARRAY_ADD(&plain->encounters, encounter); }
        if (plain->laws->ecology.stir[old.species]) {
            add_stirring(plain, motion, plain->laws->ecology.stir[old.species]);
        }
    }
}

static const SlParticles *read_particles(SlBackend *backend, SlError *err)
{
    return plain_of(backend)->store->read(plain_of(backend)->store, err);
}

// No result may depend on where a particle lies in memory.
static void shuffle(PlainBackend *plain, const SlParticles *particles)
{
    for (int i = particles->count - 1; i > 0; i--) {
        const int other = (int)(sl_random(0, plain->shuffles++) % (uint32_t)(i + 1));
        const SlParticle last = sl_particles_get(particles, i);
        sl_particles_set(particles, i, sl_particles_get(particles, other));
        sl_particles_set(particles, other, last);
    }
}

// Everything before the move.
static void live(PlainBackend *plain, const SlParticles *particles)
{
    SlError err;
    SlParticles old = {0};
    require(sl_particles_reset(&old, particles->optional, particles->count, &err));
    sl_particles_copy_run(particles, &old, SL_COLUMN_X, 0, old.count = particles->count);
    const SlHostCrowd crowd = {
        .laws = plain->laws, .particles = &old, .step = plain->input.creatures, .sand = plain->input.sand};
    for (int i = 0; i < old.count; i++) {
        const SlParticle pushed = sl_plain_accelerate(&plain->laws->table, &old, sl_particles_get(&old, i));
        const SlParticle particle = sl_plain_live(&crowd, pushed);
        const SlEncounter encounter = sl_find_encounter(&crowd, particle, i, UINT32_MAX);
        if (encounter.line != SL_NOTHING) { SL_ARRAY_ADD(&plain->triggered, encounter); }
        sl_particles_set(particles, i, plain->input.sand ? particle : sl_plain_move(&plain->laws->table, particle));
    }
    sl_particles_free(&old);
}

static SlStepResult begin_step(SlBackend *backend, const SlStepInput *input, SlError *err)
{
    PlainBackend *plain = plain_of(backend);
    plain->input = *input;
    plain->encounters.count = 0;
    plain->stirrings.count = 0;
    plain->triggered.count = 0;
    const SlParticles *particles = read_particles(backend, err);
    shuffle(plain, particles);
    live(plain, particles);
    if (input->sand) { travel(plain, particles); }
    return SL_STEP_DONE;
}

static bool finish_step(SlBackend *backend, SlEffects *effects, SlError *err)
{
    (void)err;
    const PlainBackend *plain = plain_of(backend);
    *effects = (SlEffects){plain->encounters.items, plain->stirrings.items, plain->encounters.count,
                           plain->stirrings.count,  plain->triggered.items, plain->triggered.count};
    return true;
}

static bool load(SlBackend *backend, const SlLaws *laws, SlParticles *particles, SlError *err)
{
    plain_of(backend)->laws = laws;
    return plain_of(backend)->store->load(plain_of(backend)->store, laws, particles, err);
}

static int count(const SlBackend *backend) { return plain_of(backend)->store->count(plain_of(backend)->store); }

static bool fetch(SlBackend *backend, const int *indexes, int index_count, SlParticle *fetched, SlError *err)
{
    return plain_of(backend)->store->fetch(plain_of(backend)->store, indexes, index_count, fetched, err);
}

static bool change(SlBackend *backend, const SlChanges *changes, SlError *err)
{
    return plain_of(backend)->store->change(plain_of(backend)->store, changes, err);
}

static bool describe(SlBackend *backend, SlFrame *frame, bool drawable, SlError *err)
{
    return plain_of(backend)->store->describe(plain_of(backend)->store, frame, drawable, err);
}

static void destroy(SlBackend *backend)
{
    PlainBackend *plain = plain_of(backend);
    plain->store->destroy(plain->store);
    SL_ARRAY_FREE(&plain->encounters);
    SL_ARRAY_FREE(&plain->triggered);
    SL_ARRAY_FREE(&plain->stirrings);
    free(plain);
}

SlBackend *plain_backend_create(void)
{
    SlError err;
    PlainBackend *plain = calloc(1, sizeof *plain);
    require(plain);
    plain->store = sl_cpu_backend_create(1, SL_SIMD_BASELINE, &err);
    plain->interface = (SlBackend){.name = "plain",
                                   .destroy = destroy,
                                   .load = load,
                                   .count = count,
                                   .read = read_particles,
                                   .fetch = fetch,
                                   .begin_step = begin_step,
                                   .finish_step = finish_step,
                                   .change = change,
                                   .describe = describe};
    return &plain->interface;
}
