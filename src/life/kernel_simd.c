// A block of neighbouring movers sits in the lanes. The sources near its box are sifted into lists, a vector at a time,
// and then broadcast one by one. Most are too far from the box to need more than a rule's outer piece.
#define SL_REALS_ARE_VECTORS // for dual/real.h
#include "life/lanes.h"

#include "dual/force.h"
#include "dual/genes.h"
#include "dual/motion.h"
#include "dual/sum.h"
#include "life/kernel.h"
#include <math.h>

enum {
    LIST_SIZE = 1024,
    BATCH = 16,                    // blocks
    RULE_ROW = SL_MAX_SPECIES + 5, // padded, so that the rows fall in different cache sets
};

static const float SNAP_UNIT = 1.0f / 256;

typedef struct SourceList {
    uint16_t places[LIST_SIZE + SL_LANES]; // among those that were sifted
    int count;
} SourceList;

// The movers as seen from one image of a wrapped world, or from the only one.
typedef struct View {
    SlReal x, y;
    float left, top, right, bottom;
    float limit_x, limit_y; // any further, and another image of the source is the nearest
} View;

typedef struct Force {
    SlSum x, y;
} Force;

// By parts, since the compiler would clear the whole with a string instruction that is slow to start.
SL_INLINE void clear(Force *force) { force->x.low = force->x.wraps = force->y.low = force->y.wraps = (SlBits){0}; }

// The group of sources that a block is turned to.
typedef struct Aim {
    SlReal outer_reach; // squared, by source
    const SlBinGrid *grid;
    uint64_t species;
    float near_reach; // squared
    float reach_x, reach_y;
    int layers, far_layers, weak_layers;
    bool check_image; // the reach is so long that two images of a source may be in it
} Aim;

typedef struct Block {
    SlReal rules[SL_COEFFICIENT_COUNT][RULE_ROW];   // by source, for the species in the lanes
    float source_x[LIST_SIZE], source_y[LIST_SIZE]; // snapped, of all that were sifted
    uint32_t source_rule[LIST_SIZE];                // a byte offset into `rules`
    SlInts species;
    SlReal genes[SL_MAX_TRAITS]; // the values of those that multiply a rule
    Force force, weak_force;
    Aim aim;
    SourceList far, near;
    int sources;
} Block;

// One bit for each species that may be in the list. Looking costs more than it saves where most are.
SL_INLINE uint64_t species_in(const Block *block, const SourceList *list, int species_count)
{
    if (species_count <= 4 || list->count > 2 * species_count) { return block->aim.species; }
    uint64_t present = 0;
    for (int i = 0; i < list->count; i++) {
        present |= UINT64_C(1) << block->source_rule[list->places[i]] / sizeof(SlReal);
    }
    return present;
}

// With many species, turning the movers' whole rows costs less than looking in each source's.
static void transpose_rules(const SlLaneRules *rules, Block *block, int layer, int first, int end)
{
    const float *rows[SL_LANES];
    for (int lane = 0; lane < SL_LANES; lane++) {
        rows[lane] = rules->by_mover + sl_lane_rules_offset(rules, layer, block->species[lane]);
    }
    for (int i = first; i < end; i++) {
        for (int source = 0; source < rules->row_size; source += SL_LANES) {
            SlReal square[SL_LANES];
#pragma GCC unroll 16
            for (int n = 0; n < SL_LANES; n++) { square[n] = sl_floats_load(rows[n] + i * rules->row_size + source); }
            sl_floats_transpose(square);
#pragma GCC unroll 16
            for (int n = 0; n < SL_LANES; n++) { block->rules[i][source + n] = square[n]; }
        }
    }
}

// Fills coefficients `first` up to `end` for at least the species in `sources`.
SL_INLINE void look_up_rules(const SlLifeJob *job, Block *block, int layer, uint64_t sources, int first, int end)
{
    const SlLaneRules rules = *job->rules;
    if (rules.row_size > SL_LANES && __builtin_popcountll(sources) > SL_LANES) {
        transpose_rules(&rules, block, layer, first, end);
        return;
    }
    const SlInts species = block->species;
    for (; rules.row_size == SL_LANES && sources; sources &= sources - 1) { // the usual case, with no loop in a look-up
        const int source = __builtin_ctzll(sources);
        const float *rows = rules.by_source + sl_lane_rules_offset(&rules, layer, source);
        for (int i = first; i < end; i++) {
            block->rules[i][source] = sl_floats_look_up(rows + i * SL_LANES, SL_LANES, species);
        }
    }
    for (; sources; sources &= sources - 1) {
        const int source = __builtin_ctzll(sources);
        const float *rows = rules.by_source + sl_lane_rules_offset(&rules, layer, source);
        for (int i = first; i < end; i++) {
            block->rules[i][source] = sl_floats_look_up(rows + i * rules.row_size, rules.row_size, species);
        }
    }
}

static void find_gene_values(const SlLifeJob *job, Block *block, int begin)
{
    const SlRuleTable *table = job->table;
    const SlGenes genes = {sl_column_lanes(job->sorted.genes, begin), sl_column_lanes(job->sorted.more_genes, begin)};
    for (uint64_t sources = table->gene_sources; sources; sources &= sources - 1) {
        const int slot = table->genes->rule_slot[__builtin_ctzll(sources)];
        const float *from = table->genes->gene_from + slot * SL_KINDS,
                    *step = table->genes->gene_step + slot * SL_KINDS;
        block->genes[slot] = sl_gene_value(genes, slot, sl_floats_look_up(from, table->species_count, block->species),
                                           sl_floats_look_up(step, table->species_count, block->species));
    }
}

// sl_with_gene for the rules that were looked up. The pair loop then needs to know nothing of genes.
static void express_genes(const SlRuleTable *table, Block *block, uint64_t all_species, uint64_t near_species)
{
    for (uint64_t sources = table->gene_sources & all_species; sources; sources &= sources - 1) {
        const int source = __builtin_ctzll(sources);
        const SlReal gene = block->genes[table->genes->rule_slot[source]];
        block->rules[SL_OUTER_SCALE][source] *= gene;
        block->rules[SL_OUTER_OFFSET][source] *= gene;
        if (table->tent && near_species >> source & 1) { block->rules[SL_RISE_SCALE][source] *= gene; }
    }
}

SL_INLINE SlCoefficients rule_of(const Block *block, unsigned place)
{
    const SlReal *first = (const SlReal *)((const char *)block->rules + block->source_rule[place]);
    return (SlCoefficients){first[SL_OUTER_END * RULE_ROW],    first[SL_OUTER_SCALE * RULE_ROW],
                            first[SL_OUTER_OFFSET * RULE_ROW], first[SL_INNER_END * RULE_ROW],
                            first[SL_INNER_SCALE * RULE_ROW],  first[SL_INNER_OFFSET * RULE_ROW],
                            first[SL_RISE_END * RULE_ROW],     first[SL_RISE_SCALE * RULE_ROW]};
}

// One source on its way through the loop.
typedef struct Pair {
    SlReal dx, dy, squared, inverse;
} Pair;

SL_INLINE Pair measure(const Block *block, const View *view, unsigned place)
{
    const SlReal dx = view->x - block->source_x[place];
    const SlReal dy = view->y - block->source_y[place];
    return (Pair){.dx = dx, .dy = dy, .squared = sl_squared_distance(dx, dy)};
}

// The flags are constants at each call, so each gets a loop of its own. A pair's arithmetic is one long chain, more
// than the processor can see past, so each turn works on three sources at different stages. It reads two past the
// count, which is at most SL_TERMS_PER_PART.
SL_INLINE void sum_part(const Block *block, const View *shared_view, const uint16_t *sources, int count, Force *force,
                        bool near, bool tent, bool refined, bool check_image)
{
    const View view = *shared_view;
    SlBits sum_x = (SlBits){0} - (uint32_t)count * SL_FORCE_OFFSET_BITS, sum_y = sum_x;
    Pair ready = measure(block, &view, sources[0]), measured = measure(block, &view, sources[1]);
    ready.inverse = sl_inverse_distance(ready.squared, refined);
    for (int i = 0; i < count; i++) {
        const Pair pair = ready;
        ready = measured;
        measured = measure(block, &view, sources[i + 2]);
        ready.inverse = sl_inverse_distance(ready.squared, refined);
        SlReal gain = sl_gain_with(rule_of(block, sources[i]), pair.squared, pair.inverse, near, tent, refined);
        if (check_image) {
            gain = sl_if_less(sl_real(view.limit_x), sl_magnitude(pair.dx), sl_real(0), gain);
            gain = sl_if_less(sl_real(view.limit_y), sl_magnitude(pair.dy), sl_real(0), gain);
        }
        sum_x += sl_force_term(gain, pair.dx);
        sum_y += sl_force_term(gain, pair.dy);
    }
    force->x = sl_add_part(force->x, sum_x);
    force->y = sl_add_part(force->y, sum_y);
}

SL_INLINE void sum_list(const Block *block, const View *view, const SourceList *list, Force *force, bool near,
                        bool tent, bool refined, bool check_image)
{
    for (int first = 0; first < list->count; first += SL_TERMS_PER_PART) {
        sum_part(block, view, list->places + first, SL_MIN(list->count - first, SL_TERMS_PER_PART), force, near, tent,
                 refined, check_image);
    }
}

SL_INLINE void sum_lists(const Block *block, const View *view, Force *force, bool is_short, bool tent, bool refined,
                         bool check_image)
{
    if (!is_short) { sum_list(block, view, &block->far, force, false, false, refined, check_image); }
    if (tent) {
        sum_list(block, view, &block->near, force, true, true, refined, check_image);
    } else {
        sum_list(block, view, &block->near, force, true, false, refined, check_image);
    }
}

SL_INLINE void end_list(SourceList *list) { memset(list->places + list->count, 0, 2 * sizeof *list->places); }

// Adds the forces from the listed sources.
static void apply_lists(const SlLifeJob *job, Block *block, const View *view)
{
    const SlRuleTable *table = job->table;
    end_list(&block->far);
    end_list(&block->near);
    const uint64_t near_species = block->near.count ? species_in(block, &block->near, table->species_count) : 0;
    const uint64_t all_species = near_species | species_in(block, &block->far, table->species_count);
    for (int turn = 0; turn < block->aim.layers + block->aim.weak_layers && !*job->abandon; turn++) {
        const bool is_weak = turn >= block->aim.layers, is_short = !is_weak && turn >= block->aim.far_layers;
        const int layer = is_weak ? table->first_weak_layer + turn - block->aim.layers : turn;
        Force *force = is_weak ? &block->weak_force : &block->force;
        look_up_rules(job, block, layer, all_species, SL_OUTER_END, SL_INNER_END);
        look_up_rules(job, block, layer, near_species, SL_INNER_END, SL_RISE_END);
        if (table->tent) { look_up_rules(job, block, layer, near_species, SL_RISE_END, SL_COEFFICIENT_COUNT); }
        if (table->gene_sources) { express_genes(table, block, all_species, near_species); }
        if (block->aim.check_image) {
            sum_lists(block, view, force, is_short, table->tent, table->refined, true);
        } else if (table->refined) {
            sum_lists(block, view, force, is_short, table->tent, true, false);
        } else {
            sum_lists(block, view, force, is_short, table->tent, false, false);
        }
    }
    block->sources += block->far.count + block->near.count;
}

// What sifting keeps in registers.
typedef struct Sieve {
    SlReal left, top, right, bottom, outer_reach, near_reach;
    const float *x, *y;
    const uint8_t *species;
    uint16_t *far, *near; // the ends of the lists
    size_t sifted;
} Sieve;

// Lists those of the sources from `first` on that are in `exists` and in reach of the box. The distance to the box is
// computed as that to a mover is, and rounding keeps order, so it is never the greater of the two.
SL_INLINE void sift(Sieve *sieve, Block *block, size_t first, unsigned exists)
{
    const SlReal x = sl_snap(sl_floats_load(sieve->x + first)), y = sl_snap(sl_floats_load(sieve->y + first));
    const SlInts species = sl_floats_widen(sieve->species + first);
    const SlReal squared = sl_squared_distance(x - sl_min(sl_max(x, sieve->left), sieve->right),
                                               y - sl_min(sl_max(y, sieve->top), sieve->bottom));
    const unsigned in_reach = exists & sl_floats_less(squared, sl_floats_pick(sieve->outer_reach, species));
    const unsigned is_near = in_reach & sl_floats_less(squared, sieve->near_reach);
    sl_floats_store(block->source_x + sieve->sifted, x);
    sl_floats_store(block->source_y + sieve->sifted, y);
    sl_store_lanes(block->source_rule + sieve->sifted, (SlReal)(species * (int)sizeof(SlReal)), SL_LANES);
    sieve->far = sl_list_lanes(sieve->far, in_reach ^ is_near, (uint16_t)sieve->sifted);
    sieve->near = sl_list_lanes(sieve->near, is_near, (uint16_t)sieve->sifted);
    sieve->sifted += SL_LANES;
}

// The bins that a view still has to sift.
typedef struct Search {
    const int *starts; // of the strip at hand, from the first column on
    int columns, strips;
    int done; // of that strip's sources
} Search;

// Fills the lists, as far as there is room.
SL_INLINE void fill_lists(const SlLifeJob *job, Block *block, const View *view, Search *search)
{
    Sieve sieve = {sl_real(view->left),   sl_real(view->top),     sl_real(view->right),
                   sl_real(view->bottom), block->aim.outer_reach, sl_real(block->aim.near_reach),
                   job->sorted.x,         job->sorted.y,          job->sorted.species,
                   block->far.places,     block->near.places,     0};
    for (const int stride = block->aim.grid->columns.cells; search->strips > 0; search->strips--) {
        const int begin = search->starts[0] + search->done, all = search->starts[search->columns] - begin;
        const size_t room = LIST_SIZE - sieve.sifted, end = (size_t)begin + SL_MIN((size_t)all, room);
        for (size_t i = (size_t)begin; i < end; i += SL_LANES) {
            sift(&sieve, block, i, (1U << SL_MIN(end - i, SL_LANES)) - 1);
        }
        if ((size_t)all > room) {
            search->done += (int)room;
            break;
        }
        search->done = 0;
        search->starts += stride;
    }
    block->far.count = (int)(sieve.far - block->far.places);
    block->near.count = (int)(sieve.near - block->near.places);
}

static void sum_view(const SlLifeJob *job, Block *block, const View *view)
{
    const SlBinGrid *grid = block->aim.grid;
    const int column = sl_bins_cell(grid->columns, view->left - block->aim.reach_x);
    const int strip = sl_bins_cell(grid->strips, view->top - block->aim.reach_y);
    Search search = {sl_strip_starts(job->bins, grid, strip) + column,
                     sl_bins_cell(grid->columns, view->right + block->aim.reach_x) + 1 - column,
                     sl_bins_cell(grid->strips, view->bottom + block->aim.reach_y) + 1 - strip, 0};
    do {
        fill_lists(job, block, view, &search);
        if (block->far.count + block->near.count > 0) { apply_lists(job, block, view); }
    } while (search.strips > 0 && !*job->abandon);
}

static float image_limit(int image, float side) { return side / 2 - (image != 0 ? SNAP_UNIT : 0); }

// Shifting the movers by a side brings the sources across that edge next to them.
static void sum_wrapped(const SlLifeJob *job, Block *block, const View *home)
{
    const float width = job->table->width, height = job->table->height;
    block->aim.check_image = 2 * block->aim.reach_x >= SL_MIN(width, height);
    const float reach_x = block->aim.reach_x = SL_MIN(block->aim.reach_x, width / 2 + 4 * SNAP_UNIT);
    const float reach_y = block->aim.reach_y = SL_MIN(block->aim.reach_y, height / 2 + 4 * SNAP_UNIT);
    for (int down = -(home->bottom + reach_y >= height); down <= (home->top - reach_y <= 0); down++) {
        for (int across = -(home->right + reach_x >= width); across <= (home->left - reach_x <= 0); across++) {
            const float dx = (float)across * width, dy = (float)down * height;
            const View view = {home->x + dx,
                               home->y + dy,
                               home->left + dx,
                               home->top + dy,
                               home->right + dx,
                               home->bottom + dy,
                               image_limit(across, width),
                               image_limit(down, height)};
            sum_view(job, block, &view);
        }
    }
}

// Turns a block to a group of sources, by the furthest reach of `count` of its movers. Returns whether any feels them.
SL_INLINE bool aim_at(const SlLifeJob *job, Block *block, int group, const uint8_t *species, int count)
{
    const SlReaches *reaches = sl_reaches_into(job->rules, group);
    SlReal outer = sl_floats_load(reaches[species[0]].outer);
    float limits[SL_LIMIT_ROOM];
    memcpy(limits, reaches[species[0]].limits, sizeof limits);
    for (int lane = 1; lane < count; lane++) {
        outer = sl_max(outer, sl_floats_load(reaches[species[lane]].outer));
        for (int i = 0; i < SL_LIMIT_ROOM; i++) { limits[i] = SL_MAX(limits[i], reaches[species[lane]].limits[i]); }
    }
    block->aim.grid = &job->bins->grids[group];
    block->aim.species = job->bins->groups.groups[group].species;
    block->aim.outer_reach = outer;
    block->aim.near_reach = limits[SL_NEAR_REACH];
    // The bins hold positions as they are before snapping.
    block->aim.reach_x = block->aim.reach_y = limits[SL_WIDEST_REACH] * 1.00001f + 4 * SNAP_UNIT;
    block->aim.layers = (int)limits[SL_LAYERS];
    block->aim.far_layers = (int)limits[SL_FAR_LAYERS];
    block->aim.weak_layers = (int)limits[SL_WEAK_LAYERS];
    return limits[SL_WIDEST_REACH] > 0 &&
           sl_group_begin(job->bins, block->aim.grid) < sl_group_end(job->bins, block->aim.grid);
}

SL_INLINE View view_of(const SlParticles *sorted, int begin, int count)
{
    const SlReal x = sl_snap(sl_first_lanes(sl_floats_load(sorted->x + begin), count));
    const SlReal y = sl_snap(sl_first_lanes(sl_floats_load(sorted->y + begin), count));
    return (View){
        x, y, -sl_floats_highest(-x)[0], -sl_floats_highest(-y)[0], sl_floats_highest(x)[0], sl_floats_highest(y)[0],
        0, 0};
}

SL_INLINE void sum_forces(const SlLifeJob *job, Block *block, const View *view, int group, int begin, int count)
{
    if (job->table->gene_sources) { find_gene_values(job, block, begin); }
    for (int sources = 0; sources < job->bins->groups.count; sources++) {
        const bool are_alike = job->rules->alike[group] >> sources & 1;
        if (!aim_at(job, block, sources, job->sorted.species + begin, are_alike ? 1 : count)) { continue; }
        if (job->table->wrap) {
            sum_wrapped(job, block, view);
        } else {
            sum_view(job, block, view);
        }
    }
}

static void finish_block(const SlLifeJob *job, const Block *block, int begin, int count, int room)
{
    const SlRuleTable *table = job->table;
    const SlParticles *from = &job->sorted, *to = &job->next;
    SlAxis x = {sl_first_lanes(sl_floats_load(from->x + begin), count),
                sl_accelerate(sl_first_lanes(sl_floats_load(from->vx + begin), count), block->force.x, SL_FORCE_UNIT)};
    SlAxis y = {sl_first_lanes(sl_floats_load(from->y + begin), count),
                sl_accelerate(sl_first_lanes(sl_floats_load(from->vy + begin), count), block->force.y, SL_FORCE_UNIT)};
    if (table->layer_count > table->first_weak_layer) {
        x.velocity = sl_accelerate(x.velocity, block->weak_force.x, SL_WEAK_FORCE_UNIT);
        y.velocity = sl_accelerate(y.velocity, block->weak_force.y, SL_WEAK_FORCE_UNIT);
    }
    if (job->move) {
        const SlReal keep = sl_floats_look_up(table->keep, table->species_count, block->species);
        x = sl_coast(x, keep, table->speed_limit_x, table->width, table->wrap);
        y = sl_coast(y, keep, table->speed_limit_y, table->height, table->wrap);
    }
    sl_store_lanes(to->x + begin, x.position, room);
    sl_store_lanes(to->y + begin, y.position, room);
    sl_store_lanes(to->vx + begin, x.velocity, room);
    sl_store_lanes(to->vy + begin, y.velocity, room);
}

// The next blocks of a run. Each is a long chain of arithmetic, and side by side the chains overlap.
typedef struct Batch {
    View views[BATCH];
    int sizes[BATCH];
    int count;
} Batch;

SL_INLINE void plan_batch(const SlLifeJob *job, Batch *batch, int group, int begin, int end)
{
    const float reach = job->bins->groups.groups[group].feels;
    for (batch->count = 0; batch->count < BATCH && begin < end; batch->count++) {
        const int size = job->table->layer_count > 0 ? sl_block_size(job->bins, &job->sorted, reach, begin, end)
                                                     : SL_MIN(end - begin, SL_LANES);
        batch->views[batch->count] = view_of(&job->sorted, begin, size);
        batch->sizes[batch->count] = size;
        begin += size;
    }
}

// The width that a full block would have had, in a strip of that height.
SL_INLINE float full_width(const View *view, int count, float strip_height)
{
    const int lanes = SL_LANES;
    const float widest = 4 * strip_height;
    return count > 1 ? SL_MIN((view->right - view->left) * lanes / (float)(count - 1), widest) : widest;
}

// The columns that a step only copies would each miss the cache twice. Asking now hides that behind the arithmetic.
SL_INLINE void prefetch_for_copy(const SlLifeJob *job, int index)
{
    __builtin_prefetch(job->sorted.id + index);
    __builtin_prefetch(job->next.id + index, 1);
    for (SlColumnSet left = job->sorted.optional; left; left &= left - 1) {
        __builtin_prefetch((const uint32_t *)job->sorted.columns[__builtin_ctz(left)] + index);
        __builtin_prefetch((uint32_t *)job->next.columns[__builtin_ctz(left)] + index, 1);
    }
}

static SlBlockShape advance(const SlLifeJob *job, int group, int begin, int end)
{
    const int first = begin;
    SlBlockShape shape = {0};
    Batch batch;
    Block block;
    block.aim.check_image = false;
    while (begin < end && !*job->abandon) {
        plan_batch(job, &batch, group, begin, end);
        for (int n = 0; n < batch.count && !*job->abandon; n++) {
            const int count = batch.sizes[n];
            prefetch_for_copy(job, begin);
            block.species = (SlInts)sl_first_lanes((SlReal)sl_floats_widen(job->sorted.species + begin), count);
            clear(&block.force);
            clear(&block.weak_force);
            block.sources = SL_LANES;
            if (job->table->layer_count > 0) {
                sum_forces(job, &block, &batch.views[n], group, begin, count);
                shape.weighted_width +=
                    (double)block.sources * full_width(&batch.views[n], count, job->bins->grids[group].strip_height);
                shape.weight += block.sources;
            }
            finish_block(job, &block, begin, count, end - begin);
            begin += count;
        }
    }
    sl_particles_copy_run(&job->sorted, &job->next, SL_COLUMN_ID, first, end);
    return shape;
}

const SlLifeKernel SL_SIMD_NAME(sl_life_kernel) = {SL_LANES, advance};
