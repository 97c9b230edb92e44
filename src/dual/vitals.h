// The arithmetic of a creature's step: chances, swimming, burning and springs. C and GLSL, for one particle or for a
// vector of them. creature.h puts these together.
#pragma once
#include "dual/creature_laws.h"
#include "dual/force.h"
#include "dual/genes.h"
#include "dual/motion.h"
#include "dual/random.h"

// The rolls that a particle makes in a step. Each trigger has two, for its chance and for resisting it.
#define SL_ROLL_WANDER 0
#define SL_ROLL_TIE 1
#define SL_ROLL_TRIGGERS 2

// sl_random in two halves, since a particle's half serves all its rolls.
SL_DUAL SlBits sl_dice_of(SlBits id)
{
    SlBits dice = id + SL_GOLDEN;
    SL_MIX(dice);
    return dice;
}

SL_DUAL SlBits sl_roll_dice(SlBits dice, uint key, int roll)
{
    SlBits bits = dice ^ (key + SL_UINT(roll) * SL_GOLDEN);
    SL_MIX(bits);
    return bits;
}

// Macros, because a comparison of vectors has another type than one of numbers.
#define SL_CHANCE_COMES_UP(test, trigger, dice, key)                                                                   \
    ((sl_roll_dice(dice, key, SL_ROLL_TRIGGERS + 2 * (trigger)) >> 1) < (test).chance)
#define SL_CONDITION_HOLDS(test, quantities) ((quantities)[(test).quantity] - (test).least <= (test).span)

SL_STRUCT(SlVelocity) { SlReal x, y; };

// Between -1 and 1, from the low sixteen bits.
SL_DUAL SlReal sl_jitter(SlBits bits)
{
    SL_PRECISE SlReal jitter = (sl_real_of_signed(bits & 0xffffu) - 32767.5f) * (1.0f / 32768.0f);
    return jitter;
}

// `strength` is the value of the gene for swimming.
SL_DUAL SlVelocity sl_swim(SlVelocity velocity, SlReal push, SlReal strength, SlReal wander, SlReal fall, SlBits draw)
{
    SlReal along_x = sl_slow(velocity.x, sl_real(1.0f), sl_real(SL_SPEED_LIMIT));
    SlReal along_y = sl_slow(velocity.y, sl_real(1.0f), sl_real(SL_SPEED_LIMIT));
    SL_PRECISE SlReal gain = push * strength * sl_inverse_distance(sl_squared_distance(along_x, along_y), true);
    SL_PRECISE SlReal x = velocity.x + gain * along_x + wander * sl_jitter(draw);
    SL_PRECISE SlReal y = velocity.y + gain * along_y + wander * sl_jitter(draw >> 16) + fall;
    velocity.x = x;
    velocity.y = y;
    return velocity;
}

SL_DUAL SlReal sl_add_gene_cost(SlReal upkeep, SlReal cost, SlReal value)
{
    SL_PRECISE SlReal more = upkeep + cost * value * value;
    return more;
}

// 0 where a number with a sign is negative.
SL_DUAL SlBits sl_at_least_0(SlBits value) { return value & ((value >> 31) - 1u); }

SL_DUAL SlBits sl_burn(SlBits energy, SlReal upkeep)
{
    SL_PRECISE SlReal units = upkeep * SL_FLOAT(SL_ENERGY_UNITS);
    SlBits left = sl_at_least_0(energy - sl_whole_part(sl_min(units, sl_real(SL_FLOAT(SL_MOST_ENERGY)))));
    return left - sl_at_least_0(left - SL_MOST_ENERGY);
}

// What one end feels of a bond. The other end feels exactly the opposite.
SL_STRUCT(SlSpring)
{
    SlBits x, y;      // with a sign, in units of SL_FORCE_UNIT
    SlBits is_intact; // 1 or 0
};

// The differences are this end's snapped position less the other's. A length of 0 is no bond.
SL_DUAL SlSpring sl_spring(SlReal dx, SlReal dy, SlReal length, SlReal stiffness)
{
    SlReal squared = sl_squared_distance(dx, dy), inverse = sl_inverse_distance(squared, true);
    SL_PRECISE SlReal gain = stiffness * (length * inverse - 1.0f), limit = inverse * SL_FORCE_LIMIT;
    SL_PRECISE SlReal longest = length * SL_SNAP_LENGTHS, longest_squared = longest * longest;
    SlReal felt = sl_if_less(squared, longest_squared, sl_max(sl_min(gain, limit), -limit), sl_real(0.0f));
    SlSpring spring;
    spring.x = sl_force_term(felt, dx) - SL_FORCE_OFFSET_BITS;
    spring.y = sl_force_term(felt, dy) - SL_FORCE_OFFSET_BITS;
    spring.is_intact = sl_whole_part(sl_if_less(squared, longest_squared, sl_real(1.0f), sl_real(0.0f)));
    return spring;
}

SL_DUAL SlReal sl_add_springs(SlReal velocity, SlBits sum)
{
    SL_PRECISE SlReal faster = velocity + sl_real_of_signed(sum) * (1.0f / 65536.0f);
    return faster;
}
