// The settings of somelife.conf.
#pragma once
#include "containers/buffer.h"
#include "platform/file.h"

typedef struct SlConfig {
    SlPath path;     // the file that was used; empty if none
    int target_fps;  // 0 is unlimited
    int threads;     // 0 is all cores
    int undo_memory; // MiB
    bool vsync;
    float ui_scale; // 0 follows the screen
} SlConfig;

// Reads `path`, or for NULL the first config that exists. Each bad line is added to `messages` and its key keeps its
// default. Fails only where the file cannot be read.
bool sl_config_load(const char *path, SlConfig *config, SlBuffer *messages, SlError *err);
const char *sl_config_key(int index); // NULL past the last
