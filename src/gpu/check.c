#include "gpu/gpu.h"
#include "world/world.h"
#include <string.h>

enum { STEPS = 12 };

// Small, and with some of all that the shaders do.
static const char RECIPE[] =
    "window 240 160\nedges wrap\nfriction 0.1\n"
    "particles red 250\nparticles green 250\n"
    "rule red red 6 40 -0.08\nrule red green 4 55 0.05\nrule green red 9 30 -0.2\n"
    "fill plant disc 60 60 30\nfill water rect 120 100 100 40\nfill wall line 20 140 200 20 3\n"
    "wind 2 0 rect 0 0 40 40\nstir red 0.3\nsense green plant 20 -0.4\n"
    "meet green plant 0.3 make empty breed\nmeet red water 0.05 die\n";

// `gpu` is NULL for the CPU.
static bool hash_after_steps(const SlRecipe *recipe, SlGpu *gpu, uint64_t *hash, SlError *err)
{
    SlWorld *world = sl_world_create(&(SlWorldDesc){.threads = 1}, recipe, 1, err);
    bool done = world != NULL;
    if (done && gpu) {
        SlBackend *backend = sl_gpu_backend_create(gpu, err);
        done = backend && sl_world_set_backend(world, backend, err);
    }
    for (int step = 0; done && step < STEPS; step++) { done = sl_world_step(world, NULL, err) == SL_STEP_DONE; }
    done = done && sl_world_hash(world, hash, err);
    sl_world_destroy(world);
    return done;
}

bool sl_gpu_check(SlGpu *gpu, SlError *err)
{
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_parse(RECIPE, strlen(RECIPE), "self-check", &messages);
    if (!recipe) { sl_fail(err, "%s", messages.data ? messages.data : "not enough memory"); }
    sl_buffer_free(&messages);
    uint64_t expected = 0, found = 0;
    const bool stepped =
        recipe && hash_after_steps(recipe, NULL, &expected, err) && hash_after_steps(recipe, gpu, &found, err);
    sl_recipe_release(recipe);
    return stepped && (found == expected || sl_fail(err, "%s gives other bits than the CPU", sl_gl_device_name()));
}
