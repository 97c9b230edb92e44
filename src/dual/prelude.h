// Lets one header compile as C and as GLSL, so that the CPU and the GPU run the same logic.
// Such headers use only +, -, *, comparisons and integer operations on floats that are never denormal:
// those give the same bits everywhere. Every float result passes through an SL_PRECISE variable.
// That does not reach into the arguments of a call, so no argument holds arithmetic on floats.
#pragma once

#ifdef __STDC__
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned int uint;
#define SL_DUAL static inline __attribute__((always_inline, unused))
#define SL_PRECISE
#define SL_STRUCT(name)                                                                                                \
    typedef struct name name;                                                                                          \
    struct name
#define SL_INT(value) ((int)(value))
#define SL_UINT(value) ((uint)(value))
#define SL_FLOAT(value) ((float)(value))

SL_DUAL uint floatBitsToUint(float value)
{
    uint bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

SL_DUAL float uintBitsToFloat(uint bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
#else
#define SL_DUAL
#define SL_PRECISE precise
#define SL_STRUCT(name) struct name
#define SL_INT(value) int(value)
#define SL_UINT(value) uint(value)
#define SL_FLOAT(value) float(value)
#endif
