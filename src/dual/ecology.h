// A recipe's coupling lines and its materials' defaults, compiled to tables. C and GLSL: every field is four bytes, so
// the struct has the same layout in a std430 buffer.
#pragma once
#include "dual/prelude.h"

#define SL_KINDS 64 // of species, and of materials
#define SL_NOTHING (-1)
#define SL_ECOLOGY_SENSES 256
#define SL_ECOLOGY_MEETS 8192 // a recipe's, and one for the harm of each pair that has none

// Drags of 1 and over are solid. A buried particle digs through what is loose, but not into what is fixed.
#define SL_LOOSE 1.0f
#define SL_FIXED 2.0f

// Up to this range in cells, the difference of two half-boxes fits sixteen bits, so sums need keep no more.
#define SL_NARROW_RANGE 127

SL_STRUCT(SlEcology)
{
    float width, height, speed_limit_x, speed_limit_y;
    int wrap;
    int columns, rows;
    float cell, cells_per_pixel;
    float keep[SL_KINDS]; // 1 - friction
    uint stir[SL_KINDS];  // in units of 2^-16

    // By species * SL_KINDS + material.
    float drag[SL_KINDS * SL_KINDS];
    int first_meet[SL_KINDS * SL_KINDS + 1];
    uint meet_chance[SL_ECOLOGY_MEETS]; // in units of 2^-31

    int first_sense[SL_KINDS + 1]; // by species
    int sense_scent[SL_ECOLOGY_SENSES];
    int sense_range[SL_ECOLOGY_SENSES];  // cells
    float sense_gain[SL_ECOLOGY_SENSES]; // the push of one cell
    int sense_slot[SL_ECOLOGY_SENSES];   // of the gene that multiplies it, or -1
    float sense_gene_from[SL_ECOLOGY_SENSES], sense_gene_step[SL_ECOLOGY_SENSES];

    int scent_count; // the materials that any species senses
    int scent_material[SL_KINDS];
};

// How many more cells of a material lie in the left half of a box than in the right, and in the upper than the lower.
SL_STRUCT(SlBalance) { int more_left, more_above; };

// The half keeps the rounded reciprocal from mattering.
SL_DUAL int sl_cell_under(float position, float cells_per_pixel)
{
    SL_PRECISE float cells = (SL_FLOAT(SL_INT(position)) + 0.5f) * cells_per_pixel;
    return SL_INT(cells);
}
