// One moment of a world, from a live one or from a recording. Immutable once shared, so any thread may read it.
#pragma once
#include "life/particles.h"
#include "recipe/recipe.h"

// The sand layer as it looks. Frames share one for as long as nothing in it changes.
typedef struct SlFrameCells {
    SlRefCount ref_count;
    int columns, rows, air_columns, air_rows;
    uint8_t *materials, *tints; // columns x rows; a cell's colour is tints[tint] of its material's SlMaterialInfo
    uint8_t *smoke;             // air_columns x air_rows
    // columns x rows levels, as sl_sand_picture_heat gives them, for heat_look.h; or NULL. It is whole only if the look
    // showed the heat when the frame was made.
    uint8_t *heat;
} SlFrameCells;

// The planes are not cleared. Returns NULL without memory.
SlFrameCells *sl_frame_cells_create(int columns, int rows);
const SlFrameCells *sl_frame_cells_retain(const SlFrameCells *cells); // Both accept NULL.
void sl_frame_cells_release(const SlFrameCells *cells);
// Memory that the cells own, for `heat` to point to once it is filled.
static inline uint8_t *sl_room_for_heat(const SlFrameCells *cells)
{
    return cells->tints + (size_t)cells->columns * (size_t)cells->rows;
}
bool sl_frame_cells_have_smoke(const SlFrameCells *cells);
bool sl_cells_equal(const SlFrameCells *a, const SlFrameCells *b);
// The same in materials and tints, which a recording holds exactly. Accepts NULL.
bool sl_cells_look_alike(const SlFrameCells *a, const SlFrameCells *b);
static inline size_t sl_air_area(const SlFrameCells *cells)
{
    return (size_t)cells->air_columns * (size_t)cells->air_rows;
}

// Particles that a back end left in its own memory, for a renderer whose context shares it.
typedef struct SlDeviceParticles SlDeviceParticles;
struct SlDeviceParticles {
    void (*release)(SlDeviceParticles *particles); // from any thread
};

// What a frame is asked to hold besides the cells and the populations.
typedef enum SlFrameParts {
    SL_FRAME_PARTICLES = 1, // in host arrays
    SL_FRAME_DRAWABLE = 2,  // particles wherever they are cheapest to draw from
    SL_FRAME_STATE = 4,     // `state` and `hash`
    SL_FRAME_CELSIUS = 8,
} SlFrameParts;

// Where a camera looks: the point in the middle of its picture, and a zoom at which 1 just shows the whole world.
typedef struct SlShot {
    double x, y, zoom; // a zoom of 0 is no shot
} SlShot;

typedef struct SlFrame {
    SlRefCount ref_count;
    const SlRecipe *recipe; // the size, species, rules, materials and look in force; the same pointer until they change
    uint64_t seed, step;

    int particle_count;
    int populations[SL_MAX_SPECIES];
    SlParticles particles;     // in order of id; empty unless asked for, or they have genes
    bool velocities_estimated; // from the frame before: good to draw, not to dump
    SlDeviceParticles *device; // or NULL

    const SlFrameCells *cells; // NULL while the world has no grid
    float *wind; // vx, vy in pixels a step for each air cell; NULL unless the look shows wind and there is some

    SlShot shot; // of the window that showed it, if one did

    float *celsius; // of each cell; NULL unless asked for, and there is a grid

    SlBuffer state; // with the recipe, all that sl_world_load needs; empty unless asked for
    uint64_t hash;  // of that state
} SlFrame;

// An empty frame that retains `recipe` and owns whatever is put in it, or NULL without memory.
SlFrame *sl_frame_create(const SlRecipe *recipe);
const SlFrame *sl_frame_retain(const SlFrame *frame); // Both accept NULL.
void sl_frame_release(const SlFrame *frame);
// The recipe with the seed in force, so that it gives this very world again. To release; NULL without memory.
const SlRecipe *sl_frame_seeded_recipe(const SlFrame *frame);
bool sl_look_shines(const SlLook *look); // whether any species gives light
bool sl_looks_equal(const SlLook *a, const SlLook *b);
void sl_frame_count_particles(SlFrame *frame, const SlParticles *particles); // sets particle_count and populations
void sl_frame_count_cells(const SlFrame *frame, int counts[SL_MAX_MATERIALS]);
