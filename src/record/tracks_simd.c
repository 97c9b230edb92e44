// Predicts moves, and stores or applies how far off that is. The loops are written for the compiler to vectorise.
#include "record/tracks.h"
#include "simd/bytes.h"

enum {
    RUN = 512, // particles at a time: few enough to stay in the cache
    ESCAPE = 255,
    LARGEST_ESCAPE = 1 << 24,
    PLACE_BITS = 16,
};

// A code for x in the low byte, and one for y in the high.
typedef uint16_t Pair;

// What is expected of a run of particles.
typedef struct Forecast {
    int count;
    int32_t moves[2][RUN];
    int counts[SL_ACCELERATION_CLASSES];
    uint16_t places[RUN]; // of each, once they are sorted by acceleration class
} Forecast;

// Comparisons, since a vector cannot index an array.
SL_INLINE int32_t for_acceleration_class(const int32_t values[SL_ACCELERATION_CLASSES], int32_t acceleration_class)
{
    int32_t value = 0;
    for (int i = 0; i < SL_ACCELERATION_CLASSES; i++) { value |= values[i] & -(acceleration_class == i); }
    return value;
}

// The next free place of every acceleration class is kept in one word: counters in memory would wait for each other.
static void find_places(const int32_t *classes, Forecast *forecast)
{
    const int count = forecast->count;
    uint64_t next = 0, start = 0;
    for (int acceleration_class = 0; acceleration_class < SL_ACCELERATION_CLASSES; acceleration_class++) {
        int members = 0;
        for (int i = 0; i < count; i++) { members += classes[i] == acceleration_class; }
        forecast->counts[acceleration_class] = members;
        next |= start << (PLACE_BITS * acceleration_class);
        start += (uint64_t)members;
    }
    for (int i = 0; i < count; i++) {
        const int shift = PLACE_BITS * classes[i];
        forecast->places[i] = (uint16_t)(next >> shift);
        next += UINT64_C(1) << shift;
    }
}

static void make_forecast(const SlTracks *tracks, int first, const SlMoveWeights *weights, Forecast *forecast)
{
    const SlTracks own = *tracks;
    const int count = forecast->count = SL_MIN(own.count - first, RUN);
    int32_t classes[RUN], last_weights[SL_ACCELERATION_CLASSES], earlier_weights[SL_ACCELERATION_CLASSES];
    for (int i = 0; i < SL_ACCELERATION_CLASSES; i++) {
        last_weights[i] = (int32_t)weights[i].last;
        earlier_weights[i] = (int32_t)weights[i].earlier;
    }
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const int32_t acceleration_class = classes[i] = sl_acceleration_class(&own, first + i);
        const int32_t last = for_acceleration_class(last_weights, acceleration_class),
                      earlier = for_acceleration_class(earlier_weights, acceleration_class);
        for (int axis = 0; axis < 2; axis++) {
            const int32_t sum = last * own.move[axis][first + i] + earlier * own.earlier_move[axis][first + i];
            forecast->moves[axis][i] = (sum + (1 << SL_WEIGHT_SHIFT) / 2) >> SL_WEIGHT_SHIFT;
        }
    }
    find_places(classes, forecast);
}

// 0, -1, 1, -2 are coded as 0, 1, 2, 3.
SL_INLINE int32_t fold(int32_t residual) { return (residual * 2) ^ (residual >> 31); }
SL_INLINE int32_t unfold(int32_t code) { return (code >> 1) ^ -(code & 1); }

// Which of the 64 codes from `first` on are escapes.
SL_INLINE SlMask escapes_at(const Pair *pairs, int first)
{
    return sl_bytes_equal(sl_bytes_load((const uint8_t *)pairs + first), sl_bytes_all(ESCAPE));
}

static void describe_run(const SlTracks *now, int first, Forecast *forecast, SlPayload *payload)
{
    const int count = forecast->count;
    int32_t(*codes)[RUN] = forecast->moves;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *moves = now->move[axis] + first;
        for (int i = 0; i < count; i++) { codes[axis][i] = fold(moves[i] - codes[axis][i]); }
    }
    Pair pairs[RUN] = {0}, sorted[RUN];
    for (int i = 0; i < count; i++) {
        pairs[i] = (Pair)(SL_MIN(codes[0][i], ESCAPE) | SL_MIN(codes[1][i], ESCAPE) << 8);
    }
    for (int start = 0; start < 2 * count; start += SL_MASK_BITS) {
        for (SlMask mask = escapes_at(pairs, start); mask; mask &= mask - 1) {
            const int at = start + __builtin_ctzll(mask);
            sl_put_varint(&payload->parts[SL_TRACKS_ESCAPES], (uint64_t)(codes[at % 2][at / 2] - ESCAPE));
        }
    }
    for (int i = 0; i < count; i++) { sorted[forecast->places[i]] = pairs[i]; }
    for (int acceleration_class = 0, start = 0; acceleration_class < SL_ACCELERATION_CLASSES;
         start += forecast->counts[acceleration_class++]) {
        sl_buffer_add(&payload->parts[SL_TRACKS_RESIDUALS + acceleration_class], sorted + start,
                      (size_t)forecast->counts[acceleration_class] * sizeof(Pair));
    }
}

static void describe(const SlTracks *old, const SlTracks *now, const SlMoveWeights *weights, SlPayload *payload)
{
    for (int first = 0; first < now->count; first += RUN) {
        Forecast forecast;
        make_forecast(old, first, weights, &forecast);
        describe_run(now, first, &forecast, payload);
    }
}

// Turns the expected moves into the real ones. A part that runs out gives zeros, and fails the chunk afterwards.
static void add_residuals(Forecast *forecast, SlParts *parts)
{
    const int count = forecast->count;
    Pair pairs[RUN] = {0}, sorted[RUN];
    for (int acceleration_class = 0, start = 0; acceleration_class < SL_ACCELERATION_CLASSES;
         start += forecast->counts[acceleration_class++]) {
        sl_reader_copy(&parts->parts[SL_TRACKS_RESIDUALS + acceleration_class], sorted + start,
                       (size_t)forecast->counts[acceleration_class] * sizeof(Pair));
    }
    for (int i = 0; i < count; i++) { pairs[i] = sorted[forecast->places[i]]; }
    for (int i = 0; i < count; i++) {
        forecast->moves[0][i] += unfold(pairs[i] & UINT8_MAX);
        forecast->moves[1][i] += unfold(pairs[i] >> 8);
    }
    for (int start = 0; start < 2 * count; start += SL_MASK_BITS) {
        for (SlMask mask = escapes_at(pairs, start); mask; mask &= mask - 1) {
            const int at = start + __builtin_ctzll(mask);
            const int32_t code = ESCAPE + (int32_t)sl_take_varint(&parts->parts[SL_TRACKS_ESCAPES], LARGEST_ESCAPE);
            forecast->moves[at & 1][at >> 1] += unfold(code) - unfold(ESCAPE);
        }
    }
}

static bool make_moves(const SlTracks *tracks, int axis, int first, const Forecast *forecast)
{
    const int32_t extent = tracks->extent[axis], count = forecast->count, *moves = forecast->moves[axis];
    int32_t *positions = tracks->position[axis] + first;
    int32_t *last = tracks->move[axis] + first, *earlier = tracks->earlier_move[axis] + first;
    int too_far = 0;
#pragma omp simd reduction(| : too_far)
    for (int i = 0; i < count; i++) {
        too_far |= (moves[i] < -extent) | (moves[i] > extent);
        const int32_t moved = positions[i] + moves[i];
        positions[i] = moved + (moved < 0 ? extent : 0) - (moved >= extent ? extent : 0);
        earlier[i] = last[i];
        last[i] = moves[i];
    }
    return !too_far;
}

static bool advance(const SlTracks *tracks, const SlMoveWeights *weights, SlParts *parts)
{
    for (int first = 0; first < tracks->count; first += RUN) {
        Forecast forecast;
        make_forecast(tracks, first, weights, &forecast);
        add_residuals(&forecast, parts);
        if (!make_moves(tracks, 0, first, &forecast) || !make_moves(tracks, 1, first, &forecast)) { return false; }
    }
    return true;
}

const SlTrackKernels SL_SIMD_NAME(sl_track_kernels) = {describe, advance};
