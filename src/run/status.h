// How a run stands, for the hosts and their controls.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// What a host sets directly.
typedef struct SlPlayback {
    bool paused;
    double speed;       // steps, or recorded frames, for each frame shown; 1/16 to 64
    bool reverse, loop; // in a replay
} SlPlayback;

typedef struct SlStatus {
    SlPlayback playback;
    bool is_replay, is_recording;
    int64_t position, length; // in a replay: the frame shown, and how many there are
    float between; // in slow motion, how far the particles are shown on their way from the step before; else 1
    bool can_undo, can_redo;
    const char *backend; // "cpu" or "gpu"
    double step_ms;      // lately
    double fps;          // lately
    bool is_starting;    // the frame is a recording's last, and the world has yet to catch up with it
    bool busy;           // something that was sent has yet to show in a frame
    bool finished;       // --steps was reached, a signal came, or the run failed
} SlStatus;
