// Telling by its content what a file is.
#pragma once
#include "frame/frame.h"

typedef enum SlFileContent {
    SL_CONTENT_OTHER,     // a recipe, or something to make one of
    SL_CONTENT_WORLD,     // to resume; or a picture that has lost its world, which resuming explains
    SL_CONTENT_RECORDING, // to play
} SlFileContent;

SlFileContent sl_file_content(const char *path);
// The frame of a saved world, with its exact state, to release; or NULL with `err` set.
const SlFrame *sl_read_saved_world(const char *path, SlError *err);
