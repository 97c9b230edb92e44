// Particles as a recording knows them: in order of id, at whole twelfths of a pixel, each with its last two moves.
#pragma once
#include "frame/frame.h"
#include "record/payload.h"
#include <stdlib.h>

enum {
    SL_TRACK_SCALE = 12, // the coarsest that keeps a particle within 1/16 pixel, diagonally too
    SL_ACCELERATION_CLASSES = 4,

    SL_WEIGHT_SHIFT = 4,
    SL_LARGEST_WEIGHT = 2 << SL_WEIGHT_SHIFT,
    SL_POSITION_BYTES = 3,
};

// The parts of a particle chunk.
enum {
    SL_TRACKS_HEAD,
    SL_TRACKS_DEATHS,
    SL_TRACKS_BORN_IDS,
    SL_TRACKS_BORN_SPECIES,
    SL_TRACKS_BORN_POSITIONS,
    SL_TRACKS_CHANGES,
    SL_TRACKS_ESCAPES,
    SL_TRACKS_RESIDUALS, // one part for each acceleration class
};

// A view of arrays that lie in one buffer, so that copying the buffer copies the tracks.
typedef struct SlTracks {
    int count;
    int32_t extent[2]; // the world's width and height, in twelfths
    uint32_t *id;
    int32_t *position[2], *move[2], *earlier_move[2];
    uint8_t *species;
} SlTracks;

SlTracks sl_tracks_view(const SlBuffer *buffer); // of no particles, if it is empty
// Lays out room for `count` particles.
bool sl_tracks_create(SlBuffer *buffer, const int32_t extent[2], int count, SlTracks *tracks);
// Removes the dead and adds the newborn, at rest.
bool sl_tracks_regroup(SlBuffer *state, SlBuffer *spare, const int32_t extent[2], int count, SlParts *parts);

// A particle's acceleration class is how hard it was just jolted. Gliding particles and jostling ones move by different
// laws, and stray from them by very different amounts, so each acceleration class has its own weights and its own part.
SL_INLINE int sl_acceleration_class(const SlTracks *tracks, int i)
{
    const int32_t jolt =
        abs(tracks->move[0][i] - tracks->earlier_move[0][i]) + abs(tracks->move[1][i] - tracks->earlier_move[1][i]);
    return (jolt > 2) + (jolt > 8) + (jolt > 32);
}

// How much of each of the last two moves the next is expected to repeat, in sixteenths.
typedef struct SlMoveWeights {
    int8_t last, earlier;
} SlMoveWeights;

// The loops over every particle.
typedef struct SlTrackKernels {
    // Adds the residuals and escapes that lead from `old` to the moves of `now`, which has the same members.
    void (*describe)(const SlTracks *old, const SlTracks *now, const SlMoveWeights *weights, SlPayload *payload);
    // Moves the tracks by those.
    bool (*advance)(const SlTracks *tracks, const SlMoveWeights *weights, SlParts *parts);
} SlTrackKernels;
SL_SIMD_DECLARE(const SlTrackKernels, sl_track_kernels);

SlEncoding sl_tracks_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
SlDecoder sl_tracks_decode;
// Fills a frame's particles. Fails where the tracks do not fit its recipe.
bool sl_tracks_show(const SlBuffer *state, SlFrame *frame, SlError *err);
// Whether two frames have the same particles, as finely as a recording holds them.
bool sl_tracks_look_alike(const SlFrame *a, const SlFrame *b);
