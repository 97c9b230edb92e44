// A world: particles, cells and air. It changes only by a step or a Command. One thread at a time.
#pragma once
#include "backend/backend.h"
#include "world/command.h"

typedef struct SlWorld SlWorld;

typedef struct SlWorldDesc {
    int threads;        // 1 or more; never changes the result
    SlSimd simd;        // nor does this
    size_t undo_memory; // bytes
} SlWorldDesc;

// Each retains the recipe and returns a world on the CPU to destroy, or NULL with `err` set.
SlWorld *sl_world_create(const SlWorldDesc *desc, const SlRecipe *recipe, uint64_t seed, SlError *err);
// From a frame's `state`, which is not trusted.
SlWorld *sl_world_load(const SlWorldDesc *desc, const SlRecipe *recipe, const SlBuffer *state, SlError *err);
void sl_world_destroy(SlWorld *world); // Accepts NULL.

// `abandon` may be NULL. Once set, it must stay so until this returns.
SlStepResult sl_world_step(SlWorld *world, const atomic_bool *abandon, SlError *err);
// A command that fails changes nothing.
bool sl_world_apply(SlWorld *world, const SlCommand *command, SlError *err);

// Moves the particles to another back end, which the world then owns; on failure it is destroyed, and the old one
// stays.
bool sl_world_set_backend(SlWorld *world, SlBackend *backend, SlError *err);

// The energy that actions have added, and that went with the dead or found no room, in all the steps of this SlWorld.
// With what is burned, it accounts for every change. No part of the state.
typedef struct SlEnergyLedger {
    int64_t gained, lost; // SL_ENERGY_UNITS to 1
} SlEnergyLedger;

typedef struct SlWorldInfo {
    const SlRecipe *recipe;
    uint64_t seed, step;
    int particle_count;
    const char *backend;
    bool can_undo, can_redo;
    SlEnergyLedger ledger;
} SlWorldInfo;
SlWorldInfo sl_world_info(const SlWorld *world);

// Returns a frame to release, or NULL with `err` set.
const SlFrame *sl_world_frame(SlWorld *world, SlFrameParts parts, SlError *err);
// Covers all state that affects later steps.
bool sl_world_hash(SlWorld *world, uint64_t *hash, SlError *err);
