// A point or a velocity. C and GLSL.
#pragma once
#include "dual/prelude.h"

SL_STRUCT(SlVector) { float x, y; };

SL_DUAL SlVector sl_vector(float x, float y)
{
    SlVector vector;
    vector.x = x;
    vector.y = y;
    return vector;
}
