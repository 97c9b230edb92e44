#include "life/bins.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS_PER_PARTICLE = 2, SPARE_BINS = 8192, COLUMNS_PER_SQUARE = 8, SAMPLES_PER_PART = 8 };

static int most_bins(int count) { return BINS_PER_PARTICLE * count + SPARE_BINS; }

void sl_bins_free(SlBins *grid)
{
    sl_free_aligned(grid->bin_starts);
    sl_free_aligned(grid->keys);
    sl_free_aligned(grid->chunks);
    *grid = (SlBins){0};
}

bool sl_bins_reserve(SlBins *grid, int capacity, SlError *err)
{
    if (grid->keys && capacity <= grid->capacity) { return true; }
    sl_bins_free(grid);
    grid->bin_starts = sl_allocate(((size_t)most_bins(capacity) + 1) * sizeof *grid->bin_starts);
    grid->keys = sl_allocate((size_t)capacity * sizeof *grid->keys);
    grid->chunks = sl_allocate((size_t)sl_divide_up(capacity, SL_KEY_CHUNK) * sizeof *grid->chunks);
    if (!grid->bin_starts || !grid->keys || !grid->chunks) {
        sl_bins_free(grid);
        return sl_fail(err, "not enough memory to sort %d particles", capacity);
    }
    grid->capacity = capacity;
    return true;
}

static SlBinAxis axis_over(float low, float high, float cell_size)
{
    const float length = fmaxf(high - low, cell_size), cells = roundf(length / cell_size);
    return (SlBinAxis){.origin = low, .cells_per_pixel = cells / length, .cells = (int)cells};
}

void sl_bins_shape(SlBins *grid, const SlKeyChunk *area, float strip_height, int count)
{
    float column_width = strip_height / COLUMNS_PER_SQUARE;
    for (;;) {
        grid->columns = axis_over(area->left, area->right, column_width);
        grid->strips = axis_over(area->top, area->bottom, strip_height);
        if ((int64_t)grid->columns.cells * grid->strips.cells <= most_bins(count)) { break; }
        column_width *= 1.2f;
        strip_height = fmaxf(strip_height, column_width * 2);
    }
    grid->strip_height = strip_height;
    grid->bin_starts[grid->columns.cells * grid->strips.cells] = count;
}

SlKeyChunk sl_bins_occupied(const SlBins *grid, int count)
{
    SlKeyChunk all = grid->chunks[0];
    for (int i = 1; i < sl_divide_up(count, SL_KEY_CHUNK); i++) {
        all.left = SL_MIN(all.left, grid->chunks[i].left);
        all.top = SL_MIN(all.top, grid->chunks[i].top);
        all.right = SL_MAX(all.right, grid->chunks[i].right);
        all.bottom = SL_MAX(all.bottom, grid->chunks[i].bottom);
    }
    return all;
}

// The bins from `first` up to `end` that one thread sorts. The particles are still almost in order from the step
// before, so a thread skips most chunks that are not its own, and needs no counts from the other threads.
typedef struct Share {
    int first, end;
} Share;

static int compare_keys(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

// Every thread draws the same sample, so their shares fit together.
static Share choose_share(const SlBins *grid, int count, int part, int parts)
{
    Share share = {0, grid->columns.cells * grid->strips.cells};
    if (parts == 1) { return share; }
    int sample[SAMPLES_PER_PART * SL_MAX_THREADS];
    const int size = SAMPLES_PER_PART * parts;
    for (int i = 0; i < size; i++) { sample[i] = grid->keys[(int64_t)i * count / size]; }
    qsort(sample, (size_t)size, sizeof *sample, compare_keys);
    if (part > 0) { share.first = sample[part * SAMPLES_PER_PART]; }
    if (part + 1 < parts) { share.end = sample[(part + 1) * SAMPLES_PER_PART]; }
    return share;
}

static bool share_has(Share share, int key)
{
    return (unsigned)(key - share.first) < (unsigned)(share.end - share.first);
}

static bool share_meets(Share share, const SlKeyChunk *chunk)
{
    return chunk->highest >= share.first && chunk->lowest < share.end;
}

// Leaves the end of each bin in its start.
static void count_bins(const SlBins *grid, int count, Share share, const atomic_bool *abandon)
{
    int *restrict bins = grid->bin_starts;
    const int *restrict keys = grid->keys;
    memset(bins + share.first, 0, (size_t)(share.end - share.first) * sizeof *bins);
    int total = 0;
    for (int begin = 0; begin < count && !*abandon; begin += SL_KEY_CHUNK) {
        const SlKeyChunk *chunk = &grid->chunks[begin / SL_KEY_CHUNK];
        const int end = SL_MIN(begin + SL_KEY_CHUNK, count);
        if (!share_meets(share, chunk)) {
            total += chunk->highest < share.first ? end - begin : 0;
            continue;
        }
        for (int i = begin; i < end; i++) {
            if (share_has(share, keys[i])) {
                bins[keys[i]]++;
            } else {
                total += keys[i] < share.first;
            }
        }
    }
    for (int bin = share.first; bin < share.end; bin++) { bins[bin] = total += bins[bin]; }
}

void sl_bins_sort(const SlBins *grid, const SlParticles *from, const SlParticles *to, int part, int parts,
                  const atomic_bool *abandon)
{
    // Copies, so that the compiler knows that no store changes the pointers.
    const SlParticles unsorted = *from, sorted = *to;
    int *bins = grid->bin_starts;
    const int *keys = grid->keys;
    const Share share = choose_share(grid, unsorted.count, part, parts);
    count_bins(grid, unsorted.count, share, abandon);
    for (int chunk = sl_divide_up(unsorted.count, SL_KEY_CHUNK) - 1; chunk >= 0 && !*abandon; chunk--) {
        if (!share_meets(share, &grid->chunks[chunk])) { continue; }
        const int begin = chunk * SL_KEY_CHUNK;
        for (int i = SL_MIN(begin + SL_KEY_CHUNK, unsorted.count) - 1; i >= begin; i--) {
            if (share_has(share, keys[i])) {
                sl_particles_set(&sorted, --bins[keys[i]], sl_particles_get(&unsorted, i));
            }
        }
    }
}
