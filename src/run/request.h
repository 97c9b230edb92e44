// What a host can ask of a run.
#pragma once
#include "backend/choice.h"
#include "frame/frame.h"
#include "world/command.h"

typedef enum SlRequestKind {
    SL_REQUEST_COMMAND,    // command; a replay ignores it
    SL_REQUEST_STEP,       // direction: pauses, then takes one step; -1 goes back in a replay
    SL_REQUEST_SEEK,       // frame, of a replay
    SL_REQUEST_TAKE_OVER,  // look, if has_look: turns a replay live, from the frame that is shown
    SL_REQUEST_BACKEND,    // backend
    SL_REQUEST_START_HERE, // makes the present moment the recipe's start
    SL_REQUEST_SAVE_AS,    // see sl_session_save_as
    // These pick a name in the working directory that overwrites nothing, and answer with a message.
    SL_REQUEST_RECORD, // starts or stops
    SL_REQUEST_SAVE_WORLD,
    SL_REQUEST_SAVE_RECIPE,
} SlRequestKind;

typedef struct SlRequest {
    SlRequestKind kind;
    SlCommand command;
    const SlFrame *saved; // that holds the command's `state`
    int direction;
    int64_t frame;
    SlBackendChoice backend;
    bool has_look;
    SlLook look;
} SlRequest;

// Whoever keeps a request holds on to what it points to.
void sl_request_retain(const SlRequest *request);
void sl_request_release(const SlRequest *request);
