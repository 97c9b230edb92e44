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
    STEPS_PER_CENSUS = 16,
};

// Any change of the strips' height moves most particles to another strip, which slows the sort.
static const float WORTH_RESHAPING = 0.06f;

struct SlLife {
    int threads;
    const SlLifeKernel *kernel;
    SlFindKeys *find_keys;
    const SlRuleTable *table;
    SlLaneRules rules;
    SlParticles particles, sorted;
    SlBins bins;

    SlGroups groups; // none while there is nothing to go by
    SlCensus census, grouped_for;
    int steps_since_census;

    // What the last step learned, to shape the next one's bins.
    float block_sides[SL_MAX_GROUPS];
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
    *life = (SlLife){.threads = threads,
                     .kernel = SL_SIMD_PICK(simd, sl_life_kernel),
                     .find_keys = SL_SIMD_PICK(simd, sl_find_keys)};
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
    life->groups.count = 0;
    return true;
}

SlParticles *sl_life_particles(SlLife *life) { return &life->particles; }
const SlParticles *sl_life_sorted(const SlLife *life) { return &life->sorted; }
const SlBins *sl_life_bins(const SlLife *life) { return &life->bins; }

// With nothing learned, the particles are taken to be spread evenly.
static void guess_shapes(SlLife *life)
{
    const SlRuleTable *table = life->table;
    const int count = life->particles.count, lanes = life->kernel->lanes;
    life->occupied = (SlKeyChunk){.right = table->width, .bottom = table->height};
    life->sources = (double)count * count / lanes;
    for (int group = 0; group < life->groups.count; group++) {
        const int members = SL_MAX(sl_census_total(&life->census, life->groups.groups[group].species), 1);
        life->block_sides[group] = sqrtf((float)lanes * table->width * table->height / (float)members);
    }
}

static void update_groups(SlLife *life)
{
    const bool is_new = life->groups.count == 0 || life->particles.count > 2 * life->count;
    if (!is_new && ++life->steps_since_census < STEPS_PER_CENSUS) { return; }
    life->steps_since_census = 0;
    life->census = sl_census(life->particles.species, life->particles.count);
    if (!is_new && !sl_census_differs(&life->census, &life->grouped_for)) { return; }
    const SlGroups before = life->groups;
    life->grouped_for = life->census;
    life->groups = sl_choose_groups(life->table, &life->census, life->kernel->lanes);
    if (!is_new && sl_groups_equal(&before, &life->groups)) { return; }
    sl_lane_rules_group(&life->rules, life->table, &life->groups, life->kernel->lanes);
    guess_shapes(life);
}

// About a block's side. Where a whole number of strips just spans the reach, none is sifted for a sliver of it.
static float strip_height_for(float block_side, float reach)
{
    const float strips = fminf(roundf(reach / block_side), STRIPS_PER_REACH);
    return strips == 0 ? block_side : fmaxf(reach * 1.005f / strips, strips == 1 ? block_side : 0);
}

static void plan_bins(SlLife *life)
{
    update_groups(life);
    const double total = sl_census_total(&life->census, UINT64_MAX);
    SlGridWish wishes[SL_MAX_GROUPS];
    for (int i = 0; i < life->groups.count; i++) {
        const SlGroup *group = &life->groups.groups[i];
        const float height = strip_height_for(fmaxf(life->block_sides[i], 0.125f), group->is_felt);
        wishes[i] =
            (SlGridWish){fminf(height, SL_MAX_WORLD_SIDE), sl_census_total(&life->census, group->species) / total};
    }
    sl_bins_shape(&life->bins, &life->groups, wishes, &life->occupied, life->particles.count);
}

static void learn_from_step(SlLife *life, const SlBlockShape *shapes)
{
    life->count = life->particles.count;
    life->sources = 0;
    for (int group = 0; group < life->groups.count; group++) {
        if (shapes[group].weight == 0) { continue; }
        const float width = (float)(shapes[group].weighted_width / shapes[group].weight);
        const float side = sqrtf(life->bins.grids[group].strip_height * width);
        if (fabsf(side - life->block_sides[group]) > WORTH_RESHAPING * side) { life->block_sides[group] = side; }
        life->sources += shapes[group].weight;
    }
    if (life->sources > 0) { life->occupied = sl_bins_occupied(&life->bins, life->count); }
}

static int useful_threads(const SlLife *life)
{
    const double useful = (double)life->particles.count / PARTICLES_PER_THREAD + life->sources / SOURCES_PER_THREAD;
    return (int)SL_CLAMP(useful, 1, life->threads);
}

// Moved back so that a task starts where a block would have.
static int task_start(const SlLifeJob *job, const SlBinGrid *grid, int lanes, int index)
{
    const int end = sl_group_end(job->bins, grid);
    if (index >= end) { return end; }
    const int strip = sl_bins_cell(grid->strips, job->sorted.y[index]);
    return index - (index - *sl_strip_starts(job->bins, grid, strip)) % lanes;
}

// Every thread of the team calls this.
static void sort_particles(SlLife *life, int threads, const atomic_bool *abandon)
{
    const int chunks = sl_divide_up(life->particles.count, SL_KEY_CHUNK);
#pragma omp for schedule(static)
    for (int chunk = 0; chunk < chunks; chunk++) { life->find_keys(&life->bins, &life->particles, chunk); }
#pragma omp for schedule(static)
    for (int part = 0; part < threads; part++) {
        sl_bins_sort(&life->bins, &life->particles, &life->sorted, part, threads, abandon);
    }
}

// Each thread starts with the tasks that it sorted, which are in its cache, and then helps the others.
typedef struct TaskQueue {
    _Alignas(64) atomic_int next[SL_MAX_GROUPS];
} TaskQueue;

static void add_shape(SlBlockShape *total, SlBlockShape shape)
{
    total->weighted_width += shape.weighted_width;
    total->weight += shape.weight;
}

// Each group is cut into tasks by itself, since a few particles that reach far may be most of the work.
static SlBlockShape advance_group(const SlLife *life, const SlLifeJob *job, int group, const SlMover *mover,
                                  TaskQueue *queues, int threads)
{
    const SlBinGrid *grid = &job->bins->grids[group];
    const int start = sl_group_begin(job->bins, grid), count = sl_group_end(job->bins, grid) - start;
    const int lanes = life->kernel->lanes, smallest = life->groups.count > 1 ? lanes : SMALLEST_TASK;
    const int task_size = SL_CLAMP(count / (threads * TASKS_PER_THREAD), smallest, LARGEST_TASK);
    const int tasks_each = sl_divide_up(sl_divide_up(count, task_size), threads);
    SlBlockShape total = {0};
    for (int turn = 0; turn < threads; turn++) {
        const int owner = (sl_thread_index() + turn) % threads;
        atomic_int *next = &queues[owner].next[group];
        for (int task = (*next)++; task < tasks_each && !*job->abandon; task = (*next)++) {
            const int first = start + (owner * tasks_each + task) * task_size;
            const int begin = task_start(job, grid, lanes, first),
                      end = task_start(job, grid, lanes, first + task_size);
            add_shape(&total, life->kernel->advance(job, group, begin, end));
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
    for (int i = 0; i < threads * SL_MAX_GROUPS; i++) {
        atomic_init(&queues[i / SL_MAX_GROUPS].next[i % SL_MAX_GROUPS], 0);
    }
    SlBlockShape shapes[SL_MAX_GROUPS] = {{0}};
    int began_to_advance = 0;
#pragma omp parallel num_threads(threads) if (threads > 1) reduction(+ : began_to_advance)
    {
        sort_particles(life, threads, abandon);
        // The small groups come first, so that the large one evens out the threads' work.
        for (int group = life->groups.count - 1; group >= 0 && !*abandon; group--) {
            began_to_advance++;
            const SlBlockShape shape = advance_group(life, &job, group, mover, queues, threads);
#pragma omp critical(sl_block_shapes)
            add_shape(&shapes[group], shape);
        }
    }
    if (!*abandon) {
        learn_from_step(life, shapes);
        return SL_STEP_DONE;
    }
    if (began_to_advance) { // then the sort was finished, and its copy is the one that is whole
        life->sorted = job.next;
        life->particles = job.sorted;
    }
    return SL_STEP_ABANDONED;
}
