// The simulation's side of a session.
#include "platform/clock.h"
#include "run/saving.h"
#include "run/session_state.h"

static const double IDLE_CHECK_SECONDS = 0.25;    // how soon a paused run hears of a failed write
static const double LONGEST_BATCH_SECONDS = 0.05; // at high speed, a frame is shown at least this often
static const double STEP_TIME_SMOOTHING = 0.1;

// What the host asked for since the last time.
typedef struct Work {
    SlRequests requests;
    int steps;
    SlPlayback playback;
    SlFrameParts parts;
    bool stopping;
    SlShot shot;
} Work;

static void on_message(void *context, const SlMessage *message)
{
    SlSession *session = context;
    sl_monitor_lock(&session->monitor);
    session->message_count = SL_MIN(session->message_count + 1, SL_MESSAGES_KEPT);
    session->messages[session->message_count - 1] = *message;
    if (message->severity >= SL_MESSAGE_WARNING) { sl_buffer_printf(&session->log, "somelife: %s\n", message->text); }
    session->failed |= message->severity == SL_MESSAGE_FAILURE;
    sl_monitor_unlock(&session->monitor);
}

static void take_work(SlSession *session, Work *work)
{
    sl_monitor_lock(&session->monitor);
    if (!session->stopping && session->steps_due < 1 && session->requests.count == 0 && session->parts == work->parts) {
        sl_monitor_wait_until(&session->monitor, sl_now() + IDLE_CHECK_SECONDS);
    }
    SlRequests emptied = work->requests;
    emptied.count = 0;
    emptied.failed = false;
    *work = (Work){session->requests, (int)session->steps_due, session->playback,
                   session->parts,    session->stopping,       session->shot};
    session->requests = emptied;
    session->steps_due -= work->steps;
    session->abandon = session->stopping;
    session->working_since = sl_now();
    session->may_interrupt = work->steps > 0;
    sl_monitor_unlock(&session->monitor);
}

// An empty `path` takes a free name.
static void save(SlSession *session, SlEngine *engine, SlPath path, bool is_recipe)
{
    if (!(is_recipe ? sl_save_recipe : sl_save_world)(&engine->source, &path)) { return; }
    if (is_recipe) {
        sl_keeper_note_saved_recipe(&engine->keeper);
    } else {
        sl_keeper_note_saved_world(&engine->keeper, path.text);
    }
    sl_monitor_lock(&session->monitor);
    SL_ARRAY_ADD(&session->saved, path);
    sl_monitor_unlock(&session->monitor);
}

static void save_as(SlSession *session, SlEngine *engine)
{
    sl_monitor_lock(&session->monitor);
    const SlPath path = session->save_paths.items[0];
    SL_ARRAY_REMOVE(&session->save_paths, 0);
    sl_monitor_unlock(&session->monitor);
    save(session, engine, path, sl_names_recipe_file(path.text));
}

static void serve(SlSession *session, SlEngine *engine, const SlRequest *request)
{
    SlError err;
    switch (request->kind) {
    case SL_REQUEST_COMMAND: sl_engine_apply(engine, &request->command); break;
    case SL_REQUEST_STEP:
        if (!engine->finished && (request->direction > 0 || !engine->source.world)) {
            sl_engine_advance(engine, request->direction, &session->abandon);
        }
        break;
    case SL_REQUEST_SEEK: sl_engine_seek(engine, request->frame); break;
    case SL_REQUEST_TAKE_OVER:
        sl_engine_take_over(engine, request->has_look ? &request->look : NULL, &session->stopping);
        break;
    case SL_REQUEST_BACKEND:
        if (!sl_source_set_backend(&engine->source, request->backend, &err)) {
            sl_notify(&engine->source.listener, SL_MESSAGE_REFUSAL, "%s", err.message);
        }
        break;
    case SL_REQUEST_START_HERE: sl_engine_start_here(engine); break;
    case SL_REQUEST_SAVE_AS: save_as(session, engine); break;
    case SL_REQUEST_RECORD: sl_engine_toggle_recording(engine); break;
    case SL_REQUEST_SAVE_WORLD:
    case SL_REQUEST_SAVE_RECIPE: save(session, engine, sl_path(""), request->kind == SL_REQUEST_SAVE_RECIPE); break;
    }
}

static void serve_all(SlSession *session, SlEngine *engine, const Work *work)
{
    const SlRequest *requests = work->requests.items;
    const int count = work->requests.count;
    for (int i = 0; i < count; i++) {
        const bool superseded =
            requests[i].kind == SL_REQUEST_SEEK && i + 1 < count && requests[i + 1].kind == SL_REQUEST_SEEK;
        if (!superseded) { serve(session, engine, &requests[i]); }
        sl_request_release(&requests[i]);
    }
}

static void play(SlEngine *engine, const Work *work)
{
    // Only a video and a log need the frames that are not shown.
    const int64_t left = sl_engine_steps_left(engine);
    const int frames = left < 0 || work->playback.reverse ? work->steps : (int)SL_MIN(work->steps, left);
    const int stride = engine->source.desc->outputs.video || engine->log ? 1 : frames;
    for (int done = 0; done < frames && !engine->finished; done += stride) {
        const SlAdvance result = sl_engine_advance(engine, work->playback.reverse ? -stride : stride, NULL);
        if (result == SL_AT_END && work->playback.loop) {
            sl_engine_seek(engine, work->playback.reverse ? INT64_MAX : 0);
        }
        if (result != SL_ADVANCED) { return; }
    }
}

static void simulate(SlSession *session, SlEngine *engine, int steps)
{
    const double deadline = sl_now() + LONGEST_BATCH_SECONDS;
    for (int done = 0; done < steps && !engine->finished && sl_now() < deadline; done++) {
        if (sl_engine_advance(engine, 1, &session->abandon) != SL_ADVANCED) { return; }
    }
}

static void publish(SlSession *session, SlEngine *engine, const Work *work, double step_ms)
{
    SlError err;
    const SlFrame *frame = sl_source_frame(&engine->source, work->parts, &err);
    if (!frame && !(engine->finished && session->failed)) {
        sl_notify(&engine->source.listener, SL_MESSAGE_FAILURE, "%s", err.message);
    }
    engine->finished |= !frame;
    SlStatus status = {.is_recording = engine->recorder != NULL, .step_ms = step_ms, .finished = engine->finished};
    sl_source_describe(&engine->source, &status);

    sl_monitor_lock(&session->monitor);
    const SlFrame *replaced = frame ? session->newest : NULL;
    if (frame) { session->newest = sl_frame_retain(frame); }
    if (status.is_recording && !session->newest_status.is_recording) { session->recording = engine->record_path; }
    session->newest_status = status;
    session->requests_done += (uint64_t)work->requests.count;
    session->working_since = 0;
    sl_monitor_notify(&session->monitor);
    sl_monitor_unlock(&session->monitor);
    sl_frame_release(replaced);
}

static void work_until_stopped(SlSession *session, SlEngine *engine, SlFrameParts parts)
{
    Work work = {.parts = parts};
    double step_ms = 0;
    publish(session, engine, &work, step_ms);
    while (session->newest) {
        take_work(session, &work);
        const int64_t steps_before = engine->source.steps;
        const double seconds_before = engine->source.seconds;
        engine->source.shot = work.shot;
        serve_all(session, engine, &work);
        if (engine->source.world) {
            simulate(session, engine, work.stopping ? 0 : work.steps);
        } else {
            play(engine, &work);
            sl_engine_finish_film(engine, &session->stopping);
        }
        // While the world runs, an edit waits for the next step's frame, so that slow motion records no extra ones.
        if (work.playback.paused || !engine->source.world) { sl_engine_catch_up(engine); }
        if (engine->source.steps > steps_before) {
            const double latest =
                1e3 * (engine->source.seconds - seconds_before) / (double)(engine->source.steps - steps_before);
            step_ms = step_ms > 0 ? step_ms + STEP_TIME_SMOOTHING * (latest - step_ms) : latest;
        }
        if (work.stopping) { break; }
        publish(session, engine, &work, step_ms);
        sl_keeper_tick(&engine->keeper, sl_now());
    }
    SL_ARRAY_FREE(&work.requests);
}

static SlFrameParts read_parts(SlSession *session)
{
    sl_monitor_lock(&session->monitor);
    const SlFrameParts parts = session->parts;
    sl_monitor_unlock(&session->monitor);
    return parts;
}

// Before the engine closes, since the frame may lie on its graphics card.
static void drop_newest(SlSession *session)
{
    sl_monitor_lock(&session->monitor);
    const SlFrame *newest = session->newest;
    session->newest = NULL;
    sl_monitor_unlock(&session->monitor);
    sl_frame_release(newest);
}

void sl_session_simulate(void *context)
{
    SlSession *session = context;
    SlEngine engine;
    const SlFrameParts parts = read_parts(session);
    if (sl_engine_open(&engine, session->desc, session->host, (SlListener){on_message, session}, &session->stopping)) {
        work_until_stopped(session, &engine, parts);
        drop_newest(session);
        sl_engine_close(&engine, session->mean_fps);
    }
    sl_monitor_lock(&session->monitor);
    session->last_world = engine.keeper.newest;
    session->newest_status.finished = session->ended = true;
    sl_monitor_notify(&session->monitor);
    sl_monitor_unlock(&session->monitor);
}
