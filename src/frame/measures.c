#include "frame/measures.h"
#include <math.h>
#include <stdlib.h>

enum {
    INTERVALS = 3,
    LONGEST_INTERVAL = 100, // steps
    MOST_PAIRS = 4096,
    PARTICLES_PER_BIN = 2, // were they spread evenly
    BINS_PER_DISTRICT = 6, // along a side
};

// Lengths are in spacings: the side of the square that each particle would have to itself.
#define TOGETHER 3.0       // neighbours no further apart than this have stayed together
#define BRISK_SPEED 0.02   // a step; gives a mobility of one half
#define BRISK_TURNOVER 0.1 // of the particles, from the first frame to the last; gives one half
#define FEW_DISTRICTS 3.0  // one blob can straddle as many
#define MANY_DISTRICTS 12.0

// A particle that is followed, and one that was beside it at first.
typedef struct Pair {
    uint32_t id, neighbour;
    float x, y;                      // when last seen
    int species, neighbours_species; // at first
} Pair;

struct SlMeasures {
    uint64_t last_step, interval, previous_step;
    int frames, pair_count;
    double spacing, structure_sum, mobility_sum, persistence, survival, turnover, pattern;
    Pair pairs[MOST_PAIRS];
};

typedef struct Bin {
    int count, newest; // the index of the particle last put in
} Bin;

typedef struct Bins {
    int columns, rows; // whole districts
    Bin *bins;
} Bins;

SlMeasures *sl_measures_create(uint64_t first_step, uint64_t last_step)
{
    SlMeasures *measures = calloc(1, sizeof *measures);
    if (!measures) { return NULL; }
    measures->last_step = last_step;
    // Only the second half of a run counts: in the first, every world is still falling together.
    measures->interval = SL_MIN((last_step - first_step) / 2 / INTERVALS, LONGEST_INTERVAL);
    return measures;
}

void sl_measures_destroy(SlMeasures *measures) { free(measures); }

bool sl_measures_wants(const SlMeasures *measures, uint64_t step)
{
    if (!measures || step > measures->last_step) { return false; }
    const uint64_t left = measures->last_step - step;
    return left == 0 || (left <= INTERVALS * measures->interval && left % measures->interval == 0);
}

static int bins_along(int side, double spacing)
{
    const double districts = side / (spacing * sqrt(PARTICLES_PER_BIN) * BINS_PER_DISTRICT);
    return BINS_PER_DISTRICT * SL_MAX((int)lround(districts), 1);
}

// The first frame also picks the pairs, evenly from the whole list.
static void fill_bins(SlMeasures *measures, const SlFrame *frame, const Bins *grid)
{
    const SlParticles *particles = &frame->particles;
    const double across = (double)grid->columns / frame->recipe->width,
                 down = (double)grid->rows / frame->recipe->height;
    const int stride = sl_divide_up(particles->count, MOST_PAIRS);
    for (int i = 0; i < particles->count; i++) {
        const int column = SL_MIN((int)(particles->x[i] * across), grid->columns - 1);
        const int row = SL_MIN((int)(particles->y[i] * down), grid->rows - 1);
        Bin *bin = &grid->bins[row * grid->columns + column];
        if (measures->frames == 0 && bin->count > 0 && i % stride == 0) {
            measures->pairs[measures->pair_count++] =
                (Pair){particles->id[i], particles->id[bin->newest], particles->x[i],
                       particles->y[i],  particles->species[i],      particles->species[bin->newest]};
        }
        *bin = (Bin){bin->count + 1, i};
    }
}

// Compares how often two particles share a bin with how often they share a district. In a gas, and inside one large
// blob, a district is filled evenly; among creatures most of it is empty.
static double structure_of(const Bins *grid, double count)
{
    double bin_pairs = 0, district_pairs = 0;
    for (int top = 0; top < grid->rows; top += BINS_PER_DISTRICT) {
        for (int left = 0; left < grid->columns; left += BINS_PER_DISTRICT) {
            double held = 0;
            for (int i = 0; i < BINS_PER_DISTRICT * BINS_PER_DISTRICT; i++) {
                const int row = top + i / BINS_PER_DISTRICT, column = left + i % BINS_PER_DISTRICT;
                const double in_bin = grid->bins[row * grid->columns + column].count;
                bin_pairs += in_bin * (in_bin - 1);
                held += in_bin;
            }
            district_pairs += held * (held - 1);
        }
    }
    if (bin_pairs == 0) { return 0; }
    const double unevenness = 1 - district_pairs / (bin_pairs * BINS_PER_DISTRICT * BINS_PER_DISTRICT);
    const double settled_districts = count * (count - 1) / district_pairs;
    const double spread = (settled_districts - FEW_DISTRICTS) / (MANY_DISTRICTS - FEW_DISTRICTS);
    return SL_MAX(unevenness, 0) * SL_CLAMP(spread, 0, 1);
}

static double distance_to(const SlFrame *frame, int index, float x, float y)
{
    double dx = fabsf(frame->particles.x[index] - x), dy = fabsf(frame->particles.y[index] - y);
    if (frame->recipe->wrap) {
        dx = fmin(dx, frame->recipe->width - dx);
        dy = fmin(dy, frame->recipe->height - dy);
    }
    return sqrt(dx * dx + dy * dy);
}

// Mobility is from how far particles get, not how fast they shake or spin on the spot.
static void follow_pairs(SlMeasures *measures, const SlFrame *frame)
{
    const double brisk = BRISK_SPEED * measures->spacing * (double)(frame->step - measures->previous_step);
    double mobility = 0;
    int alive = 0, together = 0, unchanged = 0;
    for (int i = 0; i < measures->pair_count; i++) {
        Pair *pair = &measures->pairs[i];
        const int index = sl_particles_find(&frame->particles, pair->id);
        if (index < 0) { continue; }
        const double travelled = distance_to(frame, index, pair->x, pair->y);
        mobility += travelled * travelled / (travelled * travelled + brisk * brisk);
        alive++;
        unchanged += frame->particles.species[index] == pair->species;
        pair->x = frame->particles.x[index];
        pair->y = frame->particles.y[index];
        const int neighbour = sl_particles_find(&frame->particles, pair->neighbour);
        together += neighbour >= 0 && distance_to(frame, neighbour, pair->x, pair->y) <= TOGETHER * measures->spacing;
    }
    measures->mobility_sum += mobility / SL_MAX(alive, 1);
    measures->persistence = (double)together / SL_MAX(measures->pair_count, 1);
    const double changed = (double)(measures->pair_count - unchanged) / SL_MAX(measures->pair_count, 1);
    measures->turnover = changed / (changed + BRISK_TURNOVER);
}

// How much more often neighbours are of one species than any two of them are.
static double pattern_of(const SlMeasures *measures)
{
    double members[SL_MAX_SPECIES] = {0}, alike = 0, by_chance = 0;
    const double each = 1.0 / SL_MAX(measures->pair_count, 1);
    for (int i = 0; i < measures->pair_count; i++) {
        const Pair *pair = &measures->pairs[i];
        members[pair->species] += each / 2;
        members[pair->neighbours_species] += each / 2;
        alike += each * (pair->species == pair->neighbours_species);
    }
    for (int i = 0; i < SL_MAX_SPECIES; i++) { by_chance += members[i] * members[i]; }
    return by_chance < 0.999 ? SL_CLAMP((alike - by_chance) / (1 - by_chance), 0, 1) : 0;
}

static double survival_of(const SlFrame *frame)
{
    int alive = 0;
    for (int i = 0; i < frame->recipe->species_count; i++) { alive += frame->populations[i] > 0; }
    return (double)alive / SL_MAX(frame->recipe->species_count, 1);
}

void sl_measures_add(SlMeasures *measures, const SlFrame *frame)
{
    if (!measures || (measures->frames > 0 && frame->step <= measures->previous_step)) { return; }
    const int count = frame->particles.count;
    if (count > 0) {
        measures->spacing = sqrt((double)frame->recipe->width * frame->recipe->height / count);
        Bins grid = {bins_along(frame->recipe->width, measures->spacing),
                     bins_along(frame->recipe->height, measures->spacing), NULL};
        grid.bins = calloc((size_t)grid.columns * (size_t)grid.rows, sizeof *grid.bins);
        if (!grid.bins) { return; }
        fill_bins(measures, frame, &grid);
        measures->structure_sum += structure_of(&grid, count);
        free(grid.bins);
    }
    if (measures->frames == 0) { measures->pattern = pattern_of(measures); }
    measures->survival = survival_of(frame);
    measures->persistence = 0;
    if (count > 0 && measures->frames > 0) { follow_pairs(measures, frame); }
    measures->frames++;
    measures->previous_step = frame->step;
}

bool sl_measures_are_complete(const SlMeasures *measures)
{
    return measures && measures->frames == (measures->interval > 0 ? INTERVALS + 1 : 1);
}

SlScore sl_measures_result(const SlMeasures *measures)
{
    if (!measures) { return (SlScore){0}; }
    SlScore result = {.structure = measures->structure_sum / SL_MAX(measures->frames, 1),
                      .mobility = measures->mobility_sum / SL_MAX(measures->frames - 1, 1),
                      .persistence = measures->persistence,
                      .survival = measures->survival,
                      .turnover = measures->turnover,
                      .pattern = measures->pattern};
    result.score = result.structure * result.mobility * sqrt(result.persistence);
    result.ecology =
        pow(result.survival, 4) * result.turnover * sqrt(fmax(result.pattern, result.structure) * result.mobility);
    return result;
}
