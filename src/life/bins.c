#include "life/bins.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS_PER_PARTICLE = 2, SPARE_BINS = 8192, COLUMNS_PER_SQUARE = 8, SAMPLES_PER_PART = 8, GATHER_RUN = 4096 };
enum { WORDS_PER_LINE = 16 };

static int most_bins(int count) { return BINS_PER_PARTICLE * count + SPARE_BINS; }

void sl_bins_free(SlBins *bins)
{
    sl_free_aligned(bins->bin_starts);
    sl_free_aligned(bins->keys);
    sl_free_aligned(bins->chunks);
    *bins = (SlBins){0};
}

bool sl_bins_reserve(SlBins *bins, int capacity, SlError *err)
{
    if (bins->keys && capacity <= bins->capacity) { return true; }
    sl_bins_free(bins);
    bins->bin_starts = sl_allocate(((size_t)most_bins(capacity) + 1) * sizeof *bins->bin_starts);
    bins->keys = sl_allocate((size_t)capacity * sizeof *bins->keys);
    bins->chunks = sl_allocate((size_t)sl_divide_up(capacity, SL_KEY_CHUNK) * sizeof *bins->chunks);
    if (!bins->bin_starts || !bins->keys || !bins->chunks) {
        sl_bins_free(bins);
        return sl_fail(err, "not enough memory to sort %d particles", capacity);
    }
    bins->capacity = capacity;
    return true;
}

static SlBinAxis axis_over(float low, float high, float cell_size)
{
    const float length = fmaxf(high - low, cell_size), cells = floorf(length / cell_size);
    return (SlBinAxis){.origin = low, .cells_per_pixel = cells / length, .cells = (int)cells};
}

static SlBinGrid grid_over(const SlKeyChunk *area, float strip_height, int most)
{
    for (float column_width = strip_height / COLUMNS_PER_SQUARE;;) {
        const SlBinGrid grid = {axis_over(area->left, area->right, column_width),
                                axis_over(area->top, area->bottom, strip_height), strip_height, 0};
        if ((int64_t)grid.columns.cells * grid.strips.cells <= most) { return grid; }
        column_width *= 1.2f;
        strip_height = fmaxf(strip_height, column_width * 2);
    }
}

void sl_bins_shape(SlBins *bins, const SlGroups *groups, const SlGridWish *wishes, const SlKeyChunk *area, int count)
{
    bins->groups = *groups;
    bins->bin_count = 0;
    for (int group = 0; group < groups->count; group++) {
        SlBinGrid *grid = &bins->grids[group];
        const int most = (int)(wishes[group].share * BINS_PER_PARTICLE * count) + SPARE_BINS / groups->count;
        *grid = grid_over(area, wishes[group].strip_height, most);
        grid->first_bin = bins->bin_count;
        bins->bin_count += grid->columns.cells * grid->strips.cells;
    }
    bins->bin_starts[bins->bin_count] = count;
}

SlKeyChunk sl_bins_occupied(const SlBins *bins, int count)
{
    SlKeyChunk all = bins->chunks[0];
    for (int i = 1; i < sl_divide_up(count, SL_KEY_CHUNK); i++) {
        all.left = SL_MIN(all.left, bins->chunks[i].left);
        all.top = SL_MIN(all.top, bins->chunks[i].top);
        all.right = SL_MAX(all.right, bins->chunks[i].right);
        all.bottom = SL_MAX(all.bottom, bins->chunks[i].bottom);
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
static Share choose_share(const SlBins *bins, int count, int part, int parts)
{
    Share share = {0, bins->bin_count};
    if (parts == 1) { return share; }
    int sample[SAMPLES_PER_PART * SL_MAX_THREADS];
    const int size = SAMPLES_PER_PART * parts;
    for (int i = 0; i < size; i++) { sample[i] = bins->keys[(int64_t)i * count / size]; }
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

// Leaves the end of each bin in its start, and returns the end of the last.
static int count_bins(const SlBins *bins, int count, Share share, const atomic_bool *abandon)
{
    int *restrict starts = bins->bin_starts;
    const int *restrict keys = bins->keys;
    memset(starts + share.first, 0, (size_t)(share.end - share.first) * sizeof *starts);
    int total = 0;
    for (int begin = 0; begin < count && !*abandon; begin += SL_KEY_CHUNK) {
        const SlKeyChunk *chunk = &bins->chunks[begin / SL_KEY_CHUNK];
        const int end = SL_MIN(begin + SL_KEY_CHUNK, count);
        if (!share_meets(share, chunk)) {
            total += chunk->highest < share.first ? end - begin : 0;
            continue;
        }
        for (int i = begin; i < end; i++) {
            if (share_has(share, keys[i])) {
                starts[keys[i]]++;
            } else {
                total += keys[i] < share.first;
            }
        }
    }
    for (int bin = share.first; bin < share.end; bin++) { starts[bin] = total += starts[bin]; }
    return total;
}

// Writes each place's old index.
static void find_origins(const SlBins *bins, int count, Share share, uint32_t *restrict origins,
                         const atomic_bool *abandon)
{
    int *restrict starts = bins->bin_starts;
    const int *restrict keys = bins->keys;
    for (int chunk = sl_divide_up(count, SL_KEY_CHUNK) - 1; chunk >= 0 && !*abandon; chunk--) {
        if (!share_meets(share, &bins->chunks[chunk])) { continue; }
        const int begin = chunk * SL_KEY_CHUNK;
        for (int i = SL_MIN(begin + SL_KEY_CHUNK, count) - 1; i >= begin; i--) {
            if (share_has(share, keys[i])) { origins[--starts[keys[i]]] = (uint32_t)i; }
        }
    }
}

// `size` is a constant at each call.
SL_INLINE void gather(const char *restrict from, char *restrict to, size_t size, const uint32_t *restrict origins,
                      size_t count, uint32_t last)
{
    size_t i = 0;
    for (; i + WORDS_PER_LINE <= count; i += WORDS_PER_LINE) {
        __builtin_prefetch(from + SL_MIN(origins[i] + GATHER_RUN, last) * size); // about what the next run will read
        for (size_t n = i; n < i + WORDS_PER_LINE; n++) { memcpy(to + n * size, from + origins[n] * size, size); }
    }
    for (; i < count; i++) { memcpy(to + i * size, from + origins[i] * size, size); }
}

// A column at a time, so that the writes are in order. The ids' places hold the origins until they are filled.
static void gather_run(const SlParticles *from, const SlParticles *to, int first, int count)
{
    uint32_t origins[GATHER_RUN];
    memcpy(origins, to->id + first, (size_t)count * sizeof *origins);
    const uint32_t last = (uint32_t)from->count - 1;
    for (int column = 0; column < SL_COLUMN_COUNT; column++) {
        if (!from->columns[column] || column == SL_COLUMN_SPECIES) { continue; }
        gather(from->columns[column], (char *)to->columns[column] + (size_t)first * sizeof(uint32_t), sizeof(uint32_t),
               origins, (size_t)count, last);
    }
    gather((const char *)from->species, (char *)to->species + first, 1, origins, (size_t)count, last);
}

void sl_bins_sort(const SlBins *bins, const SlParticles *from, const SlParticles *to, int part, int parts,
                  const atomic_bool *abandon)
{
    const Share share = choose_share(bins, from->count, part, parts);
    if (share.first == share.end) { return; }
    const int end = count_bins(bins, from->count, share, abandon);
    find_origins(bins, from->count, share, to->id, abandon);
    for (int first = bins->bin_starts[share.first]; first < end && !*abandon; first += GATHER_RUN) {
        gather_run(from, to, first, SL_MIN(end - first, GATHER_RUN));
    }
}
