#include "run/source.h"
#include "platform/clock.h"
#include "recipe/edit.h"
#include "record/resume.h"
#include "run/stats.h"
#include <inttypes.h>

// A wait for Take over that lasts this long is explained, and again at this interval.
static const double FIRST_PROGRESS_SECONDS = 0.3, PROGRESS_SECONDS = 3;

static void set_frame(SlSource *source, const SlFrame *frame, SlFrameParts parts)
{
    sl_frame_release(source->frame);
    source->frame = frame;
    source->parts = parts;
}

static void pass_on_warnings(const SlSource *source)
{
    SlError warning;
    while (sl_replay_take_warning(source->desc->replay, &warning)) {
        sl_notify(&source->listener, SL_MESSAGE_WARNING, "%s", warning.message);
    }
}

static void warn(void *listener, const char *line) { sl_notify(listener, SL_MESSAGE_WARNING, "%s", line); }

static bool place_world(SlSource *source, SlWorld *world, SlError *err)
{
    return sl_backend_select_apply(&source->select, world, source->choice, err);
}

bool sl_source_open(SlSource *source, const SlRunDesc *desc, SlContextSource contexts, SlListener listener,
                    const atomic_bool *stop, SlError *err)
{
    *source =
        (SlSource){.desc = desc,
                   .listener = listener,
                   .position = desc->first_index,
                   .choice = desc->backend,
                   .select = {.desc = desc->world, .contexts = contexts, .warn = warn, .listener = &source->listener}};
    if (desc->replay) {
        set_frame(source, sl_frame_retain(desc->first), 0);
        pass_on_warnings(source);
        return !sl_run_resimulates(desc) ||
               (sl_source_take_over(source, NULL, stop, err) && place_world(source, source->world, err));
    }
    source->world = desc->first ? sl_world_load(&desc->world, desc->recipe, &desc->first->state, err)
                                : sl_world_create(&desc->world, desc->recipe, desc->seed, err);
    return source->world && place_world(source, source->world, err);
}

// Leaves `select` ready for another world.
static void forget_world(SlSource *source)
{
    sl_world_destroy(source->world);
    source->world = NULL;
    sl_backend_select_close(&source->select);
}

void sl_source_close(SlSource *source)
{
    set_frame(source, NULL, 0);
    forget_world(source);
}

const SlFrame *sl_source_frame(SlSource *source, SlFrameParts parts, SlError *err)
{
    if (!source->world || (source->frame && (parts & ~source->parts) == 0)) { return source->frame; }
    set_frame(source, NULL, 0); // first, so that two are never in memory for nothing
    const SlFrame *frame = sl_backend_select_frame(&source->select, source->world, parts, err);
    if (frame) { ((SlFrame *)frame)->shot = source->shot; } // nobody shares it yet
    const bool in_host = frame && frame->particles.count == frame->particle_count;
    set_frame(source, frame, in_host ? parts | SL_FRAME_PARTICLES | SL_FRAME_DRAWABLE : parts);
    return frame;
}

const SlRecipe *sl_source_recipe(const SlSource *source)
{
    return source->world ? sl_world_info(source->world).recipe : source->frame->recipe;
}

int64_t sl_source_progress(const SlSource *source)
{
    return source->world ? source->steps : source->position - source->desc->first_index;
}

void sl_source_describe(const SlSource *source, SlStatus *status)
{
    const SlWorldInfo info = source->world ? sl_world_info(source->world) : (SlWorldInfo){.backend = "cpu"};
    status->is_replay = !source->world;
    status->position = source->position;
    status->length = source->world ? 0 : sl_replay_frame_count(source->desc->replay);
    status->can_undo = info.can_undo;
    status->can_redo = info.can_redo;
    status->backend = info.backend;
}

static bool go_to(SlSource *source, int64_t position, int direction, SlError *err)
{
    position = SL_CLAMP(position, 0, sl_replay_frame_count(source->desc->replay) - 1);
    if (position == source->position) { return true; }
    const SlFrame *frame = sl_replay_frame(source->desc->replay, &position, direction, err);
    pass_on_warnings(source);
    if (!frame) { return false; }
    set_frame(source, frame, 0);
    source->position = position;
    return true;
}

static SlAdvance play(SlSource *source, int distance, SlError *err)
{
    const int64_t before = source->position;
    if (!go_to(source, before + distance, distance < 0 ? -1 : 1, err)) { return SL_ADVANCE_FAILED; }
    return source->position == before ? SL_AT_END : SL_ADVANCED;
}

static SlStepResult act(SlSource *source, SlWorld *world, const SlDeed *deed, const atomic_bool *abandon, SlError *err)
{
    if (deed->is_step) { return sl_backend_select_step(&source->select, world, abandon, err); }
    return sl_backend_select_command(&source->select, world, &deed->command, err) ? SL_STEP_DONE : SL_STEP_FAILED;
}

static SlAdvance step(SlSource *source, const atomic_bool *abandon, SlError *err)
{
    const SlStepResult result = act(source, source->world, &(SlDeed){.is_step = true}, abandon, err);
    if (result != SL_STEP_DONE) { return result == SL_STEP_ABANDONED ? SL_ABANDONED : SL_ADVANCE_FAILED; }
    set_frame(source, NULL, 0);
    return SL_ADVANCED;
}

SlAdvance sl_source_advance(SlSource *source, int distance, const atomic_bool *abandon, SlError *err)
{
    if (source->world && !place_world(source, source->world, err)) { return SL_ADVANCE_FAILED; }
    const double start = sl_now();
    const SlAdvance result = source->world ? step(source, abandon, err) : play(source, distance, err);
    if (result == SL_ADVANCED) {
        source->steps++;
        source->seconds += sl_now() - start - source->select.start_up_seconds;
    }
    return result;
}

bool sl_source_apply(SlSource *source, const SlCommand *command, SlError *err)
{
    if (!source->world) { return true; }
    if (sl_command_changes_world(command)) { set_frame(source, NULL, 0); }
    return act(source, source->world, &(SlDeed){.command = *command}, NULL, err) == SL_STEP_DONE;
}

bool sl_source_set_backend(SlSource *source, SlBackendChoice choice, SlError *err)
{
    const SlBackendChoice before = source->choice;
    source->choice = choice;
    if (!source->world || place_world(source, source->world, err)) { return true; }
    source->choice = before;
    return false;
}

bool sl_source_seek(SlSource *source, int64_t position, SlError *err)
{
    return source->world || go_to(source, position, 1, err);
}

// The simulation of a recording up to the frame that is taken over.
typedef struct Resimulation {
    SlSource *source;
    const atomic_bool *stop;
    double next_progress;
} Resimulation;

static bool repeat_deed(void *context, SlWorld *world, const SlDeed *deed, SlError *err)
{
    Resimulation *run = context;
    SlSource *source = run->source;
    if (sl_now() >= run->next_progress) {
        sl_notify(&source->listener, SL_MESSAGE_PROGRESS,
                  "Catching up with the recording: step %" PRIu64 " of %" PRIu64, sl_world_info(world).step,
                  source->frame->step);
        run->next_progress = sl_now() + PROGRESS_SECONDS;
    }
    return !*run->stop && place_world(source, world, err) && act(source, world, deed, run->stop, err) == SL_STEP_DONE;
}

// For where the very frame cannot be had, for the reason in `cause`.
static bool load_nearest_state(SlSource *source, const SlError *cause, SlError *err)
{
    const SlFrame *exact = sl_replay_exact_frame(source->desc->replay, source->position, err);
    pass_on_warnings(source);
    source->world = exact ? sl_world_load(&source->desc->world, exact->recipe, &exact->state, err) : NULL;
    if (source->world) {
        sl_notify(&source->listener, SL_MESSAGE_WARNING,
                  "carrying on from the %s exact state, at step %" PRIu64 ", not from step %" PRIu64 ": %s",
                  source->desc->resumes ? "last" : "nearest", exact->step, source->frame->step, cause->message);
    }
    sl_frame_release(exact);
    return source->world != NULL;
}

static void keep_look(SlSource *source, const SlLook *look)
{
    const SlRecipe *loaded = sl_world_info(source->world).recipe;
    if (sl_looks_equal(look, &loaded->look)) { return; }
    SlError err = {"not enough memory"};
    SlRecipe *recipe = sl_recipe_copy(loaded);
    if (!recipe || !sl_recipe_set_look(recipe, look) ||
        !sl_source_apply(source, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe}, &err)) {
        sl_notify(&source->listener, SL_MESSAGE_WARNING, "cannot keep the look: %s", err.message);
    }
    sl_recipe_release(recipe);
}

bool sl_source_take_over(SlSource *source, const SlLook *look, const atomic_bool *stop, SlError *err)
{
    if (source->world) { return true; }
    const SlLook shown = look ? *look : source->frame->recipe->look;
    const uint64_t step = source->frame->step;
    Resimulation run = {source, stop, sl_now() + FIRST_PROGRESS_SECONDS};
    SlError cause = {""};
    source->world = sl_resume_frame(source->desc->replay, source->position, source->frame,
                                    &(SlResumeDesc){source->desc->world, repeat_deed, &run}, &cause);
    pass_on_warnings(source);
    if (source->world) {
        sl_notify(&source->listener, SL_MESSAGE_PROGRESS, "Live from step %" PRIu64, step);
    } else {
        forget_world(source);
        if (*stop) { return sl_fail(err, "stopped while catching up with the recording; nothing was written"); }
        if (!load_nearest_state(source, &cause, err)) { return false; }
    }
    set_frame(source, NULL, 0);
    keep_look(source, &shown);
    return true;
}

bool sl_source_hash(SlSource *source, uint64_t *hash, SlError *err)
{
    if (source->world) { return sl_backend_select_hash(&source->select, source->world, hash, err); }
    const SlFrame *frame = source->frame;
    if (frame->state.size == 0) {
        *hash = sl_hash_of_picture(frame);
        return true;
    }
    // The hash in the file is that of the release which wrote it.
    SlWorld *world = sl_world_load(&source->desc->world, frame->recipe, &frame->state, err);
    const bool hashed = world && sl_world_hash(world, hash, err);
    sl_world_destroy(world);
    return hashed;
}
