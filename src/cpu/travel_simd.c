// One particle's motion is a long chain with branches that cannot be foreseen. So a batch goes through habitat.h's
// stages together: the arithmetic in loops that the compiler vectorises, and each rare stage over a list of those that
// need it.
#include "cpu/travel.h"

enum { BATCH = 256 };

typedef struct List {
    int count;
    int members[BATCH + 1];
} List;

typedef struct Batch {
    _Alignas(64) float x[BATCH];
    float y[BATCH], vx[BATCH], vy[BATCH]; // before the move
    float air_x[BATCH], air_y[BATCH], current_x[BATCH], current_y[BATCH], keep[BATCH], drag[BATCH];
    int column[BATCH], row[BATCH];
    float to_x[BATCH], to_y[BATCH], to_vx[BATCH], to_vy[BATCH]; // after it
    int to_column[BATCH], to_row[BATCH];
    int met_column[BATCH], met_row[BATCH];
    int is_short[BATCH];   // the move leads at most to a neighbouring cell
    SlParticles particles; // this batch's alone
} Batch;

SL_INLINE void add_if(List *list, int member, bool condition)
{
    list->members[list->count] = member;
    list->count += condition;
}

SL_INLINE SlMotion motion_of(const Batch *batch, int i)
{
    return (SlMotion){{batch->x[i], batch->vx[i]},
                      {batch->y[i], batch->vy[i]},
                      batch->column[i],
                      batch->row[i],
                      batch->column[i],
                      batch->row[i]};
}

SL_INLINE void end_motion(Batch *batch, int i, SlMotion motion)
{
    batch->to_x[i] = motion.x.position;
    batch->to_y[i] = motion.y.position;
    batch->to_vx[i] = motion.x.velocity;
    batch->to_vy[i] = motion.y.velocity;
    batch->to_column[i] = motion.column;
    batch->to_row[i] = motion.row;
    batch->met_column[i] = motion.met_column;
    batch->met_row[i] = motion.met_row;
}

SL_INLINE void locate(SlHabitat habitat, Batch *batch)
{
    const SlParticles particles = batch->particles;
    for (int i = 0; i < particles.count; i++) {
        batch->x[i] = particles.x[i];
        batch->y[i] = particles.y[i];
        batch->vx[i] = particles.vx[i];
        batch->vy[i] = particles.vy[i];
        batch->column[i] = sl_cell_of(habitat, particles.x[i]);
        batch->row[i] = sl_cell_of(habitat, particles.y[i]);
    }
}

SL_INLINE void look_around(SlHabitat habitat, Batch *batch)
{
    const SlParticles particles = batch->particles;
    for (int i = 0; i < particles.count; i++) {
        const SlVector air = sl_air_at(habitat, batch->column[i], batch->row[i]);
        batch->air_x[i] = air.x;
        batch->air_y[i] = air.y;
        batch->keep[i] = SL_ECOLOGY.keep[particles.species[i]];
        batch->drag[i] = sl_drag_at(habitat, particles.species[i], batch->column[i], batch->row[i]);
    }
    for (int i = 0; i < particles.count; i++) {
        const SlVector current = sl_current_at(habitat, batch->column[i], batch->row[i]);
        batch->current_x[i] = current.x;
        batch->current_y[i] = current.y;
    }
}

// One sense of one particle.
typedef struct Sniff {
    int particle, sense;
} Sniff;

SL_INLINE const SlScent *scent_of(SlHabitat habitat, int sense)
{
    return &habitat->scents->scents[SL_ECOLOGY.sense_scent[sense]];
}

// The tables were just written, mostly by other cores. Asking early lets many more of the misses overlap.
SL_INLINE void prefetch_scent(SlHabitat habitat, const Batch *batch, Sniff sniff)
{
    const SlScent *scent = scent_of(habitat, sniff.sense);
    if (!sl_scent_is_summed(scent)) { return; }
    const int column = batch->column[sniff.particle], row = batch->row[sniff.particle],
              range = SL_ECOLOGY.sense_range[sniff.sense];
    const int rows[] = {row - range, row, row + 1, row + 1 + range};
    for (int n = 0; n < SL_COUNT_OF(rows); n++) {
        __builtin_prefetch(sl_scent_sum_at(scent, column - range, rows[n], habitat->scent_shift));
        __builtin_prefetch(sl_scent_sum_at(scent, column + 1 + range, rows[n], habitat->scent_shift));
    }
}

SL_INLINE void follow_scent(SlHabitat habitat, Batch *batch, Sniff sniff)
{
    const int i = sniff.particle;
    const SlScent *scent = scent_of(habitat, sniff.sense);
    SlMotion motion = motion_of(batch, i);
    const SlBalance balance = sl_scent_is_summed(scent) ? sl_scent_balance(habitat, motion, sniff.sense)
                                                        : SL_SIMD_NAME(sl_scent_kernel)
                                                              .count(habitat->scents, scent, motion.column, motion.row,
                                                                     SL_ECOLOGY.sense_range[sniff.sense]);
    motion = sl_sense(habitat, motion, sl_genes_of(sl_particles_get(&batch->particles, i)), sniff.sense, balance);
    batch->vx[i] = motion.x.velocity;
    batch->vy[i] = motion.y.velocity;
}

// Each turn takes every particle's next sense. One with nothing in range would add 0, and is left out.
// `shift` is the tables' own, as a constant.
SL_INLINE void sense(SlHostHabitat copy, Batch *batch, int shift)
{
    copy.scent_shift = shift;
    const SlHabitat habitat = &copy;
    const uint8_t *species = batch->particles.species;
    List sensing = {0};
    for (int i = 0; i < batch->particles.count; i++) {
        add_if(&sensing, i, SL_ECOLOGY.first_sense[species[i]] < SL_ECOLOGY.first_sense[species[i] + 1]);
    }
    for (int turn = 0; sensing.count > 0; turn++) {
        Sniff sniffs[BATCH + 1];
        int count = 0, left = 0;
        for (int n = 0; n < sensing.count; n++) {
            const int i = sensing.members[n], sense = SL_ECOLOGY.first_sense[species[i]] + turn;
            sniffs[count] = (Sniff){i, sense};
            count += sl_scent_is_near(scent_of(habitat, sense), batch->column[i], batch->row[i],
                                      SL_ECOLOGY.sense_range[sense]);
            sensing.members[left] = i;
            left += sense + 1 < SL_ECOLOGY.first_sense[species[i] + 1];
        }
        sensing.count = left;
        for (int n = 0; n < count; n++) { prefetch_scent(habitat, batch, sniffs[n]); }
        for (int n = 0; n < count; n++) { follow_scent(habitat, batch, sniffs[n]); }
    }
}

// As if nothing were in the way.
SL_INLINE void move_freely(SlHabitat habitat, Batch *batch, bool wrap)
{
    const int count = batch->particles.count;
    for (int i = 0; i < count; i++) {
        const SlVector velocity =
            sl_steer(habitat, sl_vector(batch->vx[i], batch->vy[i]), sl_vector(batch->air_x[i], batch->air_y[i]),
                     sl_vector(batch->current_x[i], batch->current_y[i]), batch->keep[i], batch->drag[i]);
        const SlAxis x = sl_move(sl_axis(batch->x[i], velocity.x), SL_ECOLOGY.width, wrap);
        const SlAxis y = sl_move(sl_axis(batch->y[i], velocity.y), SL_ECOLOGY.height, wrap);
        const SlMotion motion =
            sl_motion_from(habitat, sl_vector(x.position, y.position), sl_vector(x.velocity, y.velocity));
        // Across a wrapped edge, the next cell may be reached the long way round.
        const int across = velocity.x < 0 ? batch->column[i] - motion.column : motion.column - batch->column[i];
        const int down = velocity.y < 0 ? batch->row[i] - motion.row : motion.row - batch->row[i];
        batch->is_short[i] = (uint)(across | down) <= 1;
        batch->vx[i] = velocity.x;
        batch->vy[i] = velocity.y;
        end_motion(batch, i, motion);
    }
}

// Does the move again, in full, for each particle that may have had something in its way.
SL_INLINE void walk(SlHabitat habitat, Batch *batch, uint32_t escape_key)
{
    const SlParticles particles = batch->particles;
    List walking;
    walking.count = 0;
    for (int i = 0; i < particles.count; i++) {
        const int species = particles.species[i], column = batch->to_column[i], row = batch->to_row[i];
        const float beside = sl_max(sl_drag_at(habitat, species, column, batch->row[i]),
                                    sl_drag_at(habitat, species, batch->column[i], row));
        const float worst = sl_max(beside, sl_max(batch->drag[i], sl_drag_at(habitat, species, column, row)));
        add_if(&walking, i, (worst >= SL_LOOSE) | !batch->is_short[i]);
    }
    for (int n = 0; n < walking.count; n++) {
        const int i = walking.members[n], species = particles.species[i];
        const bool buried = batch->drag[i] >= SL_LOOSE;
        end_motion(batch, i,
                   buried ? sl_dig_out(habitat, species, motion_of(batch, i), sl_random(escape_key, particles.id[i]))
                          : sl_walk(habitat, species, motion_of(batch, i)));
    }
}

SL_INLINE void store(const Batch *batch)
{
    const size_t size = (size_t)batch->particles.count * sizeof(float);
    memcpy(batch->particles.x, batch->to_x, size);
    memcpy(batch->particles.y, batch->to_y, size);
    memcpy(batch->particles.vx, batch->to_vx, size);
    memcpy(batch->particles.vy, batch->to_vy, size);
}

SL_INLINE void meet(SlHabitat habitat, const Batch *batch, int first_index, uint32_t meet_key, SlEncounters *encounters)
{
    const SlParticles particles = batch->particles;
    uint8_t materials[BATCH];
    List meeting;
    meeting.count = 0;
    for (int i = 0; i < particles.count; i++) {
        materials[i] = (uint8_t)sl_material_at(habitat, batch->met_column[i], batch->met_row[i]);
        const int *first = &SL_ECOLOGY.first_meet[particles.species[i] * SL_KINDS + materials[i]];
        add_if(&meeting, i, first[0] < first[1]);
    }
    for (int n = 0; n < meeting.count; n++) {
        const int i = meeting.members[n];
        const int chosen = sl_choose_meet_with(habitat, particles.species[i], particles.id[i], materials[i], meet_key);
        if (chosen == SL_NOTHING) { continue; }
        const int cell = batch->met_row[i] * habitat->sand.columns + batch->met_column[i];
        SL_ARRAY_ADD(encounters, (SlEncounter){first_index + i, particles.id[i], cell, chosen});
    }
}

SL_INLINE void stir(SlHabitat habitat, const Batch *batch, SlStirrings *stirrings)
{
    const SlParticles particles = batch->particles;
    List stirring;
    stirring.count = 0;
    for (int i = 0; i < particles.count; i++) { add_if(&stirring, i, SL_ECOLOGY.stir[particles.species[i]] > 0); }
    SlStirring *entries = SL_ARRAY_EXTEND(stirrings, stirring.count);
    for (int n = 0; entries && n < stirring.count; n++) {
        const int i = stirring.members[n];
        const int air_cell =
            (batch->to_row[i] >> SL_AIR_SHIFT) * habitat->sand.air_columns + (batch->to_column[i] >> SL_AIR_SHIFT);
        entries[n] = (SlStirring){air_cell, 1, SL_ECOLOGY.stir[particles.species[i]], sl_stir_units(particles.vx[i]),
                                  sl_stir_units(particles.vy[i])};
    }
}

void SL_SIMD_NAME(sl_travel_all)(const SlHostHabitat *shared_habitat, const SlStepInput *input,
                                 const SlParticles *particles, int begin, int end, SlThreadEffects *thread_effects)
{
    const SlHostHabitat copy = *shared_habitat; // which the compiler knows that no store changes
    const SlHabitat habitat = &copy;
    Batch batch;
    for (int first = begin; first < end; first += BATCH) {
        batch.particles = sl_particles_slice(particles, first, SL_MIN(BATCH, end - first));
        locate(habitat, &batch);
        look_around(habitat, &batch);
        if (SL_ECOLOGY.scent_count > 0 && copy.scent_shift == 1) { sense(copy, &batch, 1); }
        if (SL_ECOLOGY.scent_count > 0 && copy.scent_shift == 2) { sense(copy, &batch, 2); }
        if (SL_ECOLOGY.wrap) {
            move_freely(habitat, &batch, true);
        } else {
            move_freely(habitat, &batch, false);
        }
        walk(habitat, &batch, input->escape_key);
        store(&batch);
        meet(habitat, &batch, first, input->meet_key, &thread_effects->encounters);
        stir(habitat, &batch, &thread_effects->stirrings);
    }
}
