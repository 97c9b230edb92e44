#include "support/testing.h"

#include "support/worlds.h"

#define succeed(call)                                                                                                  \
    do {                                                                                                               \
        SlError err = {""};                                                                                            \
        if (!(call)) {                                                                                                 \
            fail_msg("%s: %s", #call, err.message);                                                                    \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

const SlRecipe *parse_recipe(const char *text)
{
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_parse(text, strlen(text), "test.txt", &messages);
    if (!recipe) { print_error("%s", messages.data); }
    sl_buffer_free(&messages);
    require(recipe);
    return recipe;
}

SlWorld *world_with(const SlWorldDesc *desc, const char *text, uint64_t seed)
{
    const SlRecipe *recipe = parse_recipe(text);
    SlWorld *world = NULL;
    succeed(world = sl_world_create(desc, recipe, seed, &err));
    sl_recipe_release(recipe);
    return world;
}

SlWorld *world_from(const char *text, uint64_t seed)
{
    return world_with(&(SlWorldDesc){.threads = 1, .simd = sl_simd_best(), .undo_memory = 64 << 20}, text, seed);
}

void step_world(SlWorld *world, int steps)
{
    for (int step = 0; step < steps; step++) { succeed(sl_world_step(world, NULL, &err) == SL_STEP_DONE); }
}

void command_world(SlWorld *world, SlCommand command) { succeed(sl_world_apply(world, &command, &err)); }

uint64_t world_hash(SlWorld *world)
{
    uint64_t hash = 0;
    succeed(sl_world_hash(world, &hash, &err));
    return hash;
}

static const SlFrame *frame_with(SlWorld *world, SlFrameParts parts)
{
    const SlFrame *frame = NULL;
    succeed(frame = sl_world_frame(world, parts, &err));
    return frame;
}

const SlFrame *world_frame(SlWorld *world) { return frame_with(world, SL_FRAME_PARTICLES | SL_FRAME_STATE); }

int count_species(SlWorld *world, const char *name)
{
    const SlFrame *frame = frame_with(world, 0);
    const int species = sl_recipe_find_species(frame->recipe, name);
    const int count = species < 0 ? 0 : frame->populations[species];
    sl_frame_release(frame);
    return count;
}

int count_cells(SlWorld *world, int material)
{
    const SlFrame *frame = frame_with(world, 0);
    int counts[SL_MAX_MATERIALS];
    sl_frame_count_cells(frame, counts);
    sl_frame_release(frame);
    return counts[material];
}
