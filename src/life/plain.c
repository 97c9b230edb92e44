#include "life/plain.h"
#include "dual/force.h"
#include "dual/particle_motion.h"
#include "dual/sum.h"

static SlSum sum_of(int64_t total)
{
    const uint low = (uint)total;
    return (SlSum){low, (uint)((total - (int32_t)low) / (INT64_C(1) << 32))};
}

static SlCoefficients rule_of(const SlRuleTable *table, int layer, SlParticle mover, int source)
{
    SlCoefficients rule;
    memcpy(&rule, sl_rule_table_entry(table, layer, (int)mover.species, source), sizeof rule);
    if (!(table->gene_sources >> source & 1)) { return rule; }
    const int slot = table->genes->rule_slot[source], gene = slot * SL_KINDS + (int)mover.species;
    return sl_with_gene(
        rule, sl_gene_value(sl_genes_of(mover), slot, table->genes->gene_from[gene], table->genes->gene_step[gene]));
}

static SlParticle add_layers(const SlRuleTable *table, const SlParticles *sources, SlParticle mover, int first_layer,
                             int end_layer, float unit)
{
    if (first_layer == end_layer) { return mover; }
    int64_t total_x = 0, total_y = 0;
    for (int source = 0; source < sources->count; source++) {
        float dx = sl_snap(mover.x) - sl_snap(sources->x[source]), dy = sl_snap(mover.y) - sl_snap(sources->y[source]);
        if (table->wrap) {
            dx = sl_nearest_image(dx, table->width);
            dy = sl_nearest_image(dy, table->height);
        }
        for (int layer = first_layer; layer < end_layer; layer++) {
            const SlCoefficients rule = rule_of(table, layer, mover, sources->species[source]);
            const float gain = sl_gain(rule, sl_squared_distance(dx, dy), true, table->tent, table->refined);
            total_x += (int64_t)sl_force_term(gain, dx) - SL_FORCE_OFFSET_BITS;
            total_y += (int64_t)sl_force_term(gain, dy) - SL_FORCE_OFFSET_BITS;
        }
    }
    mover.vx = sl_accelerate(mover.vx, sum_of(total_x), unit);
    mover.vy = sl_accelerate(mover.vy, sum_of(total_y), unit);
    return mover;
}

SlParticle sl_plain_accelerate(const SlRuleTable *table, const SlParticles *sources, SlParticle mover)
{
    mover = add_layers(table, sources, mover, 0, table->first_weak_layer, SL_FORCE_UNIT);
    return add_layers(table, sources, mover, table->first_weak_layer, table->layer_count, SL_WEAK_FORCE_UNIT);
}

SlParticle sl_plain_move(const SlRuleTable *table, SlParticle particle)
{
    const float keep = table->keep[particle.species];
    const SlAxis x = sl_coast(sl_axis(particle.x, particle.vx), keep, table->speed_limit_x, table->width, table->wrap);
    const SlAxis y = sl_coast(sl_axis(particle.y, particle.vy), keep, table->speed_limit_y, table->height, table->wrap);
    return sl_particle_moved(particle, x, y);
}
