#include "gpu/gpu.h"
#include "world/world.h"

// A tiny world: `species` more of them, with a rule for every pair of those, follow its lines.
typedef struct Trial {
    const char *lines;
    int steps, species, particles_each, reach;
} Trial;

// Between them they have some of all that the shaders do, and each is of a kind that a driver has got wrong.
static const Trial TRIALS[] = {
    {"window 240 160\nedges wrap\nfriction 0.1\n"
     "particles red 250\nparticles green 250\n"
     "rule red red 6 40 -0.08\nrule red green 4 55 0.05\nrule green red 9 30 -0.2\n"
     "fill plant disc 60 60 30\nfill water rect 120 100 100 40\nfill wall line 20 140 200 20 3\n"
     "wind 2 0 rect 0 0 40 40\nstir red 0.3\nsense green plant 20 -0.4\n"
     "meet green plant 0.3 make empty breed\nmeet red water 0.05 die\n",
     .steps = 12},
    {"window 690 690\nfriction 0.2\n", .steps = 4, .species = 4, .particles_each = 1000, .reach = 80},
    {"window 42 300\nlaw tent 2\nedges wrap\n", .steps = 4, .species = 64, .particles_each = 4, .reach = 40},
};

static const SlRecipe *recipe_of(const Trial *trial, SlError *err)
{
    SlBuffer text = {0}, messages = {0};
    sl_buffer_printf(&text, "%s", trial->lines);
    for (int i = 0; i < trial->species; i++) {
        sl_buffer_printf(&text, "color c%d ffffff\nparticles c%d %d\n", i, i, trial->particles_each);
    }
    for (int pair = 0; pair < trial->species * trial->species; pair++) {
        sl_buffer_printf(&text, "rule c%d c%d 5 %d %de-2\n", pair / trial->species, pair % trial->species, trial->reach,
                         pair % 11 - 5);
    }
    const SlRecipe *recipe = text.failed ? NULL : sl_recipe_parse(text.data, text.size, "self-check", &messages);
    if (!recipe) { sl_fail(err, "%s", messages.data ? messages.data : "not enough memory"); }
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
    return recipe;
}

// `gpu` is NULL for the CPU.
static bool hash_after_steps(const SlRecipe *recipe, int steps, SlGpu *gpu, uint64_t *hash, SlError *err)
{
    SlWorld *world = sl_world_create(&(SlWorldDesc){.threads = 1}, recipe, 1, err);
    bool done = world != NULL;
    if (done && gpu) {
        SlBackend *backend = sl_gpu_backend_create(gpu, err);
        done = backend && sl_world_set_backend(world, backend, err);
    }
    for (int step = 0; done && step < steps; step++) { done = sl_world_step(world, NULL, err) == SL_STEP_DONE; }
    done = done && sl_world_hash(world, hash, err);
    sl_world_destroy(world);
    return done;
}

static bool passes(const Trial *trial, SlGpu *gpu, SlError *err)
{
    const SlRecipe *recipe = recipe_of(trial, err);
    uint64_t expected = 0, found = 0;
    const bool stepped = recipe && hash_after_steps(recipe, trial->steps, NULL, &expected, err) &&
                         hash_after_steps(recipe, trial->steps, gpu, &found, err);
    sl_recipe_release(recipe);
    return stepped && (found == expected || sl_fail(err, "%s gives other bits than the CPU", sl_gl_device_name()));
}

bool sl_gpu_check(SlGpu *gpu, SlError *err)
{
    for (int i = 0; i < SL_COUNT_OF(TRIALS); i++) {
        if (!passes(&TRIALS[i], gpu, err)) { return false; }
    }
    return true;
}
