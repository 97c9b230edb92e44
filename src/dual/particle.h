// A particle's columns, each listed once. Sorting, copying, births, the saved state, the hash and the GPU's buffers all
// follow these lists. C and GLSL.
#pragma once
#include "dual/prelude.h"

// The name, which is also the tag in a saved state; its number; its type in one particle; and that in a column.
#define SL_COMMON_COLUMNS(COLUMN)                                                                                      \
    COLUMN(x, SL_COLUMN_X, float, float) /* in [0, width) */                                                           \
    COLUMN(y, SL_COLUMN_Y, float, float)                                                                               \
    COLUMN(vx, SL_COLUMN_VX, float, float)                                                                             \
    COLUMN(vy, SL_COLUMN_VY, float, float)                                                                             \
    COLUMN(id, SL_COLUMN_ID, uint, uint32_t) /* never changes, and is never given twice */                             \
    COLUMN(species, SL_COLUMN_SPECIES, uint, uint8_t)

// Those that only some worlds have (sl_recipe_columns). Each is a uint, and reads as 0 where it is lacking.
// The name, its number, and the most that it can hold. Recordings know them by their order, so add at the end.
#define SL_OPTIONAL_COLUMNS(COLUMN)                                                                                    \
    COLUMN(born, SL_COLUMN_BORN, 0xffffffffu)          /* the low bits of the step from which its age counts */        \
    COLUMN(energy, SL_COLUMN_ENERGY, SL_MOST_ENERGY)   /* 0 where its species has none */                              \
    COLUMN(holds, SL_COLUMN_HOLDS, 0xffffffffu)        /* 1 + the id of the one that it holds, or 0 */                 \
    COLUMN(holders, SL_COLUMN_HOLDERS, SL_MAX_HOLDERS) /* how many hold it, with any that died in the last step */     \
    COLUMN(genes, SL_COLUMN_GENES, 0xffffffffu)        /* a byte for each of the first four traits */                  \
    COLUMN(more_genes, SL_COLUMN_MORE_GENES, 0xffffffffu)

#define SL_ENERGY_UNITS 65536 // in 1 of a recipe's energy
#define SL_MOST_ENERGY 0x40000000u
#define SL_MAX_HOLDERS 16

// A shader is compiled with all of them or with none.
#ifdef __STDC__
#define SL_HAS_OPTIONAL_COLUMNS 1
#endif
#if SL_HAS_OPTIONAL_COLUMNS
#define SL_PRESENT_COLUMNS(COLUMN) SL_OPTIONAL_COLUMNS(COLUMN)
#else
#define SL_PRESENT_COLUMNS(COLUMN)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations, and the terms of a sum
#define SL_COMMON_FIELD(name, number, type, stored_type) type name;
#define SL_OPTIONAL_FIELD(name, number, most) uint name;
#define SL_COUNT_COLUMN(name, number, most) +1
// NOLINTEND(bugprone-macro-parentheses)

SL_STRUCT(SlParticle)
{
    SL_COMMON_COLUMNS(SL_COMMON_FIELD)
    SL_PRESENT_COLUMNS(SL_OPTIONAL_FIELD)
#if (0 SL_PRESENT_COLUMNS(SL_COUNT_COLUMN)) % 2 == 1
    uint padding; // the GPU's step writes words in pairs
#endif
};
