#include "record/resume.h"
#include "record/tracks.h"

static bool repeat_frame(SlReplay *replay, int64_t number, SlWorld *world, const SlResumeDesc *desc, SlError *err)
{
    SlJournal journal = {0};
    bool repeated = sl_replay_journal(replay, number, &journal, err);
    for (int i = 0; repeated && i < journal.count; i++) {
        repeated = desc->repeat(desc->context, world, &journal.items[i], err);
    }
    sl_journal_free(&journal);
    return repeated;
}

// A later release may step otherwise than the one that recorded.
static bool check_against(SlWorld *world, const SlFrame *recorded, SlError *err)
{
    const SlFrame *live = sl_world_frame(world, SL_FRAME_PARTICLES, err);
    if (!live) { return false; }
    const bool same = live->seed == recorded->seed && live->step == recorded->step &&
                      sl_tracks_look_alike(live, recorded) && sl_cells_look_alike(live->cells, recorded->cells);
    sl_frame_release(live);
    return same || sl_fail(err, "this version of somelife simulates it otherwise than it was recorded");
}

SlWorld *sl_resume_frame(SlReplay *replay, int64_t index, const SlFrame *frame, const SlResumeDesc *desc, SlError *err)
{
    if (frame->state.size > 0) { return sl_world_load(&desc->world, frame->recipe, &frame->state, err); }
    if (!sl_replay_has_journals(replay)) {
        sl_fail(err, "it was recorded by an earlier version");
        return NULL;
    }
    int64_t number = index;
    const SlFrame *exact = sl_replay_exact_frame_before(replay, &number, err);
    SlWorld *world = exact ? sl_world_load(&desc->world, exact->recipe, &exact->state, err) : NULL;
    sl_frame_release(exact);
    bool reached = world != NULL;
    while (reached && number < index) { reached = repeat_frame(replay, ++number, world, desc, err); }
    if (reached && check_against(world, frame, err)) { return world; }
    sl_world_destroy(world);
    return NULL;
}
