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
    POSITION_STEP = sizeof(float) << 16,
    RULE_ROW = SL_MAX_SPECIES + 5, // padded, so that the rows fall in different cache sets
};

static const float SNAP_UNIT = 1.0f / 256;

// Byte offsets, packed so that one lane holds both.
typedef struct Source {
    uint16_t rule;     // into Block.rules
    uint16_t position; // into Block.source_x and source_y
} Source;

typedef struct SourceList {
    Source sources[LIST_SIZE + SL_LANES];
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

typedef struct Block {
    SlReal rules[SL_COEFFICIENT_COUNT][RULE_ROW];   // by source, for the species in the lanes
    float source_x[LIST_SIZE], source_y[LIST_SIZE]; // snapped, of all that were sifted
    SlInts species;
    SlReal genes[SL_MAX_TRAITS];    // the values of those that multiply a rule
    SlReal outer_reach, near_reach; // squared, by source
    Force force, weak_force;
    int layer_count; // that can move it
    SourceList far, near;
    int sifted;
    float reach;
    bool check_image; // the reach is so long that two images of a source may be in it
    int sources;
} Block;

static void find_keys(const SlBins *bins, const SlParticles *particles, int chunk)
{
    const int begin = chunk * SL_KEY_CHUNK, end = SL_MIN(begin + SL_KEY_CHUNK, particles->count);
    const SlBinAxis columns = bins->columns, strips = bins->strips;
    const float *restrict xs = particles->x, *restrict ys = particles->y;
    int *restrict keys = bins->keys;
    // Floats that are not negative compare as their bits do, which the compiler may reorder.
    uint left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    int lowest = INT32_MAX, highest = 0;
    for (int i = begin; i < end; i++) {
        const int key = sl_bins_cell(strips, ys[i]) * columns.cells + sl_bins_cell(columns, xs[i]);
        const uint x = floatBitsToUint(xs[i]), y = floatBitsToUint(ys[i]);
        keys[i] = key;
        lowest = SL_MIN(lowest, key);
        highest = SL_MAX(highest, key);
        left = SL_MIN(left, x);
        right = SL_MAX(right, x);
        top = SL_MIN(top, y);
        bottom = SL_MAX(bottom, y);
    }
    bins->chunks[chunk] = (SlKeyChunk){
        lowest, highest, uintBitsToFloat(left), uintBitsToFloat(top), uintBitsToFloat(right), uintBitsToFloat(bottom)};
}

// One bit for each species that may be in the list. Looking costs more than it saves where most are.
static uint64_t species_in(const SourceList *list, int species_count)
{
    if (species_count <= 4 || list->count > 2 * species_count) { return UINT64_MAX >> (64 - species_count); }
    uint64_t present = 0;
    for (int i = 0; i < list->count; i++) { present |= UINT64_C(1) << list->sources[i].rule / sizeof(SlReal); }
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

SL_INLINE SlCoefficients rule_of(const Block *block, Source source)
{
    const SlReal *first = (const SlReal *)((const char *)block->rules + source.rule);
    return (SlCoefficients){first[SL_OUTER_END * RULE_ROW],    first[SL_OUTER_SCALE * RULE_ROW],
                            first[SL_OUTER_OFFSET * RULE_ROW], first[SL_INNER_END * RULE_ROW],
                            first[SL_INNER_SCALE * RULE_ROW],  first[SL_INNER_OFFSET * RULE_ROW],
                            first[SL_RISE_END * RULE_ROW],     first[SL_RISE_SCALE * RULE_ROW]};
}

// One source on its way through the loop.
typedef struct Pair {
    SlReal dx, dy, squared, inverse;
} Pair;

SL_INLINE Pair measure(const Block *block, const View *view, Source source)
{
    const SlReal dx = view->x - *(const float *)((const char *)block->source_x + source.position);
    const SlReal dy = view->y - *(const float *)((const char *)block->source_y + source.position);
    return (Pair){.dx = dx, .dy = dy, .squared = sl_squared_distance(dx, dy)};
}

// The flags are constants at each call, so each gets a loop of its own. A pair's arithmetic is one long chain, more
// than the processor can see past, so each turn works on three sources at different stages. It reads two past the
// count, which is at most SL_TERMS_PER_PART.
SL_INLINE void sum_part(const Block *block, const View *shared_view, const Source *sources, int count, Force *force,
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
        sum_part(block, view, list->sources + first, SL_MIN(list->count - first, SL_TERMS_PER_PART), force, near, tent,
                 refined, check_image);
    }
}

SL_INLINE void sum_lists(const Block *block, const View *view, Force *force, bool tent, bool refined, bool check_image)
{
    sum_list(block, view, &block->far, force, false, false, refined, check_image);
    if (tent) {
        sum_list(block, view, &block->near, force, true, true, refined, check_image);
    } else {
        sum_list(block, view, &block->near, force, true, false, refined, check_image);
    }
}

SL_INLINE void end_list(SourceList *list) { memset(list->sources + list->count, 0, 2 * sizeof(Source)); }

// Adds the forces from the listed sources, and empties the lists.
static void apply_lists(const SlLifeJob *job, Block *block, const View *view)
{
    const SlRuleTable *table = job->table;
    end_list(&block->far);
    end_list(&block->near);
    const uint64_t near_species = species_in(&block->near, table->species_count);
    const uint64_t all_species = near_species | species_in(&block->far, table->species_count);
    for (int layer = 0; layer < block->layer_count && !*job->abandon; layer++) {
        Force *force = layer < table->first_weak_layer ? &block->force : &block->weak_force;
        look_up_rules(job, block, layer, all_species, SL_OUTER_END, SL_INNER_END);
        look_up_rules(job, block, layer, near_species, SL_INNER_END, SL_RISE_END);
        if (table->tent) { look_up_rules(job, block, layer, near_species, SL_RISE_END, SL_COEFFICIENT_COUNT); }
        if (table->gene_sources) { express_genes(table, block, all_species, near_species); }
        if (block->check_image) {
            sum_lists(block, view, force, table->tent, table->refined, true);
        } else if (table->refined) {
            sum_lists(block, view, force, table->tent, true, false);
        } else {
            sum_lists(block, view, force, table->tent, false, false);
        }
    }
    block->sources += block->far.count + block->near.count;
    block->far.count = block->near.count = block->sifted = 0;
}

SL_INLINE int append(SourceList *list, int count, unsigned mask, SlBits sources)
{
    const SlReal packed = sl_floats_pack(sl_real_of(sources), mask);
    memcpy(list->sources + count, &packed, sizeof packed);
    return count + sl_floats_count(mask);
}

// Lists the sources from `begin` up to `end` that are in reach of the box. The distance to the box is computed as that
// to a mover is, and rounding keeps order, so it is never the greater of the two.
SL_INLINE void sift(const SlLifeJob *job, Block *block, const View *view, int begin, int end)
{
    const SlParticles sorted = job->sorted;
    const SlReal left = sl_real(view->left), right = sl_real(view->right);
    const SlReal top = sl_real(view->top), bottom = sl_real(view->bottom);
    int far_count = block->far.count, near_count = block->near.count, sifted = block->sifted;
    SlBits positions =
        ((SlBits) __builtin_convertvector(sl_floats_numbered(), SlInts) + (uint32_t)sifted) * POSITION_STEP;
    for (int i = begin; i < end; i += SL_LANES, sifted += SL_LANES, positions += SL_LANES * POSITION_STEP) {
        const SlReal x = sl_snap(sl_floats_load(sorted.x + i)), y = sl_snap(sl_floats_load(sorted.y + i));
        const SlInts species = sl_floats_widen(sorted.species + i);
        const SlReal squared =
            sl_squared_distance(x - sl_min(sl_max(x, left), right), y - sl_min(sl_max(y, top), bottom));
        const unsigned exists = (1U << SL_MIN(end - i, SL_LANES)) - 1;
        const unsigned in_reach = exists & sl_floats_less(squared, sl_floats_pick(block->outer_reach, species));
        const unsigned is_near = exists & sl_floats_less(squared, sl_floats_pick(block->near_reach, species));
        const SlBits sources = positions | (SlBits)species * (uint32_t)sizeof(SlReal);
        sl_floats_store(block->source_x + sifted, x);
        sl_floats_store(block->source_y + sifted, y);
        far_count = append(&block->far, far_count, in_reach & ~is_near, sources);
        near_count = append(&block->near, near_count, is_near, sources);
    }
    block->sifted = sifted;
    block->far.count = far_count;
    block->near.count = near_count;
}

static void sum_view(const SlLifeJob *job, Block *block, const View *view)
{
    const SlBins *bins = job->bins;
    const int first_column = sl_bins_cell(bins->columns, view->left - block->reach);
    const int last_column = sl_bins_cell(bins->columns, view->right + block->reach);
    const int last_strip = sl_bins_cell(bins->strips, view->bottom + block->reach);
    for (int strip = sl_bins_cell(bins->strips, view->top - block->reach); strip <= last_strip; strip++) {
        const int *starts = bins->bin_starts + strip * bins->columns.cells;
        int begin = starts[first_column];
        const int end = starts[last_column + 1];
        for (;;) {
            const int room = LIST_SIZE - block->sifted;
            sift(job, block, view, begin, SL_MIN(end, begin + room));
            begin += room;
            if (begin >= end) { break; }
            apply_lists(job, block, view);
            if (*job->abandon) { return; }
        }
    }
    apply_lists(job, block, view);
}

static float image_limit(int image, float side) { return side / 2 - (image != 0 ? SNAP_UNIT : 0); }

// Shifting the movers by a side brings the sources across that edge next to them.
static void sum_wrapped(const SlLifeJob *job, Block *block, const View *home)
{
    const float width = job->table->width, height = job->table->height, reach = block->reach;
    block->check_image = 2 * reach >= SL_MIN(width, height);
    for (int down = -(home->bottom + reach >= height); down <= (home->top - reach <= 0); down++) {
        for (int across = -(home->right + reach >= width); across <= (home->left - reach <= 0); across++) {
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

static void find_reaches(const SlLifeJob *job, Block *block, const uint8_t *species, int count)
{
    SlReal outer = {0}, near = {0};
    for (int lane = 0; lane < count; lane++) {
        outer = sl_max(outer, sl_floats_load(job->rules->reaches[species[lane]].outer));
        near = sl_max(near, sl_floats_load(job->rules->reaches[species[lane]].near));
    }
    block->outer_reach = outer;
    block->near_reach = near;
    // The bins hold positions as they are before snapping.
    block->reach = sqrtf(sl_floats_highest(outer)[0]) * 1.00001f + 4 * SNAP_UNIT;
}

static int layers_that_move(const SlRuleTable *table, const uint8_t *species, int count)
{
    for (int lane = 0; table->weak_movers && lane < count; lane++) {
        if (table->weak_movers >> species[lane] & 1) { return table->layer_count; }
    }
    return table->first_weak_layer;
}

// Returns the width of the block.
static float sum_forces(const SlLifeJob *job, Block *block, int begin, int count)
{
    View view = {.x = sl_snap(sl_first_lanes(sl_floats_load(job->sorted.x + begin), count)),
                 .y = sl_snap(sl_first_lanes(sl_floats_load(job->sorted.y + begin), count))};
    view.left = -sl_floats_highest(-view.x)[0];
    view.top = -sl_floats_highest(-view.y)[0];
    view.right = sl_floats_highest(view.x)[0];
    view.bottom = sl_floats_highest(view.y)[0];
    find_reaches(job, block, job->sorted.species + begin, count);
    if (job->table->gene_sources) { find_gene_values(job, block, begin); }
    block->layer_count = layers_that_move(job->table, job->sorted.species + begin, count);
    if (job->table->wrap) {
        sum_wrapped(job, block, &view);
    } else {
        sum_view(job, block, &view);
    }
    return view.right - view.left;
}

static void finish_block(const SlLifeJob *job, const Block *block, int begin, int count, int room)
{
    const SlRuleTable *table = job->table;
    const SlParticles *from = &job->sorted, *to = &job->next;
    SlAxis x = {sl_first_lanes(sl_floats_load(from->x + begin), count),
                sl_accelerate(sl_first_lanes(sl_floats_load(from->vx + begin), count), block->force.x, SL_FORCE_UNIT)};
    SlAxis y = {sl_first_lanes(sl_floats_load(from->y + begin), count),
                sl_accelerate(sl_first_lanes(sl_floats_load(from->vy + begin), count), block->force.y, SL_FORCE_UNIT)};
    if (table->weak_movers) {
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

static SlBlockShape advance(const SlLifeJob *job, int begin, int end)
{
    sl_particles_copy_run(&job->sorted, &job->next, SL_COLUMN_ID, begin, end);
    const bool has_forces = job->table->layer_count > 0;
    SlBlockShape shape = {0};
    Block block;
    block.far.count = block.near.count = block.sifted = 0;
    block.check_image = false;
    while (begin < end && !*job->abandon) {
        const int count = has_forces ? sl_block_size(job->bins, &job->sorted, job->table->reach, begin, end)
                                     : SL_MIN(end - begin, SL_LANES);
        block.species = (SlInts)sl_first_lanes((SlReal)sl_floats_widen(job->sorted.species + begin), count);
        block.force = block.weak_force = (Force){0};
        block.sources = SL_LANES;
        if (has_forces) {
            const float width = sum_forces(job, &block, begin, count);
            const int lanes = SL_LANES;
            const float full_width = count > 1 ? width * lanes / (float)(count - 1) : 4 * job->bins->strip_height;
            shape.weighted_width += (double)block.sources * SL_MIN(full_width, 4 * job->bins->strip_height);
            shape.weight += block.sources;
        }
        finish_block(job, &block, begin, count, end - begin);
        begin += count;
    }
    return shape;
}

const SlLifeKernel SL_SIMD_NAME(sl_life_kernel) = {SL_LANES, find_keys, advance};
