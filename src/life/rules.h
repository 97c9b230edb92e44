// Physics compiled to the tables that a back end reads.
#pragma once
#include "base/common.h"
#include "base/error.h"
#include "life/physics.h"
#include <stdint.h>

// The floats of force.h's SlCoefficients, in its order.
enum {
    SL_OUTER_END,
    SL_OUTER_SCALE,
    SL_OUTER_OFFSET,
    SL_INNER_END,
    SL_INNER_SCALE,
    SL_INNER_OFFSET,
    SL_RISE_END,
    SL_RISE_SCALE,
    SL_COEFFICIENT_COUNT
};

// What all the rules of one mover and one source come to.
typedef struct SlPairExtent {
    float reach; // at most the world's diagonal; 0 if no force acts
    int layers, weak_layers;
} SlPairExtent;

typedef struct SlRuleTable {
    float width, height;
    bool wrap;
    float speed_limit_x, speed_limit_y;
    float keep[SL_MAX_SPECIES]; // 1 - friction

    bool tent;
    bool refined; // some rule is so steep or strong that 1/d must be refined and the force clamped
    int species_count;
    int layer_count; // each holds one rule of each pair, and the first its longest
    // The layers from this one on hold the pieces of rules that are too weak for the usual unit, magnified (sum.h).
    // Most worlds have none.
    int first_weak_layer;
    const SlCreatureLaws *genes; // the physics' own
    uint64_t gene_sources;       // a bit for each species whose pull on some other is multiplied by a gene
    float *coefficients;         // see sl_rule_table_entry
    SlPairExtent *extents;       // see sl_pair_extent
} SlRuleTable;

bool sl_rule_table_init(SlRuleTable *table, const SlPhysics *physics, SlError *err);
void sl_rule_table_free(SlRuleTable *table);

// SL_COEFFICIENT_COUNT floats.
static inline float *sl_rule_table_entry(const SlRuleTable *table, int layer, int mover, int source)
{
    const int entry = (layer * table->species_count + mover) * table->species_count + source;
    return table->coefficients + entry * SL_COEFFICIENT_COUNT;
}

static inline SlPairExtent *sl_pair_extent(const SlRuleTable *table, int mover, int source)
{
    return &table->extents[mover * table->species_count + source];
}

static inline SlPairExtent sl_wider_extent(SlPairExtent a, SlPairExtent b)
{
    return (SlPairExtent){SL_MAX(a.reach, b.reach), SL_MAX(a.layers, b.layers), SL_MAX(a.weak_layers, b.weak_layers)};
}
