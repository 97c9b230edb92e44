#include "recipe/recipe.h"
#include "recipe/files.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CAPACITY_FACTOR = 4, LEAST_CAPACITY = 10000 };

SlRecipe *sl_recipe_copy(const SlRecipe *recipe)
{
    SlRecipe *copy = malloc(sizeof *copy);
    if (!copy) { return NULL; }
    // Other threads may be changing the owner count, so the copy starts behind it.
    const size_t start = offsetof(SlRecipe, description);
    memcpy((char *)copy + start, (const char *)recipe + start, sizeof *copy - start);
    atomic_init(&copy->ref_count, 1);
    sl_ref_count_add(&copy->files->ref_count);
    copy->document = sl_document_copy(&recipe->document);
    bool failed = copy->document.failed;
#define COPY(type, items, count, list)                                                                                 \
    copy->list.any = (SlAnyArray){0};                                                                                  \
    failed |= !SL_ARRAY_APPEND(&copy->list, &recipe->list);
    SL_RECIPE_LISTS(COPY)
    if (!failed) { return copy; }
    sl_recipe_release(copy);
    return NULL; // NOLINT(clang-analyzer-unix.Malloc): the only owner has let go
}

const SlRecipe *sl_recipe_retain(const SlRecipe *recipe)
{
    sl_ref_count_add(&recipe->ref_count);
    return recipe;
}

void sl_recipe_release(const SlRecipe *recipe)
{
    if (!recipe || !sl_ref_count_drop(&recipe->ref_count)) { return; }
    SlRecipe *last = (SlRecipe *)recipe;
#define FREE(type, items, count, list) SL_ARRAY_FREE(&last->list);
    SL_RECIPE_LISTS(FREE)
    sl_document_free(&last->document);
    sl_files_release(recipe->files);
    free(last);
}

SlRecipeMemory sl_recipe_memory(const SlRecipe *recipe)
{
    size_t own = sizeof *recipe + sl_document_memory(&recipe->document, true);
#define ADD(type, items, count, list) own += (size_t)recipe->list.capacity * sizeof(type);
    SL_RECIPE_LISTS(ADD)
    return (SlRecipeMemory){own, sl_files_memory(recipe->files)};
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
