#include "sand/levelling.h"
#include "sand/kernels.h"
#include <stdlib.h>
#include <string.h>

enum {
    PERIOD = 8, // steps, for each row that a surface may rise or sink
    // Room for runs and for surface cells. In a froth that has more, the upper rows wait.
    CELLS_PER_ITEM = 16,
    NONE = -1,
};

// Resting cells of one liquid, side by side.
typedef struct Run {
    int16_t first, last;
    int parent; // in the tree of its body
    // At the root:
    int highest; // the first of the body's calm surface cells under air
    int covered; // the first of the surface cells that it lies on
    int leader;  // of its own surface cells under the cover that was last gone through
} Run;

typedef struct Surface {
    int16_t column, row;
    int run;
    int cover;   // the run that lies on it, or NONE
    int next;    // in a list; NONE at the end
    int leader;  // under a cover: one cell for all that have the same body and the same cover
    int highest; // of a leader: the first calm one of those
    bool calm;
} Surface;

struct SlLevelling {
    bool is_due;
    int capacity, run_count, surface_count;
    Run *runs;
    Surface *surfaces;
    SlSegments wet[]; // for each row: where there may be resting liquid
};

SlLevelling *sl_levelling_create(int columns, int rows)
{
    const int capacity = columns * rows / CELLS_PER_ITEM + 2 * SL_MAX_GRID_SIDE;
    const size_t head = sizeof(SlLevelling) + rows * sizeof(SlSegments);
    SlLevelling *levelling = malloc(head + capacity * (sizeof(Run) + sizeof(Surface)));
    if (!levelling) { return NULL; }
    memset(levelling, 0, head);
    levelling->capacity = capacity;
    levelling->runs = (Run *)(levelling->wet + rows);
    levelling->surfaces = (Surface *)(levelling->runs + capacity);
    return levelling;
}

bool sl_levelling_is_due(const SlLevelling *levelling) { return levelling->is_due; }

void sl_levelling_note(SlLevelling *levelling, int row, SlSegments segments)
{
    levelling->wet[row] |= segments;
    levelling->is_due |= segments != 0;
}

static int root_of(Run *runs, int run)
{
    while (runs[run].parent != run) { run = runs[run].parent = runs[runs[run].parent].parent; }
    return run;
}

static void add_runs(SlLevelling *levelling, const SlSurvey *surveys, SlSegments wet, int row)
{
    for (SlSegments left = wet; left;) {
        const int segment = sl_take_bit(&left, 1), origin = segment * SL_SEGMENT_CELLS;
        const SlSurvey *survey = &surveys[segment];
        const SlMask before = (wet << 1) >> segment & 1 ? surveys[segment - 1].resting >> 63 : 0;
        const SlMask goes_on = survey->resting & survey->joined & (survey->resting << 1 | before);
        const SlMask starts = survey->resting & ~goes_on;
        int run = levelling->run_count - (int)(goes_on & 1);
        const int run_before = levelling->run_count - 1;
        for (SlMask bits = starts; bits; levelling->run_count++) {
            levelling->runs[levelling->run_count] = (Run){.first = origin + sl_take_bit(&bits, 1),
                                                          .parent = levelling->run_count,
                                                          .highest = NONE,
                                                          .covered = NONE,
                                                          .leader = NONE};
        }
        for (SlMask ends = survey->resting & ~(goes_on >> 1); ends; run++) {
            levelling->runs[run].last = origin + sl_take_bit(&ends, 1);
        }
        for (SlMask bits = survey->surface; bits;) {
            const int lane = sl_take_bit(&bits, 1);
            levelling->surfaces[levelling->surface_count++] =
                (Surface){origin + lane,
                          row,
                          run_before + __builtin_popcountll(starts & sl_low_bits(lane + 1)),
                          .cover = NONE,
                          .highest = NONE,
                          .calm = survey->calm >> lane & 1};
        }
    }
}

// Joins the runs of a row, from `upper` on, to those of the row below, which start at `lower`.
static void join_rows(const SlSand *sand, int row, int lower, int upper)
{
    Run *runs = sand->levelling->runs;
    const uint8_t *cells = sand->cells + sl_place(sand, 0, row);
    for (const int lower_end = upper; lower < lower_end && upper < sand->levelling->run_count;) {
        const int column = SL_MAX(runs[lower].first, runs[upper].first);
        if (column <= SL_MIN(runs[lower].last, runs[upper].last) &&
            ((cells[column] ^ cells[column + sand->stride]) & SL_MATERIAL_MASK) == 0) {
            const int a = root_of(runs, lower), b = root_of(runs, upper);
            runs[SL_MAX(a, b)].parent = SL_MIN(a, b);
        }
        const bool lower_ends_first = runs[lower].last < runs[upper].last;
        lower += lower_ends_first;
        upper += !lower_ends_first;
    }
}

// Finds the runs, from `first_run` on, that lie on the surface cells of the row below them.
static void find_covers(SlLevelling *levelling, int first_surface, int end_surface, int first_run)
{
    for (Surface *surface = levelling->surfaces + first_surface; surface < levelling->surfaces + end_surface;
         surface++) {
        int low = first_run, high = levelling->run_count;
        while (low < high) {
            const int middle = (low + high) / 2;
            if (levelling->runs[middle].last < surface->column) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if (low < levelling->run_count && levelling->runs[low].first <= surface->column) { surface->cover = low; }
    }
}

// So that neither side of a row gives or takes first.
static void shuffle(const SlSand *sand, Surface *surfaces, int count)
{
    for (int i = 1; i < count; i++) {
        const Surface moved = surfaces[i];
        const int other = sl_pick(sl_draw(sand, SL_FOR_LEVEL, sl_place(sand, moved.column, moved.row)), i + 1);
        surfaces[i] = surfaces[other];
        surfaces[other] = moved;
    }
}

// Lists the runs and the surface cells from the bottom up.
static void list_runs(SlSand *sand)
{
    SlLevelling *levelling = sand->levelling;
    SlSurvey surveys[SL_MAX_SEGMENTS];
    levelling->run_count = levelling->surface_count = 0;
    for (int row = sand->desc.rows - 1, lower = 0, lower_surface = 0; row >= 0; row--) {
        const int upper = levelling->run_count, first_surface = levelling->surface_count;
        if (SL_MAX(upper, first_surface) + sand->desc.columns > levelling->capacity) { return; }
        const SlSegments suspects = sand->desc.never_sleep ? sand->all_segments : levelling->wet[row];
        levelling->wet[row] = suspects ? sand->kernels->survey(sand, row, suspects, surveys) : 0;
        add_runs(levelling, surveys, levelling->wet[row], row);
        join_rows(sand, row, lower, upper);
        find_covers(levelling, lower_surface, first_surface, upper);
        shuffle(sand, levelling->surfaces + first_surface, levelling->surface_count - first_surface);
        lower = upper, lower_surface = first_surface;
    }
}

// Turns each surface cell's run and cover into their bodies, and gives the covered ones their leaders.
static void group_surfaces(SlLevelling *levelling)
{
    Run *runs = levelling->runs;
    Surface *surfaces = levelling->surfaces;
    for (int i = 0; i < levelling->surface_count; i++) {
        surfaces[i].run = root_of(runs, surfaces[i].run);
        if (surfaces[i].cover == NONE) { continue; }
        surfaces[i].cover = root_of(runs, surfaces[i].cover);
        surfaces[i].next = runs[surfaces[i].cover].covered;
        runs[surfaces[i].cover].covered = i;
    }
    for (int cover = 0; cover < levelling->run_count; cover++) {
        for (int i = runs[cover].covered; i != NONE; i = surfaces[i].next) {
            int *leader = &runs[surfaces[i].run].leader;
            if (*leader == NONE || surfaces[*leader].cover != cover) { *leader = i; }
            surfaces[i].leader = *leader;
        }
    }
}

// The list of calm cells, going down, with which a surface cell may trade: those of its body under air, or under the
// same body of lighter liquid. NULL under a liquid that is not at rest.
static int *partners_of(const SlSand *sand, const Surface *surface)
{
    Run *runs = sand->levelling->runs;
    if (surface->cover != NONE) { return &sand->levelling->surfaces[surface->leader].highest; }
    const int above = sand->cells[sl_place(sand, surface->column, surface->row - 1)];
    return sand->tables->airy.of[above & SL_FORM_MASK] ? &runs[surface->run].highest : NULL;
}

static void move_surfaces(SlSand *sand)
{
    Surface *surfaces = sand->levelling->surfaces;
    const int count = sand->levelling->surface_count;
    for (int i = 0; i < count; i++) {
        int *partners = partners_of(sand, &surfaces[i]);
        if (!surfaces[i].calm || !partners) { continue; }
        surfaces[i].next = *partners;
        *partners = i;
    }
    for (const Surface *low = surfaces; low < surfaces + count; low++) {
        int *partners = partners_of(sand, low);
        if (!partners || *partners == NONE) { continue; }
        const Surface *high = &surfaces[*partners];
        if (high->row >= low->row - 1) { continue; }
        *partners = high->next;
        sl_swap_cells(sand, sl_place(sand, high->column, high->row), sl_place(sand, low->column, low->row - 1));
        sand->touched[high->row] |= sl_segment_of(high->column);
        sand->touched[low->row - 1] |= sl_segment_of(low->column);
    }
}

// What is airborne counts too, for it may come to rest without another change.
static void note_step(SlSand *sand)
{
    for (int row = 0; row < sand->desc.rows; row++) {
        sl_levelling_note(sand->levelling, row, sand->touched[row] | sand->restless[row]);
    }
}

static bool has_turn(const SlSand *sand)
{
    return sand->step % PERIOD == 0 && (sand->levelling->is_due || sand->desc.never_sleep);
}

void sl_find_bodies(SlSand *sand)
{
    note_step(sand);
    if (has_turn(sand)) { list_runs(sand); }
}

void sl_level(SlSand *sand)
{
    if (!has_turn(sand)) { return; }
    group_surfaces(sand->levelling);
    move_surfaces(sand);
    sand->levelling->is_due = false;
    note_step(sand);
}
