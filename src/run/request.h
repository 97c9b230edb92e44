// What a host can ask of a run.
#pragma once
#include "backend/choice.h"
#include "world/command.h"

typedef enum SlRequestKind {
    SL_REQUEST_COMMAND,   // command; a replay ignores it
    SL_REQUEST_STEP,      // direction: pauses, then takes one step; -1 goes back in a replay
    SL_REQUEST_SEEK,      // frame, of a replay
    SL_REQUEST_TAKE_OVER, // look, if has_look: turns a replay live, from the frame that is shown
    SL_REQUEST_BACKEND,   // backend
    // These pick a name in the working directory that overwrites nothing, and answer with a message.
    SL_REQUEST_RECORD, // starts or stops
    SL_REQUEST_SAVE_WORLD,
    SL_REQUEST_SAVE_RECIPE,
} SlRequestKind;

typedef struct SlRequest {
    SlRequestKind kind;
    SlCommand command; // whoever keeps the request retains its recipe
    int direction;
    int64_t frame;
    SlBackendChoice backend;
    bool has_look;
    SlLook look;
} SlRequest;
