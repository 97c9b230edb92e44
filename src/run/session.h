// A run: a live world or a replay on its own thread, with its recorder and video. Hosts drive it through this header,
// from one thread, and no call here waits for a step.
#pragma once
#include "cli/config.h"
#include "cli/options.h"
#include "frame/frame.h"
#include "run/status.h"
#include "world/command.h"

typedef struct SlSession SlSession;

// Something to tell the user: where a file went, or why something failed.
typedef struct SlNotice {
    bool is_error;
    char text[1024];
} SlNotice;

SlStatus sl_session_status(SlSession *session);
// The newest frame, to release. Never NULL. The same pointer for as long as nothing has changed.
const SlFrame *sl_session_frame(SlSession *session);
bool sl_session_take_notice(SlSession *session, SlNotice *notice);
// The file of the recipe that the run began with, or NULL.
const char *sl_session_recipe_path(const SlSession *session);

// All of these are queued and done in order. A replay ignores Commands.
void sl_session_send(SlSession *session, const SlCommand *command);
void sl_session_set_playback(SlSession *session, SlPlayback playback);
void sl_session_step(SlSession *session, int direction); // pauses, then one step; -1 goes back in a replay
void sl_session_seek(SlSession *session, int64_t frame); // in a replay
void sl_session_take_over(SlSession *session);           // turns a replay live, from the frame that is shown
void sl_session_take_over_with(SlSession *session, const SlLook *look); // for a host that has a look of its own
void sl_session_set_backend(SlSession *session, SlBackendChoice backend);
// These pick a name in the working directory that overwrites nothing, and answer with a notice.
void sl_session_toggle_recording(SlSession *session);
void sl_session_save_world(SlSession *session);
void sl_session_save_recipe(SlSession *session);

// Creates an empty file with a free name such as "somelife-003.png" in the working directory, and gives
// its path from the root: whoever started the program from a menu does not know that directory.
bool sl_claim_file_name(const char *extension, SlPath *path, SlError *err);
