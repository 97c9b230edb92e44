// The engines alone, for scripts/cross-check: prints a recipe's hash with seed 1 after some steps.
#include "platform/parallel.h"
#include "text/words.h"
#include "world/world.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3) { return fputs("usage: print_hash RECIPE STEPS\n", stderr), 2; }
    SlBuffer messages = {0};
    SlError err = {""};
    SlRecipe *recipe = sl_recipe_load(argv[1], &messages);
    const SlWorldDesc desc = {.threads = sl_thread_count(0), .simd = sl_simd_best()};
    SlWorld *world = recipe ? sl_world_create(&desc, recipe, 1, &err) : NULL;
    bool fine = world != NULL;
    for (int steps = atoi(argv[2]); fine && steps > 0; steps--) {
        fine = sl_world_step(world, NULL, &err) == SL_STEP_DONE;
    }
    uint64_t hash = 0;
    if (!fine || !sl_world_hash(world, &hash, &err)) {
        sl_report("%s%s", messages.data ? messages.data : "", err.message);
        return 1;
    }
    printf("%016" PRIx64 "\n", hash);
    return 0;
}
