#include "run/engine.h"
#include "platform/clock.h"
#include "platform/output_file.h"
#include "run/late_outputs.h"
#include "world/start_here.h"

// Returns `succeeded`.
static bool check(const SlEngine *engine, bool succeeded, SlSeverity severity, const SlError *err)
{
    if (!succeeded) { sl_notify(&engine->source.listener, severity, "%s", err->message); }
    return succeeded;
}

static void lose_output(SlEngine *engine, const SlError *err)
{
    check(engine, false, SL_MESSAGE_FAILURE, err);
    engine->finished |= !engine->interactive;
}

// The last frame of a replay that the run may reach.
static int64_t last_position(const SlRunDesc *desc)
{
    const int64_t last = sl_replay_frame_count(desc->replay) - 1;
    return desc->steps < 0 ? last : SL_MIN(desc->first_index + desc->steps, last);
}

int64_t sl_engine_steps_left(const SlEngine *engine)
{
    const SlSource *source = &engine->source;
    const int64_t steps = source->desc->steps;
    if (source->world) { return steps < 0 ? -1 : SL_MAX(steps - source->steps, 0); }
    return steps < 0 && engine->interactive ? -1 : SL_MAX(last_position(source->desc) - source->position, 0);
}

static void drop_recorder(SlEngine *engine, const SlError *err)
{
    SlError again;
    sl_recorder_close(engine->recorder, NULL, &again);
    engine->recorder = NULL;
    lose_output(engine, err);
}

static void record(SlEngine *engine)
{
    SlError err;
    const SlFrameParts parts = SL_FRAME_PARTICLES | (sl_recorder_wants_state(engine->recorder) ? SL_FRAME_STATE : 0);
    const SlFrame *frame = sl_source_frame(&engine->source, parts, &err);
    if (!frame || !sl_recorder_add(engine->recorder, frame, &err)) { drop_recorder(engine, &err); }
}

static void measure(SlEngine *engine)
{
    SlError err;
    if (!sl_measures_wants(engine->measures, sl_world_info(engine->source.world).step)) { return; }
    const SlFrame *frame = sl_source_frame(&engine->source, SL_FRAME_PARTICLES, &err);
    if (check(engine, frame, SL_MESSAGE_FAILURE, &err)) { sl_measures_add(engine->measures, frame); }
}

static void add_to_log(SlEngine *engine)
{
    SlError err, again;
    SlSource *source = &engine->source;
    if (!sl_log_wants(engine->log, source->world ? sl_world_info(source->world).step : source->frame->step)) { return; }
    const SlFrame *frame = sl_source_frame(source, 0, &err);
    if (frame && sl_log_add(engine->log, frame, &err)) { return; }
    sl_log_close(engine->log, &again);
    engine->log = NULL;
    lose_output(engine, &err);
}

static void feed_outputs(SlEngine *engine)
{
    SlError err;
    engine->unseen = false;
    if (engine->recorder) { record(engine); }
    if (engine->log) { add_to_log(engine); }
    if (engine->measures) { measure(engine); }
    if (!sl_filming_feed(&engine->filming, &engine->source, sl_engine_steps_left(engine), &err)) {
        lose_output(engine, &err);
    }
    engine->finished |= sl_engine_steps_left(engine) == 0;
}

static bool start_recording(SlEngine *engine, SlOutput *claim, SlError *err)
{
    engine->record_path = claim->path;
    engine->recorder = sl_recorder_open(claim, err);
    return engine->recorder != NULL;
}

// The video is started last, so that a run which cannot start leaves none.
static bool open_parts(SlEngine *engine, const SlRunDesc *desc, const SlHost *host, const atomic_bool *stop,
                       SlError *err)
{
    const SlRunOutputs *outputs = &desc->outputs;
    SlContextSource contexts = host ? host->contexts : desc->contexts;
    if (!sl_filming_open(&engine->filming, desc, contexts, err)) { return false; }
    if (engine->filming.capture) { contexts = sl_capture_contexts(engine->filming.capture); }
    if (!sl_source_open(&engine->source, desc, contexts, engine->source.listener, stop, err)) { return false; }
    if (outputs->stats && desc->steps >= 0 && engine->source.world) {
        const uint64_t first = sl_world_info(engine->source.world).step;
        engine->measures = sl_measures_create(first, first + (uint64_t)desc->steps);
    }
    if (outputs->log) {
        engine->log = sl_log_open(outputs->log, outputs->log_every, engine->interactive, err);
        if (!engine->log) { return false; }
    }
    return sl_filming_start_video(&engine->filming, err);
}

// The recording is claimed first, so that a run which cannot have it spoils nothing, and emptied last.
static bool open_with_recording(SlEngine *engine, const SlRunDesc *desc, const SlHost *host, const atomic_bool *stop,
                                SlError *err)
{
    SlOutput claim;
    if (!sl_output_claim(&claim, desc->outputs.record, desc->outputs.force, err)) { return false; }
    if (open_parts(engine, desc, host, stop, err)) { return start_recording(engine, &claim, err); }
    sl_output_abandon(&claim);
    return false;
}

static void free_parts(SlEngine *engine, bool keeps_video)
{
    SlError err;
    check(engine, sl_log_close(engine->log, &err), SL_MESSAGE_FAILURE, &err);
    sl_measures_destroy(engine->measures);
    sl_source_close(&engine->source);
    check(engine, sl_filming_close(&engine->filming, keeps_video, &err), SL_MESSAGE_FAILURE, &err);
}

static SlLateOutput late_output(const char *path)
{
    return (SlLateOutput){path, path ? sl_file_info(path).modified : 0};
}

bool sl_engine_open(SlEngine *engine, const SlRunDesc *desc, const SlHost *host, SlListener listener,
                    const atomic_bool *stop)
{
    *engine = (SlEngine){.source = {.desc = desc, .listener = listener},
                         .interactive = host != NULL,
                         .save = late_output(desc->outputs.save),
                         .screenshot = late_output(desc->outputs.screenshot),
                         .stats = late_output(desc->outputs.stats),
                         .dump_particles = late_output(desc->outputs.dump_particles),
                         .dump_cells = late_output(desc->outputs.dump_cells),
                         .dump_heat = late_output(desc->outputs.dump_heat)};
    SlError err;
    sl_keeper_open(&engine->keeper, &engine->source);
    const bool opened = (desc->outputs.record ? open_with_recording : open_parts)(engine, desc, host, stop, &err);
    if (!check(engine, opened, SL_MESSAGE_FAILURE, &err)) {
        sl_keeper_close(&engine->keeper);
        free_parts(engine, false);
        return false;
    }
    feed_outputs(engine);
    return true;
}

static void note(SlEngine *engine, const SlDeed *deed, double start)
{
    if (engine->recorder) { sl_recorder_note(engine->recorder, deed, sl_now() - start); }
}

SlAdvance sl_engine_advance(SlEngine *engine, int distance, const atomic_bool *abandon)
{
    SlError err;
    const double start = sl_now();
    const SlAdvance result = sl_source_advance(&engine->source, distance, abandon, &err);
    if (result == SL_ADVANCED) {
        note(engine, &(SlDeed){.is_step = true}, start);
        sl_keeper_note_step(&engine->keeper);
        feed_outputs(engine);
    }
    engine->finished |= !check(engine, result != SL_ADVANCE_FAILED, SL_MESSAGE_FAILURE, &err);
    engine->finished |= result == SL_AT_END && distance > 0 && sl_engine_steps_left(engine) >= 0;
    return result;
}

void sl_engine_finish_film(SlEngine *engine, const atomic_bool *stop)
{
    SlError err;
    SlSource *source = &engine->source;
    const bool has_run_out =
        !source->world && sl_engine_steps_left(engine) == 0 && sl_source_progress(source) < source->desc->steps;
    if (has_run_out && !sl_filming_hold_last_frame(&engine->filming, source, stop, &err)) { lose_output(engine, &err); }
}

bool sl_engine_hasten(SlEngine *engine, const atomic_bool *stop)
{
    const SlSource *source = &engine->source;
    const int64_t left = sl_engine_steps_left(engine);
    if (engine->finished || left <= 0 || *stop) {
        sl_engine_finish_film(engine, stop);
        return false;
    }
    const int64_t stride = source->world || engine->log ? 1 : sl_filming_stride(&engine->filming, source, left);
    sl_engine_advance(engine, (int)SL_MIN(stride, INT32_MAX), stop);
    return true;
}

static bool would_change_world(const SlSource *source, const SlCommand *command)
{
    if (!source->world) { return false; }
    const SlWorldInfo info = sl_world_info(source->world);
    return command->kind == SL_COMMAND_UNDO   ? info.can_undo
           : command->kind == SL_COMMAND_REDO ? info.can_redo
                                              : sl_command_changes_world(command);
}

void sl_engine_apply(SlEngine *engine, const SlCommand *command)
{
    SlError err;
    const bool changes = would_change_world(&engine->source, command);
    const bool starts_over = changes && sl_keeper_before(&engine->keeper, command);
    const double start = sl_now();
    if (!check(engine, sl_source_apply(&engine->source, command, &err), SL_MESSAGE_REFUSAL, &err) || !changes) {
        return;
    }
    note(engine, &(SlDeed){.command = *command}, start);
    sl_keeper_after(&engine->keeper, command, starts_over);
    engine->unseen = true;
}

void sl_engine_start_here(SlEngine *engine)
{
    SlError err;
    const SlFrame *frame = sl_source_frame(&engine->source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err);
    const SlRecipe *recipe = frame ? sl_recipe_starting_at(frame, &err) : NULL;
    if (!check(engine, recipe, SL_MESSAGE_REFUSAL, &err)) { return; }
    sl_engine_apply(engine, &(SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    sl_engine_apply(engine, &(SlCommand){SL_COMMAND_SET_RECIPE, .recipe = recipe});
    sl_notify(&engine->source.listener, SL_MESSAGE_PLAIN, "Restart now comes back to this");
    sl_recipe_release(recipe);
}

void sl_engine_seek(SlEngine *engine, int64_t position)
{
    SlError err;
    const int64_t before = engine->source.position;
    if (engine->source.world) { return; }
    check(engine, sl_source_seek(&engine->source, SL_MIN(position, last_position(engine->source.desc)), &err),
          SL_MESSAGE_REFUSAL, &err);
    engine->unseen |= engine->source.position != before;
}

void sl_engine_take_over(SlEngine *engine, const SlLook *look, const atomic_bool *stop)
{
    SlError err;
    engine->unseen |= check(engine, sl_source_take_over(&engine->source, look, stop, &err), SL_MESSAGE_REFUSAL, &err);
}

void sl_engine_catch_up(SlEngine *engine)
{
    SlError err;
    if (engine->unseen) { feed_outputs(engine); }
    if (engine->recorder && !sl_recorder_check(engine->recorder, &err)) { drop_recorder(engine, &err); }
}

// Returns whether the file now ends with the world as it is.
static bool stop_recording(SlEngine *engine)
{
    SlError err;
    const SlFrame *last = sl_source_frame(&engine->source, SL_FRAME_PARTICLES | SL_FRAME_STATE, &err);
    check(engine, last, SL_MESSAGE_FAILURE, &err);
    const bool is_whole = check(engine, sl_recorder_close(engine->recorder, last, &err), SL_MESSAGE_FAILURE, &err);
    if (is_whole) {
        sl_notify(&engine->source.listener, SL_MESSAGE_PLAIN, "Saved the recording as %s", engine->record_path.text);
    }
    engine->recorder = NULL;
    return is_whole && last && sl_file_info(engine->record_path.text).is_regular;
}

void sl_engine_toggle_recording(SlEngine *engine)
{
    sl_engine_catch_up(engine);
    SlError err;
    SlOutput claim;
    if (engine->recorder) {
        stop_recording(engine);
    } else if (!engine->source.world) {
        sl_notify(&engine->source.listener, SL_MESSAGE_REFUSAL, "A replay cannot be recorded; take it over first");
    } else if (check(engine,
                     sl_output_claim_numbered(&claim, "somelife", ".rec", &err) &&
                         start_recording(engine, &claim, &err),
                     SL_MESSAGE_REFUSAL, &err)) {
        sl_notify(&engine->source.listener, SL_MESSAGE_PLAIN, "Recording to %s", engine->record_path.text);
        record(engine);
    }
}

void sl_engine_close(SlEngine *engine, double fps)
{
    sl_engine_catch_up(engine);
    if (engine->recorder && stop_recording(engine)) {
        sl_keeper_note_saved_world(&engine->keeper, engine->record_path.text);
    }
    sl_write_last_world(engine);
    sl_keeper_close(&engine->keeper);
    sl_write_reports(engine, fps);
    free_parts(engine, true);
}

void sl_engine_cancel(SlEngine *engine)
{
    sl_keeper_close(&engine->keeper);
    free_parts(engine, false);
}
