// The only way, besides a step, in which a world changes. Positions and radii are world pixels.
#pragma once
#include "recipe/recipe.h"

// Recordings hold these numbers (record/journal.c), so they never change.
typedef enum SlCommandKind {
    SL_COMMAND_CHECKPOINT = 0, // what Undo returns to: send one before each stroke or edit
    SL_COMMAND_UNDO = 1,
    SL_COMMAND_REDO = 2,
    SL_COMMAND_CLEAR_HISTORY = 3,
    SL_COMMAND_PAINT = 4,       // stroke
    SL_COMMAND_FLOOD = 5,       // stroke: its material, from its end point
    SL_COMMAND_WIND = 6,        // stroke
    SL_COMMAND_SPAWN = 7,       // swarm: `count` more of a species in the disc
    SL_COMMAND_REMOVE = 8,      // swarm: a species, or all for -1, in the disc
    SL_COMMAND_PUSH = 9,        // swarm: adds up to `strength` to their speed, away from the centre; negative attracts
    SL_COMMAND_RECOUNT = 10,    // swarm: adds a species anywhere, or removes its newest, until there are `count`
    SL_COMMAND_SET_RECIPE = 11, // recipe: keeps the cells, and the particles whose species it has or has renamed.
                                // With another size or grid, it restarts instead
    SL_COMMAND_RESTART = 12,    // recipe, or NULL for the one in force; and seed, if has_seed
    SL_COMMAND_BOX = 13,        // stroke: the cells of the box that has its ends for corners
    SL_COMMAND_HEAT = 14,       // stroke
    SL_COMMAND_COOL = 15,       // stroke
    SL_COMMAND_FLING = 16,      // stroke, vx and vy: paints, and what falls starts with that velocity
    SL_COMMAND_GRAB = 17,       // stroke, vx and vy: gives that velocity to what falls in the disc at its start
} SlCommandKind;

// A disc of `diameter` cells, dragged from one point to another with no gaps.
typedef struct SlStroke {
    float from_x, from_y, to_x, to_y;
    int diameter, material;
    bool replace; // covers cells that are not empty too
} SlStroke;

typedef struct SlSwarm {
    float x, y, radius;
    int species, count;
    float strength;
} SlSwarm;

typedef struct SlCommand {
    SlCommandKind kind;
    SlStroke stroke;
    float vx, vy; // pixels a step
    SlSwarm swarm;
    const SlRecipe *recipe; // borrowed: whoever keeps the command retains it
    bool has_seed;
    uint64_t seed;
    const SlBuffer *state; // borrowed, or NULL: a restart with a recipe loads this exact state
} SlCommand;

// Whether a world that has the recipe `old` gives way to another.
static inline bool sl_command_starts_over(const SlCommand *command, const SlRecipe *old)
{
    const SlRecipe *recipe = command->recipe;
    return command->kind == SL_COMMAND_RESTART ||
           (command->kind == SL_COMMAND_SET_RECIPE &&
            (recipe->width != old->width || recipe->height != old->height || recipe->cell != old->cell));
}

static inline bool sl_command_changes_world(const SlCommand *command)
{
    return command->kind != SL_COMMAND_CHECKPOINT && command->kind != SL_COMMAND_CLEAR_HISTORY;
}
