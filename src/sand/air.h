// The air: velocity, pressure and smoke on a grid of a quarter of the resolution.
// Values that fade become exactly 0, so skipping the still parts changes nothing.
#pragma once
#include "materials/air_fields.h"
#include "sand/sand.h"

enum {
    SL_AIR_SIDE = 1 << SL_AIR_SHIFT,
    SL_AIR_SEGMENT = SL_SEGMENT_CELLS / SL_AIR_SIDE,
    SL_AIR_BAND = 36,         // rows that are solved together
    SL_AIR_SCRATCH_ROWS = 72, // that a thread needs for it
};

// One bit a segment. A clear bit is a promise; a set one is not.
typedef struct SlAirRow {
    uint64_t stirred; // something is not 0
    uint64_t windy;   // something could move or crush a cell
    bool smoky;
} SlAirRow;

typedef struct SlAirState {
    float *fields[SL_AIR_FIELDS]; // with a border of zeros
    SlAirRow *rows;
} SlAirState;

typedef struct SlAir {
    int columns, rows, stride;
    SlAirState now, next;
    float *scratch;
    void *memory;
} SlAir;

// In floats, for one thread.
static inline size_t sl_air_scratch_size(const SlAir *air) { return (size_t)(SL_AIR_SCRATCH_ROWS + 1) * air->stride; }

bool sl_air_init(SlAir *air, int columns, int rows, int threads);
void sl_air_free(SlAir *air);
void sl_air_copy(SlAir *fresh, const SlAir *from); // into new air of the same size
// Sets a field of one air cell, within its limits.
void sl_air_set(SlAir *air, SlAirField field, int column, int row, float value);
void sl_air_add(SlAir *air, SlAirField field, int column, int row, float amount);
// Whether two fields, from `first` on, are 0 everywhere.
bool sl_air_lacks_pair(const SlAir *air, SlAirField first);
