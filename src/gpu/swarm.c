#include "gpu/swarm.h"
#include <math.h>
#include <stdlib.h>

enum { WRITE_BLOCK = 2048, READ_BLOCK = 1 << 17, SOURCE_SIZE = 8, ENCOUNTERS_BINDING = 5 };
enum { FIRST_LAYER, END_LAYER, SLICE, SLICES, MOVES_LATER }; // the step's arguments

_Static_assert((uint64_t)SL_MAX_PARTICLES << SL_SPECIES_BITS <= UINT32_MAX, "any rank fits above a species");

void sl_swarm_free(SlGpuSwarm *swarm)
{
    SlGpuBuffer *buffers[] = {&swarm->particles,     &swarm->spare,    &swarm->sources,  &swarm->order,
                              &swarm->bins,          &swarm->rules,    &swarm->uniforms, &swarm->status,
                              &swarm->creature_laws, &swarm->triggered};
    SL_ARRAY_FREE(&swarm->triggered_list);
    for (int i = 0; i < SL_COUNT_OF(buffers); i++) { sl_gpu_free(buffers[i]); }
}

static unsigned traits_of(const SlRuleTable *table, const SlGpuPlan *plan)
{
    const bool layered = table->layer_count > 1;
    return (unsigned)(table->wrap << SL_WRAP | plan->is_tight << SL_TIGHT | (plan->groups.count > 1) << SL_GROUPED |
                      table->tent << SL_TENT | table->refined << SL_REFINED | layered << SL_LAYERED |
                      (table->gene_sources != 0) << SL_RULE_GENES |
                      (table->layer_count == 1 && table->species_count <= SL_FEW_SPECIES_LIMIT) << SL_FEW_SPECIES);
}

static size_t rules_size(const SlRuleTable *table)
{
    return (size_t)table->layer_count * (size_t)(table->species_count * table->species_count) * SL_COEFFICIENT_COUNT *
           sizeof(float);
}

static size_t particle_size(SlColumnSet optional) { return optional ? sizeof(SlParticle) : SL_GPU_COMMON_SIZE; }

static float creature_reach(const SlLaws *laws)
{
    float reach = 0;
    for (int species = 0; species < SL_KINDS; species++) {
        reach = SL_MAX(reach, sl_laws_creature_reach(laws, species));
    }
    return reach;
}

static bool prepare_creatures(SlGpuSwarm *swarm, size_t count, SlError *err)
{
    return sl_gpu_compile(swarm->gpu, SL_PASS_CREATURE, 0, err) &&
           sl_gpu_reserve(swarm->gpu, &swarm->creature_laws, sizeof(SlCreatureLaws), 0, err) &&
           sl_gpu_reserve(swarm->gpu, &swarm->triggered, count * sizeof(SlEncounter), 0, err);
}

bool sl_swarm_prepare(SlGpuSwarm *swarm, const SlLaws *laws, const SlCensus *census, int capacity, SlError *err)
{
    SlGpu *gpu = swarm->gpu;
    const SlRuleTable *table = &laws->table;
    const SlColumnSet optional = laws->columns;
    gpu->has_optional_columns = optional != 0;
    const SlGpuPlan plan = sl_gpu_plan(table, census, creature_reach(laws), capacity);
    const unsigned traits = traits_of(table, &plan);
    const size_t count = (size_t)capacity, sources = count + (size_t)SL_GPU_MAX_ROWS * SL_BATCH;
    swarm->sorted = false;
    if (!sl_gpu_compile(gpu, SL_PASS_COUNT, 0, err) || !sl_gpu_compile(gpu, SL_PASS_SCAN, 0, err) ||
        !sl_gpu_compile(gpu, SL_PASS_SCATTER, 0, err) || !sl_gpu_compile(gpu, SL_PASS_STEP, traits, err) ||
        !sl_gpu_reserve(gpu, &swarm->particles, count * particle_size(optional),
                        (size_t)swarm->count * particle_size(swarm->optional), err) ||
        !sl_gpu_reserve(gpu, &swarm->spare, count * particle_size(optional), 0, err) ||
        !sl_gpu_reserve(gpu, &swarm->sources, sources * SOURCE_SIZE, 0, err) ||
        !sl_gpu_reserve(gpu, &swarm->order, count * sizeof(uint32_t), 0, err) ||
        !sl_gpu_reserve(gpu, &swarm->bins, sl_gpu_bins_size(&plan), 0, err) ||
        !sl_gpu_reserve(gpu, &swarm->status, sizeof(SlGpuStatus), 0, err) ||
        !sl_gpu_reserve(gpu, &swarm->uniforms, sizeof plan.uniforms, 0, err) ||
        (optional && !prepare_creatures(swarm, count, err)) ||
        !sl_gpu_reserve(gpu, &swarm->rules, rules_size(table), 0, err)) {
        return false;
    }
    sl_gpu_write(&swarm->uniforms, 0, &plan.uniforms, sizeof plan.uniforms);
    sl_gpu_write(&swarm->rules, 0, table->coefficients, rules_size(table));
    if (optional) { sl_gpu_write(&swarm->creature_laws, 0, &laws->creatures, sizeof laws->creatures); }
    swarm->capacity = capacity;
    swarm->count = optional == swarm->optional ? swarm->count : 0;
    swarm->optional = optional;
    swarm->plan = plan;
    swarm->census = *census;
    swarm->traits = traits;
    return true;
}

void sl_swarm_write_to(const SlGpuSwarm *swarm, const SlGpuBuffer *buffer, int first, const SlParticle *particles,
                       int count)
{
    const size_t size = particle_size(swarm->optional);
    if (count > 0 && size == sizeof(SlParticle)) {
        sl_gpu_write(buffer, (size_t)first * size, particles, (size_t)count * size);
        return;
    }
    for (int done = 0; done < count; done += WRITE_BLOCK) {
        char block[WRITE_BLOCK][SL_GPU_COMMON_SIZE];
        const int more = SL_MIN(count - done, WRITE_BLOCK);
        for (int i = 0; i < more; i++) { memcpy(block[i], &particles[done + i], sizeof *block); }
        sl_gpu_write(buffer, (size_t)(first + done) * size, block, (size_t)more * size);
    }
}

void sl_swarm_append(SlGpuSwarm *swarm, const SlParticles *particles)
{
    for (int first = 0; first < particles->count; first += WRITE_BLOCK) {
        SlParticle block[WRITE_BLOCK];
        const int count = SL_MIN(particles->count - first, WRITE_BLOCK);
        for (int i = 0; i < count; i++) { block[i] = sl_particles_get(particles, first + i); }
        sl_swarm_write_to(swarm, &swarm->particles, swarm->count, block, count);
        swarm->count += count;
    }
    swarm->sorted = false;
}

static bool can_hold(const SlGpuSwarm *swarm, SlParticle particle)
{
    const SlGpuWorld *world = &swarm->plan.uniforms.world;
    return particle.x >= 0 && particle.x < world->width && particle.y >= 0 && particle.y < world->height &&
           fabsf(particle.vx) <= SL_MAX_SPEED && fabsf(particle.vy) <= SL_MAX_SPEED &&
           (int)particle.species < world->species_count && sl_optional_columns_are_possible(particle);
}

bool sl_swarm_read_some(SlGpuSwarm *swarm, const SlGpuBuffer *buffer, size_t offset, SlParticle *particles, int count,
                        SlError *err)
{
    const size_t size = particle_size(swarm->optional);
    particles[0].x = NAN; // a context that was lost reads nothing
    if (!sl_gpu_read(swarm->gpu, buffer, offset, particles, (size_t)count * size, err)) { return false; }
    bool possible = true;
    for (int i = count - 1; i >= 0; i--) { // from the end, since those that were cut short are spread out in place
        SlParticle particle = {0};
        const char *stored = (const char *)particles + (size_t)i * size;
        memcpy(&particle, stored, SL_GPU_COMMON_SIZE);
        if (swarm->optional) { memcpy(&particle, stored, SL_COLUMN_COUNT * sizeof(uint32_t)); } // not its padding
        particle.species = sl_species_of(particle);
        possible &= can_hold(swarm, particle);
        particles[i] = particle;
    }
    return possible || sl_gpu_mismatch(swarm->gpu, err);
}

bool sl_swarm_read_from(SlGpuSwarm *swarm, const SlGpuBuffer *buffer, int count, SlParticles *particles, SlError *err)
{
    if (!sl_particles_reset(particles, swarm->optional, count, err)) { return false; }
    SlParticle *block = malloc(READ_BLOCK * sizeof *block);
    if (!block) { return sl_fail(err, "not enough memory to read the particles"); }
    bool read = true;
    for (int first = 0; read && first < count; first += READ_BLOCK) {
        const int size = SL_MIN(count - first, READ_BLOCK);
        read = sl_swarm_read_some(swarm, buffer, (size_t)first * particle_size(swarm->optional), block, size, err);
        for (int i = 0; read && i < size; i++) { sl_particles_set(particles, particles->count++, block[i]); }
    }
    free(block);
    return read;
}

// The passes of a step bind alike.
static SlPassInput input_of(const SlGpuSwarm *swarm)
{
    return (SlPassInput){.buffers = {swarm->status.name, swarm->bins.name, swarm->particles.name, swarm->sources.name,
                                     swarm->order.name, swarm->rules.name, swarm->spare.name,
                                     swarm->creature_laws.name}};
}

void sl_swarm_sort(SlGpuSwarm *swarm)
{
    const SlPassInput input = input_of(swarm);
    sl_gpu_run(swarm->gpu, SL_PASS_SCAN, &input, swarm->plan.uniforms.world.rows * SL_GROUP_SIZE);
    sl_gpu_run(swarm->gpu, SL_PASS_SCATTER, &input, swarm->count);
}

bool sl_swarm_finish(SlGpuSwarm *swarm, SlError *err)
{
    SlGpuStatus *status = &swarm->last_status;
    *status = (SlGpuStatus){0}; // a context that was lost reads nothing
    swarm->sorted = false;
    if (!sl_gpu_read(swarm->gpu, &swarm->status, 0, status, sizeof *status, err)) { return false; }
    if (status->ran_out_of_turns) {
        swarm->gpu->was_lacking = true;
        return sl_fail(err, "the creatures are too crowded for this driver, which limits a shader's loops");
    }
    const uint32_t count = (uint32_t)swarm->count;
    swarm->sorted = status->particle_count == count && status->encounter_count <= count &&
                    status->triggered_count <= count && status->stirring_count <= count;
    if (swarm->sorted) { return true; }
    sl_fail(err, "the GPU lost count of the particles; it may have been reset");
    return sl_gpu_distrust(swarm->gpu, err);
}

// The host indexes its memory with these, so not even a faulty card may send one that is out of range.
static bool is_possible(const SlGpuSwarm *swarm, const SlCreatureLaws *laws, SlEncounter one)
{
    const uint trigger = (uint)one.line - SL_FIRST_TRIGGER_LINE;
    const bool is_trigger = trigger < (uint)laws->first_trigger[SL_KINDS];
    const bool has_partner = is_trigger && laws->triggers[trigger].partner >= 0;
    return (uint)one.index < (uint)swarm->count && (is_trigger || one.line == SL_STARVING_LINE) &&
           (has_partner ? (uint)one.other < (uint)swarm->count : one.other == SL_NOTHING);
}

bool sl_swarm_read_triggered(SlGpuSwarm *swarm, const SlLaws *laws, SlEffects *effects, SlError *err)
{
    SlEncounters *list = &swarm->triggered_list;
    list->count = 0;
    if (!SL_GPU_READ_LIST(swarm->gpu, &swarm->triggered, swarm->last_status.triggered_count, list, err)) {
        return false;
    }
    bool possible = true;
    for (int i = 0; i < list->count; i++) { possible &= is_possible(swarm, &laws->creatures, list->items[i]); }
    effects->triggered = list->items;
    effects->triggered_count = list->count;
    return possible || sl_gpu_mismatch(swarm->gpu, err);
}

static bool sort_afresh(SlGpuSwarm *swarm, SlError *err)
{
    const SlPassInput input = input_of(swarm);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, swarm->uniforms.name);
    sl_gpu_clear(swarm->gpu, &swarm->bins);
    sl_gpu_run(swarm->gpu, SL_PASS_COUNT, &input, swarm->count);
    sl_swarm_sort(swarm);
    return sl_swarm_finish(swarm, err);
}

void sl_swarm_warm_up(SlGpuSwarm *swarm)
{
    SlError ignored; // the step will meet it again
    if (swarm->count == 0 || !sort_afresh(swarm, &ignored)) { return; }
    // Drivers finish compiling a shader when it first runs. With the move left for later, this writes only to the spare
    // buffer.
    SlPassInput input = input_of(swarm);
    input.arguments[MOVES_LATER] = true;
    sl_gpu_run(swarm->gpu, SL_PASS_STEP, &input, 1);
    glFinish();
}

// Sends off the work so far, and waits for what was sent the time before: the card stays busy, and little is queued.
static void keep_pace(GLsync *earlier)
{
    GLsync latest = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (*earlier) { glClientWaitSync(*earlier, 0, UINT64_MAX); }
    glDeleteSync(*earlier);
    *earlier = latest;
}

// Every slice and every particle, for the layers in `input`.
static void sum_layers(SlGpuSwarm *swarm, SlPassInput input, SlGpuSplit split, GLsync *fence,
                       const atomic_bool *abandon)
{
    input.arguments[SLICES] = split.slices;
    for (int slice = 0; slice < split.slices && !*abandon; slice++) {
        input.arguments[SLICE] = slice;
        sl_gpu_use(swarm->gpu, SL_PASS_STEP, &input);
        for (int first = 0; first < swarm->count && !*abandon; first += split.movers) {
            if (input.arguments[FIRST_LAYER] > 0 || slice > 0 || first > 0) { keep_pace(fence); }
            sl_gpu_dispatch(swarm->gpu, SL_PASS_STEP, first, SL_MIN(first + split.movers, swarm->count));
        }
        sl_gpu_barrier();
    }
}

// Returns false if abandoned.
static bool sum_forces(SlGpuSwarm *swarm, bool moves_later, const atomic_bool *abandon)
{
    const SlGpuWorld *world = &swarm->plan.uniforms.world;
    const SlGpuSplit split = sl_gpu_split(&swarm->plan, &swarm->last_status, swarm->gpu->pair_budget);
    SlPassInput input = input_of(swarm);
    input.arguments[MOVES_LATER] = moves_later;
    GLsync fence = NULL;
    int layer = 0;
    do { // with no rules, once
        // The weak layers have another unit, so no dispatch takes both kinds.
        const int end_of_kind = layer < world->first_weak_layer ? world->first_weak_layer : world->layer_count;
        input.arguments[FIRST_LAYER] = layer;
        input.arguments[END_LAYER] = layer = SL_MIN(layer + split.layers, end_of_kind);
        sum_layers(swarm, input, split, &fence, abandon);
    } while (layer < world->layer_count);
    glDeleteSync(fence);
    return !*abandon;
}

static void swap_buffers(SlGpuSwarm *swarm)
{
    const SlGpuBuffer spare = swarm->spare;
    swarm->spare = swarm->particles;
    swarm->particles = spare;
}

void sl_swarm_take_back_step(SlGpuSwarm *swarm) { swap_buffers(swarm); }

// Once the buffers are swapped, so that the spare one has the particles as they were.
static void step_creatures(const SlGpuSwarm *swarm, const SlStepInput *input)
{
    const SlCreatureStep *step = &input->creatures;
    SlPassInput pass = {.arguments = {(int)step->key, (int)step->now, step->is_full, (int)step->ambient, step->has_heat,
                                      input->sand != NULL, 2}};
    memcpy(pass.buffers, input_of(swarm).buffers, sizeof pass.buffers);
    pass.buffers[ENCOUNTERS_BINDING] = swarm->triggered.name;
    const int movers = sl_gpu_movers(&swarm->plan, &swarm->last_status, 1, swarm->gpu->pair_budget);
    GLsync fence = NULL;
    sl_gpu_use(swarm->gpu, SL_PASS_CREATURE, &pass);
    for (int first = 0; first < swarm->count; first += movers) {
        if (first > 0) { keep_pace(&fence); }
        sl_gpu_dispatch(swarm->gpu, SL_PASS_CREATURE, first, SL_MIN(first + movers, swarm->count));
    }
    sl_gpu_barrier();
    glDeleteSync(fence);
}

SlStepResult sl_swarm_step(SlGpuSwarm *swarm, const SlStepInput *input, SlError *err)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, swarm->uniforms.name);
    if (!sl_gpu_compile(swarm->gpu, SL_PASS_STEP, swarm->traits, err) || (!swarm->sorted && !sort_afresh(swarm, err))) {
        return SL_STEP_FAILED;
    }
    swarm->sorted = false;
    if (!sum_forces(swarm, input->sand || swarm->optional, input->abandon)) { return SL_STEP_ABANDONED; }
    swap_buffers(swarm);
    if (swarm->optional) { step_creatures(swarm, input); }
    return SL_STEP_DONE;
}
