#include "cpu/creatures.h"
#include "cpu/travel.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include <stdlib.h>

enum { COPIES_PER_THREAD = 4000 }; // each misses the cache in every column

typedef struct CpuBackend {
    SlThreadEffects thread_effects[SL_MAX_THREADS];
    SlBackend interface;
    int threads;
    SlSimd simd;
    SlLife *life;
    const SlLaws *laws;

    SlScents scents;
    SlHostHabitat habitat;
    SlStepInput input;
    SlIndexes stirring_places; // for each air cell: 1 + its place in the list of stirrings, or 0
} CpuBackend;

static CpuBackend *cpu_of(const SlBackend *backend)
{
    return (CpuBackend *)((char *)backend - offsetof(CpuBackend, interface));
}

static SlParticles *particles_of(const SlBackend *backend) { return sl_life_particles(cpu_of(backend)->life); }

static void destroy(SlBackend *backend)
{
    CpuBackend *cpu = cpu_of(backend);
    for (int i = 0; i < cpu->threads; i++) {
        SL_ARRAY_FREE(&cpu->thread_effects[i].encounters);
        SL_ARRAY_FREE(&cpu->thread_effects[i].triggered);
        SL_ARRAY_FREE(&cpu->thread_effects[i].stirrings);
    }
    SL_ARRAY_FREE(&cpu->stirring_places);
    sl_scents_free(&cpu->scents);
    sl_life_destroy(cpu->life);
    sl_free_aligned(cpu);
}

static bool load(SlBackend *backend, const SlLaws *laws, SlParticles *particles, SlError *err)
{
    CpuBackend *cpu = cpu_of(backend);
    if (!sl_life_set_rules(cpu->life, &laws->table, err)) { return false; }
    cpu->laws = laws;
    cpu->habitat.ecology = &laws->ecology;
    if (particles) {
        sl_particles_free(particles_of(backend));
        *particles_of(backend) = *particles;
        *particles = (SlParticles){0};
    }
    return true;
}

static int count(const SlBackend *backend) { return particles_of(backend)->count; }

static const SlParticles *read_particles(SlBackend *backend, SlError *err)
{
    (void)err;
    return particles_of(backend);
}

static bool fetch(SlBackend *backend, const int *indexes, int index_count, SlParticle *fetched, SlError *err)
{
    (void)err;
    const SlParticles particles = *particles_of(backend);
#pragma omp parallel for num_threads(cpu_of(backend)->threads) if (index_count > COPIES_PER_THREAD)
    for (int i = 0; i < index_count; i++) { fetched[i] = sl_particles_get(&particles, indexes[i]); }
    return true;
}

static void live_and_travel(void *context, const SlParticles *particles, int begin, int end)
{
    CpuBackend *cpu = context;
    SlThreadEffects *effects = &cpu->thread_effects[sl_thread_index()];
    SlLiveAll *live_all = SL_SIMD_PICK(cpu->simd, sl_live_all);
    SlTravelAll *travel_all = SL_SIMD_PICK(cpu->simd, sl_travel_all);
    if (cpu->laws->columns) {
        const SlHostCrowd crowd = {cpu->laws, sl_life_sorted(cpu->life), sl_life_bins(cpu->life), cpu->input.creatures,
                                   cpu->input.sand};
        live_all(&crowd, particles, begin, end, !cpu->input.sand, &effects->triggered);
    }
    if (cpu->input.sand) { travel_all(&cpu->habitat, &cpu->input, particles, begin, end, effects); }
}

static SlStepResult begin_step(SlBackend *backend, const SlStepInput *input, SlError *err)
{
    CpuBackend *cpu = cpu_of(backend);
    for (int i = 0; i < cpu->threads; i++) {
        cpu->thread_effects[i].encounters.count = cpu->thread_effects[i].triggered.count = 0;
        cpu->thread_effects[i].stirrings.count = 0;
    }
    cpu->input = *input;
    const SlMover mover = {live_and_travel, cpu};
    if (!input->sand) { return sl_life_step(cpu->life, cpu->laws->columns ? &mover : NULL, input->abandon, err); }
    cpu->habitat.sand = *input->sand;
    if (!sl_scents_update(&cpu->scents, &cpu->laws->ecology, input->sand, input->sand_is_new, count(backend),
                          cpu->threads, cpu->simd, err)) {
        return SL_STEP_FAILED;
    }
    cpu->habitat.scents = &cpu->scents;
    cpu->habitat.scent_shift = cpu->scents.shift;
    return sl_life_step(cpu->life, &mover, input->abandon, err);
}

// Sums the entries of each air cell into one. Returns how many that leaves, or -1 without memory.
static int merge_stirrings(CpuBackend *cpu, SlStirring *stirrings, int count)
{
    if (count == 0) { return 0; }
    const int air_cells = cpu->habitat.sand.air_columns * cpu->habitat.sand.air_rows;
    if (cpu->stirring_places.count != air_cells) {
        if (!SL_ARRAY_RESET(&cpu->stirring_places, air_cells)) { return -1; }
        memset(cpu->stirring_places.items, 0, SL_ARRAY_BYTES(&cpu->stirring_places));
    }
    int *places = cpu->stirring_places.items, merged = 0;
    for (int i = 0; i < count; i++) {
        // No branch: whether a cell is new cannot be foreseen.
        const SlStirring one = stirrings[i];
        const bool is_new = places[one.air_cell] == 0;
        stirrings[merged] = (SlStirring){.air_cell = one.air_cell};
        merged += is_new;
        places[one.air_cell] += is_new * merged;
        SlStirring *sums = &stirrings[places[one.air_cell] - 1];
        sums->count += one.count;
        sums->amount += one.amount;
        sums->vx += one.vx;
        sums->vy += one.vy;
    }
    for (int i = 0; i < merged; i++) { places[stirrings[i].air_cell] = 0; }
    return merged;
}

static bool finish_step(SlBackend *backend, SlEffects *effects, SlError *err)
{
    CpuBackend *cpu = cpu_of(backend);
    SlThreadEffects *all = &cpu->thread_effects[0];
    for (int i = 1; i < cpu->threads; i++) {
        SL_ARRAY_APPEND(&all->encounters, &cpu->thread_effects[i].encounters);
        SL_ARRAY_APPEND(&all->triggered, &cpu->thread_effects[i].triggered);
        SL_ARRAY_APPEND(&all->stirrings, &cpu->thread_effects[i].stirrings);
    }
    *effects = (SlEffects){.encounters = all->encounters.items,
                           .stirrings = all->stirrings.items,
                           .encounter_count = all->encounters.count,
                           .triggered = all->triggered.items,
                           .triggered_count = all->triggered.count,
                           .stirring_count = merge_stirrings(cpu, all->stirrings.items, all->stirrings.count)};
    const bool whole =
        !all->encounters.failed && !all->triggered.failed && !all->stirrings.failed && effects->stirring_count >= 0;
    return whole || sl_fail(err, "not enough memory for the particles' effects");
}

static bool change(SlBackend *backend, const SlChanges *changes, SlError *err)
{
    SlParticles *particles = particles_of(backend);
    if (!sl_particles_reserve(particles, particles->count - changes->deaths + changes->birth_count, err)) {
        return false;
    }
#pragma omp parallel for num_threads(cpu_of(backend)->threads) if (changes->edit_count > COPIES_PER_THREAD)
    for (int i = 0; i < changes->edit_count; i++) {
        sl_particles_set(particles, changes->edited[i], changes->edits[i]);
    }
    // Births and deaths both come roughly in the order of the bins. So newborns fill the gaps first, which leaves the
    // next sort less to do than if those at the end did.
    const int swaps = SL_MIN(changes->move_count, changes->birth_count);
#pragma omp parallel for num_threads(cpu_of(backend)->threads) if (changes->move_count > COPIES_PER_THREAD)
    for (int i = 0; i < changes->move_count; i++) {
        sl_particles_set(particles, changes->moves[i].to,
                         i < swaps ? changes->births[i] : sl_particles_get(particles, changes->moves[i].from));
    }
    particles->count -= changes->deaths;
    for (int i = 0; i < changes->birth_count; i++) {
        sl_particles_set(particles, particles->count++,
                         i < swaps ? sl_particles_get(particles, changes->moves[i].from) : changes->births[i]);
    }
    return true;
}

static bool push(SlBackend *backend, const SlParticleBrush *brush, SlError *err)
{
    (void)err;
    const SlParticles *particles = particles_of(backend);
    for (int i = 0; i < particles->count; i++) {
        const SlVector position = sl_vector(particles->x[i], particles->y[i]);
        if (!sl_particle_brush_covers(*brush, particles->species[i], position)) { continue; }
        const SlVector velocity =
            sl_particle_brush_push(*brush, position, sl_vector(particles->vx[i], particles->vy[i]));
        particles->vx[i] = velocity.x;
        particles->vy[i] = velocity.y;
    }
    return true;
}

static bool find(SlBackend *backend, const SlParticleBrush *brush, SlIndexes *indexes, SlError *err)
{
    const SlParticles *particles = particles_of(backend);
    for (int i = 0; i < particles->count; i++) {
        if (sl_particle_brush_covers(*brush, particles->species[i], sl_vector(particles->x[i], particles->y[i]))) {
            SL_ARRAY_ADD(indexes, i);
        }
    }
    return !indexes->failed || sl_fail(err, "not enough memory");
}

static bool describe(SlBackend *backend, SlFrame *frame, bool drawable, SlError *err)
{
    (void)drawable, (void)err;
    sl_frame_count_particles(frame, particles_of(backend));
    return true;
}

SlBackend *sl_cpu_backend_create(int threads, SlSimd simd, SlError *err)
{
    CpuBackend *cpu = sl_allocate(sizeof *cpu);
    SlLife *life = sl_life_create(threads, simd, err);
    if (!cpu || !life) {
        sl_free_aligned(cpu);
        sl_life_destroy(life);
        sl_fail(err, "not enough memory");
        return NULL;
    }
    *cpu = (CpuBackend){.threads = threads, .simd = simd, .life = life};
    cpu->interface = (SlBackend){.name = "cpu",
                                 .destroy = destroy,
                                 .load = load,
                                 .count = count,
                                 .read = read_particles,
                                 .fetch = fetch,
                                 .begin_step = begin_step,
                                 .finish_step = finish_step,
                                 .change = change,
                                 .push = push,
                                 .find = find,
                                 .describe = describe};
    return &cpu->interface;
}
