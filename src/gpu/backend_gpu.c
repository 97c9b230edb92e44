#include "gpu/drawable.h"
#include "gpu/sample.h"
#include "gpu/terrain.h"
#include "platform/clock.h"
#include <stdlib.h>

enum { STEPS_PER_CENSUS = 16 };

typedef struct GpuBackend {
    SlBackend interface;
    SlGpu *gpu;
    const SlLaws *laws;
    SlGpuSwarm swarm;
    SlGpuTerrain terrain;
    SlGpuBuffer message; // what a pass is told, and its short answers
    SlParticles host;    // as they came down last
    SlCensus populations;
    bool knows_populations;
    int steps_since_census;

    SlSampleCheck check;
    bool is_predicted;    // the step under way
    double check_seconds; // that this took
    bool step_is_checked; // the last one
} GpuBackend;

// As brush.comp has it.
typedef struct BrushMessage {
    uint32_t found_count;
    SlParticleBrush brush;
} BrushMessage;

// Returns NULL with `err` set.
static GpuBackend *enter(SlBackend *backend, SlError *err)
{
    GpuBackend *self = (GpuBackend *)backend;
    self->gpu->has_optional_columns = self->swarm.optional != 0;
    return sl_gpu_enter(self->gpu, err) ? self : NULL;
}

static void destroy(SlBackend *backend)
{
    GpuBackend *self = (GpuBackend *)backend;
    self->gpu->context->make_current(self->gpu->context);
    sl_swarm_free(&self->swarm);
    sl_terrain_free(&self->terrain);
    sl_sample_free(&self->check);
    sl_gpu_free(&self->message);
    sl_particles_free(&self->host);
    free(self);
}

static bool load(SlBackend *backend, const SlLaws *laws, SlParticles *particles, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    if (!self) { return false; }
    const SlCensus census = particles ? sl_census(particles->species, particles->count) : self->swarm.census;
    if (!sl_swarm_prepare(&self->swarm, laws, &census, particles ? particles->count : self->swarm.count, err)) {
        return false;
    }
    self->laws = laws;
    self->terrain.knows_laws = false;
    sl_gpu_check_next_step(self->gpu); // other laws may take another shader
    if (particles) {
        self->step_is_checked = true;
        self->swarm.count = 0;
        self->knows_populations = false;
        sl_swarm_append(&self->swarm, particles);
        sl_particles_free(particles);
        sl_swarm_warm_up(&self->swarm);
    }
    return true;
}

static int count(const SlBackend *backend) { return ((const GpuBackend *)backend)->swarm.count; }

// For when it is too late to check the last step: takes the next as if there were no cells, checks that, and takes it
// back.
static bool check_trial_step(GpuBackend *self, SlError *err)
{
    static const atomic_bool never = false;
    const SlStepInput input = {.abandon = &never};
    if (!sl_sample_predict(&self->check, &self->swarm, self->laws, &input, err) ||
        sl_swarm_step(&self->swarm, &input, err) != SL_STEP_DONE) {
        return false;
    }
    self->step_is_checked = sl_sample_compare(&self->check, &self->swarm, NULL, err);
    sl_swarm_take_back_step(&self->swarm);
    return self->step_is_checked;
}

// Particles come down to be kept, so never from a card that went wrong since its last check.
static const SlParticles *read_particles(SlBackend *backend, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    if (!self || (!self->step_is_checked && self->swarm.count > 0 && !check_trial_step(self, err))) { return NULL; }
    sl_gpu_check_next_step(self->gpu); // a recording will want that one too
    SlGpuSwarm *swarm = &self->swarm;
    return sl_swarm_read_from(swarm, &swarm->particles, swarm->count, &self->host, err) ? &self->host : NULL;
}

static bool predict_if_due(GpuBackend *self, const SlStepInput *input, SlError *err)
{
    const double start = sl_now();
    self->is_predicted = start >= self->gpu->next_check;
    if (self->is_predicted && !sl_sample_predict(&self->check, &self->swarm, self->laws, input, err)) { return false; }
    self->check_seconds = sl_now() - start;
    return true;
}

static bool compare_if_predicted(GpuBackend *self, const SlEffects *effects, SlError *err)
{
    self->step_is_checked = false;
    if (!self->is_predicted) { return true; }
    const double start = sl_now();
    self->step_is_checked = sl_sample_compare(&self->check, &self->swarm, effects, err);
    const double end = sl_now();
    self->gpu->next_check = end + self->gpu->check_spacing * (self->check_seconds + end - start);
    return self->step_is_checked;
}

// Runs a pass on the message and the particles. `output` is a third buffer, or 0.
static bool run_with_message(GpuBackend *self, SlPass pass, const void *message, size_t size, GLuint output,
                             int argument, int invocations, SlError *err)
{
    if (!sl_gpu_compile(self->gpu, pass, 0, err) || !sl_gpu_reserve(self->gpu, &self->message, size, 0, err)) {
        return false;
    }
    sl_gpu_write(&self->message, 0, message, size);
    const SlPassInput input = {{0, self->message.name, self->swarm.particles.name, output}, {argument}};
    sl_gpu_run(self->gpu, pass, &input, invocations);
    return true;
}

static bool count_populations(GpuBackend *self, SlError *err)
{
    const int none[SL_MAX_SPECIES] = {0};
    self->populations = (SlCensus){0};
    if (!run_with_message(self, SL_PASS_CENSUS, none, sizeof none, self->swarm.spare.name, false, self->swarm.count,
                          err) ||
        !sl_gpu_read(self->gpu, &self->message, 0, &self->populations, sizeof self->populations, err)) {
        return false;
    }
    int64_t total = 0;
    for (int i = 0; i < SL_MAX_SPECIES; i++) { total += self->populations.counts[i]; }
    self->knows_populations = total == self->swarm.count || sl_gpu_mismatch(self->gpu, err);
    return self->knows_populations;
}

// As species come and go, other groups may suit them.
static bool regroup_if_due(GpuBackend *self, SlError *err)
{
    SlGpuSwarm *swarm = &self->swarm;
    if (++self->steps_since_census < STEPS_PER_CENSUS) { return true; }
    self->steps_since_census = 0;
    if (!self->knows_populations && !count_populations(self, err)) { return false; }
    if (!sl_census_differs(&self->populations, &swarm->census)) { return true; }
    swarm->census = self->populations;
    const SlGroups groups = sl_gpu_groups(&self->laws->table, &swarm->census);
    if (sl_groups_equal(&groups, &swarm->plan.groups)) { return true; }
    sl_gpu_check_next_step(self->gpu); // it may take another shader
    return sl_swarm_prepare(swarm, self->laws, &self->populations, swarm->capacity, err);
}

static SlStepResult begin_step(SlBackend *backend, const SlStepInput *input, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    if (!self || !regroup_if_due(self, err) || !predict_if_due(self, input, err) ||
        (input->sand && !sl_terrain_update(&self->terrain, self->gpu, self->laws, input, err))) {
        return SL_STEP_FAILED;
    }
    const SlStepResult result = sl_swarm_step(&self->swarm, input, err);
    if (result != SL_STEP_DONE) { return result; }
    if (input->sand) { sl_terrain_travel(&self->terrain, &self->swarm, self->laws, input); }
    sl_swarm_sort(&self->swarm);
    if (input->sand) { glFlush(); } // so that the card works while the sand steps
    return SL_STEP_DONE;
}

static bool finish_step(SlBackend *backend, SlEffects *effects, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    return self && sl_swarm_finish(&self->swarm, err) &&
           sl_terrain_read_effects(&self->terrain, &self->swarm, self->laws, effects, err) &&
           sl_swarm_read_triggered(&self->swarm, self->laws, effects, err) && compare_if_predicted(self, effects, err);
}

// `copy` is one of SL_COPY_OUT, SL_COPY_IN and SL_COPY_WITHIN.
static bool copy_listed(GpuBackend *self, int copy, const void *list, int list_count, SlError *err)
{
    const size_t size = (size_t)list_count * (copy == SL_COPY_WITHIN ? sizeof(SlMove) : sizeof(int));
    return list_count == 0 ||
           run_with_message(self, SL_PASS_CHANGE, list, size, self->swarm.spare.name, copy, list_count, err);
}

static bool fetch(SlBackend *backend, const int *indexes, int index_count, SlParticle *fetched, SlError *err)
{
    if (index_count == 0) { return true; }
    GpuBackend *self = enter(backend, err);
    return self && (index_count <= self->swarm.count || sl_gpu_mismatch(self->gpu, err)) &&
           copy_listed(self, SL_COPY_OUT, indexes, index_count, err) &&
           sl_swarm_read_some(&self->swarm, &self->swarm.spare, 0, fetched, index_count, err);
}

static bool change(SlBackend *backend, const SlChanges *changes, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    if (!self) { return false; }
    SlGpuSwarm *swarm = &self->swarm;
    const int new_count = swarm->count - changes->deaths + changes->birth_count;
    const int roomy_count = SL_MAX(new_count, SL_MIN(new_count + new_count / 8, self->laws->capacity));
    self->knows_populations = false;
    if (new_count > swarm->capacity && !sl_swarm_prepare(swarm, self->laws, &swarm->census, roomy_count, err)) {
        return false;
    }
    sl_swarm_write_to(swarm, &swarm->spare, 0, changes->edits, changes->edit_count);
    if (!copy_listed(self, SL_COPY_IN, changes->edited, changes->edit_count, err) ||
        !copy_listed(self, SL_COPY_WITHIN, changes->moves, changes->move_count, err)) {
        return false;
    }
    sl_swarm_write_to(swarm, &swarm->particles, swarm->count - changes->deaths, changes->births, changes->birth_count);
    swarm->count = new_count;
    swarm->sorted = false;
    return true;
}

static bool run_brush(GpuBackend *self, const SlParticleBrush *brush, bool pushes, SlError *err)
{
    const BrushMessage message = {0, *brush};
    return run_with_message(self, SL_PASS_BRUSH, &message, sizeof message, self->swarm.spare.name, pushes,
                            self->swarm.count, err);
}

static bool push(SlBackend *backend, const SlParticleBrush *brush, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    return self && run_brush(self, brush, true, err);
}

static bool find(SlBackend *backend, const SlParticleBrush *brush, SlIndexes *indexes, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    uint32_t found = 0;
    return self && run_brush(self, brush, false, err) &&
           sl_gpu_read(self->gpu, &self->message, 0, &found, sizeof found, err) &&
           (found <= (uint32_t)self->swarm.count || sl_gpu_mismatch(self->gpu, err)) &&
           SL_GPU_READ_LIST(self->gpu, &self->swarm.spare, found, indexes, err);
}

static bool describe(SlBackend *backend, SlFrame *frame, bool drawable, SlError *err)
{
    GpuBackend *self = enter(backend, err);
    if (!self || (!self->knows_populations && !count_populations(self, err))) { return false; }
    frame->particle_count = self->swarm.count;
    memcpy(frame->populations, self->populations.counts, sizeof frame->populations);
    SlDrawable *dots =
        drawable && self->gpu->context->shares_with_window ? sl_drawable_find(self->gpu, self->swarm.count) : NULL;
    if (!dots) { return true; }
    int places[SL_MAX_SPECIES] = {0};
    for (int i = 1; i < SL_MAX_SPECIES; i++) { places[i] = places[i - 1] + self->populations.counts[i - 1]; }
    if (!run_with_message(self, SL_PASS_CENSUS, places, sizeof places, dots->buffer.name, true, self->swarm.count,
                          err)) {
        return false;
    }
    sl_drawable_lend(dots, frame);
    return true;
}

SlBackend *sl_gpu_backend_create(SlGpu *gpu, SlError *err)
{
    GpuBackend *self = malloc(sizeof *self);
    if (!self) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    gpu->was_lacking = false;
    *self = (GpuBackend){.gpu = gpu, .swarm.gpu = gpu};
    self->interface = (SlBackend){.name = "gpu",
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
    return &self->interface;
}
