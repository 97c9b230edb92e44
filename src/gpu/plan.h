// How a world is cut into bins, and a step into dispatches. No choice here changes a result. No OpenGL.
#pragma once
#include "dual/gpu_layout.h"
#include "life/groups.h"

enum {
    SL_GPU_MAX_ROWS = 16384,
    // Of all the loops of one invocation together. llvmpipe silently ends them after 65,535.
    SL_GPU_MAX_TURNS = 60000,
};

// The shaders' uniform block, and what chooses their variant.
typedef struct SlGpuPlan {
    struct {
        SlGpuWorld world;
        SlGpuSpecies kinds[SL_MAX_SPECIES];
        SlGpuGrid grids[SL_MAX_GROUPS];
        SlGpuReach reaches[SL_MAX_GROUPS][SL_MAX_SPECIES];
    } uniforms;
    SlGroups groups;
    bool is_tight;     // see forces.glsl
    int rows_in_reach; // in all grids
    int images;        // the most places from which a particle looks: a wrapped world has four near a corner
} SlGpuPlan;

SlGroups sl_gpu_groups(const SlRuleTable *table, const SlCensus *census);
// `creature_reach` is the furthest that anything looks for partners or bonds.
SlGpuPlan sl_gpu_plan(const SlRuleTable *table, const SlCensus *census, float creature_reach, int particle_count);
float sl_gpu_reach(const SlGpuPlan *plan, int species); // of the forces on it
size_t sl_gpu_bins_size(const SlGpuPlan *plan);         // bytes

// A driver resets the card when a dispatch runs for seconds, and no invocation may pass SL_GPU_MAX_TURNS.
typedef struct SlGpuSplit {
    int layers; // of rules, in each dispatch
    int slices; // each takes a part of every row of sources
    int movers; // in each dispatch
} SlGpuSplit;

// `pair_budget` is the most pairs that one dispatch should look at.
SlGpuSplit sl_gpu_split(const SlGpuPlan *plan, const SlGpuStatus *status, double pair_budget);
// How many particles a dispatch takes, if each looks `passes` times at all that may be in its reach.
int sl_gpu_movers(const SlGpuPlan *plan, const SlGpuStatus *status, double passes, double pair_budget);
