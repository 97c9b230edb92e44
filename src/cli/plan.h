// All that is settled before a run starts: its settings, its source, and that its outputs are safe to write.
#pragma once
#include "cli/config.h"
#include "cli/options.h"
#include "record/replay.h"
#include "world/world.h"

typedef struct SlPlan {
    const SlOptions *options;
    SlConfig config;
    SlWorldDesc world;
    int frame_rate;   // 0 is unlimited
    bool prints_once; // --fetch, with no terminal to take over

    const SlRecipe *recipe; // the first frame's
    SlPath recipe_path;     // empty unless the source is a recipe
    uint64_t seed;
    SlReplay *replay;     // for --replay, and for --resume where the last frame has to be simulated again
    const SlFrame *first; // the first frame for --replay, the last for --resume
    int64_t first_index;
} SlPlan;

// Reports whatever goes wrong, and warnings, on stderr. Free the plan whether or not this succeeds.
SlExit sl_plan_make(SlPlan *plan, const SlOptions *options);
void sl_plan_free(SlPlan *plan);
// Whether the run starts with a wait, while a recording that was cut short is simulated up to its last frame.
static inline bool sl_plan_resimulates(const SlPlan *plan) { return plan->options->resume && plan->replay; }

// Reads a recipe file or, where there is no such file, a bundled recipe, and reports its errors and warnings on stderr.
SlRecipe *sl_load_named_recipe(const char *name, SlPath *path);
bool sl_is_recording(const char *path);
