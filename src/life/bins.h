// Particles sorted into horizontal strips, each finely binned along x. A run of consecutive particles is then compact,
// and those near it are one run in each of a few strips. The bins' shape affects speed only.
#pragma once
#include "base/common.h"
#include "life/particles.h"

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

typedef struct SlBins {
    SlBinAxis columns, strips;
    float strip_height;
    int *bin_starts; // columns x strips, and one more that holds the count
    int *keys;       // each unsorted particle's bin
    SlKeyChunk *chunks;
    int capacity;
} SlBins;

static inline int sl_bins_cell(SlBinAxis axis, float position)
{
    const float cell = (position - axis.origin) * axis.cells_per_pixel, last = (float)(axis.cells - 1);
    return (int)SL_CLAMP(cell, 0.0f, last);
}

bool sl_bins_reserve(SlBins *bins, int capacity, SlError *err);
void sl_bins_free(SlBins *bins);
// Lays strips of about `strip_height` over the pixels of `area`, or taller ones where there would be too many bins.
void sl_bins_shape(SlBins *bins, const SlKeyChunk *area, float strip_height, int count);
// Once keys and chunks are filled: sorts share `part` of `parts`, with no need to wait for the others.
// It stops early, leaving nonsense, once `abandon` is set.
void sl_bins_sort(const SlBins *bins, const SlParticles *from, const SlParticles *to, int part, int parts,
                  const atomic_bool *abandon);
// The pixels that the particles of the last sort spanned.
SlKeyChunk sl_bins_occupied(const SlBins *bins, int count);
