// The cells' heat: what the files that move it and act on it share. docs/heat.md describes the model.
//
// A cell's heat is counted in eighths of a degree from the ambient, so a world at its ambient holds only zeros, and the
// plane is left out until something could change that. Its temperature is its heat, kept within the range of its form.
// What lies beyond that range is latent heat, on the way to melting or freezing.
#pragma once
#include "sand/grid.h"

enum {
    SL_HEAT_UNITS = 8,    // in a degree
    SL_LEAK_PERIOD = 8,   // steps; a power of two
    SL_DRAUGHT_ROWS = 40, // how far up the air carries heat
    SL_HEAT_ROW_SIZE = SL_MAX_GRID_SIDE + 2 * SL_SEGMENT_CELLS,
};

enum {                // bits of SlHeatTables.traits
    SL_UNSETTLED = 1, // even with no heat it is not at the ambient, or does not stay what it is
    SL_CONVECTS = 2,
};

// A 16-bit number for each form.
typedef struct SlWideTable {
    SlTable low_bytes, high_bytes;
    int16_t of[SL_FORMS];
} SlWideTable;

// For one ambient and one set of materials.
typedef struct SlHeatTables {
    SlWideTable coldest, hottest; // the range of its temperature
    SlWideTable lower, upper;     // beyond these its heat calls for a change; equal if it stays at one temperature
    SlWideTable conductivity;     // in 32768ths of a difference; negative for empty
    SlTable traits;
    int16_t least[SL_FORMS], most[SL_FORMS]; // all that its heat can be between steps
    int16_t fresh[SL_FORMS];
    uint64_t may_heat; // a bit for each material that is, or can lead to, something that is not at the ambient
} SlHeatTables;

// The temperatures and conductivities of a row as a step began, with a segment to spare at each end.
typedef struct SlHeatRow {
    _Alignas(64) int16_t temperatures[SL_HEAT_ROW_SIZE];
    int16_t conductivities[SL_HEAT_ROW_SIZE];
} SlHeatRow;

// Rows `top` to `bottom` - 1, which one thread takes, and the rows next to them.
typedef struct SlHeatBand {
    SlHeatRow above, below;
    int top, bottom;
} SlHeatBand;

typedef struct SlHeatKernels {
    void (*find_warm)(SlSand *sand, int row, SlSegments segments);
    void (*read_borders)(const SlSand *sand, SlHeatBand *band);
    void (*conduct)(SlSand *sand, const SlHeatBand *band);
    void (*send_draughts)(SlSand *sand, int row);
    bool (*picture)(const SlSand *sand, uint8_t *levels, bool is_whole);
} SlHeatKernels;
SL_SIMD_DECLARE(const SlHeatKernels, sl_heat_kernels);

struct SlHeat {
    SlHeatTables tables;
    const SlHeatKernels *kernels;
    int ambient;   // in SL_HEAT_UNITS from 0 Celsius
    void *reserve; // the plane's memory until it is needed, since a fill cannot fail
    bool is_awake;
    // Segments, for each row and one beyond each end.
    SlSegments *warm;    // something in it may not be at the ambient
    SlSegments *stirred; // heat has flowed or been edited since the last step began
    SlSegments *pending; // it has been woken since it last had the chance to leak
    SlSegments *active;  // in this step
    SlSegments *due;     // it has cells in `changing`
    SlSegments *changed; // for SlSandView
    SlMask *changing;    // for each segment: the cells whose heat calls for a change
    int64_t *gained;     // for each row: the heat that came in other ways than from another cell, less what left so
    SlHeatBand *bands;
    int band_count;
    void *memory;
};

static inline int16_t *sl_heats(const SlSand *sand) { return sand->planes[SL_PLANE_HEAT]; }
static inline int sl_form_of(const SlSand *sand, int place) { return sand->cells[place] & SL_FORM_MASK; }
static inline int sl_heat_units(float degrees) { return (int)(degrees * SL_HEAT_UNITS + (degrees < 0 ? -0.5F : 0.5F)); }

// From the ambient. The grid must have the plane, here and below.
static inline int sl_temperature(const SlSand *sand, int place)
{
    const SlHeatTables *tables = &sand->heat->tables;
    const int form = sl_form_of(sand, place);
    return SL_CLAMP(sl_heats(sand)[place], tables->coldest.of[form], tables->hottest.of[form]);
}

// Every change of a cell's heat that is no exchange with another goes through here.
static inline void sl_set_heat(const SlSand *sand, int row, int place, int heat)
{
    sand->heat->gained[row] += heat - sl_heats(sand)[place];
    sl_heats(sand)[place] = (int16_t)heat;
}

// As much of `heat` as the cell's form can hold.
static inline int sl_fit_heat(const SlSand *sand, int place, int heat)
{
    const SlHeatTables *tables = &sand->heat->tables;
    const int form = sl_form_of(sand, place);
    return SL_CLAMP(heat, tables->least[form], tables->most[form]);
}

static inline bool sl_may_heat(const SlSand *sand, int place)
{
    return sand->heat->tables.may_heat >> (sand->cells[place] & SL_MATERIAL_MASK) & 1;
}

static inline void sl_heat_note(const SlSand *sand, int row, SlSegments segments)
{
    sand->heat->stirred[row] |= segments;
    sand->heat->is_awake = true;
}

// For a change of heat alone that was made between steps. It wakes no motion.
static inline void sl_note_heat_edit(SlSand *sand, int row, SlSegments segments)
{
    sl_heat_note(sand, row, segments);
    sand->heat->changed[row] |= segments;
    sand->revision++;
}

// heat.c: what the grid calls as it lives.
SlHeat *sl_heat_create(const SlSand *sand); // NULL without memory
void sl_heat_destroy(SlHeat *heat);
void sl_heat_copy(SlSand *copy, const SlSand *sand); // once it has the planes
void sl_heat_start(SlSand *sand);                    // gives the grid the plane
void sl_heat_refit(SlSand *sand);                    // to new materials
bool sl_heat_accept(SlSand *sand, SlError *err);     // what has been loaded
// Gives a new cell its own temperature. What was there has been cleared, and had `old_heat`.
void sl_heat_make(SlSand *sand, int place, int old_heat);
// A reaction is about to give a cell another form.
void sl_heat_transform(const SlSand *sand, int row, int place, int form);

// heat_tables.c
void sl_heat_tabulate(SlHeatTables *tables, const SlMaterials *materials, int ambient);

// heat_step.c
void sl_heat_step(SlSand *sand); // after all motion
// Lets the air carry heat up to a cell from something `distance` rows below. Returns how much.
int sl_receive_draught(SlSand *sand, int column, int row, int source_temperature, int distance);

// heat_changes.c
void sl_change_by_heat(SlSand *sand, int column, int row);
// Gives a cell a temperature, between steps, and the form that goes with it. Returns whether that is another.
bool sl_force_temperature(SlSand *sand, int column, int row, int temperature, uint32_t key);
