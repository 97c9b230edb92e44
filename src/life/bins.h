// Particles sorted into horizontal strips, each finely binned along x. A run of consecutive particles is then compact,
// and those near it are one run in each of a few strips. Each group of species has such a grid, and the grids follow
// one another. The bins' shape affects speed only.
#pragma once
#include "base/common.h"
#include "life/groups.h"
#include "life/particles.h"
#include "simd/dispatch.h"

enum { SL_KEY_CHUNK = 512 };

// One axis of the bins. What lies outside falls into the first or last cell.
typedef struct SlBinAxis {
    float origin, cells_per_pixel;
    int cells;
} SlBinAxis;

// The bins and the pixels that SL_KEY_CHUNK consecutive unsorted particles span.
typedef struct SlKeyChunk {
    int lowest, highest;
    float left, top, right, bottom;
} SlKeyChunk;

typedef struct SlBinGrid {
    SlBinAxis columns, strips;
    float strip_height;
    int first_bin;
} SlBinGrid;

typedef struct SlBins {
    SlGroups groups;
    SlBinGrid grids[SL_MAX_GROUPS];
    int bin_count;
    int *bin_starts; // and one more that holds the count
    int *keys;       // each unsorted particle's bin
    SlKeyChunk *chunks;
    int capacity;
} SlBins;

static inline int sl_bins_cell(SlBinAxis axis, float position)
{
    const float from_origin = SL_MAX(position - axis.origin, 0.0f), last = (float)(axis.cells - 1);
    return (int)SL_MIN(from_origin * axis.cells_per_pixel, last);
}

// The starts of a strip's bins. The strip past the last gives the end of the group.
static inline const int *sl_strip_starts(const SlBins *bins, const SlBinGrid *grid, int strip)
{
    return bins->bin_starts + grid->first_bin + strip * grid->columns.cells;
}

static inline int sl_group_begin(const SlBins *bins, const SlBinGrid *grid) { return *sl_strip_starts(bins, grid, 0); }
static inline int sl_group_end(const SlBins *bins, const SlBinGrid *grid)
{
    return *sl_strip_starts(bins, grid, grid->strips.cells);
}

static inline const SlBinGrid *sl_grid_of(const SlBins *bins, int species)
{
    return &bins->grids[bins->groups.group_of[species]];
}

// What the bins of one group are shaped for.
typedef struct SlGridWish {
    float strip_height;
    double share; // of the particles
} SlGridWish;

bool sl_bins_reserve(SlBins *bins, int capacity, SlError *err);
void sl_bins_free(SlBins *bins);
// Lays each group's strips over the pixels of `area`, taller than wished where there would be too many bins.
void sl_bins_shape(SlBins *bins, const SlGroups *groups, const SlGridWish *wishes, const SlKeyChunk *area, int count);
// Fills the keys and the summary of one chunk.
typedef void SlFindKeys(const SlBins *bins, const SlParticles *particles, int chunk);
SL_SIMD_DECLARE(SlFindKeys, sl_find_keys);
// Once keys and chunks are filled: sorts share `part` of `parts`, with no need to wait for the others.
// It stops early, leaving nonsense, once `abandon` is set.
void sl_bins_sort(const SlBins *bins, const SlParticles *from, const SlParticles *to, int part, int parts,
                  const atomic_bool *abandon);
// The pixels that the particles of the last sort spanned.
SlKeyChunk sl_bins_occupied(const SlBins *bins, int count);
