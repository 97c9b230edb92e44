// The inside of a world, for the files of this folder.
#pragma once
#include "base/hash.h"
#include "base/sort.h"
#include "dual/genes.h"
#include "world/history.h"
#include "world/world.h"

// What each use of randomness gives to sl_random_key. The values decide worlds, so they never change.
typedef enum SlWorldPurpose {
    SL_FOR_PLACING = 0x1000,
    SL_FOR_LAYERS = 0x1001,
    SL_FOR_POURS = 0x1002,
    SL_FOR_ESCAPES = 0x1003,
    SL_FOR_MEETS = 0x1004,
    SL_FOR_PRIORITY = 0x1005,
    SL_FOR_BIRTHS = 0x1006,
    SL_FOR_MAKING = 0x1007,
    SL_FOR_COMMANDS = 0x1008,
    SL_FOR_CREATURES = 0x1009,
    SL_FOR_FOUNDERS = 0x100a,
    SL_FOR_MUTATIONS = 0x100b,
    SL_FOR_HEATING = 0x1100,
} SlWorldPurpose;

// All of a world but its particles.
typedef struct SlContents {
    SlLaws *laws;
    SlSand *sand; // NULL until something needs it
    uint64_t seed, step;
    uint32_t next_id;
    bool sand_was_slow; // in its last step; no part of the state
} SlContents;

typedef SL_ARRAY(SlParticle) SlParticleList;

// A particle that a step's effects concern.
typedef struct SlAct {
    SlEncounter encounter;
    const SlActions *actions; // NULL where no line acts on it, or its line was refused
    int partner;              // the place of that one's act, or -1
    bool is_fetched;          // whatever its actions
    SlParticle *particle;     // in the scratch's `edits`; NULL where it cannot change
    SlGenes old_genes;
    int64_t gifts; // of energy, from those that fed it
} SlAct;

// Lists that effects and commands fill, kept for their memory.
typedef struct SlScratch {
    SlIndexes edited, dead;       // these four are for sl_world_change_particles
    SlParticleList edits, births; // an edit for each of `edited`
    SL_ARRAY(SlAct) acts;
    SlIndexes act_numbers; // by particle: 1 + the place of its act. All 0 between steps
    SL_ARRAY(SlKeyed) ranked;
    SL_ARRAY(SlMove) moves;
    SL_ARRAY(bool) tail_is_dead;
} SlScratch;

struct SlWorld {
    SlWorldDesc desc;
    SlContents contents;
    SlBackend *backend;
    bool sand_is_new;  // to the back end
    bool inconsistent; // a step failed part of the way, so this is no state that the recipe leads to
    SlHistory history;
    SlScratch scratch;
    SlEnergyLedger ledger;

    const SlFrameCells *cells; // the last frame's, and the sand's revision then
    uint64_t cells_revision;
};

static inline uint32_t sl_contents_key(const SlContents *contents, SlWorldPurpose purpose)
{
    return sl_random_key(contents->seed, contents->step, purpose);
}

// contents.c
void sl_contents_free(SlContents *contents);
bool sl_contents_ensure_grid(SlContents *contents, const SlWorldDesc *desc, SlError *err);
// sl_particles_reset, unless there is too little memory to step so many.
bool sl_reserve_for_world(SlParticles *particles, SlColumnSet optional, int count, SlError *err);
// The world at step 0. On failure, as with sl_state_read, the caller still frees both results.
bool sl_contents_start(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                       uint64_t seed, SlError *err);

// stored_start.c: for contents with no grid yet, and room for the recipe's particles. Counts those that it takes.
bool sl_take_stored_start(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc,
                          int taken[SL_MAX_SPECIES], SlError *err);

// placing.c: sets particles `first` onward of `into`, at rest in free space. Returns how many; 0 if the shape is
// outside.
int sl_place_particles(const SlContents *contents, const SlPlacement *placement, uint32_t key, int threads,
                       const SlParticles *into, int first);

// heredity.c
void sl_set_gene_level(SlParticle *particle, int slot, uint32_t level);
uint32_t sl_mutate(const SlRecipe *recipe, const SlGene *gene, uint32_t level, uint32_t draw);
// Gives a particle with no parent its age, energy and genes.
SlParticle sl_found(const SlRecipe *recipe, SlParticle particle, uint64_t step, uint32_t key);

// How the particles of one recipe go on in another, which has their species and traits by name.
typedef struct SlConversion {
    const SlRecipe *from, *to;
    SlColumnSet old_columns;
    int species[SL_MAX_SPECIES];  // for each old one, or -1 if it is gone
    int old_slots[SL_MAX_TRAITS]; // for each new one, or -1
    bool changes_nothing;
} SlConversion;
SlConversion sl_conversion(const SlRecipe *from, const SlRecipe *to);
// What it lacked, it gets as a founder does.
SlParticle sl_convert(const SlConversion *conversion, SlParticle old, uint64_t step, uint32_t key);

// state.c. `particles` are in order of id.
void sl_state_write(const SlContents *contents, const SlParticles *particles, SlBuffer *state);
bool sl_world_write_state(SlWorld *world, SlBuffer *state, SlError *err); // the caller checks `state->failed`
// Unless `seed` is NULL, it takes the place of the state's.
bool sl_state_read(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                   const SlBuffer *state, const uint64_t *seed, SlError *err);

// sand_step.c
// Steps a copy of the sand if that looks slow, and else sets `*draft` to NULL. Returns false if it was abandoned.
bool sl_draft_sand_step(SlContents *contents, const atomic_bool *abandon, SlSand **draft);
// Takes the draft for the sand, or without one steps the sand itself.
void sl_commit_sand_step(SlContents *contents, SlSand *draft);

// world.c
bool sl_world_restart(SlWorld *world, const SlRecipe *recipe, uint64_t seed, SlError *err);
bool sl_world_restore(SlWorld *world, const SlRecipe *recipe, const SlBuffer *state, SlError *err);

// effects.c
bool sl_world_apply_effects(SlWorld *world, const SlEffects *effects, SlError *err);

// changes.c
void sl_scratch_free(SlScratch *scratch);
// Hands the scratch's edits, deaths and births to the back end, and empties those lists.
bool sl_world_change_particles(SlWorld *world, SlError *err);
