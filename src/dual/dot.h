// A particle as it lies in a buffer to be drawn, whether the renderer or the GPU back end put it there. C and GLSL.
#pragma once
#include "dual/prelude.h"
#ifdef __STDC__
#include <tgmath.h>
#endif

#define SL_DOT_SHADES 256

SL_STRUCT(SlDot)
{
    float x, y;
    uint shades; // the species in the low byte, and above it the speed's shade
};

// From 0 at rest, through the middle at this many pixels a step, towards the last shade.
#define SL_MIDDLE_SPEED 1.25f

SL_DUAL uint sl_speed_shade(float vx, float vy)
{
    float speed = sqrt(vx * vx + vy * vy);
    return SL_UINT(SL_FLOAT(SL_DOT_SHADES - 1) * speed / (speed + SL_MIDDLE_SPEED));
}

// The share of a pixel that a disc covers, when their centres are (dx, dy) apart.
SL_DUAL float sl_disc_coverage(float dx, float dy, float radius)
{
    float inside = radius + 0.5f - sqrt(dx * dx + dy * dy);
    return inside < 0.0f ? 0.0f : inside > 1.0f ? 1.0f : inside;
}
