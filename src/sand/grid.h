// The inside of a grid, shared by the passes of the step.
//
// Sleeping is exact. A pass notes each segment that it changed (`touched`) or that chance alone kept it from changing
// (`restless`). A segment that is neither, and has no touched neighbour, would do nothing, and is skipped.
#pragma once
#include "materials/forms.h"
#include "platform/parallel.h"
#include "sand/air.h"
#include "sand/momentum.h"
#include "sand/sand.h"
#include "simd/mask.h"
#include <string.h>

enum {
    SL_MARGIN_ROWS = 4, // of Wall, above and below; a segment of Wall lies between any two rows
    SL_MAX_SEGMENTS = SL_MAX_GRID_SIDE / SL_SEGMENT_CELLS,
    SL_SEGMENT_SHIFT = 6,
    SL_NOISE_SIZE = 4096,
};

typedef uint64_t SlSegments; // a bit for each segment of a row

// Places whose cells have had their turn. They last only for a step.
typedef struct SlStepFlags {
    SlMask airborne; // in flight, lifted or pushed aside, so it does not slide or flow
    SlMask moving;   // so it does not flow
    SlMask hanging;  // moving, with air somewhere between it and the ground
    SlMask fresh;    // just made, so it does not age or react
} SlStepFlags;

typedef struct SlHeat SlHeat;
typedef struct SlLevelling SlLevelling;
typedef struct SlSandKernels SlSandKernels;

struct SlSand {
    SlSandDesc desc;
    const SlTables *tables;
    const SlSandKernels *kernels;
    int stride;
    SlSegments all_segments;
    void *planes[SL_PLANE_COUNT]; // each at its first cell, or NULL
    uint8_t *cells, *shades;      // planes[SL_PLANE_KINDS] and planes[SL_PLANE_SHADES]
    int16_t *vx, *vy;             // planes[SL_PLANE_VX] and planes[SL_PLANE_VY]
    SlStepFlags *step_flags;      // for each segment
    // For each row, the margins included.
    SlSegments *touched, *restless, *awake, *changed;
    SlSegments strips[SL_MAX_THREADS]; // the columns that each thread has in this step
    SlAir air;
    SlMomentum momentum;
    SlHeat *heat;
    SlLevelling *levelling;
    uint64_t revision;
    bool is_at_rest;                                 // a step would do nothing, unless the air is stirred
    uint64_t step, key;                              // of the step under way
    uint8_t noise[SL_NOISE_SIZE + SL_SEGMENT_CELLS]; // 0 to 127, each as often as any other
    void *memory;
};

// Keeps the draws of one step apart. The numbers decide worlds, so they never change.
typedef enum SlSandPurpose {
    SL_FOR_BANDS = 0,
    SL_FOR_ROW = 1,
    SL_FOR_LIFT = 2,
    SL_FOR_PUSH = 3,
    SL_FOR_SLIP = 4,
    SL_FOR_DRIFT_ACROSS = 5,
    SL_FOR_DRIFT_DOWN = 6,
    SL_FOR_FLOW_CHANCE = 7,
    SL_FOR_FLOW = 8,
    SL_FOR_NOTICE = 9, // and 10 and 11
    SL_FOR_CRUSH = 12,
    SL_FOR_CELL = 13,
    SL_FOR_LEVEL = 14,
    SL_FOR_SINKING = 32,
    SL_FOR_LOOSENING = 33,
    SL_FOR_FLUTTER = 34,
    SL_FOR_SPLASH = 35,
    SL_FOR_OVERFLOW = 36,
    SL_FOR_GUST = 37,
    SL_FOR_SPREAD = 38,
    SL_FOR_HEADING = 39,
    SL_FOR_HEAT = 64,
} SlSandPurpose;

static inline uint64_t sl_scramble(uint64_t value)
{
    value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93U;
    value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93U;
    return value ^ (value >> 32);
}

// 64 random bits for one use at one place in this step.
static inline uint64_t sl_draw(const SlSand *sand, int purpose, int place)
{
    return sl_scramble(sand->key + ((uint64_t)purpose << 32 | (uint32_t)place) * 0x9e3779b97f4a7c15U);
}

// From 0 to count - 1, out of the low 32 of `bits`.
static inline int sl_pick(uint64_t bits, int count) { return (int)((bits & UINT32_MAX) * (uint64_t)count >> 32); }

// A chance is held against the top 24 bits of a draw, which is too coarse for one under this. A win then needs
// confirming, with 32 more bits.
static const float SL_RARE = 0x1p-16F;
static inline bool sl_wins_rare(float chance, uint32_t draw, uint32_t more)
{
    return (double)(draw >> 8) + more * 0x1p-32 < chance * 0x1p24;
}

static inline SlSegments sl_widen(SlSegments segments) { return segments << 1 | segments | segments >> 1; }

static inline int sl_place(const SlSand *sand, int column, int row) { return row * sand->stride + column; }
static inline SlStepFlags *sl_step_flags(const SlSand *sand, int place)
{
    return &sand->step_flags[place >> SL_SEGMENT_SHIFT];
}
static inline SlSegments sl_segment_of(int column) { return sl_bit((int)((unsigned)column / SL_SEGMENT_CELLS)); }

// The segments of a row that are sure to be awake in the next step.
static inline SlSegments sl_stays_awake(const SlSand *sand, int row)
{
    return sand->touched[row] | sand->restless[row];
}

// The bytes of a plane's memory that come before its first cell, and all of them. Planes are staggered, so that like
// places of two do not share a set of the cache.
static inline size_t sl_plane_lead(const SlSand *sand, SlPlane plane)
{
    return (size_t)SL_MARGIN_ROWS * sand->stride * SL_PLANES[plane].size + (size_t)plane * 9 * SL_SEGMENT_CELLS;
}
static inline size_t sl_plane_size(const SlSand *sand, SlPlane plane)
{
    return sl_plane_lead(sand, plane) +
           (size_t)(sand->desc.rows + SL_MARGIN_ROWS) * sand->stride * SL_PLANES[plane].size;
}

SL_INLINE uint8_t *sl_plane_at(const SlSand *sand, SlPlane plane, int place)
{
    return (uint8_t *)sand->planes[plane] + place * SL_PLANES[plane].size;
}

static inline void sl_swap_cells(const SlSand *sand, int a, int b)
{
    SL_FOR_PLANES(sand, plane) {
        uint8_t *one = sl_plane_at(sand, plane, a), *other = sl_plane_at(sand, plane, b), kept[2];
        memcpy(kept, one, SL_PLANES[plane].size);
        memmove(one, other, SL_PLANES[plane].size);
        memcpy(other, kept, SL_PLANES[plane].size);
    }
}

static inline void sl_clear_cell(const SlSand *sand, int place)
{
    SL_FOR_PLANES(sand, plane) { memset(sl_plane_at(sand, plane, place), 0, SL_PLANES[plane].size); }
}

// Notes that matter was added or pushed there, so that what moves near it is not yet made to settle.
static inline void sl_note_disturbance(SlSand *sand, int row, SlSegments segments)
{
    sand->momentum.tiles[row / SL_TILE_ROWS].disturbed |= segments;
}

// Notes a change that was made between steps.
void sl_note_edit(SlSand *sand, int row, SlSegments segments);
