// A sum of integer forces that cannot wrap, made of 32-bit words so that vectors and shaders can hold it. C and GLSL.
#pragma once
#include "dual/real.h"

#define SL_FORCE_UNIT (1.0f / 65536.0f)
// The rules that are too weak for that unit are magnified, and summed apart.
#define SL_WEAK_MAGNIFICATION 1048576.0f
#define SL_WEAK_FORCE_UNIT (SL_FORCE_UNIT / SL_WEAK_MAGNIFICATION)
// So many forces, each under 64, fit one signed word. The inner loops add up such parts with plain additions.
#define SL_TERMS_PER_PART 512

// Stands for low + wraps * 2^32, with both signed. Each total has one such form, so order cannot matter.
SL_STRUCT(SlSum) { SlBits low, wraps; };

// `part` is signed.
SL_DUAL SlSum sl_add_part(SlSum sum, SlBits part)
{
    SlBits low = sum.low + part;
    SlBits wrapped = ((sum.low ^ low) & (part ^ low)) >> 31, downward = wrapped & (part >> 31);
    sum.wraps += wrapped - 2u * downward;
    sum.low = low;
    return sum;
}

SL_DUAL SlReal sl_accelerate(SlReal velocity, SlSum force, float unit)
{
    SL_PRECISE SlReal total = sl_real_of_signed(force.low) + sl_real_of_signed(force.wraps) * 4294967296.0f;
    SL_PRECISE SlReal faster = velocity + total * unit;
    return faster;
}
