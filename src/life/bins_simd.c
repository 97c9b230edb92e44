// Loops that the compiler vectorises.
#include "life/bins.h"

SL_INLINE int key_of(SlBinGrid grid, float x, float y)
{
    return grid.first_bin + sl_bins_cell(grid.strips, y) * grid.columns.cells + sl_bins_cell(grid.columns, x);
}

// The particles are still nearly in order, so most chunks hold one group.
static void find_keys_by_group(const SlBins *bins, const SlParticles *particles, int begin, int end)
{
    const float *restrict xs = particles->x, *restrict ys = particles->y;
    int *restrict keys = bins->keys;
    int groups[SL_KEY_CHUNK];
    unsigned present = 0;
    for (int i = begin; i < end; i++) {
        groups[i - begin] = bins->groups.group_of[particles->species[i]];
        present |= 1U << groups[i - begin];
    }
    for (present &= ~1U; present; present &= present - 1) {
        const int group = __builtin_ctz(present);
        const SlBinGrid grid = bins->grids[group];
        for (int i = begin; i < end; i++) {
            const int key = key_of(grid, xs[i], ys[i]), old = keys[i];
            keys[i] = groups[i - begin] == group ? key : old;
        }
    }
}

void SL_SIMD_NAME(sl_find_keys)(const SlBins *bins, const SlParticles *particles, int chunk)
{
    const int begin = chunk * SL_KEY_CHUNK, end = SL_MIN(begin + SL_KEY_CHUNK, particles->count);
    const SlBinGrid grid = bins->grids[0];
    const float *restrict xs = particles->x, *restrict ys = particles->y;
    int *keys = bins->keys;
    // Floats that are not negative compare as their bits do, which the compiler may reorder.
    uint left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (int i = begin; i < end; i++) {
        const uint x = floatBitsToUint(xs[i]), y = floatBitsToUint(ys[i]);
        keys[i] = key_of(grid, xs[i], ys[i]);
        left = SL_MIN(left, x);
        right = SL_MAX(right, x);
        top = SL_MIN(top, y);
        bottom = SL_MAX(bottom, y);
    }
    if (bins->groups.count > 1) { find_keys_by_group(bins, particles, begin, end); }
    int lowest = INT32_MAX, highest = 0;
    for (int i = begin; i < end; i++) {
        lowest = SL_MIN(lowest, keys[i]);
        highest = SL_MAX(highest, keys[i]);
    }
    bins->chunks[chunk] = (SlKeyChunk){
        lowest, highest, uintBitsToFloat(left), uintBitsToFloat(top), uintBitsToFloat(right), uintBitsToFloat(bottom)};
}
