// Sums the forces on each particle, moves it, and counts it into its next bin.
#include "gpu/forces.glsl"
#include "dual/motion.h"

// The room of one moved particle. Until the last dispatch of a step, it holds the sums and the velocity so far.
struct Words {
    uvec2 first, velocity, last;
};
layout(std430, binding = 2) restrict readonly buffer Particles { SlGpuParticle particles[]; };
layout(std430, binding = 6) restrict buffer Moved { Words moved[]; };
layout(std430, binding = 4) restrict readonly buffer Order { uint order[]; };
#define AMONG_CELLS (arguments[4] != 0) // then travel.comp does the move

Words words_of(SlGpuParticle particle)
{
    return Words(floatBitsToUint(vec2(particle.x, particle.y)), floatBitsToUint(vec2(particle.vx, particle.vy)),
                 uvec2(particle.id, particle.tag));
}

// Does this dispatch's share of adding the forces to the velocity. Returns whether that was the last.
bool accelerate(inout SlGpuParticle particle, uint index)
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
        moved[index] = Words(uvec2(force.x.low, force.y.low), floatBitsToUint(velocity), uvec2(force.x.wraps, force.y.wraps));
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
    SlGpuParticle particle = particles[order[index]];
    if (!accelerate(particle, index)) { return; }
    if (AMONG_CELLS) {
        moved[index] = words_of(particle);
        return;
    }
    uint species = particle.tag & SL_SPECIES_MASK;
    float keep = kinds[species].keep;
    float vx = sl_slow(particle.vx, keep, world.speed_limit_x);
    float vy = sl_slow(particle.vy, keep, world.speed_limit_y);
    SlAxis x = sl_move(sl_axis(particle.x, vx), world.width, WRAP);
    SlAxis y = sl_move(sl_axis(particle.y, vy), world.height, WRAP);
    uint tag = enter_bin(x.position, y.position, species);
    moved[index] = words_of(SlGpuParticle(x.position, y.position, x.velocity, y.velocity, particle.id, tag));
}
