#include "life/lane_rules.h"
#include "base/common.h"
#include "platform/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_rule(SlLaneRules *rules, const SlRuleTable *table, int lanes, int layer, int mover, int source)
{
    const float *entry = sl_rule_table_entry(table, layer, mover, source);
    for (int i = 0; i < SL_COEFFICIENT_COUNT; i++) {
        rules->by_source[sl_lane_rules_offset(rules, layer, source) + i * rules->row_size + mover] = entry[i];
        rules->by_mover[sl_lane_rules_offset(rules, layer, mover) + i * rules->row_size + source] = entry[i];
    }
    float *outer = &rules->reaches[mover].outer[source % lanes], *near = &rules->reaches[mover].near[source % lanes];
    *outer = fmaxf(*outer, entry[SL_OUTER_END]);
    *near = fmaxf(*near, fminf(entry[SL_OUTER_END], fmaxf(entry[SL_INNER_END], entry[SL_RISE_END])));
}

bool sl_lane_rules_init(SlLaneRules *rules, const SlRuleTable *table, int lanes, SlError *err)
{
    const int species = table->species_count, row_size = sl_divide_up(species, lanes) * lanes;
    const size_t size = (size_t)(table->layer_count * species * SL_COEFFICIENT_COUNT * row_size) * sizeof(float);
    *rules = (SlLaneRules){species, row_size, sl_allocate(size), sl_allocate(size),
                           sl_allocate(SL_MAX_SPECIES * sizeof(SlReaches))};
    if (!rules->by_source || !rules->by_mover || !rules->reaches) {
        sl_lane_rules_free(rules);
        return sl_fail(err, "not enough memory for the rules");
    }
    memset(rules->by_source, 0, size);
    memset(rules->by_mover, 0, size);
    memset(rules->reaches, 0, SL_MAX_SPECIES * sizeof(SlReaches));
    for (int layer = 0; layer < table->layer_count; layer++) {
        for (int pair = 0; pair < species * species; pair++) {
            add_rule(rules, table, lanes, layer, pair / species, pair % species);
        }
    }
    return true;
}

void sl_lane_rules_free(SlLaneRules *rules)
{
    sl_free_aligned(rules->by_source);
    sl_free_aligned(rules->by_mover);
    sl_free_aligned(rules->reaches);
    *rules = (SlLaneRules){0};
}
