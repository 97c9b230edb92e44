// What particles obey, as plain data. Lengths are pixels, time is steps.
#pragma once
#include "dual/creature_laws.h"
#include <stdbool.h>

enum {
    SL_MAX_WORLD_SIDE = 32768,
    SL_MAX_PARTICLES = 50000000,
    SL_MAX_SPECIES = 64,
    SL_MAX_FORCE = 60,       // of one rule, and so of PEAK and CORE
    SL_MAX_CUT = 1000000000, // FIRST and SECOND
    SL_MAX_RULES_PER_PAIR = 1024,
    SL_MAX_SPEED = 128, // along each axis
};

typedef enum SlForceLaw { SL_LAW_RAMP, SL_LAW_ORIGINAL, SL_LAW_TENT, SL_LAW_COUNT } SlForceLaw;

// How `mover` is moved by `source`. A positive peak repels.
typedef struct SlRule {
    int mover, source; // species
    float first, second, peak;
} SlRule;

typedef struct SlPhysics {
    int width, height;
    bool wrap;
    SlForceLaw law;
    float core; // the tent law's repulsion at distance 0
    int species_count;
    float friction[SL_MAX_SPECIES];
    const SlRule *rules;
    int rule_count;
    const SlCreatureLaws *genes; // NULL, or the tables of the genes that multiply rules
} SlPhysics;

// The force of one rule at a distance, as the step computes it. For plots.
float sl_rule_force(const SlRule *rule, SlForceLaw law, float core, float distance);
