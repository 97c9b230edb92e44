#include "life/lane_rules.h"
#include "base/common.h"
#include "platform/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_rule(SlLaneRules *rules, const SlRuleTable *table, int layer, int mover, int source)
{
    const float *entry = sl_rule_table_entry(table, layer, mover, source);
    for (int i = 0; i < SL_COEFFICIENT_COUNT; i++) {
        rules->by_source[sl_lane_rules_offset(rules, layer, source) + i * rules->row_size + mover] = entry[i];
        rules->by_mover[sl_lane_rules_offset(rules, layer, mover) + i * rules->row_size + source] = entry[i];
    }
}

bool sl_lane_rules_init(SlLaneRules *rules, const SlRuleTable *table, int lanes, SlError *err)
{
    const int species = table->species_count, row_size = sl_divide_up(species, lanes) * lanes;
    const size_t size = (size_t)(table->layer_count * species * SL_COEFFICIENT_COUNT * row_size) * sizeof(float);
    *rules = (SlLaneRules){species,
                           row_size,
                           sl_allocate(size),
                           sl_allocate(size),
                           sl_allocate((size_t)(SL_MAX_GROUPS * species) * sizeof(SlReaches)),
                           {0}};
    if (!rules->by_source || !rules->by_mover || !rules->reaches) {
        sl_lane_rules_free(rules);
        return sl_fail(err, "not enough memory for the rules");
    }
    memset(rules->by_source, 0, size);
    memset(rules->by_mover, 0, size);
    for (int layer = 0; layer < table->layer_count; layer++) {
        for (int pair = 0; pair < species * species; pair++) {
            add_rule(rules, table, layer, pair / species, pair % species);
        }
    }
    return true;
}

// A last layer that reaches far less than the others is left to the near sources.
static void find_far_layers(const SlRuleTable *table, int mover, uint64_t sources, SlPairExtent widest, float *limits)
{
    const float short_end = widest.reach * widest.reach / 9;
    int layers = widest.layers;
    for (; layers > 1; layers--) {
        float end = 0;
        for (uint64_t left = sources; left; left &= left - 1) {
            end = fmaxf(end, sl_rule_table_entry(table, layers - 1, mover, __builtin_ctzll(left))[SL_OUTER_END]);
        }
        if (end > short_end) { break; }
        limits[SL_NEAR_REACH] = fmaxf(limits[SL_NEAR_REACH], end);
    }
    limits[SL_FAR_LAYERS] = (float)layers;
}

static SlReaches find_reaches(const SlRuleTable *table, int mover, uint64_t sources, int lanes)
{
    SlReaches reaches = {0};
    SlPairExtent widest = {0};
    for (uint64_t left = sources; left; left &= left - 1) {
        const int source = __builtin_ctzll(left);
        widest = sl_wider_extent(widest, *sl_pair_extent(table, mover, source));
        for (int layer = 0; layer < table->layer_count; layer++) {
            const float *entry = sl_rule_table_entry(table, layer, mover, source);
            const float near = fminf(entry[SL_OUTER_END], fmaxf(entry[SL_INNER_END], entry[SL_RISE_END]));
            reaches.outer[source % lanes] = fmaxf(reaches.outer[source % lanes], entry[SL_OUTER_END]);
            reaches.limits[SL_NEAR_REACH] = fmaxf(reaches.limits[SL_NEAR_REACH], near);
        }
    }
    reaches.limits[SL_WIDEST_REACH] = widest.reach;
    reaches.limits[SL_LAYERS] = (float)widest.layers;
    reaches.limits[SL_WEAK_LAYERS] = (float)widest.weak_layers;
    find_far_layers(table, mover, sources, widest, reaches.limits);
    return reaches;
}

static bool are_alike(const SlReaches *reaches, uint64_t movers)
{
    const SlReaches *first = &reaches[__builtin_ctzll(movers)];
    bool alike = true;
    for (; movers; movers &= movers - 1) {
        const SlReaches *other = &reaches[__builtin_ctzll(movers)];
        for (int i = 0; i < SL_COUNT_OF(first->outer); i++) { alike &= other->outer[i] == first->outer[i]; }
        for (int i = 0; i < SL_LIMIT_ROOM; i++) { alike &= other->limits[i] == first->limits[i]; }
    }
    return alike;
}

void sl_lane_rules_group(SlLaneRules *rules, const SlRuleTable *table, const SlGroups *groups, int lanes)
{
    memset(rules->alike, 0, sizeof rules->alike);
    for (int sources = 0; sources < groups->count; sources++) {
        SlReaches *reaches = sl_reaches_into(rules, sources);
        for (int mover = 0; mover < table->species_count; mover++) {
            reaches[mover] = find_reaches(table, mover, groups->groups[sources].species, lanes);
        }
        for (int movers = 0; movers < groups->count; movers++) {
            rules->alike[movers] |= (unsigned)are_alike(reaches, groups->groups[movers].species) << sources;
        }
    }
}

void sl_lane_rules_free(SlLaneRules *rules)
{
    sl_free_aligned(rules->by_source);
    sl_free_aligned(rules->by_mover);
    sl_free_aligned(rules->reaches);
    *rules = (SlLaneRules){0};
}
