// A bit for each of 64 things in a row, the first in the lowest bit.
#pragma once
#include <stdint.h>

enum { SL_MASK_BITS = 64 };
typedef uint64_t SlMask;

static inline uint64_t sl_bit(int index) { return UINT64_C(1) << index; }
static inline uint64_t sl_low_bits(int count) { return count < 64 ? sl_bit(count) - 1 : UINT64_MAX; }

// Each bit twice.
static inline SlMask sl_mask_doubled(uint32_t bits)
{
#ifdef __BMI2__
    return __builtin_ia32_pdep_di(bits, 0x5555555555555555U) * 3;
#else
    SlMask spread = bits;
    spread = (spread | spread << 16) & 0x0000ffff0000ffffU;
    spread = (spread | spread << 8) & 0x00ff00ff00ff00ffU;
    spread = (spread | spread << 4) & 0x0f0f0f0f0f0f0f0fU;
    spread = (spread | spread << 2) & 0x3333333333333333U;
    return ((spread | spread << 1) & 0x5555555555555555U) * 3;
#endif
}

// Removes the lowest bit, or with a negative `direction` the highest, and returns its place.
static inline int sl_take_bit(uint64_t *bits, int direction)
{
    const int index = direction > 0 ? __builtin_ctzll(*bits) : 63 - __builtin_clzll(*bits);
    *bits = direction > 0 ? *bits & (*bits - 1) : *bits ^ sl_bit(index);
    return index;
}

// The bits of `through` that `from` reaches, going one way along unbroken runs.
static inline SlMask sl_mask_spread(SlMask from, SlMask through, int direction)
{
    if (direction > 0) { return (((through + from) ^ through) & through) | from; } // the carry runs along
#pragma GCC unroll 6
    for (int shift = 1; shift < SL_MASK_BITS; shift *= 2) {
        from |= through & from >> shift;
        through &= through >> shift;
    }
    return from;
}
