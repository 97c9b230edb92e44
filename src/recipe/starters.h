// Ways of life that work as they come, in any world.
#pragma once
#include "recipe/recipe.h"

typedef enum SlStarter {
    SL_STARTER_GRAZER,
    SL_STARTER_PREDATOR,
    SL_STARTER_DISEASE,
    SL_STARTER_BODY,
    SL_STARTERS
} SlStarter;

typedef struct SlStarterDesc {
    SlStarter starter;
    int victim;     // the species that a predator hunts or a disease infects; -1 leaves the choice open
    bool has_grass; // the running world has some
} SlStarterDesc;

// An edit, as in edit.h. Returns the species that it is mainly about, or -1. A world that has no grass gets a pasture
// if it is seen from above, which is to say wrapped; otherwise its grazers live on light.
int sl_recipe_add_starter(SlRecipe *recipe, SlStarterDesc desc, SlBuffer *messages);
