#include "life/life.h"
#include "life/kernel.h"
#include "platform/parallel.h"
#include <math.h>
#include <stdlib.h>

enum {
    SMALLEST_TASK = 64, // particles
    LARGEST_TASK = 2048,
    TASKS_PER_THREAD = 16,
    // Waking a thread costs about as much as this many particles with a few neighbours, or broadcast sources.
    PARTICLES_PER_THREAD = 2048,
    SOURCES_PER_THREAD = 12000,
    STRIPS_PER_REACH = 6, // thinner strips cost more to visit than they save
};

struct SlLife {
    int threads;
    const SlLifeKernel *kernel;
    const SlRuleTable *table;
    SlLaneRules rules;
    SlParticles particles, sorted;
    SlBins bins;

    // What the last step learned, to shape the next one's bins. No strip height means that there is nothing to go by.
    float strip_height;
    SlKeyChunk occupied;
    int count;
    double sources;
};

SlLife *sl_life_create(int threads, SlSimd simd, SlError *err)
{
    SlLife *life = malloc(sizeof *life);
    if (!life) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    *life = (SlLife){.threads = threads, .kernel = SL_SIMD_PICK(simd, sl_life_kernel)};
    return life;
}

void sl_life_destroy(SlLife *life)
{
    if (!life) { return; }
    sl_lane_rules_free(&life->rules);
    sl_particles_free(&life->particles);
    sl_particles_free(&life->sorted);
    sl_bins_free(&life->bins);
    free(life);
}

bool sl_life_set_rules(SlLife *life, const SlRuleTable *table, SlError *err)
{
    SlLaneRules rules;
    if (!sl_lane_rules_init(&rules, table, life->kernel->lanes, err)) { return false; }
    sl_lane_rules_free(&life->rules);
    life->rules = rules;
    life->table = table;
    life->strip_height = 0;
    return true;
}

SlParticles *sl_life_particles(SlLife *life) { return &life->particles; }
const SlParticles *sl_life_sorted(const SlLife *life) { return &life->sorted; }
const SlBins *sl_life_bins(const SlLife *life) { return &life->bins; }

static void plan_bins(SlLife *life)
{
    const SlRuleTable *table = life->table;
    const int count = life->particles.count;
    if (life->strip_height == 0 || count > 2 * life->count) {
        life->occupied = (SlKeyChunk){.right = table->width, .bottom = table->height};
        life->strip_height = sqrtf((float)life->kernel->lanes * table->width * table->height / (float)count);
        life->sources = (double)count * count / life->kernel->lanes;
    }
    const float thinnest = SL_CLAMP(table->reach / STRIPS_PER_REACH, 0.125f, table->height);
    sl_bins_shape(&life->bins, &life->occupied, SL_CLAMP(life->strip_height, thinnest, (float)SL_MAX_WORLD_SIDE),
                  count);
}

static void learn_from_step(SlLife *life, SlBlockShape shape)
{
    life->count = life->particles.count;
    life->sources = shape.weight;
    if (shape.weight == 0) { return; }
    life->occupied = sl_bins_occupied(&life->bins, life->count);
    life->strip_height = sqrtf(life->bins.strip_height * (float)(shape.weighted_width / shape.weight));
}

static int useful_threads(const SlLife *life)
{
    const double useful = (double)life->particles.count / PARTICLES_PER_THREAD + life->sources / SOURCES_PER_THREAD;
    return (int)SL_CLAMP(useful, 1, life->threads);
}

// Moved back so that a task starts where a block would have.
static int task_start(const SlLifeJob *job, int lanes, int index)
{
    if (index >= job->sorted.count) { return job->sorted.count; }
    const int strip = sl_bins_cell(job->bins->strips, job->sorted.y[index]);
    return index - (index - job->bins->bin_starts[strip * job->bins->columns.cells]) % lanes;
}

// Every thread of the team calls this.
static void sort_particles(SlLife *life, int threads, const atomic_bool *abandon)
{
    const int chunks = sl_divide_up(life->particles.count, SL_KEY_CHUNK);
#pragma omp for schedule(static)
    for (int chunk = 0; chunk < chunks; chunk++) { life->kernel->find_keys(&life->bins, &life->particles, chunk); }
#pragma omp for schedule(static)
    for (int part = 0; part < threads; part++) {
        sl_bins_sort(&life->bins, &life->particles, &life->sorted, part, threads, abandon);
    }
}

// Each thread starts with the tasks that it sorted, which are in its cache, and then helps the others.
typedef struct TaskQueue {
    _Alignas(64) atomic_int next;
} TaskQueue;

static SlBlockShape advance_particles(const SlLife *life, const SlLifeJob *job, const SlMover *mover, TaskQueue *queues,
                                      int threads)
{
    const int count = job->sorted.count, lanes = life->kernel->lanes;
    const int task_size = SL_CLAMP(count / (threads * TASKS_PER_THREAD), SMALLEST_TASK, LARGEST_TASK);
    const int tasks_each = sl_divide_up(sl_divide_up(count, task_size), threads);
    SlBlockShape total = {0};
    for (int turn = 0; turn < threads; turn++) {
        const int owner = (sl_thread_index() + turn) % threads;
        for (int task = queues[owner].next++; task < tasks_each && !*job->abandon; task = queues[owner].next++) {
            const int first = (owner * tasks_each + task) * task_size;
            const int begin = task_start(job, lanes, first), end = task_start(job, lanes, first + task_size);
            const SlBlockShape shape = life->kernel->advance(job, begin, end);
            total.weighted_width += shape.weighted_width;
            total.weight += shape.weight;
            if (mover && !*job->abandon) { mover->move(mover->context, &job->next, begin, end); }
        }
    }
    return total;
}

SlStepResult sl_life_step(SlLife *life, const SlMover *mover, const atomic_bool *abandon, SlError *err)
{
    if (life->particles.count == 0) { return SL_STEP_DONE; }
    const int capacity = life->particles.capacity;
    const SlColumnSet optional = life->particles.optional;
    const bool fits = life->sorted.capacity >= life->particles.count && life->sorted.optional == optional;
    if (!fits && !sl_particles_reset(&life->sorted, optional, capacity, err)) { return SL_STEP_FAILED; }
    if (!sl_bins_reserve(&life->bins, capacity, err)) { return SL_STEP_FAILED; }
    life->sorted.count = life->particles.count;
    plan_bins(life);

    const SlLifeJob job = {life->table, &life->rules, &life->bins, life->sorted, life->particles, !mover, abandon};
    const int threads = useful_threads(life);
    TaskQueue queues[SL_MAX_THREADS];
    for (int i = 0; i < threads; i++) { atomic_init(&queues[i].next, 0); }
    double weighted_width = 0, weight = 0;
    int began_to_advance = 0;
#pragma omp parallel num_threads(threads) if (threads > 1) reduction(+ : weighted_width, weight, began_to_advance)
    {
        sort_particles(life, threads, abandon);
        if (!*abandon) {
            const SlBlockShape shape = advance_particles(life, &job, mover, queues, threads);
            weighted_width += shape.weighted_width;
            weight += shape.weight;
            began_to_advance++;
        }
    }
    if (!*abandon) {
        learn_from_step(life, (SlBlockShape){weighted_width, weight});
        return SL_STEP_DONE;
    }
    if (began_to_advance) { // then the sort was finished, and its copy is the one that is whole
        life->sorted = job.next;
        life->particles = job.sorted;
    }
    return SL_STEP_ABANDONED;
}
