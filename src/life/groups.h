// Species that reach, or are felt, much further than the rest are sorted into bins of their own, so that each reach
// pays only for its own pairs. The grouping affects speed only.
#pragma once
#include "life/rules.h"

enum { SL_MAX_GROUPS = 8 };

typedef struct SlCensus {
    int counts[SL_MAX_SPECIES];
} SlCensus;

typedef struct SlGroup {
    uint64_t species; // a bit for each
    // How far its members feel the average particle, and how far the average particle feels them.
    float feels, is_felt;
} SlGroup;

typedef struct SlGroups {
    int count;
    SlGroup groups[SL_MAX_GROUPS];
    uint8_t group_of[SL_MAX_SPECIES];
} SlGroups;

SlCensus sl_census(const uint8_t *species, int count);
// Whether some species has grown or shrunk so much that the groups should be chosen again.
bool sl_census_differs(const SlCensus *a, const SlCensus *b);
int sl_census_total(const SlCensus *census, uint64_t species);
// The groups that look cheapest for a step in blocks of `lanes`. Mostly that is one.
SlGroups sl_choose_groups(const SlRuleTable *table, const SlCensus *census, int lanes);
bool sl_groups_equal(const SlGroups *a, const SlGroups *b); // in their members
