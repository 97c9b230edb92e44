// How a particle moves along one axis once the forces on it are summed. C and GLSL.
#pragma once
#include "dual/real.h"

// Slower than this is at rest. Friction would otherwise make a denormal, which GPUs flush and CPUs do not.
#define SL_SLOWEST 1e-12f
#define SL_SPEED_LIMIT 128.0f // SL_MAX_SPEED, for GLSL

SL_STRUCT(SlAxis) { SlReal position, velocity; };

SL_DUAL SlAxis sl_axis(SlReal position, SlReal velocity)
{
    SlAxis axis;
    axis.position = position;
    axis.velocity = velocity;
    return axis;
}

// `keep` is 1 - friction.
SL_DUAL SlReal sl_slow(SlReal velocity, SlReal keep, SlReal speed_limit)
{
    SL_PRECISE SlReal kept = velocity * keep;
    SlReal slower = sl_max(sl_min(kept, speed_limit), -speed_limit);
    return sl_if_less(sl_magnitude(slower), sl_real(SL_SLOWEST), sl_real(0.0f), slower);
}

SL_DUAL SlReal sl_rebound(SlReal velocity)
{
    SL_PRECISE SlReal back = velocity * -0.5f;
    return back;
}

SL_DUAL SlReal sl_if_inside(SlReal position, SlReal side, SlReal then, SlReal otherwise)
{
    return sl_if_less(position, sl_real(0.0f), otherwise, sl_if_less(position, side, then, otherwise));
}

// In a wrapped world the speed must not exceed half of `side`.
SL_DUAL SlAxis sl_move(SlAxis from, SlReal side, bool wrap)
{
    SL_PRECISE SlReal to = from.position + from.velocity;
    if (wrap) {
        // Just under 0 can round up to `side`, so the far edge is checked after the near one.
        to = to + sl_if_less(to, sl_real(0.0f), side, sl_real(0.0f));
        SL_PRECISE SlReal wrapped = to - side;
        return sl_axis(sl_if_less(to, side, to, wrapped), from.velocity);
    }
    return sl_axis(sl_if_inside(to, side, to, from.position),
                   sl_if_inside(to, side, from.velocity, sl_rebound(from.velocity)));
}

// Friction and then the move, where there are no cells.
SL_DUAL SlAxis sl_coast(SlAxis from, SlReal keep, float speed_limit, float side, bool wrap)
{
    return sl_move(sl_axis(from.position, sl_slow(from.velocity, keep, sl_real(speed_limit))), sl_real(side), wrap);
}
