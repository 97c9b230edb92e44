#include "gpu/chooser.h"
#include "base/clock.h"

// A step on the GPU has a fixed cost. The gap keeps a population that swings from moving to and fro.
enum { WORTH_MOVING = 20000, WORTH_STAYING = 10000 };
// A mark brings every particle down, so the next waits this many times as long as that took.
static const double MARK_SPACING = 50, SHORTEST_MARK_SECONDS = 1;

static bool mark(SlChooser *chooser, SlWorld *world, SlError *err)
{
    const double start = sl_now();
    const bool marked = sl_rewind_mark(&chooser->rewind, world, err);
    const double end = sl_now();
    chooser->next_mark = end + SL_MAX(MARK_SPACING * (end - start), SHORTEST_MARK_SECONDS);
    return marked;
}

// `err` is the cause. Returns whether the run may go on without the GPU.
static bool give_up_gpu(SlChooser *chooser, SlError *err)
{
    if (chooser->choice == SL_BACKEND_GPU) {
        return sl_fail(err, "cannot step particles on the GPU: %s", err->message);
    }
    chooser->auto_avoids_gpu = true;
    sl_fail(err, "particles are stepped on the CPU: %s", err->message);
    chooser->warn(chooser->listener, err->message);
    return true;
}

static void settle_on_cpu(SlChooser *chooser)
{
    chooser->place = SL_ON_CPU;
    sl_rewind_free(&chooser->rewind);
}

// For a call on the world that has failed with `err`. Where the GPU was the cause, this brings the world to the CPU as
// it should have been before that call. Returns whether to make the call again.
static bool recover(SlChooser *chooser, SlWorld *world, SlError *err)
{
    if (chooser->place == SL_ON_CPU || !sl_gpu_take_failure(chooser->gpu)) { return false; }
    const bool goes_on = give_up_gpu(chooser, err);
    SlError cause;
    mark(chooser, world, &cause); // a card that only ran out of memory still has the present, which saves the replay
    const bool replayed = sl_rewind_replay(&chooser->rewind, world, &cause);
    settle_on_cpu(chooser);
    return replayed ? goes_on : sl_fail(err, "the GPU failed, and the CPU cannot take over: %s", cause.message);
}

static bool move_to(SlWorld *world, SlBackend *backend, SlError *err)
{
    return backend && sl_world_set_backend(world, backend, err);
}

static bool move_to_cpu(SlChooser *chooser, SlWorld *world, SlError *err)
{
    if (!move_to(world, sl_cpu_backend_create(chooser->desc.threads, chooser->desc.simd, err), err)) {
        return recover(chooser, world, err);
    }
    settle_on_cpu(chooser);
    return true;
}

static bool open_gpu(SlChooser *chooser, SlError *err)
{
    if (!chooser->gpu) { chooser->gpu = sl_gpu_open(chooser->contexts, err); }
    return chooser->gpu != NULL;
}

static bool move_to_gpu(SlChooser *chooser, SlWorld *world, SlError *err)
{
    if (!mark(chooser, world, err) || !move_to(world, sl_gpu_backend_create(chooser->gpu, err), err)) {
        settle_on_cpu(chooser);
        return give_up_gpu(chooser, err);
    }
    chooser->place = SL_NEW_ON_GPU;
    return true;
}

static bool suits_gpu(const SlChooser *chooser, const SlWorld *world)
{
    if (chooser->choice != SL_BACKEND_AUTO) { return chooser->choice == SL_BACKEND_GPU; }
    if (chooser->auto_avoids_gpu || (chooser->gpu && sl_gpu_is_software(chooser->gpu))) { return false; }
    return sl_world_info(world).particle_count >= (chooser->place == SL_ON_CPU ? WORTH_MOVING : WORTH_STAYING);
}

bool sl_chooser_apply(SlChooser *chooser, SlWorld *world, SlBackendChoice choice, SlError *err)
{
    chooser->choice = choice;
    if (!suits_gpu(chooser, world)) { return chooser->place == SL_ON_CPU || move_to_cpu(chooser, world, err); }
    if (chooser->place != SL_ON_CPU) { return true; }
    if (choice == SL_BACKEND_AUTO && !chooser->contexts.create && !sl_context_has_hardware()) {
        chooser->auto_avoids_gpu = true; // having no graphics card is nothing to report
        return true;
    }
    if (!open_gpu(chooser, err)) { return give_up_gpu(chooser, err); }
    return !suits_gpu(chooser, world) || move_to_gpu(chooser, world, err); // only now is software known for what it is
}

void sl_chooser_close(SlChooser *chooser)
{
    settle_on_cpu(chooser);
    sl_gpu_close(chooser->gpu);
    chooser->gpu = NULL;
    chooser->auto_avoids_gpu = false;
}

// The hash that the CPU gives the marked world after one step.
static SlStepResult expect_step(const SlChooser *chooser, const atomic_bool *abandon, uint64_t *hash, SlError *err)
{
    SlWorld *twin = sl_world_load(&chooser->desc, chooser->rewind.recipe, &chooser->rewind.state, err);
    SlStepResult result = twin ? sl_world_step(twin, abandon, err) : SL_STEP_FAILED;
    if (result == SL_STEP_DONE && !sl_world_hash(twin, hash, err)) { result = SL_STEP_FAILED; }
    sl_world_destroy(twin);
    return result;
}

// Takes the step on both back ends, and compares the whole worlds.
static SlStepResult take_first_step(SlChooser *chooser, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    double start = sl_now();
    uint64_t expected = 0, found = 0;
    const bool is_marked = chooser->rewind.entries.count == 0 || mark(chooser, world, err);
    SlStepResult result = is_marked ? expect_step(chooser, abandon, &expected, err) : SL_STEP_FAILED;
    chooser->start_up_seconds = sl_now() - start;
    if (result == SL_STEP_FAILED) { sl_gpu_distrust(chooser->gpu, err); } // unchecked, it is of no use
    if (result == SL_STEP_DONE) { result = sl_world_step(world, abandon, err); }
    if (result != SL_STEP_DONE) { return result; }

    start = sl_now();
    const bool agrees = sl_world_hash(world, &found, err) && (found == expected || sl_gpu_mismatch(chooser->gpu, err));
    if (!agrees) {
        sl_gpu_distrust(chooser->gpu, err);
        return SL_STEP_FAILED;
    }
    chooser->start_up_seconds += sl_now() - start;
    chooser->place = SL_ON_GPU;
    return SL_STEP_DONE;
}

static SlStepResult step_on_gpu(SlChooser *chooser, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    // Only a state whose last step was checked is marked.
    const bool mark_is_due = chooser->place == SL_ON_GPU && sl_now() >= chooser->next_mark;
    if (mark_is_due) { sl_gpu_check_next_step(chooser->gpu); }
    const SlStepResult result = chooser->place == SL_NEW_ON_GPU ? take_first_step(chooser, world, abandon, err)
                                                                : sl_world_step(world, abandon, err);
    if (result != SL_STEP_DONE) { return result; }
    sl_rewind_note_step(&chooser->rewind);
    SlError ignored; // the older mark still serves, and a fault of the GPU's meets the next call too
    if (mark_is_due) { mark(chooser, world, &ignored); }
    return SL_STEP_DONE;
}

SlStepResult sl_chooser_step(SlChooser *chooser, SlWorld *world, const atomic_bool *abandon, SlError *err)
{
    chooser->start_up_seconds = 0;
    if (chooser->place != SL_ON_CPU) {
        const SlStepResult result = step_on_gpu(chooser, world, abandon, err);
        if (result != SL_STEP_FAILED || !recover(chooser, world, err)) { return result; }
    }
    return sl_world_step(world, abandon, err);
}

// Another world takes this one's place on the CPU, and then comes to the GPU as any new one does.
static bool replace_world(SlChooser *chooser, SlWorld *world, const SlCommand *command, SlError *err)
{
    if (!move_to_cpu(chooser, world, err)) { return false; }
    const bool applied = sl_world_apply(world, command, err);
    SlError ignored; // the next sl_chooser_apply meets it again
    sl_chooser_apply(chooser, world, chooser->choice, &ignored);
    return applied;
}

bool sl_chooser_command(SlChooser *chooser, SlWorld *world, const SlCommand *command, SlError *err)
{
    if (chooser->place == SL_ON_CPU) { return sl_world_apply(world, command, err); }
    if (!sl_rewind_can_note(command)) { return replace_world(chooser, world, command, err); }
    if (!sl_world_apply(world, command, err)) {
        return recover(chooser, world, err) && sl_world_apply(world, command, err);
    }
    sl_rewind_note_command(&chooser->rewind, command);
    return true;
}

const SlFrame *sl_chooser_frame(SlChooser *chooser, SlWorld *world, SlFrameParts parts, SlError *err)
{
    const SlFrame *frame = sl_world_frame(world, parts, err);
    return frame || !recover(chooser, world, err) ? frame : sl_world_frame(world, parts, err);
}

bool sl_chooser_hash(SlChooser *chooser, SlWorld *world, uint64_t *hash, SlError *err)
{
    return sl_world_hash(world, hash, err) || (recover(chooser, world, err) && sl_world_hash(world, hash, err));
}
