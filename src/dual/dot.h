// A particle as it lies in a buffer to be drawn, whether the renderer or the GPU back end put it there. C and GLSL.
// Only pictures depend on this, so it may divide and take roots.
#pragma once
#include "dual/prelude.h"
#ifdef __STDC__
#include <tgmath.h>
#endif

#define SL_DOT_SHADES 256

SL_STRUCT(SlDot)
{
    float x, y;
    uint shades; // a byte each, from the lowest: the species, the shade of its colour, and the low bits of its id
    uint motion; // the upper halves of the floats vx and, above it, vy
};

// From 0 at rest, through the middle at this many pixels a step, towards the last shade.
#define SL_MIDDLE_SPEED 1.25f

SL_DUAL uint sl_speed_shade(float vx, float vy)
{
    float speed = sqrt(vx * vx + vy * vy);
    return SL_UINT(SL_FLOAT(SL_DOT_SHADES - 1) * speed / (speed + SL_MIDDLE_SPEED));
}

SL_DUAL uint sl_dot_shades(uint species, uint shade, uint id) { return species | shade << 8 | (id & 255u) << 16; }
SL_DUAL uint sl_dot_motion(float vx, float vy)
{
    return floatBitsToUint(vx) >> 16 | (floatBitsToUint(vy) & 0xffff0000u);
}

// The share of a pixel that a disc covers, when their centres are (dx, dy) apart.
SL_DUAL float sl_disc_coverage(float dx, float dy, float radius)
{
    float inside = radius + 0.5f - sqrt(dx * dx + dy * dy);
    return inside < 0.0f ? 0.0f : inside > 1.0f ? 1.0f : inside;
}
