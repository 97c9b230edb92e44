#include "life/groups.h"
#include "base/common.h"
#include "simd/mask.h"
#include <math.h>
#include <string.h>

// In units of one source that is broadcast to a block.
static const float BLOCK_COST = 15, SEARCH_COST = 12, STRIP_COST = 3, SIFT_COST = 2;
// The estimate takes the particles to be spread evenly, so a small gain is not believed.
static const float WORTH_SPLITTING = 0.8f;

enum { FEW = 4 }; // no change among so few particles matters

typedef struct Estimator {
    const SlRuleTable *table;
    const SlCensus *census;
    float lanes, area;
} Estimator;

// The most that any member of a group asks of each source.
typedef struct Candidate {
    uint64_t species;
    float count;
    SlPairExtent extents[SL_MAX_SPECIES];
} Candidate;

SlCensus sl_census(const uint8_t *species, int count)
{
    SlCensus census = {0};
    for (int i = 0; i < count; i++) { census.counts[species[i]]++; }
    return census;
}

bool sl_census_differs(const SlCensus *a, const SlCensus *b)
{
    for (int species = 0; species < SL_MAX_SPECIES; species++) {
        const int less = SL_MIN(a->counts[species], b->counts[species]);
        const int more = SL_MAX(a->counts[species], b->counts[species]);
        if (more > 2 * less + FEW || (less == 0 && more > 0)) { return true; }
    }
    return false;
}

int sl_census_total(const SlCensus *census, uint64_t species)
{
    int total = 0;
    for (; species; species &= species - 1) { total += census->counts[__builtin_ctzll(species)]; }
    return total;
}

static Candidate with_species(const Estimator *estimator, Candidate group, int species)
{
    const SlRuleTable *table = estimator->table;
    const int count = estimator->census->counts[species];
    group.species |= sl_bit(species);
    group.count += (float)count;
    for (int source = 0; count > 0 && source < table->species_count; source++) {
        group.extents[source] = sl_wider_extent(group.extents[source], *sl_pair_extent(table, species, source));
    }
    return group;
}

static float block_side(const Estimator *estimator, const Candidate *group)
{
    return sqrtf(SL_MIN(estimator->lanes, group->count) * estimator->area / group->count);
}

// Of one block of movers with sides of `side`.
static float search_cost(const Estimator *estimator, const Candidate *movers, float side, const Candidate *sources)
{
    SlPairExtent widest = {0};
    float pairs = 0;
    for (uint64_t left = sources->species; left; left &= left - 1) {
        const int source = __builtin_ctzll(left);
        const float reach = movers->extents[source].reach;
        const float covered = reach > 0 ? side * side + 4 * side * reach + (float)M_PI * reach * reach : 0;
        pairs += (float)estimator->census->counts[source] * SL_MIN(covered / estimator->area, 1);
        widest = sl_wider_extent(widest, movers->extents[source]);
    }
    if (widest.reach == 0) { return 0; }
    const float strip_height = block_side(estimator, sources), width = side + 2 * widest.reach;
    const float height = SL_MIN(width + strip_height, estimator->table->height);
    const float sifted = sources->count * SL_MIN(width * height / estimator->area, 1);
    return SEARCH_COST + STRIP_COST * height / strip_height + SIFT_COST * sifted / estimator->lanes +
           pairs * (float)(widest.layers + widest.weak_layers);
}

static float step_cost(const Estimator *estimator, const Candidate *groups, int count)
{
    float total = 0;
    for (const Candidate *movers = groups; movers < groups + count; movers++) {
        if (movers->count == 0) { continue; }
        const float side = movers->count > 1 ? block_side(estimator, movers) : 0;
        float each = BLOCK_COST;
        for (const Candidate *sources = groups; sources < groups + count; sources++) {
            if (sources->count > 0) { each += search_cost(estimator, movers, side, sources); }
        }
        total += each * ceilf(movers->count / estimator->lanes);
    }
    return total;
}

// Puts a species where it costs least, which may be a new group. Returns the number of groups.
static int place_species(const Estimator *estimator, Candidate *groups, int count, int species)
{
    int best = 0;
    float least = INFINITY;
    for (int place = 0; place < SL_MIN(count + 1, SL_MAX_GROUPS); place++) {
        const Candidate before = groups[place];
        groups[place] = with_species(estimator, before, species);
        const float cost = step_cost(estimator, groups, SL_MAX(count, place + 1));
        groups[place] = before;
        if (cost < least) {
            least = cost;
            best = place;
        }
    }
    groups[best] = with_species(estimator, groups[best], species);
    return SL_MAX(count, best + 1);
}

static int most_numerous(const SlCensus *census, uint64_t among)
{
    int best = __builtin_ctzll(among);
    for (; among; among &= among - 1) {
        if (census->counts[__builtin_ctzll(among)] > census->counts[best]) { best = __builtin_ctzll(among); }
    }
    return best;
}

static SlGroups describe(const Estimator *estimator, const Candidate *candidates, int count)
{
    const SlRuleTable *table = estimator->table;
    const float total = (float)SL_MAX(sl_census_total(estimator->census, UINT64_MAX), 1);
    SlGroups result = {.count = count};
    for (int place = 0; place < count; place++) {
        SlGroup *group = &result.groups[place];
        group->species = candidates[place].species;
        for (int other = 0; other < table->species_count; other++) {
            const float share = (float)estimator->census->counts[other] / total;
            float felt = 0;
            for (uint64_t left = group->species; left; left &= left - 1) {
                felt = SL_MAX(felt, sl_pair_extent(table, other, __builtin_ctzll(left))->reach);
            }
            group->feels += share * candidates[place].extents[other].reach;
            group->is_felt += share * felt;
            if (group->species >> other & 1) { result.group_of[other] = (uint8_t)place; }
        }
    }
    return result;
}

bool sl_groups_equal(const SlGroups *a, const SlGroups *b)
{
    return a->count == b->count && memcmp(a->group_of, b->group_of, sizeof a->group_of) == 0;
}

SlGroups sl_choose_groups(const SlRuleTable *table, const SlCensus *census, int lanes)
{
    const Estimator estimator = {table, census, (float)lanes, table->width * table->height};
    Candidate together = {0}, apart[SL_MAX_GROUPS] = {{0}};
    int count = 0;
    for (uint64_t left = sl_low_bits(table->species_count); left;) {
        const int species = most_numerous(census, left);
        left &= ~sl_bit(species);
        together = with_species(&estimator, together, species);
        count = place_species(&estimator, apart, count, species);
    }
    const bool splits = step_cost(&estimator, apart, count) < WORTH_SPLITTING * step_cost(&estimator, &together, 1);
    return splits ? describe(&estimator, apart, count) : describe(&estimator, &together, 1);
}
