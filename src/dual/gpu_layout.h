// What the host and the compute shaders agree on. C and GLSL: every field is four bytes, so both lay them out alike.
#pragma once
#include "dual/particle.h"

#define SL_GROUP_SIZE 256
#define SL_FEW_SPECIES_LIMIT 16 // whose rules fit a group's shared memory
#define SL_SPECIES_BITS 6
#define SL_SPECIES_MASK 63u
#define SL_GRID_LIMIT 8 // SL_MAX_GROUPS, for GLSL
#define SL_SAMPLE_SIZE 16
#define SL_GPU_ARGUMENTS 7
#define SL_BATCH 4 // sources that one turn of the force loop takes

// What change.comp does with its list: of indexes, or for the last of pairs of them, each a `to` and a `from`.
#define SL_COPY_OUT 0
#define SL_COPY_IN 1
#define SL_COPY_WITHIN 2

// A buffer holds SlParticles, cut short where the world has no optional column. Above the species is the rank: how many
// came into the particle's bin before it.
SL_DUAL uint sl_species_of(SlParticle particle) { return particle.species & SL_SPECIES_MASK; }
SL_DUAL uint sl_rank_of(SlParticle particle) { return particle.species >> SL_SPECIES_BITS; }

SL_STRUCT(SlGpuWorld)
{
    float width, height, speed_limit_x, speed_limit_y;
    int species_count, layer_count, first_weak_layer;
    int grid_count;
    int rows;                 // of all grids
    int stride;               // of a row's bins: a multiple of four with room for one more
    int padding_a, padding_b; // a uniform block rounds a struct up to sixteen bytes
};

// The bins of one group of species (life/groups.h): rows, each finely cut along x.
SL_STRUCT(SlGpuGrid)
{
    int first_row, rows, columns;
    int span; // the most columns that one particle reaches
    float columns_per_pixel, rows_per_pixel, row_height;
    int tight_axes; // 1 for x and 2 for y; see forces.glsl
};

SL_STRUCT(SlGpuSpecies)
{
    float keep; // 1 - friction
    int grid;
    int padding_a, padding_b;
};

// What the sources of one grid can do to one species.
SL_STRUCT(SlGpuReach)
{
    float reach;
    float near_end;                // the squared distance from which only the outer pieces of the rules hold
    int end_layer, end_weak_layer; // of those that have a rule
};

// The summed-area table of a sensed material, over the box that holds it. It has a row and a column more than the box.
SL_STRUCT(SlGpuScent)
{
    int left, top, columns, rows;
    int first;    // of its sums
    int is_stale; // it is to be summed again
};

// Which particles a step is checked by. In the buffer they follow: all as they were before it, then all as after.
SL_STRUCT(SlGpuSample)
{
    uint neighbour_count;
    uint indexes[SL_SAMPLE_SIZE];
    float reaches[1 << SL_SPECIES_BITS]; // sent afresh, so that a fault in the step's copy cannot hide itself
};

// What a step and a sort tell the host.
SL_STRUCT(SlGpuStatus)
{
    uint particle_count, source_count;
    uint crowd; // the most sources that a particle finds in one row
    uint encounter_count, triggered_count, stirring_count;
    uint ran_out_of_turns; // see creature.comp
};
