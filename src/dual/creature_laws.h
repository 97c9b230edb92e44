// A recipe's lines about creatures, compiled to tables. C and GLSL: every field is four bytes, so the struct has the
// same layout in a std430 buffer.
#pragma once
#include "dual/ecology.h"
#include "dual/particle.h"

#define SL_MAX_TRIGGERS 1024
#define SL_MAX_TRAITS 8
#define SL_GENES_PER_WORD 4
#define SL_TOP_LEVEL 255     // of a gene
#define SL_SNAP_LENGTHS 4.0f // a bond breaks at this many times its length

// What a `when` line looks at.
#define SL_OF_AGE 0
#define SL_OF_ENERGY 1
#define SL_OF_HOLD 2
#define SL_OF_WARMEST 3
#define SL_OF_COLDEST 4
#define SL_QUANTITIES 5

// Warmth is a temperature as a whole number that is never negative: eighths of a degree, plus this.
#define SL_WARMTH_AT_ZERO 0x100000

// The lines that can act on a particle are numbered: the ecology's meets, the triggers, and then starving.
#define SL_FIRST_TRIGGER_LINE SL_ECOLOGY_MEETS
#define SL_STARVING_LINE (SL_FIRST_TRIGGER_LINE + SL_MAX_TRIGGERS)

// When a `touch` or a `when` line holds.
SL_STRUCT(SlTriggerTest)
{
    uint chance; // in units of 2^-31
    int grows;   // it adds a particle, and so waits while the world is full

    int partner; // a species for a `touch`, and -1 for a `when`
    float range, range_squared;
    int resist_slot; // or -1
    int joins_as;    // the species that would hold the partner, or -1 without `join`

    int quantity;
    uint least, span; // it must be from `least` to `least + span`
};

SL_STRUCT(SlCreatureLaws)
{
    float width, height;
    int wrap;
    int columns, rows;
    float cells_per_pixel;

    // By species.
    float push[SL_KINDS], wander[SL_KINDS], fall[SL_KINDS], burn[SL_KINDS];
    float can_starve[SL_KINDS]; // 1 or 0
    float bond_reach[SL_KINDS];
    int first_trigger[SL_KINDS + 1], first_when[SL_KINDS]; // its touches come first
    SlTriggerTest triggers[SL_MAX_TRIGGERS];

    // By slot * SL_KINDS + species. Where a species lacks the gene, its value is 1 and it costs nothing.
    float gene_from[SL_MAX_TRAITS * SL_KINDS], gene_step[SL_MAX_TRAITS * SL_KINDS], gene_cost[SL_MAX_TRAITS * SL_KINDS];
    int slot_count, swim_slot; // a slot is -1 where no species has the trait
    int rule_slot[SL_KINDS];   // by source
    uint costly_slots;         // a bit for each

    // By holder * SL_KINDS + held. The length is 0 where there is no bond.
    float bond_length[SL_KINDS * SL_KINDS], bond_stiffness[SL_KINDS * SL_KINDS];
    uint bond_room[SL_KINDS * SL_KINDS];
    float stiffest[SL_MAX_HOLDERS + 1]; // of the springs of a particle with so many holders
};

// What a step tells the creatures.
SL_STRUCT(SlCreatureStep)
{
    uint key;
    uint now;     // the step's number, as `born` counts
    int is_full;  // the world began it at its capacity
    uint ambient; // warmth
    int has_heat; // some cell may differ from that
};

SL_DUAL uint sl_warmth_of(float celsius)
{
    SL_PRECISE float eighths = celsius * 8.0f;
    return SL_UINT(SL_INT(eighths) + SL_WARMTH_AT_ZERO);
}
