// The inside of a world, for the files of this folder.
#pragma once
#include "base/hash.h"
#include "base/sort.h"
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

// Lists that effects and commands fill, kept for their memory.
typedef struct SlScratch {
    SlIndexes edited, dead;       // these four are for sl_world_change_particles
    SlParticleList edits, births; // an edit for each of `edited`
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

// placing.c: sets particles `first` onward of `into`, at rest in free space. Returns how many; 0 if the shape is
// outside.
int sl_place_particles(const SlContents *contents, const SlPlacement *placement, uint32_t key, int threads,
                       const SlParticles *into, int first);

// state.c. `particles` are in order of id.
void sl_state_write(const SlContents *contents, const SlParticles *particles, SlBuffer *state);
bool sl_world_write_state(SlWorld *world, SlBuffer *state, SlError *err); // the caller checks `state->failed`
bool sl_state_read(SlContents *contents, SlParticles *particles, const SlWorldDesc *desc, const SlRecipe *recipe,
                   const SlBuffer *state, SlError *err);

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
