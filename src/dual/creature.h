// One creature's step, between the forces and the move: its bonds, swimming, burning, and the line that acts on it.
// C and GLSL. It reads the others as they were when the step began, and changes none of them.
//
// The includer first defines the type SlCrowd and a macro SL_CREATURES that gives the SlCreatureLaws of a variable
// `crowd`. Afterwards it defines the three functions that are declared here.
#pragma once
#include "dual/vitals.h"

// The best so far.
SL_STRUCT(SlPartner)
{
    int index; // or SL_NOTHING
    float squared;
    uint tie;
};

SL_STRUCT(SlBondSum) { uint x, y, holds, holders; };

// Each gives sl_consider_partner or sl_add_bond, once, at least every particle that is in reach.
SL_DUAL SlPartner sl_find_partner(SlCrowd crowd, SlParticle self, SlTriggerTest test, uint key, SlPartner best);
SL_DUAL SlBondSum sl_sum_bonds(SlCrowd crowd, SlParticle self, SlBondSum sum);

SL_DUAL uint sl_warmth_at(SlCrowd crowd, int column, int row);

SL_DUAL float sl_apart(SlCrowd crowd, float own, float other, float side)
{
    SL_PRECISE float difference = sl_snap(own) - sl_snap(other);
    return SL_CREATURES.wrap != 0 ? sl_nearest_image(difference, side) : difference;
}

SL_DUAL bool sl_holds(SlParticle holder, SlParticle held) { return holder.holds == held.id + 1u; }

SL_DUAL SlPartner sl_consider_partner(SlCrowd crowd, SlParticle self, SlTriggerTest test, uint key, SlPartner best,
                                      SlParticle other, int index)
{
    float squared = sl_squared_distance(sl_apart(crowd, self.x, other.x, SL_CREATURES.width),
                                        sl_apart(crowd, self.y, other.y, SL_CREATURES.height));
    if (SL_INT(other.species) != test.partner || squared >= test.range_squared || other.id == self.id) { return best; }
    if (test.joins_as >= 0 &&
        (other.holders >= SL_CREATURES.bond_room[test.joins_as * SL_KINDS + test.partner] || sl_holds(other, self))) {
        return best;
    }
    uint tie = sl_roll_dice(sl_dice_of(other.id), key, SL_ROLL_TIE);
    if (best.index == SL_NOTHING || squared < best.squared || (squared == best.squared && tie < best.tie)) {
        best.index = index;
        best.squared = squared;
        best.tie = tie;
    }
    return best;
}

SL_DUAL SlBondSum sl_add_bond(SlCrowd crowd, SlParticle self, SlBondSum sum, SlParticle other)
{
    bool is_holder = sl_holds(self, other);
    if (!is_holder && !(self.holders > 0u && sl_holds(other, self))) { return sum; }
    int pair =
        SL_INT(is_holder ? self.species : other.species) * SL_KINDS + SL_INT(is_holder ? other.species : self.species);
    float stiffest = sl_min(SL_CREATURES.stiffest[self.holders], SL_CREATURES.stiffest[other.holders]);
    SlSpring spring = sl_spring(sl_apart(crowd, self.x, other.x, SL_CREATURES.width),
                                sl_apart(crowd, self.y, other.y, SL_CREATURES.height), SL_CREATURES.bond_length[pair],
                                sl_min(SL_CREATURES.bond_stiffness[pair], stiffest));
    sum.x += spring.x;
    sum.y += spring.y;
    sum.holds += is_holder ? spring.is_intact : 0u;
    sum.holders += is_holder ? 0u : spring.is_intact;
    return sum;
}

// A bond whose other end is not found in reach is broken.
SL_DUAL SlParticle sl_feel_bonds(SlCrowd crowd, SlParticle self)
{
    SlBondSum sum;
    sum.x = sum.y = sum.holds = sum.holders = 0u;
    if ((self.holds | self.holders) != 0u) { sum = sl_sum_bonds(crowd, self, sum); }
    self.vx = sl_add_springs(self.vx, sum.x);
    self.vy = sl_add_springs(self.vy, sum.y);
    self.holds *= sum.holds;
    self.holders = sum.holders < SL_UINT(SL_MAX_HOLDERS) ? sum.holders : SL_UINT(SL_MAX_HOLDERS);
    return self;
}

SL_DUAL float sl_own_gene(SlCrowd crowd, SlParticle self, int slot)
{
    if (slot < 0) { return 1.0f; }
    int gene = slot * SL_KINDS + SL_INT(self.species);
    return sl_gene_value(sl_genes(self.genes, self.more_genes), slot, SL_CREATURES.gene_from[gene],
                         SL_CREATURES.gene_step[gene]);
}

SL_DUAL SlParticle sl_swim_and_burn(SlCrowd crowd, SlParticle self, uint key)
{
    int species = SL_INT(self.species);
    SlVelocity velocity;
    velocity.x = self.vx;
    velocity.y = self.vy;
    velocity = sl_swim(velocity, SL_CREATURES.push[species], sl_own_gene(crowd, self, SL_CREATURES.swim_slot),
                       SL_CREATURES.wander[species], SL_CREATURES.fall[species],
                       sl_roll_dice(sl_dice_of(self.id), key, SL_ROLL_WANDER));
    self.vx = velocity.x;
    self.vy = velocity.y;
    float upkeep = SL_CREATURES.burn[species];
    for (int slot = 0; slot < SL_CREATURES.slot_count; slot++) {
        upkeep =
            sl_add_gene_cost(upkeep, SL_CREATURES.gene_cost[slot * SL_KINDS + species], sl_own_gene(crowd, self, slot));
    }
    self.energy = sl_burn(self.energy, upkeep);
    return self;
}

// That of its cell. One at the ambient, as an empty cell is, feels the warmest or the coldest of the four beside it.
SL_DUAL uint sl_felt_warmth(SlCrowd crowd, SlParticle self, SlCreatureStep step, bool warmest)
{
    if (step.has_heat == 0) { return step.ambient; }
    int column = sl_cell_under(self.x, SL_CREATURES.cells_per_pixel),
        row = sl_cell_under(self.y, SL_CREATURES.cells_per_pixel);
    uint felt = sl_warmth_at(crowd, column, row);
    if (felt != step.ambient) { return felt; }
    for (int side = 0; side < 4; side++) {
        int x = column + (side == 0 ? -1 : side == 1 ? 1 : 0), y = row + (side == 2 ? -1 : side == 3 ? 1 : 0);
        if (x < 0 || x >= SL_CREATURES.columns || y < 0 || y >= SL_CREATURES.rows) { continue; }
        uint beside = sl_warmth_at(crowd, x, y);
        if ((beside > felt) == warmest) { felt = beside; }
    }
    return felt;
}

SL_STRUCT(SlChoice) { int line, partner; }; // either may be SL_NOTHING

SL_DUAL int sl_touched_partner(SlCrowd crowd, SlParticle self, int trigger, uint key)
{
    SlTriggerTest test = SL_CREATURES.triggers[trigger];
    float draw = sl_random_unit(sl_roll_dice(sl_dice_of(self.id), key, SL_ROLL_TRIGGERS + 2 * trigger + 1));
    bool resists = test.resist_slot >= 0 && draw < sl_own_gene(crowd, self, test.resist_slot);
    if (resists || (test.joins_as >= 0 && self.holds != 0u)) { return SL_NOTHING; }
    SlPartner nobody;
    nobody.index = SL_NOTHING;
    nobody.squared = 0.0f;
    nobody.tie = 0u;
    return sl_find_partner(crowd, self, test, key, nobody).index;
}

// The first of its triggers that holds, or else starving. The species' nth trigger is not tried unless bit n % 32 of
// `worth_trying` is set.
SL_DUAL SlChoice sl_choose_line(SlCrowd crowd, SlParticle self, SlCreatureStep step, uint worth_trying)
{
    uint dice = sl_dice_of(self.id), quantities[SL_QUANTITIES];
    quantities[SL_OF_AGE] = step.now - self.born;
    quantities[SL_OF_ENERGY] = self.energy;
    quantities[SL_OF_HOLD] = self.holds;
    SlChoice choice;
    choice.partner = SL_NOTHING;
    int first = SL_CREATURES.first_trigger[self.species], end = SL_CREATURES.first_trigger[self.species + 1u];
    for (int trigger = first; trigger < end; trigger++) {
        if ((worth_trying >> ((trigger - first) & 31) & 1u) == 0u) { continue; }
        SlTriggerTest test = SL_CREATURES.triggers[trigger];
        if ((test.grows & step.is_full) != 0 || !SL_CHANCE_COMES_UP(test, trigger, dice, step.key)) { continue; }
        if (test.partner >= 0) { choice.partner = sl_touched_partner(crowd, self, trigger, step.key); }
        if (test.quantity >= SL_OF_WARMEST) {
            quantities[test.quantity] = sl_felt_warmth(crowd, self, step, test.quantity == SL_OF_WARMEST);
        }
        if (test.partner >= 0 ? choice.partner != SL_NOTHING : SL_CONDITION_HOLDS(test, quantities)) {
            choice.line = SL_FIRST_TRIGGER_LINE + trigger;
            return choice;
        }
    }
    choice.line = self.energy == 0u && SL_CREATURES.can_starve[self.species] > 0.0f ? SL_STARVING_LINE : SL_NOTHING;
    return choice;
}
