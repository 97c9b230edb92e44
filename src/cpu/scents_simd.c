#include "simd/bytes.h"

#include "cpu/scents.h"

static bool mark(const SlScents *scents, const SlScent *scent, const SlSandView *sand, int row, uint64_t segments)
{
    uint64_t *bits = scent->bits + row * scents->words_per_row, held = scent->segments[row];
    bool has_changed = false;
    for (; segments; segments &= segments - 1) {
        const int segment = __builtin_ctzll(segments), first = segment * SL_SEGMENT_CELLS;
        const SlBytes cells = sl_bytes_load(sand->cells + row * sand->stride + first);
        const SlBytePart material = (SlBytePart){0} + (uint8_t)scent->material;
        const uint64_t inside = UINT64_MAX >> SL_MAX(first + SL_SEGMENT_CELLS - sand->columns, 0);
        const uint64_t found = inside & SL_MASK_OF(i, sl_part_equal(cells.part[i] & SL_MATERIAL_MASK, material));
        if (found == bits[segment]) { continue; }
        bits[segment] = found;
        held = (held & ~(UINT64_C(1) << segment)) | (uint64_t)(found != 0) << segment;
        has_changed = true;
    }
    scent->segments[row] = held;
    return has_changed;
}

typedef uint16_t Narrow __attribute__((vector_size(16)));
typedef uint32_t Wide __attribute__((vector_size(32)));

// sums[n] = above[n] + how many of the bits up to n are set, eight at a time.
SL_INLINE void sum_row(const uint8_t *bits, int bytes, const char *above, char *sums, int shift)
{
    Narrow before = {0}; // a row has at most SL_MAX_GRID_SIDE
    for (int i = 0; i < bytes; i++, above += 8 << shift, sums += 8 << shift) {
        Narrow own, narrow;
        memcpy(&own, sl_running_bits[bits[i]], sizeof own);
        if (shift == 1) {
            memcpy(&narrow, above, sizeof narrow);
            narrow += before + own;
            memcpy(sums, &narrow, sizeof narrow);
        } else {
            Wide wide;
            memcpy(&wide, above, sizeof wide);
            wide += __builtin_convertvector(before + own, Wide);
            memcpy(sums, &wide, sizeof wide);
        }
        before += sl_running_bits[bits[i]][7];
    }
}

static void sum(const SlScents *scents, const SlScent *scent)
{
    const size_t row_size = (size_t)scent->stride << scents->shift, sum_size = (size_t)1 << scents->shift;
    if (scent->summed_rows == 0) { memset(scent->sums, 0, row_size); }
    for (int row = scent->summed_rows; row < scent->rows; row++) {
        const uint64_t *words = scent->bits + (scent->top + row) * scents->words_per_row;
        const uint8_t *bits = (const uint8_t *)words + scent->left / 8;
        char *above = scent->sums + (size_t)row * row_size, *sums = above + row_size;
        memset(sums, 0, sizeof(uint32_t));
        if (scents->shift == 1) {
            sum_row(bits, scent->columns / 8, above + sum_size, sums + sum_size, 1);
        } else {
            sum_row(bits, scent->columns / 8, above + sum_size, sums + sum_size, 2);
        }
    }
}

// The set bits of a row from `first` up to `end`.
SL_INLINE int count_between(const uint64_t *words, int first, int end)
{
    int count = 0;
    for (int start = first & -SL_SEGMENT_CELLS; first < end && start < end; start += SL_SEGMENT_CELLS) {
        const uint64_t inside =
            UINT64_MAX << SL_MAX(first - start, 0) & UINT64_MAX >> SL_MAX(start + SL_SEGMENT_CELLS - end, 0);
        count += __builtin_popcountll(words[start / SL_SEGMENT_CELLS] & inside);
    }
    return count;
}

static SlBalance count(const SlScents *scents, const SlScent *scent, int column, int row, int range)
{
    const int left = SL_MAX(column - range, scent->left),
              right = SL_MIN(column + 1 + range, scent->left + scent->columns);
    const int top = SL_MAX(row - range, scent->top), bottom = SL_MIN(row + 1 + range, scent->top + scent->rows);
    SlBalance balance = {0};
    for (int y = top; y < bottom; y++) {
        if (!scent->segments[y]) { continue; }
        const uint64_t *words = scent->bits + y * scents->words_per_row;
        const int before = count_between(words, left, SL_MIN(column, right));
        const int after = count_between(words, SL_MAX(column + 1, left), right);
        balance.more_left += before - after;
        balance.more_above += ((y < row) - (y > row)) * (before + count_between(words, column, column + 1) + after);
    }
    return balance;
}

const SlScentKernel SL_SIMD_NAME(sl_scent_kernel) = {mark, sum, count};
