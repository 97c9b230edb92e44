#include "app/source.h"
#include "base/clock.h"

static void set_frame(SlSource *source, const SlFrame *frame, SlFrameParts parts)
{
    sl_frame_release(source->frame);
    source->frame = frame;
    source->parts = parts;
}

static void pass_on_warnings(const SlSource *source)
{
    SlError warning;
    while (sl_replay_take_warning(source->plan->replay, &warning)) {
        sl_tell(&source->listener, SL_NEWS_WARNING, "%s", warning.message);
    }
}

// Where the choice is left to us, a GPU that will not do is worth one line and no more.
static bool place_world(SlSource *source, SlError *err)
{
    if (sl_chooser_apply(&source->chooser, source->world, source->choice, err)) { return true; }
    if (source->choice == SL_BACKEND_AUTO) { sl_tell(&source->listener, SL_NEWS_WARNING, "%s", err->message); }
    return source->choice == SL_BACKEND_AUTO;
}

bool sl_source_open(SlSource *source, const SlPlan *plan, SlContextSource contexts, SlListener listener, SlError *err)
{
    // A terminal may be at the far end of SSH, and should not load OpenGL unasked.
    const SlBackendChoice asked = plan->options->backend;
    const SlBackendChoice choice = plan->options->terminal && asked == SL_BACKEND_AUTO ? SL_BACKEND_CPU : asked;
    *source = (SlSource){.plan = plan,
                         .listener = listener,
                         .position = plan->first_index,
                         .choice = choice,
                         .chooser = {.desc = plan->world, .contexts = contexts}};
    if (plan->replay) {
        set_frame(source, sl_frame_retain(plan->first), 0);
        pass_on_warnings(source);
        return true;
    }
    source->world = plan->first ? sl_world_load(&plan->world, plan->recipe, &plan->first->state, err)
                                : sl_world_create(&plan->world, plan->recipe, plan->seed, err);
    return source->world && place_world(source, err);
}

void sl_source_close(SlSource *source)
{
    set_frame(source, NULL, 0);
    sl_world_destroy(source->world);
    sl_chooser_close(&source->chooser);
}

const SlFrame *sl_source_frame(SlSource *source, SlFrameParts parts, SlError *err)
{
    if (!source->world || (source->frame && (parts & ~source->parts) == 0)) { return source->frame; }
    set_frame(source, NULL, 0); // first, so that two are never in memory for nothing
    const SlFrame *frame = sl_world_frame(source->world, parts, err);
    const bool in_host = frame && frame->particles.count == frame->particle_count;
    set_frame(source, frame, in_host ? parts | SL_FRAME_PARTICLES | SL_FRAME_DRAWABLE : parts);
    return frame;
}

const SlRecipe *sl_source_recipe(const SlSource *source)
{
    return source->world ? sl_world_info(source->world).recipe : source->frame->recipe;
}

void sl_source_describe(const SlSource *source, SlStatus *status)
{
    const SlWorldInfo info = source->world ? sl_world_info(source->world) : (SlWorldInfo){.backend = "cpu"};
    status->is_replay = !source->world;
    status->position = source->position;
    status->length = source->world ? 0 : sl_replay_frame_count(source->plan->replay);
    status->can_undo = info.can_undo;
    status->can_redo = info.can_redo;
    status->backend = info.backend;
}

static bool go_to(SlSource *source, int64_t position, int direction, SlError *err)
{
    position = SL_CLAMP(position, 0, sl_replay_frame_count(source->plan->replay) - 1);
    if (position == source->position) { return true; }
    const SlFrame *frame = sl_replay_frame(source->plan->replay, &position, direction, err);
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

static SlAdvance step(SlSource *source, const atomic_bool *abandon, SlError *err)
{
    const SlStepResult result = sl_world_step(source->world, abandon, err);
    if (result != SL_STEP_DONE) { return result == SL_STEP_ABANDONED ? SL_ABANDONED : SL_ADVANCE_FAILED; }
    set_frame(source, NULL, 0);
    return SL_ADVANCED;
}

SlAdvance sl_source_advance(SlSource *source, int distance, const atomic_bool *abandon, SlError *err)
{
    if (source->world && !place_world(source, err)) { return SL_ADVANCE_FAILED; }
    const double start = sl_now();
    const SlAdvance result = source->world ? step(source, abandon, err) : play(source, distance, err);
    if (result == SL_ADVANCED) {
        source->steps++;
        source->seconds += sl_now() - start;
    }
    return result;
}

bool sl_source_apply(SlSource *source, const SlCommand *command, SlError *err)
{
    if (!source->world) { return true; }
    if (sl_command_changes_world(command)) { set_frame(source, NULL, 0); }
    return sl_world_apply(source->world, command, err);
}

bool sl_source_set_backend(SlSource *source, SlBackendChoice choice, SlError *err)
{
    const SlBackendChoice before = source->choice;
    source->choice = choice;
    if (!source->world || place_world(source, err)) { return true; }
    source->choice = before;
    return false;
}

bool sl_source_seek(SlSource *source, int64_t position, SlError *err)
{
    return source->world || go_to(source, position, 1, err);
}

bool sl_source_take_over(SlSource *source, SlError *err)
{
    if (source->world) { return true; }
    const SlFrame *exact = sl_replay_exact_frame(source->plan->replay, source->position, err);
    pass_on_warnings(source);
    if (!exact) { return false; }
    source->world = sl_world_load(&source->plan->world, exact->recipe, &exact->state, err);
    if (source->world) {
        sl_tell(&source->listener, SL_NEWS_PLAIN, "Live from step %llu", (unsigned long long)exact->step);
        set_frame(source, NULL, 0);
    }
    sl_frame_release(exact);
    return source->world != NULL;
}
