// dual/creature.h's step for a vector of particles. Vectors only rule out the lines that cannot act; the few particles
// that are left choose theirs one at a time.
#define SL_REALS_ARE_VECTORS // for dual/real.h
#include "life/lanes.h"

#include "cpu/creatures.h"
#include "dual/vitals.h"

typedef struct Lanes {
    SlInts species;
    SlBits dice, energy;
    SlGenes genes;
    int first, count;
} Lanes;

SL_INLINE SlReal of_species(const SlLaws *laws, const Lanes *lanes, const float *table)
{
    return sl_floats_look_up(table, laws->table.species_count, lanes->species);
}

SL_INLINE SlReal own_gene(const SlLaws *laws, const Lanes *lanes, int slot)
{
    if (slot < 0) { return sl_real(1); }
    return sl_gene_value(lanes->genes, slot, of_species(laws, lanes, laws->creatures.gene_from + slot * SL_KINDS),
                         of_species(laws, lanes, laws->creatures.gene_step + slot * SL_KINDS));
}

SL_INLINE SlVelocity swim(const SlHostCrowd *crowd, const Lanes *lanes, SlVelocity velocity)
{
    const SlLaws *laws = crowd->laws;
    return sl_swim(velocity, of_species(laws, lanes, laws->creatures.push),
                   own_gene(laws, lanes, laws->creatures.swim_slot), of_species(laws, lanes, laws->creatures.wander),
                   of_species(laws, lanes, laws->creatures.fall),
                   sl_roll_dice(lanes->dice, crowd->step.key, SL_ROLL_WANDER));
}

// Returns a bit for each lane that starves.
SL_INLINE unsigned burn(const SlLaws *laws, Lanes *lanes, const SlParticles *next)
{
    SlReal upkeep = of_species(laws, lanes, laws->creatures.burn);
    for (unsigned left = laws->creatures.costly_slots; left; left &= left - 1) {
        const int slot = __builtin_ctz(left);
        upkeep = sl_add_gene_cost(upkeep, of_species(laws, lanes, laws->creatures.gene_cost + slot * SL_KINDS),
                                  own_gene(laws, lanes, slot));
    }
    lanes->energy = sl_burn(lanes->energy, upkeep);
    sl_store_lanes(next->energy + lanes->first, (SlReal)lanes->energy, lanes->count);
    return sl_equal_lanes(lanes->energy, 0) &
           sl_floats_less(sl_real(0), of_species(laws, lanes, laws->creatures.can_starve));
}

// The bits of the `when` lines that hold, or that may where they depend on a cell's heat.
SL_INLINE SlBits try_conditions(const SlHostCrowd *crowd, const Lanes *lanes, const SlParticles *next)
{
    const SlCreatureLaws *laws = &crowd->laws->creatures;
    const SlBits quantities[SL_QUANTITIES] = {
        [SL_OF_AGE] = crowd->step.now - sl_column_lanes(crowd->particles->born, lanes->first),
        [SL_OF_ENERGY] = lanes->energy,
        [SL_OF_WARMEST] = (SlBits){0} + crowd->step.ambient,
        [SL_OF_COLDEST] = (SlBits){0} + crowd->step.ambient,
        [SL_OF_HOLD] = next->holds ? (SlBits)sl_load_lanes(next->holds + lanes->first, lanes->count) : (SlBits){0}};
    SlBits worth_trying = {0};
    const int species_count = crowd->laws->table.species_count;
    for (uint64_t left = sl_species_present(crowd->particles, species_count, lanes->first, lanes->count); left;
         left &= left - 1) {
        const int species = __builtin_ctzll(left), first = laws->first_trigger[species];
        for (int trigger = laws->first_when[species]; trigger < laws->first_trigger[species + 1]; trigger++) {
            const SlTriggerTest *test = &laws->triggers[trigger];
            if (test->grows & crowd->step.is_full) { continue; }
            const int is_unknown = -(test->quantity >= SL_OF_WARMEST && crowd->step.has_heat);
            const SlInts holds = (lanes->species == species) & (SL_CONDITION_HOLDS(*test, quantities) | is_unknown) &
                                 SL_CHANCE_COMES_UP(*test, trigger, lanes->dice, crowd->step.key);
            worth_trying |= (SlBits)holds & 1U << (trigger - first) % 32;
        }
    }
    return worth_trying;
}

SL_INLINE void coast_along(float *positions, float *speeds, int count, SlReal keep, float speed_limit, float side,
                           bool wrap)
{
    const SlAxis axis =
        sl_coast(sl_axis(sl_load_lanes(positions, count), sl_load_lanes(speeds, count)), keep, speed_limit, side, wrap);
    sl_store_lanes(positions, axis.position, count);
    sl_store_lanes(speeds, axis.velocity, count);
}

SL_INLINE void coast(const SlLaws *laws, const Lanes *lanes, const SlParticles *next)
{
    const SlRuleTable *table = &laws->table;
    const SlReal keep = of_species(laws, lanes, table->keep);
    const int first = lanes->first;
    coast_along(next->x + first, next->vx + first, lanes->count, keep, table->speed_limit_x, table->width, table->wrap);
    coast_along(next->y + first, next->vy + first, lanes->count, keep, table->speed_limit_y, table->height,
                table->wrap);
}

SL_INLINE Lanes load_lanes(const SlParticles *old, int first, int count)
{
    return (Lanes){.species = (SlInts)sl_first_lanes((SlReal)sl_floats_widen(old->species + first), count),
                   .dice = sl_dice_of(sl_column_lanes(old->id, first)),
                   .energy = sl_column_lanes(old->energy, first),
                   .genes = {sl_column_lanes(old->genes, first), sl_column_lanes(old->more_genes, first)},
                   .first = first,
                   .count = count};
}

// Swimming is one long chain of arithmetic. In a short loop of its own, the processor works on several at once.
SL_INLINE void swim_all(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end)
{
    for (int first = begin; first < end; first += SL_LANES) {
        const int count = SL_MIN(end - first, SL_LANES);
        const Lanes lanes = load_lanes(crowd->particles, first, count);
        const SlVelocity velocity =
            swim(crowd, &lanes,
                 (SlVelocity){sl_load_lanes(next->vx + first, count), sl_load_lanes(next->vy + first, count)});
        sl_store_lanes(next->vx + first, velocity.x, count);
        sl_store_lanes(next->vy + first, velocity.y, count);
    }
}

// Adds to `worth_trying`, and returns a bit for each lane on which a line may act.
SL_INLINE unsigned live(const SlHostCrowd *crowd, const SlParticles *next, int first, int count, bool moves,
                        uint32_t *worth_trying)
{
    const SlParticles *old = crowd->particles;
    Lanes lanes = load_lanes(old, first, count);
    if (moves) { coast(crowd->laws, &lanes, next); }
    const unsigned starving = old->energy ? burn(crowd->laws, &lanes, next) : 0;
    const SlBits bits = sl_column_lanes(worth_trying, 0) | try_conditions(crowd, &lanes, next);
    sl_store_lanes(worth_trying, (SlReal)bits, SL_LANES);
    return (starving | ~sl_equal_lanes(bits, 0)) & ((1U << count) - 1);
}

static void choose_line(const SlHostCrowd *crowd, const SlParticles *next, int index, uint32_t worth_trying,
                        SlEncounters *encounters)
{
    SlParticle particle = sl_particles_get(next, index);
    particle.x = crowd->particles->x[index]; // it may have moved already
    particle.y = crowd->particles->y[index];
    const SlEncounter encounter = sl_find_encounter(crowd, particle, index, worth_trying);
    if (encounter.line != SL_NOTHING) { SL_ARRAY_ADD(encounters, encounter); }
}

void SL_SIMD_NAME(sl_live_all)(const SlHostCrowd *crowd, const SlParticles *next, int begin, int end, bool moves,
                               SlEncounters *encounters)
{
    for (; begin < end; begin += SL_LIVE_BATCH) {
        const int size = SL_MIN(end - begin, SL_LIVE_BATCH);
        uint32_t worth_trying[SL_LIVE_BATCH + SL_LANES];
        int choosing[SL_LIVE_BATCH + SL_LANES], choosers = 0;
        memset(worth_trying, 0, (size_t)(size + SL_LANES) * sizeof *worth_trying);
        if (next->holds) { SL_SIMD_NAME(sl_feel_bonds_all)(crowd, next, begin, begin + size); }
        if (crowd->laws->touches) { SL_SIMD_NAME(sl_feel_touches_all)(crowd, next, begin, begin + size, worth_trying); }
        if (crowd->laws->swims) { swim_all(crowd, next, begin, begin + size); }
        for (int i = 0; i < size; i += SL_LANES) {
            const unsigned may_act = live(crowd, next, begin + i, SL_MIN(size - i, SL_LANES), moves, worth_trying + i);
            sl_store_lanes(choosing + choosers, sl_floats_pack((SlFloats)(sl_lane_numbers() + i), may_act), SL_LANES);
            choosers += sl_floats_count(may_act);
        }
        for (int n = 0; n < choosers; n++) {
            choose_line(crowd, next, begin + choosing[n], worth_trying[choosing[n]], encounters);
        }
    }
}
