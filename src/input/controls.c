#include "input/controls.h"
#include "input/choices.h"
#include "platform/process.h"

static void send(SlSession *session, SlCommandKind kind) { sl_session_send(session, (SlCommand){.kind = kind}); }

static void restart(SlSession *session, bool new_seed)
{
    send(session, SL_COMMAND_CHECKPOINT);
    sl_session_send(session, (SlCommand){SL_COMMAND_RESTART, .has_seed = new_seed, .seed = sl_draw_seed()});
}

static void skip(SlSession *session, const SlStatus *status, int hundredths)
{
    const int64_t distance = status->length * hundredths / 100;
    const int64_t at_least_one = hundredths > 0 ? SL_MAX(distance, 1) : SL_MIN(distance, -1);
    sl_session_request(session, (SlRequest){SL_REQUEST_SEEK,
                                            .frame = SL_CLAMP(status->position + at_least_one, 0, status->length - 1)});
}

static bool change_playback(SlSession *session, SlPlayback playback, SlControl control, int argument)
{
    switch (control) {
    case SL_CONTROL_PAUSE: playback.paused = !playback.paused; break;
    case SL_CONTROL_SPEED: playback.speed = sl_next_speed(playback.speed, argument); break;
    case SL_CONTROL_REVERSE: playback.reverse = !playback.reverse; break;
    case SL_CONTROL_LOOP: playback.loop = !playback.loop; break;
    default: return false;
    }
    sl_session_set_playback(session, playback);
    return true;
}

bool sl_run_control(SlSession *session, SlControl control, int argument)
{
    const SlStatus status = sl_session_status(session);
    // Playing on from the end would show nothing, so it starts over.
    if (control == SL_CONTROL_PAUSE && status.playback.paused && !status.busy && sl_replay_has_ended(&status)) {
        sl_session_request(session, (SlRequest){SL_REQUEST_SEEK, .frame = status.length - 1 - status.position});
    }
    switch (control) {
    case SL_CONTROL_STEP: sl_session_request(session, (SlRequest){SL_REQUEST_STEP, .direction = argument}); break;
    case SL_CONTROL_RESTART: restart(session, false); break;
    case SL_CONTROL_NEW_SEED: restart(session, true); break;
    case SL_CONTROL_UNDO: send(session, SL_COMMAND_UNDO); break;
    case SL_CONTROL_REDO: send(session, SL_COMMAND_REDO); break;
    case SL_CONTROL_CLEAR_HISTORY: send(session, SL_COMMAND_CLEAR_HISTORY); break;
    case SL_CONTROL_RECORD: sl_session_request(session, (SlRequest){.kind = SL_REQUEST_RECORD}); break;
    case SL_CONTROL_SAVE_WORLD: sl_session_request(session, (SlRequest){.kind = SL_REQUEST_SAVE_WORLD}); break;
    case SL_CONTROL_SAVE_RECIPE: sl_session_request(session, (SlRequest){.kind = SL_REQUEST_SAVE_RECIPE}); break;
    case SL_CONTROL_SEEK: skip(session, &status, argument); break;
    case SL_CONTROL_TAKE_OVER: sl_session_request(session, (SlRequest){.kind = SL_REQUEST_TAKE_OVER}); break;
    default: return change_playback(session, status.playback, control, argument);
    }
    return true;
}
