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
    int row_size;        // the species count, padded
    float *coefficients; // [layer][source][coefficient][mover]
    SlReaches *reaches;  // [mover]
} SlLaneRules;

bool sl_lane_rules_init(SlLaneRules *rules, const SlRuleTable *table, int lanes, SlError *err);
void sl_lane_rules_free(SlLaneRules *rules);
