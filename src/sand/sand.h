// The falling-sand grid and the air above it. Pure simulation: no I/O, no GL, no clock.
// Coordinates are cells, with y growing downward; the centre of cell (0, 0) is at (0.5, 0.5).
#pragma once
#include "base/shape.h"
#include "containers/sections.h"
#include "materials/materials.h"
#include "sand/planes.h"
#include "simd/dispatch.h"

enum {
    SL_MAX_GRID_SIDE = 4096,
    SL_MATERIAL_MASK = SL_MAX_MATERIALS - 1,
    SL_SEGMENT_CELLS = 64, // changes are tracked for runs of this many cells in a row
    SL_AIR_SHIFT = 2,      // an air cell is 1 << SL_AIR_SHIFT cells a side
};

typedef struct SlSand SlSand;

typedef struct SlSandDesc {
    int columns, rows;            // 1..SL_MAX_GRID_SIDE
    const SlMaterials *materials; // must outlive the grid
    int threads;                  // 1 or more; never changes the result
    SlSimd simd;                  // nor does this
    bool never_sleep;             // nor this; for tests
    uint64_t seed;
} SlSandDesc;

// Returns an empty grid with still air, or NULL with `err` set.
SlSand *sl_sand_create(const SlSandDesc *desc, SlError *err);
SlSand *sl_sand_copy(const SlSand *sand); // NULL without memory
void sl_sand_destroy(SlSand *sand);       // Accepts NULL.
// Gives the grid an optional plane, all 0, unless it has it. Loading adds those that are not all 0.
bool sl_sand_add_plane(SlSand *sand, SlPlane plane, SlError *err);
// Keeps the cells, by their materials' names; those that `materials` lacks become empty. The old materials must still
// exist.
void sl_sand_set_materials(SlSand *sand, const SlMaterials *materials);

// The moving matter, the automaton, then the air. Its randomness comes from the seed and `step`. It stops soon after
// `abandon` is set, which must then stay so, and leaves a grid that is fit only to be destroyed.
void sl_sand_step(SlSand *sand, uint64_t step, const atomic_bool *abandon);

// How a shape's pixels lie on the grid.
typedef struct SlCellSize {
    int pixels;                 // a side
    int overhang_x, overhang_y; // the pixels of the last column and row that lie outside the world
} SlCellSize;

// Fills, with `chance` each, the cells that a shape covers, as stencil.h says. Only empty cells are
// filled, unless `replace` is set or the material is SL_EMPTY.
typedef struct SlFill {
    int material;
    SlShape shape;
    float chance;
    bool replace;
    bool is_poured; // what falls then pushes gas aside too, where there is room for that
    float vx, vy;   // what falls starts with, in cells a step
} SlFill;
// `key` decides the chances and shades, here and below.
void sl_sand_fill(SlSand *sand, const SlFill *fill, SlCellSize size, uint32_t key);
// Turns the region of one material around a cell, joined by sides, into another.
bool sl_sand_flood(SlSand *sand, int column, int row, int material, uint32_t key, SlError *err);
// Makes a fresh cell, whatever was there.
void sl_sand_put(SlSand *sand, int column, int row, int material, uint32_t key);
// Makes a cell from the red, green and blue of a sandspiel cell image. The material must exist.
void sl_sand_import(SlSand *sand, int column, int row, int material, uint8_t shade, uint8_t state);

// Draws the velocity of what falls, in a disc of cells, toward (vx, vy) cells a step.
void sl_sand_grab(SlSand *sand, float column, float row, float vx, float vy, int diameter);

// Temperatures are degrees Celsius, from SL_COLDEST to SL_HOTTEST.
// What new cells start at, and all cool toward. Those that are there keep their temperatures.
void sl_sand_set_ambient(SlSand *sand, float celsius);
typedef struct SlHeater {
    float celsius;
    SlShape shape;
} SlHeater;
// Gives the cells in a shape a temperature, and melts or freezes them as that calls for.
void sl_sand_set_heat(SlSand *sand, const SlHeater *region, SlCellSize size, uint32_t key);
// The same, and its empty cells warm or cool what is near them by one step's worth.
void sl_sand_run_heater(SlSand *sand, const SlHeater *heater, SlCellSize size, uint32_t key);
// The heating and cooling brushes. A cell that gets enough to melt or freeze does so in the next step.
void sl_sand_add_heat(SlSand *sand, const SlShape *shape, SlCellSize size, float degrees);

// The heat that the cells hold, and the sum of all that leaks, changes of material, heaters and edits have given them.
// Conduction and motion do not count, so the two are equal as long as those lose nothing.
typedef struct SlHeatLedger {
    int64_t held, gained;
} SlHeatLedger;
SlHeatLedger sl_sand_heat_ledger(const SlSand *sand);

// Air velocities are cells a step.
// A fan: holds the air in a shape, given in pixels, at a velocity for the next step.
void sl_sand_blow(SlSand *sand, const SlShape *shape, SlCellSize size, float vx, float vy);
// The wind brush: a gust and a puff of smoke where a brush of `diameter` cells was dragged by (dx, dy) cells.
void sl_sand_gust(SlSand *sand, float column, float row, float dx, float dy, int diameter);
// Moves the air of one air cell `amount` (0 to 1) of the way to a velocity.
void sl_sand_stir(SlSand *sand, int air_column, int air_row, float vx, float vy, float amount);

// The live state, valid until the grid next changes.
typedef struct SlSandView {
    int columns, rows, stride;
    const uint8_t *cells; // cells[row * stride + column] & SL_MATERIAL_MASK is the material
    // One word a row, in which bit n is set if segment n may have changed since sl_sand_forget_changes.
    const uint64_t *changed;
    // The same for temperatures, which also change wherever cells do. NULL while every cell is at the ambient.
    const uint64_t *heat_changed;
    float ambient;
    const SlSand *sand; // for sl_view_celsius
    int air_columns, air_rows, air_stride;
    const float *air_vx, *air_vy; // never denormal
    bool air_is_still;            // all of both is 0
    // The mean velocity of the moving cells in each air cell, in cells a step. Never denormal.
    const float *current_vx, *current_vy;
    bool currents_are_still; // if so, all of both is 0
} SlSandView;
SlSandView sl_sand_view(const SlSand *sand);
float sl_view_celsius(const SlSandView *view, int column, int row); // in whole eighths; the ambient for empty and wall
void sl_sand_forget_changes(SlSand *sand);

// Grows whenever what sl_sand_picture gives may have changed, and stands still in a world at rest.
uint64_t sl_sand_revision(const SlSand *sand);
// Writes, with no gaps between rows, each cell's material and tint (under SL_TINTS; 0 for an empty cell) and each air
// cell's smoke (0 to 255).
void sl_sand_picture(const SlSand *sand, uint8_t *materials, uint8_t *tints, uint8_t *smoke);
// A temperature to draw is a level from 1 to 255. Levels are 8 degrees apart, from the mild one on 2, and from the
// hot 16.
enum { SL_MILD_LEVEL = 32, SL_MILD_FROM = -32, SL_HOT_LEVEL = 112, SL_HOT_FROM = 128, SL_GLOWING_LEVEL = 134 };
static inline int sl_level_celsius(int level)
{
    return level >= SL_HOT_LEVEL ? SL_HOT_FROM + (level - SL_HOT_LEVEL) * 16
                                 : SL_MILD_FROM + (level - SL_MILD_LEVEL) * (level < SL_MILD_LEVEL ? 8 : 2);
}
// Writes the level of each cell that is hot enough to glow, or if `is_whole` of all but empty and wall, and 0 for the
// rest. Where there is no such cell it writes nothing, and returns false.
bool sl_sand_picture_heat(const SlSand *sand, uint8_t *levels, bool is_whole);
// Covers all state that affects later steps. 0 for an empty grid with still, clear air, as for no grid at all.
uint64_t sl_sand_hash(const SlSand *sand);

// The exact state, in the sections that docs/materials.md gives. Loading checks everything, and needs a new grid
// of the same size, materials and seed.
#define SL_GRID_TAG "grid" // the section that every grid has
void sl_sand_save(const SlSand *sand, SlBuffer *state);
bool sl_sand_load(SlSand *sand, SlSections *sections, SlError *err);
bool sl_sand_load_version_1(SlSand *sand, SlReader *state, SlError *err);
