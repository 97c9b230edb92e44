// Particles as a recording knows them: in order of id, at whole sixteenths of a pixel, each with its last move.
#pragma once
#include "record/payload.h"
#include "world/frame.h"

enum {
    SL_TRACK_SCALE = 16,
    SL_FULL_CARRY = 8,     // a move is predicted as so many eighths of the one before
    SL_TRACK_ESCAPE = 255, // a residual that does not fit a byte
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
    SL_TRACKS_RESIDUALS,
    SL_TRACKS_ESCAPES,
};

// A view of arrays that lie in one buffer, so that copying the buffer copies the tracks.
typedef struct SlTracks {
    int count;
    int32_t extent[2]; // the world's width and height, in sixteenths
    uint32_t *id;
    int32_t *position[2], *move[2];
    uint8_t *species;
} SlTracks;

SlTracks sl_tracks_view(const SlBuffer *buffer); // of no particles, if it is empty
// Lays out room for `count` particles.
bool sl_tracks_create(SlBuffer *buffer, const int32_t extent[2], int count, SlTracks *tracks);
// Removes the dead and adds the newborn, at rest.
bool sl_tracks_regroup(SlBuffer *state, SlBuffer *spare, const int32_t extent[2], int count, SlParts *parts);

SL_INLINE int32_t sl_predict_move(int32_t move, int carry) { return (move * carry + SL_FULL_CARRY / 2) >> 3; }

// Starts as {0}.
typedef struct SlTrackEncoder {
    SlBuffer state, next, spare;
    uint64_t step;
} SlTrackEncoder;

void sl_track_encoder_free(SlTrackEncoder *encoder);
SlEncoding sl_tracks_encode(SlTrackEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
SlDecoder sl_tracks_decode;
// Fills a frame's particles. Fails where the tracks do not fit its recipe.
bool sl_tracks_show(const SlBuffer *state, SlFrame *frame, SlError *err);
