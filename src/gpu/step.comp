// Sums the forces on each particle, moves it, and counts it into its next bin.
#include "gpu/forces.glsl"
#include "gpu/move.glsl"

// The room of one moved particle. Until the last dispatch of a step, it holds the sums and the velocity so far.
struct Words {
    uvec2 first, velocity, last;
    SL_PRESENT_COLUMNS(SL_OPTIONAL_FIELD)
};
layout(std430, binding = 2) restrict readonly buffer Particles { SlParticle particles[]; };
layout(std430, binding = 6) restrict buffer Moved { Words moved[]; };
layout(std430, binding = 4) restrict readonly buffer Order { uint order[]; };
#define MOVES_LATER (arguments[4] != 0) // in creature.comp or travel.comp

#define COPY_COLUMN(name, number, most) words.name = particle.name;
Words words_of(SlParticle particle)
{
    Words words;
    words.first = floatBitsToUint(vec2(particle.x, particle.y));
    words.velocity = floatBitsToUint(vec2(particle.vx, particle.vy));
    words.last = uvec2(particle.id, particle.species);
    SL_PRESENT_COLUMNS(COPY_COLUMN)
    return words;
}

// Does this dispatch's share of adding the forces to the velocity. Returns whether that was the last.
bool accelerate(inout SlParticle particle, uint index)
{
    const Force NO_FORCE = Force(SlSum(0u, 0u), SlSum(0u, 0u));
    Force force = NO_FORCE;
    vec2 velocity = vec2(particle.vx, particle.vy);
    if (FIRST_LAYER > 0 || SLICE > 0) {
        Words so_far = moved[index];
        force = Force(SlSum(so_far.first.x, so_far.last.x), SlSum(so_far.first.y, so_far.last.y));
        velocity = uintBitsToFloat(so_far.velocity);
    }
    force = add_forces_on(force, particle);
    bool layers_done = SLICE == SLICES - 1, all_done = layers_done && END_LAYER == world.layer_count;
    if (all_done || (layers_done && END_LAYER == world.first_weak_layer)) {
        float unit = END_LAYER > world.first_weak_layer ? SL_WEAK_FORCE_UNIT : SL_FORCE_UNIT;
        velocity = vec2(sl_accelerate(velocity.x, force.x, unit), sl_accelerate(velocity.y, force.y, unit));
        force = NO_FORCE;
    }
    if (!all_done) {
        moved[index].first = uvec2(force.x.low, force.y.low);
        moved[index].velocity = floatBitsToUint(velocity);
        moved[index].last = uvec2(force.x.wraps, force.y.wraps);
    }
    particle.vx = velocity.x;
    particle.vy = velocity.y;
    return all_done;
}

void main()
{
    load_rules();
    barrier();
    uint index = own_index();
    if (index == 0u) { reset_status(); }
    if (index >= range.y) { return; }
    SlParticle particle = particles[order[index]];
    if (!accelerate(particle, index)) { return; }
    if (MOVES_LATER) {
        moved[index] = words_of(particle);
        return;
    }
    moved[index] = words_of(move_freely(particle, WRAP));
}
