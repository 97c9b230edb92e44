#include "life/all_pairs.h"
#include "life/force.h"
#include "life/motion.h"

static void add_forces(const SlRuleTable *table, SlParticles *particles, int mover)
{
    uint sum_x = 0, sum_y = 0;
    for (int source = 0; source < particles->count; source++) {
        float dx = sl_snap(particles->x[mover]) - sl_snap(particles->x[source]);
        float dy = sl_snap(particles->y[mover]) - sl_snap(particles->y[source]);
        if (table->wrap) {
            dx = sl_nearest_image(dx, table->width);
            dy = sl_nearest_image(dy, table->height);
        }
        for (int layer = 0; layer < table->layer_count; layer++) {
            SlCoefficients rule;
            memcpy(&rule, sl_rule_table_entry(table, layer, particles->species[mover], particles->species[source]),
                   sizeof rule);
            const float gain = sl_gain(rule, sl_squared_distance(dx, dy), true, table->tent, table->careful);
            sum_x += sl_force_term(gain, dx) - SL_FORCE_OFFSET_BITS;
            sum_y += sl_force_term(gain, dy) - SL_FORCE_OFFSET_BITS;
        }
    }
    particles->vx[mover] = sl_accelerate(particles->vx[mover], sum_x);
    particles->vy[mover] = sl_accelerate(particles->vy[mover], sum_y);
}

static void move_along(float *position, float *velocity, float keep, float speed_limit, float side, bool wrap)
{
    const SlAxis moved = sl_move(sl_axis(*position, sl_slow(*velocity, keep, speed_limit)), side, wrap);
    *position = moved.position;
    *velocity = moved.velocity;
}

void all_pairs_step(const SlRuleTable *table, SlParticles *particles, const SlMover *mover)
{
    for (int i = 0; i < particles->count; i++) { add_forces(table, particles, i); }
    if (mover) {
        mover->move(mover->context, particles, 0, particles->count);
        return;
    }
    for (int i = 0; i < particles->count; i++) {
        const float keep = table->keep[particles->species[i]];
        move_along(&particles->x[i], &particles->vx[i], keep, table->speed_limit_x, table->width, table->wrap);
        move_along(&particles->y[i], &particles->vy[i], keep, table->speed_limit_y, table->height, table->wrap);
    }
}
