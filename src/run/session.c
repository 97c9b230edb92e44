// The host's side of a session.
#include "platform/clock.h"
#include "run/session_state.h"
#include "text/words.h"
#include <string.h>

// A step that has run this long gives way to the user's input, and is done again afterwards.
static const double PATIENCE_SECONDS = 0.25;

bool sl_session_open(SlSession *session, const SlRunDesc *desc, const SlHost *host)
{
    *session = (SlSession){.desc = desc, .host = host, .playback = {.speed = 1}, .parts = host->parts};
    sl_monitor_init(&session->monitor);
    if (sl_run_resimulates(desc)) {
        session->newest = sl_frame_retain(desc->first);
        session->newest_status = (SlStatus){.backend = "cpu", .is_starting = true};
    }
    SlError err;
    if (!sl_thread_create(&session->thread, sl_session_simulate, session, &err)) {
        sl_buffer_printf(&session->log, "somelife: %s\n", err.message);
        session->failed = true;
        session->stopping = true;
        return false;
    }
    sl_monitor_lock(&session->monitor);
    while (!session->newest && !session->ended) { sl_monitor_wait(&session->monitor); }
    sl_monitor_unlock(&session->monitor);
    sl_session_tick(session, false);
    return session->shown != NULL;
}

static float share_of_step(SlSession *session, const SlFrame *before, bool advance)
{
    const SlPlayback playback = session->status.playback;
    if (before && session->shown && before->step != session->shown->step) { session->steps_since_shown = 0; }
    if (playback.paused || playback.speed >= 1) { session->steps_since_shown = 1; }
    session->steps_since_shown = SL_MIN(session->steps_since_shown + (advance ? playback.speed : 0), 1);
    const bool goes_back = playback.reverse && session->status.is_replay && !playback.paused;
    return (float)(goes_back ? SL_MIN(1 + playback.speed - session->steps_since_shown, 1) : session->steps_since_shown);
}

bool sl_session_tick(SlSession *session, bool advance)
{
    sl_monitor_lock(&session->monitor);
    const SlFrame *before = session->shown;
    session->shown = sl_frame_retain(session->newest);
    const double fps = session->status.fps;
    session->status = session->newest_status;
    session->status.fps = fps;
    session->status.playback = session->playback;
    session->status.busy = session->requests_done < session->requests_sent;

    const SlPlayback playback = session->playback;
    if (advance && !playback.paused) {
        // A slow simulation builds up no debt to pay off later in a rush.
        session->steps_due = SL_MIN(session->steps_due + playback.speed, SL_MAX(playback.speed, 1));
    }
    const bool interrupted = session->may_interrupt && (session->requests.count > 0 || playback.paused);
    if (interrupted && session->working_since > 0 && sl_now() - session->working_since > PATIENCE_SECONDS) {
        session->abandon = true;
    }
    const bool has_work =
        session->steps_due >= 1 || session->requests.count > 0 || session->parts != session->host->parts;
    session->parts = session->host->parts;
    if (has_work) { sl_monitor_notify(&session->monitor); }
    sl_monitor_unlock(&session->monitor);

    const bool is_new = session->shown != before;
    session->status.between = share_of_step(session, before, advance);
    sl_frame_release(before);
    return is_new;
}

void sl_session_wait(SlSession *session, double deadline)
{
    sl_monitor_lock(&session->monitor);
    while ((session->steps_due >= 1 || session->working_since > 0) && sl_now() < deadline) {
        sl_monitor_wait_until(&session->monitor, deadline);
    }
    sl_monitor_unlock(&session->monitor);
}

void sl_session_print_log(SlSession *session)
{
    sl_monitor_lock(&session->monitor);
    if (session->log.size > 0) { sl_report("%.*s", (int)session->log.size - 1, session->log.data); }
    sl_buffer_truncate(&session->log, 0);
    sl_monitor_unlock(&session->monitor);
}

void sl_session_stop(SlSession *session, double mean_fps)
{
    if (session->stopping) { return; }
    sl_frame_release(session->shown);
    session->shown = NULL;
    sl_monitor_lock(&session->monitor);
    session->stopping = true;
    session->abandon = true;
    session->mean_fps = mean_fps;
    sl_monitor_notify(&session->monitor);
    sl_monitor_unlock(&session->monitor);
    sl_thread_join(session->thread);
}

bool sl_session_close(SlSession *session)
{
    sl_session_print_log(session);
    sl_frame_release(session->newest);
    for (int i = 0; i < session->requests.count; i++) { sl_request_release(&session->requests.items[i]); }
    SL_ARRAY_FREE(&session->requests);
    SL_ARRAY_FREE(&session->save_paths);
    SL_ARRAY_FREE(&session->saved);
    sl_buffer_free(&session->log);
    sl_monitor_destroy(&session->monitor);
    return !session->failed;
}

SlStatus sl_session_status(SlSession *session) { return session->status; }

const SlFrame *sl_session_frame(SlSession *session) { return sl_frame_retain(session->shown); }

SlPath sl_session_recording(SlSession *session)
{
    sl_monitor_lock(&session->monitor);
    const SlPath path = session->recording;
    sl_monitor_unlock(&session->monitor);
    return path;
}

bool sl_session_take_saved(SlSession *session, SlPath *path)
{
    sl_monitor_lock(&session->monitor);
    const bool has_one = session->saved.count > 0;
    if (has_one) {
        *path = session->saved.items[0];
        SL_ARRAY_REMOVE(&session->saved, 0);
    }
    sl_monitor_unlock(&session->monitor);
    return has_one;
}

bool sl_session_take_message(SlSession *session, SlMessage *message)
{
    sl_monitor_lock(&session->monitor);
    const bool any = session->message_count > 0;
    if (any) {
        *message = session->messages[0];
        memmove(session->messages, session->messages + 1, (size_t)--session->message_count * sizeof *message);
    }
    sl_monitor_unlock(&session->monitor);
    return any;
}

void sl_session_set_shot(SlSession *session, SlShot shot)
{
    sl_monitor_lock(&session->monitor);
    session->shot = shot;
    sl_monitor_unlock(&session->monitor);
}

void sl_session_set_playback(SlSession *session, SlPlayback playback)
{
    sl_monitor_lock(&session->monitor);
    session->status.playback = session->playback = playback;
    if (playback.paused) { session->steps_due = 0; }
    sl_monitor_unlock(&session->monitor);
}

// The next tick hands it over, together with all else from the same moment.
void sl_session_request(SlSession *session, SlRequest request)
{
    if (request.kind == SL_REQUEST_STEP) {
        SlPlayback playback = session->status.playback;
        playback.paused = true;
        sl_session_set_playback(session, playback);
    }
    sl_monitor_lock(&session->monitor);
    if (SL_ARRAY_ADD(&session->requests, request)) {
        sl_request_retain(&request);
        session->requests_sent++;
        session->status.busy = true;
    }
    sl_monitor_unlock(&session->monitor);
}

void sl_session_save_as(SlSession *session, const char *path)
{
    sl_monitor_lock(&session->monitor);
    const bool is_queued = SL_ARRAY_ADD(&session->save_paths, sl_path(path));
    sl_monitor_unlock(&session->monitor);
    if (is_queued) { sl_session_request(session, (SlRequest){.kind = SL_REQUEST_SAVE_AS}); }
}
