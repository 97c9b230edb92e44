// The force between two particles. C and GLSL; every back end gets the same bits from it.
//
// Force over distance, the "gain", is a polynomial in 1/d, so the laws differ mostly in their coefficients. Each force
// is rounded to 2^-16 and summed as an integer (sum.h), so the order of the pairs cannot matter.
#pragma once
#include "dual/real.h"

#define SL_FORCE_LIMIT 60.0f
// sl_inverse_distance leaves this factor out unless it is refined; the coefficients make up for it.
#define SL_INVERSE_SCALE 0.703952253f
// Adding this float leaves a force of under 64 in the low bits, in units of 2^-16.
#define SL_FORCE_OFFSET 192.0f
#define SL_FORCE_OFFSET_BITS 0x43400000u

// One rule. Each `end` is a squared distance, below which that piece holds. All zero is no force.
SL_STRUCT(SlCoefficients)
{
    SlReal outer_end, outer_scale, outer_offset;
    SlReal inner_end, inner_scale, inner_offset;
    SlReal rise_end, rise_scale; // the tent's climb from FIRST to its peak
};

// A gene multiplies the outer pieces. The core stays, so that nothing can evolve to collapse.
SL_DUAL SlCoefficients sl_with_gene(SlCoefficients rule, SlReal gene)
{
    SL_PRECISE SlReal scale = rule.outer_scale * gene, offset = rule.outer_offset * gene, rise = rule.rise_scale * gene;
    rule.outer_scale = scale;
    rule.outer_offset = offset;
    rule.rise_scale = rise;
    return rule;
}

// Forces see positions rounded to 1/256 pixel, so that differences are exact, across a wrapped edge too.
SL_DUAL SlReal sl_snap(SlReal position)
{
    SL_PRECISE SlReal raised = position + 32768.0f;
    SL_PRECISE SlReal snapped = raised - 32768.0f;
    return snapped;
}

// The difference to the nearest image in a wrapped world. At exactly half the side it does not cross the edge.
SL_DUAL SlReal sl_nearest_image(SlReal difference, SlReal side)
{
    SL_PRECISE SlReal above = difference + side, below = difference - side, half_side = side * 0.5f;
    SlReal across = sl_if_less(difference, sl_real(0.0f), above, below);
    return sl_if_less(half_side, sl_magnitude(difference), across, difference);
}

SL_DUAL SlReal sl_squared_distance(SlReal dx, SlReal dy)
{
    SL_PRECISE SlReal squared = dx * dx + dy * dy;
    return squared;
}

// An integer-shift estimate and one Newton step, good to 6.5e-4; or two, good to 1e-6. Finite at distance 0.
// Hardware reciprocals differ between machines.
SL_DUAL SlReal sl_inverse_distance(SlReal squared, bool refined)
{
    SlReal estimate = sl_real_of(0x5f1ffff9u - (sl_bits_of(squared) >> 1));
    SL_PRECISE SlReal inverse = estimate * (2.38924456f - squared * estimate * estimate);
    if (refined) {
        inverse = inverse * SL_INVERSE_SCALE;
        inverse = inverse * (1.5f - 0.5f * squared * inverse * inverse);
    }
    return inverse;
}

// `tent` and `refined` are the rule table's. `near` may be false where `squared` is known to reach both inner_end and
// rise_end; the result is the same, for less work.
SL_DUAL SlReal sl_gain_with(SlCoefficients rule, SlReal squared, SlReal inverse, bool near, bool tent, bool refined)
{
    SL_PRECISE SlReal gain = rule.outer_scale * inverse + rule.outer_offset;
    if (near) {
        SL_PRECISE SlReal inner = rule.inner_scale * inverse + rule.inner_offset;
        if (tent) {
            SL_PRECISE SlReal rise = rule.rise_scale * inverse - rule.outer_offset;
            gain = sl_if_less(squared, rule.rise_end, rise, gain);
        } else {
            inner = inverse * sl_min(inner, sl_real(refined ? 1.0f : SL_INVERSE_SCALE));
        }
        gain = sl_if_less(squared, rule.inner_end, inner, gain);
    }
    if (refined) {
        SL_PRECISE SlReal limit = inverse * SL_FORCE_LIMIT;
        gain = sl_max(sl_min(gain, limit), -limit);
    }
    return sl_if_less(squared, rule.outer_end, gain, sl_real(0.0f));
}

SL_DUAL SlReal sl_gain(SlCoefficients rule, SlReal squared, bool near, bool tent, bool refined)
{
    return sl_gain_with(rule, squared, sl_inverse_distance(squared, refined), near, tent, refined);
}

// The force along one axis, where `difference` is the mover's position less the source's. A sum of these holds one
// SL_FORCE_OFFSET_BITS for each term, which the caller takes off.
SL_DUAL SlBits sl_force_term(SlReal gain, SlReal difference)
{
    SL_PRECISE SlReal offset_force = gain * difference + SL_FORCE_OFFSET;
    return sl_bits_of(offset_force);
}
