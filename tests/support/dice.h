// Seeded choices for property tests.
#pragma once
#include "dual/random.h"

typedef struct Dice {
    uint32_t seed, rolls;
} Dice;

static inline uint32_t roll(Dice *dice) { return sl_random(sl_mix(dice->seed), dice->rolls++); }
// From `low` to `high`, both included.
static inline int roll_int(Dice *dice, int low, int high)
{
    return low + (int)(roll(dice) % (uint32_t)(high - low + 1));
}
static inline float roll_float(Dice *dice, float low, float high)
{
    return low + (high - low) * sl_random_unit(roll(dice));
}
static inline bool one_in(Dice *dice, int odds) { return roll_int(dice, 1, odds) == 1; }
