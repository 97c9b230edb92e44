#include "base/parallel.h"
#include "world/backend.h"
#include "world/host_habitat.h"
#include <stdlib.h>

// One thread's, on a cache line of its own.
typedef struct Findings {
    _Alignas(64) SlBuffer encounters;
} Findings;

typedef struct CpuBackend {
    Findings findings[SL_MAX_THREADS];
    SlBackend interface;
    int threads;
    SlSimd simd;
    SlLife *life;
    const SlLaws *laws;

    SlHostHabitat habitat;
    SlStepInput input;
    SlBuffer stirrings;
    SlBuffer stirring_places; // for each air cell, an int: 1 + its place in `stirrings`, or 0
} CpuBackend;

static CpuBackend *cpu_of(const SlBackend *backend)
{
    return (CpuBackend *)((char *)backend - offsetof(CpuBackend, interface));
}

static SlParticles *particles_of(const SlBackend *backend) { return sl_life_particles(cpu_of(backend)->life); }

static void destroy(SlBackend *backend)
{
    CpuBackend *cpu = cpu_of(backend);
    for (int i = 0; i < cpu->threads; i++) { sl_buffer_free(&cpu->findings[i].encounters); }
    sl_buffer_free(&cpu->stirrings);
    sl_buffer_free(&cpu->stirring_places);
    sl_scents_free(&cpu->habitat.scents);
    sl_life_destroy(cpu->life);
    free(cpu);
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

static void travel(void *context, const SlParticles *moving, int begin, int end)
{
    CpuBackend *cpu = context;
    const SlHostHabitat habitat = cpu->habitat;
    const SlParticles particles = *moving;
    for (int i = begin; i < end; i++) {
        const SlParticle old = sl_particles_get(&particles, i);
        const SlTrip trip = sl_travel(&habitat, old.species, old.id, sl_vector(old.x, old.y), sl_vector(old.vx, old.vy),
                                      cpu->input.whim_key);
        particles.x[i] = trip.x.position;
        particles.y[i] = trip.y.position;
        particles.vx[i] = trip.x.velocity;
        particles.vy[i] = trip.y.velocity;
        const int meet = sl_choose_meet(&habitat, old.species, old.id, trip, cpu->input.meet_key);
        if (meet == SL_NOTHING) { continue; }
        const SlEncounter encounter = {
            i, old.id, trip.x.position, trip.y.position, trip.met_row * habitat.sand.columns + trip.met_column, meet};
        sl_buffer_add(&cpu->findings[sl_thread_index()].encounters, &encounter, sizeof encounter);
    }
}

static SlStepResult begin_step(SlBackend *backend, const SlStepInput *input, SlError *err)
{
    CpuBackend *cpu = cpu_of(backend);
    for (int i = 0; i < cpu->threads; i++) { sl_buffer_truncate(&cpu->findings[i].encounters, 0); }
    cpu->input = *input;
    if (!input->sand) { return sl_life_step(cpu->life, NULL, input->abandon, err); }
    cpu->habitat.sand = *input->sand;
    if (!sl_scents_update(&cpu->habitat.scents, &cpu->laws->ecology, input->sand, input->sand_is_new, cpu->threads,
                          cpu->simd, err)) {
        return SL_STEP_FAILED;
    }
    return sl_life_step(cpu->life, &(SlMover){travel, cpu}, input->abandon, err);
}

// Returns how many air cells are stirred, or -1 without memory.
static int sum_stirrings(CpuBackend *cpu)
{
    const SlHabitat habitat = &cpu->habitat;
    const SlParticles particles = *sl_life_particles(cpu->life);
    const int air_columns = habitat->sand.air_columns, air_cells = air_columns * habitat->sand.air_rows;
    const size_t places_size = (size_t)air_cells * sizeof(int);
    if (cpu->stirring_places.size != places_size) {
        sl_buffer_truncate(&cpu->stirring_places, 0);
        if (!sl_buffer_extend(&cpu->stirring_places, places_size)) { return -1; }
        memset(cpu->stirring_places.data, 0, places_size);
    }
    sl_buffer_truncate(&cpu->stirrings, 0);
    SlStirring *stirrings =
        sl_buffer_extend(&cpu->stirrings, (size_t)SL_MIN(particles.count, air_cells) * sizeof *stirrings);
    if (!stirrings) { return -1; }
    int *places = (int *)cpu->stirring_places.data, stirred = 0;
    for (int i = 0; i < particles.count; i++) {
        const uint32_t amount = SL_ECOLOGY.stir[particles.species[i]];
        if (amount == 0) { continue; }
        const int air_cell = (sl_cell_of(habitat, particles.y[i]) >> SL_AIR_SHIFT) * air_columns +
                             (sl_cell_of(habitat, particles.x[i]) >> SL_AIR_SHIFT);
        if (places[air_cell] == 0) {
            stirrings[stirred] = (SlStirring){.air_cell = air_cell};
            places[air_cell] = ++stirred;
        }
        SlStirring *stirring = &stirrings[places[air_cell] - 1];
        stirring->count++;
        stirring->amount += amount;
        stirring->vx += (uint32_t)sl_stir_units(particles.vx[i]);
        stirring->vy += (uint32_t)sl_stir_units(particles.vy[i]);
    }
    for (int i = 0; i < stirred; i++) { places[stirrings[i].air_cell] = 0; }
    return stirred;
}

static bool finish_step(SlBackend *backend, SlEffects *effects, SlError *err)
{
    CpuBackend *cpu = cpu_of(backend);
    SlBuffer *all = &cpu->findings[0].encounters;
    for (int i = 1; i < cpu->threads; i++) {
        sl_buffer_add(all, cpu->findings[i].encounters.data, cpu->findings[i].encounters.size);
        all->failed |= cpu->findings[i].encounters.failed;
    }
    const int stirred = cpu->laws->stirs ? sum_stirrings(cpu) : 0;
    *effects = (SlEffects){(const SlEncounter *)all->data, (const SlStirring *)cpu->stirrings.data,
                           (int)(all->size / sizeof(SlEncounter)), stirred};
    return (!all->failed && stirred >= 0) || sl_fail(err, "not enough memory for the particles' effects");
}

static bool change(SlBackend *backend, const SlChanges *changes, SlError *err)
{
    SlParticles *particles = particles_of(backend);
    if (!sl_particles_reserve(particles, particles->count - changes->deaths + changes->birth_count, err)) {
        return false;
    }
    for (int i = 0; i < changes->recolor_count; i++) {
        particles->species[changes->recolors[i].index] = (uint8_t)changes->recolors[i].species;
    }
    for (int i = 0; i < changes->move_count; i++) {
        sl_particles_set(particles, changes->moves[i].to, sl_particles_get(particles, changes->moves[i].from));
    }
    particles->count -= changes->deaths;
    for (int i = 0; i < changes->birth_count; i++) {
        sl_particles_set(particles, particles->count++, changes->births[i]);
    }
    return true;
}

static bool push(SlBackend *backend, const SlBrush *brush, SlError *err)
{
    (void)err;
    const SlParticles *particles = particles_of(backend);
    for (int i = 0; i < particles->count; i++) {
        const SlVector position = sl_vector(particles->x[i], particles->y[i]);
        if (!sl_brush_covers(*brush, particles->species[i], position)) { continue; }
        const SlVector velocity = sl_brush_push(*brush, position, sl_vector(particles->vx[i], particles->vy[i]));
        particles->vx[i] = velocity.x;
        particles->vy[i] = velocity.y;
    }
    return true;
}

static bool find(SlBackend *backend, const SlBrush *brush, SlBuffer *indexes, SlError *err)
{
    const SlParticles *particles = particles_of(backend);
    for (int i = 0; i < particles->count; i++) {
        if (sl_brush_covers(*brush, particles->species[i], sl_vector(particles->x[i], particles->y[i]))) {
            sl_buffer_add(indexes, &i, sizeof i);
        }
    }
    return !indexes->failed || sl_fail(err, "not enough memory");
}

SlBackend *sl_cpu_backend_create(int threads, SlSimd simd, SlError *err)
{
    CpuBackend *cpu = aligned_alloc(_Alignof(CpuBackend), sizeof *cpu);
    SlLife *life = sl_life_create(threads, simd, err);
    if (!cpu || !life) {
        free(cpu);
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
                                 .begin_step = begin_step,
                                 .finish_step = finish_step,
                                 .change = change,
                                 .push = push,
                                 .find = find};
    return &cpu->interface;
}
