#include "cpu/host_crowd.h"

SlParticle sl_plain_live(const SlHostCrowd *crowd, SlParticle particle)
{
    return sl_swim_and_burn(crowd, sl_feel_bonds(crowd, particle), crowd->step.key);
}

SlEncounter sl_find_encounter(const SlHostCrowd *crowd, SlParticle particle, int index, uint32_t worth_trying)
{
    const SlChoice choice = sl_choose_line(crowd, particle, crowd->step, worth_trying);
    return (SlEncounter){index, particle.id, choice.partner, choice.line};
}
