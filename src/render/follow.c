#include "render/follow.h"
#include <math.h>

static const double BODY_RADIUS = 24;  // pixels around the nearest particle that count as its creature
static const double STRAY_RADIUS = 90; // a member this far from the others has left

SlPoint sl_world_offset(const SlRecipe *recipe, SlPoint from, SlPoint to)
{
    const SlPoint offset = {to.x - from.x, to.y - from.y};
    if (!recipe->wrap) { return offset; }
    return (SlPoint){offset.x - recipe->width * rint(offset.x / recipe->width),
                     offset.y - recipe->height * rint(offset.y / recipe->height)};
}

static SlPoint position(const SlFrame *frame, int index)
{
    return (SlPoint){frame->particles.x[index], frame->particles.y[index]};
}

static double squared_distance(const SlFrame *frame, SlPoint from, int index)
{
    const SlPoint offset = sl_world_offset(frame->recipe, from, position(frame, index));
    return offset.x * offset.x + offset.y * offset.y;
}

bool sl_follow_pick(SlFollow *follow, const SlFrame *frame, SlPoint near)
{
    double least = INFINITY;
    for (int i = 0; i < frame->particles.count; i++) {
        const double distance = squared_distance(frame, near, i);
        if (distance < least) {
            least = distance;
            follow->focus = position(frame, i);
        }
    }
    follow->count = 0;
    for (int i = 0; i < frame->particles.count && follow->count < SL_MAX_FOLLOWED; i++) {
        if (squared_distance(frame, follow->focus, i) <= BODY_RADIUS * BODY_RADIUS) {
            follow->ids[follow->count++] = frame->particles.id[i];
        }
    }
    return follow->count > 0;
}

// The member with the most others near it. When a creature divides, a plain mean would lie between the halves.
static SlPoint find_core(const SlFrame *frame, const int *members, int count)
{
    int best = 0, most = 0;
    for (int i = 0; i < count && 2 * most <= count; i++) {
        int near = 0;
        for (int j = 0; j < count; j++) {
            near += squared_distance(frame, position(frame, members[i]), members[j]) <= STRAY_RADIUS * STRAY_RADIUS;
        }
        if (near > most) {
            most = near;
            best = i;
        }
    }
    return position(frame, members[best]);
}

bool sl_follow_update(SlFollow *follow, const SlFrame *frame)
{
    const SlParticles *particles = &frame->particles;
    int members[SL_MAX_FOLLOWED], alive = 0;
    for (int i = 0; i < follow->count; i++) {
        const int index = sl_particles_find(particles, follow->ids[i]);
        if (index >= 0) { members[alive++] = index; }
    }
    follow->count = 0;
    if (alive == 0) { return false; }

    const SlPoint core = find_core(frame, members, alive);
    SlPoint sum = {0, 0};
    for (int i = 0; i < alive; i++) {
        if (squared_distance(frame, core, members[i]) > STRAY_RADIUS * STRAY_RADIUS) { continue; }
        const SlPoint offset = sl_world_offset(frame->recipe, core, position(frame, members[i]));
        sum = (SlPoint){sum.x + offset.x, sum.y + offset.y};
        follow->ids[follow->count++] = particles->id[members[i]];
    }
    follow->focus = (SlPoint){core.x + sum.x / follow->count, core.y + sum.y / follow->count};
    return true;
}
