// What the host and the compute shaders agree on. C and GLSL: every field is four bytes, so both lay them out alike.
#pragma once
#include "dual/prelude.h"

#define SL_GROUP_SIZE 256
#define SL_FEW_SPECIES_LIMIT 16 // whose rules fit a group's shared memory
#define SL_SPECIES_BITS 6
#define SL_SPECIES_MASK 63u
#define SL_SAMPLE_SIZE 16
#define SL_GPU_ARGUMENTS 5
#define SL_BATCH 4 // sources that one turn of the force loop takes

SL_STRUCT(SlGpuParticle)
{
    float x, y, vx, vy;
    uint id;
    uint tag; // the species, and above it how many came into the particle's bin before it
};

// The world, and the bins into which it is cut: rows, each finely cut along x.
SL_STRUCT(SlGpuWorld)
{
    float width, height, speed_limit_x, speed_limit_y;
    int species_count, layer_count, first_weak_layer;
    int columns, rows;
    int stride; // of a row's bins: a multiple of four with room for one more
    int span;   // the most columns that one particle reaches
    float columns_per_pixel, rows_per_pixel, row_height;
    float padding_a, padding_b; // a uniform block rounds a struct up to sixteen bytes
};

SL_STRUCT(SlGpuSpecies)
{
    float keep;      // 1 - friction
    float reach;     // of the forces on it
    float near_end;  // the squared distance from which only the outer pieces of its rules hold
    int layer_count; // that can move it
};

// The particles by which a step is checked.
SL_STRUCT(SlGpuSample)
{
    uint neighbour_count;
    uint indexes[SL_SAMPLE_SIZE];
    float reaches[1 << SL_SPECIES_BITS]; // sent afresh, so that a fault in the step's copy cannot hide itself
    SlGpuParticle before[SL_SAMPLE_SIZE], after[SL_SAMPLE_SIZE];
};

// What a step and a sort tell the host.
SL_STRUCT(SlGpuStatus)
{
    uint particle_count, source_count;
    uint crowd; // the most sources that a particle finds in one row
    uint encounter_count, stirring_count;
};
