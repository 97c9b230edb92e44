// Moves each particle among the cells, lists what it meets and stirs, and counts it into its next bin.
#include "gpu/ecology.glsl"
#include "gpu/encounter.glsl"
#include "gpu/enter.glsl"
#include "gpu/stirring.glsl"
#include "dual/vector.h"
#include "dual/particle_motion.h"

layout(std430, binding = 2) restrict buffer Particles { SlParticle particles[]; };
layout(binding = 1) uniform sampler2D air_vx;
layout(binding = 2) uniform sampler2D air_vy;
layout(binding = 3) uniform sampler2D current_vx;
layout(binding = 4) uniform sampler2D current_vy;
#define ESCAPE_KEY uint(arguments[0])
#define MEET_KEY uint(arguments[1])
#define AIR_IS_STILL (arguments[2] != 0)
#define AIR_SHIFT arguments[3]
#define CURRENTS_ARE_STILL (arguments[4] != 0)

#define SlHabitat int // there is only one
#define SL_ECOLOGY ecology

int sl_material_at(SlHabitat habitat, int column, int row) { return material_at(column, row); }
int sl_scent_sum(SlHabitat habitat, int scent, int column, int row)
{
    SlGpuScent table = scents[scent];
    return scent_sums[scent_row(table, clamp(row - table.top, 0, table.rows)) +
                      clamp(column - table.left, 0, table.columns)];
}

SlVector sl_air_at(SlHabitat habitat, int column, int row)
{
    ivec2 at = ivec2(column, row) >> AIR_SHIFT;
    return AIR_IS_STILL ? sl_vector(0.0, 0.0) : sl_vector(texelFetch(air_vx, at, 0).r, texelFetch(air_vy, at, 0).r);
}

SlVector sl_current_at(SlHabitat habitat, int column, int row)
{
    ivec2 at = ivec2(column, row) >> AIR_SHIFT;
    if (CURRENTS_ARE_STILL) { return sl_vector(0.0, 0.0); }
    return sl_vector(texelFetch(current_vx, at, 0).r, texelFetch(current_vy, at, 0).r);
}

#include "dual/habitat.h"

// Whichever addition makes the low word wrap also carries, so order cannot matter.
void add_to_two_words(int low_word, int value)
{
    uint before = atomicAdd(stir_sums[low_word], uint(value));
    uint carry = uint(before + uint(value) < before) - uint(value < 0);
    if (carry != 0u) { atomicAdd(stir_sums[low_word + 1], carry); }
}

void stir(SlMotion motion, uint amount)
{
    ivec2 at = ivec2(sl_cell_of(0, motion.x.position), sl_cell_of(0, motion.y.position)) >> AIR_SHIFT;
    int air_cell = at.y * textureSize(air_vx, 0).x + at.x;
    if (atomicAdd(stir_sums[STIR_WORDS * air_cell], 1u) == 0u) {
        uint place = atomicAdd(status.stirring_count, 1u);
        stirrings[place].air_cell = air_cell;
    }
    add_to_two_words(STIR_WORDS * air_cell + STIR_AMOUNT, int(amount));
    add_to_two_words(STIR_WORDS * air_cell + STIR_VX, sl_stir_units(motion.x.velocity));
    add_to_two_words(STIR_WORDS * air_cell + STIR_VY, sl_stir_units(motion.y.velocity));
}

void main()
{
    uint index = own_index();
    if (index >= range.y) { return; }
    SlParticle old = particles[index];
    old.species = sl_species_of(old);
    int species = int(old.species);
    SlMotion motion = sl_travel(0, old, ESCAPE_KEY);
    SlParticle moved = sl_particle_moved(old, motion.x, motion.y);
    moved.species = enter_bin(moved);
    particles[index] = moved;
    int meet = sl_choose_meet(0, species, old.id, motion, MEET_KEY);
    if (meet != SL_NOTHING) {
        uint place = atomicAdd(status.encounter_count, 1u);
        encounters[place] = Encounter(index, old.id, motion.met_row * ecology.columns + motion.met_column, meet);
    }
    if (ecology.stir[species] != 0u) { stir(motion, ecology.stir[species]); }
}
