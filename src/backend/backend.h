// What a world needs from whatever holds and steps its particles. Every back end gives the same bits.
// Particles have indexes from 0 to count - 1, in any order, which hold from the end of one step to the next change.
#pragma once
#include "backend/encounter.h"
#include "dual/particle_brush.h"
#include "frame/frame.h"
#include "laws/laws.h"
#include "life/life.h"

typedef struct SlStepInput {
    const SlSandView
        *sand;        // the old cells and air; NULL in a world with no grid, where sl_move does instead of sl_travel
    bool sand_is_new; // `changed` does not lead on from what this back end saw last
    uint32_t escape_key, meet_key;
    SlCreatureStep creatures;
    const atomic_bool *abandon;
} SlStepInput;

// Sums over the particles that end a step in one air cell and whose species stirs.
typedef struct SlStirring {
    int air_cell; // row * air_columns + column
    uint32_t count;
    int64_t amount; // of SlEcology.stir
    int64_t vx, vy; // of sl_stir_units
} SlStirring;

// The lists are in any order, and belong to the back end until its next step. An air cell appears at most once.
typedef struct SlEffects {
    const SlEncounter *encounters; // from sl_choose_meet
    const SlStirring *stirrings;
    int encounter_count, stirring_count;
    const SlEncounter *triggered; // from sl_choose_line
    int triggered_count;
} SlEffects;

typedef SL_ARRAY(SlStirring) SlStirrings;
typedef SL_ARRAY(int) SlIndexes;

typedef struct SlMove {
    int to, from;
} SlMove;

// Done in this order: edit, copy the last survivors over the dead, drop `deaths` from the end, append the births.
// Within each list no two entries touch the same particle.
typedef struct SlChanges {
    const int *edited; // the indexes of the particles that `edits` replace
    const SlParticle *edits;
    const SlMove *moves;
    const SlParticle *births;
    int edit_count, move_count, deaths, birth_count;
} SlChanges;

typedef struct SlBackend SlBackend;
struct SlBackend {
    const char *name;
    void (*destroy)(SlBackend *backend);
    // Borrows `laws` until the next call. Unless `particles` is NULL it takes them too, in place of its own, and leaves
    // that set empty; it must, where the laws have other columns. On failure nothing has changed.
    bool (*load)(SlBackend *backend, const SlLaws *laws, SlParticles *particles, SlError *err);
    int (*count)(const SlBackend *backend);
    // The particles in host memory, by index, until the next call; or NULL with `err` set.
    const SlParticles *(*read)(SlBackend *backend, SlError *err);
    // Copies out those with these indexes, of which no two are the same.
    bool (*fetch)(SlBackend *backend, const int *indexes, int count, SlParticle *fetched, SlError *err);

    // Once this returns SL_STEP_DONE it has no more use for the sand, which steps until finish_step is called.
    SlStepResult (*begin_step)(SlBackend *backend, const SlStepInput *input, SlError *err);
    bool (*finish_step)(SlBackend *backend, SlEffects *effects, SlError *err);
    bool (*change)(SlBackend *backend, const SlChanges *changes, SlError *err);

    bool (*push)(SlBackend *backend, const SlParticleBrush *brush, SlError *err);
    // Adds the index of each particle that the brush covers.
    bool (*find)(SlBackend *backend, const SlParticleBrush *brush, SlIndexes *indexes, SlError *err);
    // Sets the count and the populations, and `device` if `drawable` and it can.
    bool (*describe)(SlBackend *backend, SlFrame *frame, bool drawable, SlError *err);
};

// Returns NULL with `err` set.
SlBackend *sl_cpu_backend_create(int threads, SlSimd simd, SlError *err);
