// dual/creature.h over particles in host memory.
#pragma once
#include "cpu/creatures.h"
#include "life/runs.h"

typedef const SlHostCrowd *SlCrowd;
#define SL_CREATURES (crowd->laws->creatures)
#include "dual/creature.h"

SL_INLINE SlPartner sl_consider_run(SlCrowd crowd, SlParticle self, SlTriggerTest test, uint key, SlPartner best,
                                    int begin, int end)
{
    for (int i = begin; i < end; i++) {
        if (crowd->particles->species[i] != test.partner) { continue; }
        best = sl_consider_partner(crowd, self, test, key, best, sl_particles_get(crowd->particles, i), i);
    }
    return best;
}

SL_DUAL SlPartner sl_find_partner(SlCrowd crowd, SlParticle self, SlTriggerTest test, uint key, SlPartner best)
{
    if (!crowd->bins) { return sl_consider_run(crowd, self, test, key, best, 0, crowd->particles->count); }
    const SlReachBox box = sl_box_with_reach((SlReachBox){self.x, self.y, self.x, self.y}, test.range);
    const SlBinGrid *grid = sl_grid_of(crowd->bins, test.partner);
    for (SlRuns runs = sl_runs_in(crowd->bins, grid, box, SL_CREATURES.width, SL_CREATURES.height, SL_CREATURES.wrap);
         sl_runs_next(&runs);) {
        best = sl_consider_run(crowd, self, test, key, best, runs.begin, runs.end);
    }
    return best;
}

SL_DUAL SlBondSum sl_sum_bonds(SlCrowd crowd, SlParticle self, SlBondSum sum)
{
    for (int i = 0; i < crowd->particles->count; i++) {
        sum = sl_add_bond(crowd, self, sum, sl_particles_get(crowd->particles, i));
    }
    return sum;
}

SL_DUAL uint sl_warmth_at(SlCrowd crowd, int column, int row)
{
    return sl_warmth_of(sl_view_celsius(crowd->sand, column, row));
}
