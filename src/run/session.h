// A run: a live world or a replay on its own thread, with its recorder and video. Hosts drive it through this header,
// from one thread, and no call here waits for a step.
#pragma once
#include "base/message.h"
#include "frame/frame.h"
#include "platform/path.h"
#include "run/request.h"
#include "run/status.h"

typedef struct SlSession SlSession;

SlStatus sl_session_status(SlSession *session);
// The newest frame, to release. Never NULL. The same pointer for as long as nothing has changed.
const SlFrame *sl_session_frame(SlSession *session);
SlPath sl_session_recording(SlSession *session);              // the one that was begun last, or empty
bool sl_session_take_saved(SlSession *session, SlPath *path); // each world or recipe, once it is written
bool sl_session_take_message(SlSession *session, SlMessage *message);

// Requests are queued, and done in order.
void sl_session_request(SlSession *session, SlRequest request);
static inline void sl_session_send(SlSession *session, SlCommand command)
{
    sl_session_request(session, (SlRequest){SL_REQUEST_COMMAND, .command = command});
}
void sl_session_set_shot(SlSession *session, SlShot shot); // what the user sees, for a recording to keep
// Saves the world, or for a name that ends in .txt its recipe, and answers with a message.
void sl_session_save_as(SlSession *session, const char *path);
void sl_session_set_playback(SlSession *session, SlPlayback playback);

// Creates an empty file with a free name such as "somelife-003.png" in the working directory, and gives
// its path from the root: whoever started the program from a menu does not know that directory.
bool sl_claim_file_name(const char *extension, SlPath *path, SlError *err);
