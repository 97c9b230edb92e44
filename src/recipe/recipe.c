#include "recipe/recipe.h"
#include "recipe/files.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CAPACITY_FACTOR = 4, LEAST_CAPACITY = 10000 };

static void *copy_list(const void *items, int count, size_t item_size, bool *failed)
{
    if (count == 0) { return NULL; }
    void *copy = malloc((size_t)count * item_size);
    *failed |= !copy;
    return copy ? memcpy(copy, items, (size_t)count * item_size) : NULL;
}

SlRecipe *sl_recipe_copy(const SlRecipe *recipe)
{
    SlRecipe *copy = malloc(sizeof *copy);
    if (!copy) { return NULL; }
    // Other threads may be changing the owner count, so the copy starts behind it.
    const size_t start = offsetof(SlRecipe, description);
    memcpy((char *)copy + start, (const char *)recipe + start, sizeof *copy - start);
    atomic_init(&copy->owners, 1);
    sl_owners_add(&copy->files->owners);
    bool failed = false;
    copy->rules = copy_list(recipe->rules, recipe->rule_count, sizeof(SlRule), &failed);
    copy->placements = copy_list(recipe->placements, recipe->placement_count, sizeof(SlPlacement), &failed);
    copy->layers = copy_list(recipe->layers, recipe->layer_count, sizeof(SlLayer), &failed);
    copy->pours = copy_list(recipe->pours, recipe->pour_count, sizeof(SlFill), &failed);
    copy->fans = copy_list(recipe->fans, recipe->fan_count, sizeof(SlFan), &failed);
    copy->drags = copy_list(recipe->drags, recipe->drag_count, sizeof(SlDrag), &failed);
    copy->senses = copy_list(recipe->senses, recipe->sense_count, sizeof(SlSense), &failed);
    copy->meets = copy_list(recipe->meets, recipe->meet_count, sizeof(SlMeet), &failed);
    if (!failed) { return copy; }
    sl_recipe_release(copy);
    return NULL; // NOLINT(clang-analyzer-unix.Malloc): the only owner has let go
}

const SlRecipe *sl_recipe_retain(const SlRecipe *recipe)
{
    sl_owners_add(&recipe->owners);
    return recipe;
}

void sl_recipe_release(const SlRecipe *recipe)
{
    if (!recipe || !sl_owners_drop(&recipe->owners)) { return; }
    void *lists[] = {recipe->rules, recipe->placements, recipe->layers, recipe->pours,
                     recipe->fans,  recipe->drags,      recipe->senses, recipe->meets};
    for (int i = 0; i < SL_COUNT_OF(lists); i++) { free(lists[i]); }
    sl_files_release(recipe->files);
    free((void *)recipe);
}

SlRecipeMemory sl_recipe_memory(const SlRecipe *recipe)
{
    const size_t lists = recipe->rule_count * sizeof(SlRule) + recipe->placement_count * sizeof(SlPlacement) +
                         recipe->layer_count * sizeof(SlLayer) + recipe->pour_count * sizeof(SlFill) +
                         recipe->fan_count * sizeof(SlFan) + recipe->drag_count * sizeof(SlDrag) +
                         recipe->sense_count * sizeof(SlSense) + recipe->meet_count * sizeof(SlMeet);
    return (SlRecipeMemory){sizeof *recipe + lists, sl_files_memory(recipe->files)};
}

SlPhysics sl_recipe_physics(const SlRecipe *recipe)
{
    SlPhysics physics = {.width = recipe->width,
                         .height = recipe->height,
                         .wrap = recipe->wrap,
                         .law = recipe->law,
                         .core = recipe->law == SL_LAW_TENT ? recipe->core : 1,
                         .species_count = recipe->species_count,
                         .rules = recipe->rules,
                         .rule_count = recipe->rule_count};
    for (int i = 0; i < recipe->species_count; i++) {
        physics.friction[i] = recipe->species[i].friction < 0 ? recipe->friction : recipe->species[i].friction;
    }
    return physics;
}

int sl_recipe_find_species(const SlRecipe *recipe, const char *name)
{
    for (int i = 0; i < recipe->species_count; i++) {
        if (strcasecmp(recipe->species[i].name, name) == 0) { return i; }
    }
    return -1;
}

int sl_recipe_particle_count(const SlRecipe *recipe)
{
    int count = 0;
    for (int i = 0; i < recipe->placement_count; i++) { count += recipe->placements[i].count; }
    return count;
}

int sl_recipe_capacity(const SlRecipe *recipe)
{
    if (recipe->capacity > 0) { return recipe->capacity; }
    const int room = CAPACITY_FACTOR * sl_recipe_particle_count(recipe);
    return SL_CLAMP(room, LEAST_CAPACITY, SL_MAX_PARTICLES);
}
