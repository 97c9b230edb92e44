// A rule table turned so that a vector of movers can look up its coefficients at once.
#pragma once
#include "life/groups.h"

// How far the rules of one mover reach into one group of sources. All are floats, so that vectors can find the
// greatest.
enum {
    SL_NEAR_REACH, // squared; within this, some rule needs more than its outer piece, or a short rule acts
    SL_WIDEST_REACH,
    SL_LAYERS,
    SL_WEAK_LAYERS,
    SL_FAR_LAYERS, // the layers after these have only short rules
    SL_LIMIT_ROOM = 8,
};
typedef struct SlReaches {
    // Squared. Source n is found at n % lanes, with the furthest of those that share the place.
    _Alignas(64) float outer[16];
    float limits[SL_LIMIT_ROOM]; // by the names above
} SlReaches;

typedef struct SlLaneRules {
    int species_count;
    int row_size;                  // that count, padded
    float *by_source;              // [layer][source][coefficient][mover]
    float *by_mover;               // [layer][mover][coefficient][source]
    SlReaches *reaches;            // [group][mover]
    unsigned alike[SL_MAX_GROUPS]; // for each group of movers, a bit for each group into which all reach equally
} SlLaneRules;

// Where the rows of one species start, in either table.
static inline int sl_lane_rules_offset(const SlLaneRules *rules, int layer, int species)
{
    return (layer * rules->species_count + species) * SL_COEFFICIENT_COUNT * rules->row_size;
}

static inline SlReaches *sl_reaches_into(const SlLaneRules *rules, int group)
{
    return rules->reaches + group * rules->species_count;
}

bool sl_lane_rules_init(SlLaneRules *rules, const SlRuleTable *table, int lanes, SlError *err);
// Fills the reaches.
void sl_lane_rules_group(SlLaneRules *rules, const SlRuleTable *table, const SlGroups *groups, int lanes);
void sl_lane_rules_free(SlLaneRules *rules);
