// What the particle brushes do to one particle. C and GLSL.
#pragma once
#include "dual/force.h"
#include "dual/motion.h"
#include "dual/vector.h"

SL_STRUCT(SlParticleBrush)
{
    float x, y; // snapped, and inside the world if it wraps
    float radius_squared, inverse_radius_squared;
    float width, height; // of a wrapped world; else too large to matter
    float strength;
    int species; // or -1 for all
};

SL_DUAL SlVector sl_particle_brush_offset(SlParticleBrush brush, SlVector position)
{
    SL_PRECISE float dx = sl_snap(position.x) - brush.x, dy = sl_snap(position.y) - brush.y;
    return sl_vector(sl_nearest_image(dx, brush.width), sl_nearest_image(dy, brush.height));
}

SL_DUAL bool sl_particle_brush_covers(SlParticleBrush brush, int species, SlVector position)
{
    SlVector offset = sl_particle_brush_offset(brush, position);
    return (brush.species < 0 || species == brush.species) &&
           sl_squared_distance(offset.x, offset.y) < brush.radius_squared;
}

// The velocity of a covered particle after a push, which fades to nothing at the rim.
SL_DUAL SlVector sl_particle_brush_push(SlParticleBrush brush, SlVector position, SlVector velocity)
{
    SlVector offset = sl_particle_brush_offset(brush, position);
    float squared = sl_squared_distance(offset.x, offset.y);
    SL_PRECISE float gain =
        brush.strength * (1.0f - squared * brush.inverse_radius_squared) * sl_inverse_distance(squared, true);
    SL_PRECISE float vx = velocity.x + gain * offset.x, vy = velocity.y + gain * offset.y;
    return sl_vector(sl_slow(vx, 1.0f, SL_SPEED_LIMIT), sl_slow(vy, 1.0f, SL_SPEED_LIMIT));
}
