// A rule table turned so that a vector of movers can look up its coefficients at once.
#pragma once
#include "life/rules.h"

// How far the rules of one mover reach, as squared distances. Source n is found at n % lanes, with the furthest of
// those that share the place.
typedef struct SlReaches {
    _Alignas(64) float outer[16];
    float near[16]; // within this, a rule needs more than its outer piece
} SlReaches;

typedef struct SlLaneRules {
    int species_count;
    int row_size;       // that count, padded
    float *by_source;   // [layer][source][coefficient][mover]
    float *by_mover;    // [layer][mover][coefficient][source]
    SlReaches *reaches; // [mover]
} SlLaneRules;

// Where the rows of one species start, in either table.
static inline int sl_lane_rules_offset(const SlLaneRules *rules, int layer, int species)
{
    return (layer * rules->species_count + species) * SL_COEFFICIENT_COUNT * rules->row_size;
}

bool sl_lane_rules_init(SlLaneRules *rules, const SlRuleTable *table, int lanes, SlError *err);
void sl_lane_rules_free(SlLaneRules *rules);
