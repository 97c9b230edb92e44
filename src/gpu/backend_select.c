#include "gpu/backend_select.h"
#include "platform/clock.h"

// A step on the GPU has a fixed cost. The gap keeps a population that swings from moving to and fro.
enum { WORTH_MOVING = 20000, WORTH_STAYING = 10000 };
// A mark brings every particle down, so the next waits this many times as long as that took.
static const double MARK_SPACING = 50, SHORTEST_MARK_SECONDS = 1;

static bool mark(SlBackendSelect *select, SlWorld *world, SlError *err)
{
    const double start = sl_now();
    const bool marked = sl_rewind_mark(&select->rewind, world, err);
    const double end = sl_now();
    select->next_mark = end + SL_MAX(MARK_SPACING * (end - start), SHORTEST_MARK_SECONDS);
    return marked;
}

// `err` is the cause. Returns whether the run may go on without the GPU.
static bool give_up_gpu(SlBackendSelect *select, SlError *err)
{
    if (select->choice == SL_BACKEND_GPU) { return sl_fail(err, "cannot step particles on the GPU: %s", err->message); }
    select->auto_avoids_gpu = true;
    sl_fail(err, "particles are stepped on the CPU: %s", err->message);
    select->warn(select->listener, err->message);
    return true;
}

static void settle_on_cpu(SlBackendSelect *select)
{
    select->place = SL_ON_CPU;
    sl_rewind_free(&select->rewind);
}

// For a call on the world that has failed with `err`. Where the GPU was the cause, this brings the world to the CPU as
// it should have been before that call. Returns whether to make the call again.
static bool recover(SlBackendSelect *select, SlWorld *world, SlError *err)
{
    if (select->place == SL_ON_CPU || !sl_gpu_take_failure(select->gpu)) { return false; }
    const bool goes_on = give_up_gpu(select, err);
    SlError cause;
    mark(select, world, &cause); // a card that only ran out of memory still has the present, which saves the replay
    const bool replayed = sl_rewind_replay(&select->rewind, world, &cause);
    settle_on_cpu(select);
    return replayed ? goes_on : sl_fail(err, "the GPU failed, and the CPU cannot take over: %s", cause.message);
}

static bool move_to(SlWorld *world, SlBackend *backend, SlError *err)
{
    return backend && sl_world_set_backend(world, backend, err);
}

static bool move_to_cpu(SlBackendSelect *select, SlWorld *world, SlError *err)
{
    if (!move_to(world, sl_cpu_backend_create(select->desc.threads, select->desc.simd, err), err)) {
        return recover(select, world, err);
    }
    settle_on_cpu(select);
    return true;
}

static bool open_gpu(SlBackendSelect *select, SlError *err)
{
    if (!select->gpu) { select->gpu = sl_gpu_open(select->contexts, err); }
    return select->gpu != NULL;
}

static bool move_to_gpu(SlBackendSelect *select, SlWorld *world, SlError *err)
{
    if (!mark(select, world, err) || !move_to(world, sl_gpu_backend_create(select->gpu, err), err)) {
        settle_on_cpu(select);
        return give_up_gpu(select, err);
    }
    select->place = SL_NEW_ON_GPU;
    return true;
}

static bool suits_gpu(const SlBackendSelect *select, const SlWorld *world)
{
    if (select->choice != SL_BACKEND_AUTO) { return select->choice == SL_BACKEND_GPU; }
    if (select->auto_avoids_gpu || (select->gpu && sl_gpu_is_software(select->gpu))) { return false; }
    return sl_world_info(world).particle_count >= (select->place == SL_ON_CPU ? WORTH_MOVING : WORTH_STAYING);
}

bool sl_backend_select_apply(SlBackendSelect *select, SlWorld *world, SlBackendChoice choice, SlError *err)
{
    select->choice = choice;
    if (!suits_gpu(select, world)) { return select->place == SL_ON_CPU || move_to_cpu(select, world, err); }
    if (select->place != SL_ON_CPU) { return true; }
    if (choice == SL_BACKEND_AUTO && !select->contexts.create && !sl_context_has_hardware()) {
        select->auto_avoids_gpu = true; // having no graphics card is nothing to report
        return true;
    }
    if (!open_gpu(select, err)) { return give_up_gpu(select, err); }
    return !suits_gpu(select, world) || move_to_gpu(select, world, err); // only now is software known for what it is
}

void sl_backend_select_close(SlBackendSelect *select)
{
    settle_on_cpu(select);
    sl_gpu_close(select->gpu);
    select->gpu = NULL;
    select->auto_avoids_gpu = false;
}

// The hash that the CPU gives the marked world after one step.
static SlStepResult expect_step(const SlBackendSelect *select, const atomic_bool *abandon, uint64_t *hash, SlError *err)
{
    SlWorld *twin = sl_world_load(&select->desc, select->rewind.recipe, &select->rewind.state, err);
    SlStepResult result = twin ? sl_world_step(twin, abandon, err) : SL_STEP_FAILED;
    if (result == SL_STEP_DONE && !sl_world_hash(twin, hash, err)) { result = SL_STEP_FAILED; }
    sl_world_destroy(twin);
    return result;
}

// Takes the step on both back ends, and compares the whole worlds.
static SlStepResult take_first_step(SlBackendSelect *select, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    double start = sl_now();
    uint64_t expected = 0, found = 0;
    const bool is_marked = select->rewind.entries.count == 0 || mark(select, world, err);
    SlStepResult result = is_marked ? expect_step(select, abandon, &expected, err) : SL_STEP_FAILED;
    select->start_up_seconds = sl_now() - start;
    if (result == SL_STEP_FAILED) { sl_gpu_distrust(select->gpu, err); } // unchecked, it is of no use
    if (result == SL_STEP_DONE) { result = sl_world_step(world, abandon, err); }
    if (result != SL_STEP_DONE) { return result; }

    start = sl_now();
    const bool agrees = sl_world_hash(world, &found, err) && (found == expected || sl_gpu_mismatch(select->gpu, err));
    if (!agrees) {
        sl_gpu_distrust(select->gpu, err);
        return SL_STEP_FAILED;
    }
    select->start_up_seconds += sl_now() - start;
    select->place = SL_ON_GPU;
    return SL_STEP_DONE;
}

static SlStepResult step_on_gpu(SlBackendSelect *select, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    // Only a state whose last step was checked is marked.
    const bool mark_is_due = select->place == SL_ON_GPU && sl_now() >= select->next_mark;
    if (mark_is_due) { sl_gpu_check_next_step(select->gpu); }
    const SlStepResult result = select->place == SL_NEW_ON_GPU ? take_first_step(select, world, abandon, err)
                                                               : sl_world_step(world, abandon, err);
    if (result != SL_STEP_DONE) { return result; }
    sl_rewind_note_step(&select->rewind);
    SlError ignored; // the older mark still serves, and a fault of the GPU's meets the next call too
    if (mark_is_due) { mark(select, world, &ignored); }
    return SL_STEP_DONE;
}

SlStepResult sl_backend_select_step(SlBackendSelect *select, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    select->start_up_seconds = 0;
    if (select->place != SL_ON_CPU) {
        const SlStepResult result = step_on_gpu(select, world, abandon, err);
        if (result != SL_STEP_FAILED || !recover(select, world, err)) { return result; }
    }
    return sl_world_step(world, abandon, err);
}

// Another world takes this one's place on the CPU, and then comes to the GPU as any new one does.
static bool replace_world(SlBackendSelect *select, SlWorld *world, const SlCommand *command, SlError *err)
{
    if (!move_to_cpu(select, world, err)) { return false; }
    const bool applied = sl_world_apply(world, command, err);
    SlError ignored; // the next sl_backend_select_apply meets it again
    sl_backend_select_apply(select, world, select->choice, &ignored);
    return applied;
}

bool sl_backend_select_command(SlBackendSelect *select, SlWorld *world, const SlCommand *command, SlError *err)
{
    if (select->place == SL_ON_CPU) { return sl_world_apply(world, command, err); }
    if (!sl_rewind_can_note(command) || sl_command_starts_over(command, sl_world_info(world).recipe)) {
        return replace_world(select, world, command, err);
    }
    if (!sl_world_apply(world, command, err)) {
        return recover(select, world, err) && sl_world_apply(world, command, err);
    }
    sl_rewind_note_command(&select->rewind, command);
    return true;
}

const SlFrame *sl_backend_select_frame(SlBackendSelect *select, SlWorld *world, SlFrameParts parts, SlError *err)
{
    const SlFrame *frame = sl_world_frame(world, parts, err);
    return frame || !recover(select, world, err) ? frame : sl_world_frame(world, parts, err);
}

bool sl_backend_select_hash(SlBackendSelect *select, SlWorld *world, uint64_t *hash, SlError *err)
{
    return sl_world_hash(world, hash, err) || (recover(select, world, err) && sl_world_hash(world, hash, err));
}
