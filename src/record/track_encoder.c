#include "record/tracks.h"
#include <math.h>
#include <string.h>

enum { WEIGHT_SAMPLES = 1024 };

static int32_t to_twelfths(float pixels) { return (int32_t)((double)pixels * SL_TRACK_SCALE); }

static void quantise(const float *restrict pixels, int count, int32_t extent, int32_t *restrict positions)
{
    for (int i = 0; i < count; i++) {
        const int32_t position = to_twelfths(pixels[i]);
        positions[i] = SL_CLAMP(position, 0, extent - 1);
    }
}

bool sl_tracks_look_alike(const SlFrame *a, const SlFrame *b)
{
    bool alike = a->particles.count == b->particles.count;
    for (int i = 0; alike && i < a->particles.count; i++) {
        const SlParticle p = sl_particles_get(&a->particles, i), q = sl_particles_get(&b->particles, i);
        alike = p.id == q.id && p.species == q.species && to_twelfths(p.x) == to_twelfths(q.x) &&
                to_twelfths(p.y) == to_twelfths(q.y);
    }
    for (int column = SL_FIRST_OPTIONAL_COLUMN; alike && column < SL_COLUMN_COUNT; column++) {
        const void *one = a->particles.columns[column], *other = b->particles.columns[column];
        alike = !one || !other || memcmp(one, other, (size_t)a->particles.count * sl_columns[column].size) == 0;
    }
    return alike;
}

// All but the moves.
static bool read_frame(SlBuffer *buffer, const SlFrame *frame, SlTracks *tracks)
{
    const SlParticles *particles = &frame->particles;
    const int32_t extent[2] = {frame->recipe->width * SL_TRACK_SCALE, frame->recipe->height * SL_TRACK_SCALE};
    if (!sl_tracks_create(buffer, extent, particles->count, tracks)) { return false; }
    quantise(particles->x, tracks->count, extent[0], tracks->position[0]);
    quantise(particles->y, tracks->count, extent[1], tracks->position[1]);
    memcpy(tracks->id, particles->id, (size_t)tracks->count * sizeof *tracks->id);
    memcpy(tracks->species, particles->species, (size_t)tracks->count);
    return true;
}

static bool same_words(const void *a, const void *b, int count)
{
    return memcmp(a, b, (size_t)count * sizeof(int32_t)) == 0;
}

static bool same_members(const SlTracks *old, const SlTracks *now)
{
    return old->count == now->count && same_words(old->id, now->id, now->count);
}

static bool looks_the_same(const SlTracks *old, const SlTracks *now)
{
    return same_members(old, now) && same_words(old->position[0], now->position[0], now->count) &&
           same_words(old->position[1], now->position[1], now->count) &&
           memcmp(old->species, now->species, (size_t)now->count) == 0;
}

static bool is_at_rest(const SlTracks *tracks)
{
    int32_t moves = 0;
    for (int i = 0; i < tracks->count; i++) { moves |= tracks->move[0][i] | tracks->move[1][i]; }
    return moves == 0;
}

static void put_after(SlBuffer *list, int64_t number, int64_t *previous)
{
    sl_put_varint(list, (uint64_t)(number - *previous - 1));
    *previous = number;
}

// Byte planes: the high bytes of positions compress, and the low ones do not.
static void put_born_positions(const SlTracks *now, const SlBuffer *indices, SlBuffer *part)
{
    const size_t count = indices->size / sizeof(uint32_t);
    const uint32_t *born = (const uint32_t *)indices->data;
    uint8_t *plane = sl_buffer_extend(part, count * 2 * SL_POSITION_BYTES);
    for (int byte = 0; plane && byte < SL_POSITION_BYTES; byte++) {
        for (int axis = 0; axis < 2; axis++, plane += count) {
            for (size_t i = 0; i < count; i++) { plane[i] = (uint8_t)(now->position[axis][born[i]] >> (8 * byte)); }
        }
    }
}

static bool put_births_and_deaths(const SlTracks *old, const SlTracks *now, SlBuffer *born, SlPayload *payload)
{
    sl_buffer_truncate(born, 0);
    int64_t last_death = -1, last_id = -1;
    for (int from = 0, to = 0; from < old->count || to < now->count;) {
        if (to == now->count || (from < old->count && old->id[from] < now->id[to])) {
            put_after(&payload->parts[SL_TRACKS_DEATHS], from++, &last_death);
        } else if (from == old->count || now->id[to] < old->id[from]) {
            put_after(&payload->parts[SL_TRACKS_BORN_IDS], now->id[to], &last_id);
            sl_buffer_u8(&payload->parts[SL_TRACKS_BORN_SPECIES], now->species[to]);
            sl_buffer_u32(born, (uint32_t)to++);
        } else {
            from++;
            to++;
        }
    }
    put_born_positions(now, born, &payload->parts[SL_TRACKS_BORN_POSITIONS]);
    return !born->failed;
}

// Gives the state the members of `now`, by the same code as a reader will.
static bool regroup(SlEncoder *encoder, const SlTracks *now, SlPayload *payload)
{
    const SlTracks old = sl_tracks_view(&encoder->state);
    if (same_members(&old, now)) { return true; }
    if (!put_births_and_deaths(&old, now, &encoder->spare, payload)) { return false; }
    SlParts parts = sl_payload_parts(payload);
    return sl_tracks_regroup(&encoder->state, &encoder->spare, now->extent, now->count, &parts);
}

static void put_changes(const SlTracks *old, const SlTracks *now, SlBuffer *part)
{
    if (memcmp(old->species, now->species, (size_t)now->count) == 0) { return; }
    int64_t previous = -1;
    for (int i = 0; i < now->count; i++) {
        if (old->species[i] == now->species[i]) { continue; }
        put_after(part, i, &previous);
        sl_put_varint(part, now->species[i]);
    }
}

// The shorter way round, so that crossing a wrapped edge is a small move.
static void measure_moves(const SlTracks *old, const SlTracks *now, int axis)
{
    const int32_t extent = now->extent[axis], *restrict from = old->position[axis], *restrict to = now->position[axis];
    memcpy(now->earlier_move[axis], old->move[axis], (size_t)now->count * sizeof(int32_t));
    int32_t *restrict moves = now->move[axis];
    for (int i = 0, count = now->count; i < count; i++) {
        const int32_t move = to[i] - from[i];
        moves[i] = move + (move < -extent / 2 ? extent : 0) - (move > extent / 2 ? extent : 0);
    }
}

// Sums of products of a move (m) and the two before it (a and b).
typedef struct Moments {
    double aa, ab, bb, am, bm;
} Moments;

static int8_t to_weight(double share)
{
    const double weight = round(share * (1 << SL_WEIGHT_SHIFT));
    return (int8_t)SL_CLAMP(weight, -SL_LARGEST_WEIGHT, SL_LARGEST_WEIGHT);
}

// Least squares over a sample. A sudden collision cannot be foreseen, so a large surprise counts for less.
static void fit_weights(const SlTracks *old, const SlTracks *now, SlMoveWeights weights[SL_ACCELERATION_CLASSES])
{
    Moments moments[SL_ACCELERATION_CLASSES] = {0};
    for (int i = 0; i < now->count; i += sl_divide_up(now->count, WEIGHT_SAMPLES)) {
        Moments *sums = &moments[sl_acceleration_class(old, i)];
        for (int axis = 0; axis < 2; axis++) {
            const double a = old->move[axis][i], b = old->earlier_move[axis][i], m = now->move[axis][i];
            const double trust = 1 / (4 + fabs(m - a) + fabs(a - b));
            *sums = (Moments){sums->aa + trust * a * a, sums->ab + trust * a * b, sums->bb + trust * b * b,
                              sums->am + trust * a * m, sums->bm + trust * b * m};
        }
    }
    for (int acceleration_class = 0; acceleration_class < SL_ACCELERATION_CLASSES; acceleration_class++) {
        const Moments sums = moments[acceleration_class];
        const double aa = sums.aa + 0.01, bb = sums.bb + 1; // never singular, and it leans on the last move
        const double last = (sums.am * bb - sums.bm * sums.ab) / (aa * bb - sums.ab * sums.ab);
        weights[acceleration_class].last = to_weight(last);
        weights[acceleration_class].earlier =
            to_weight((sums.bm - sums.ab * weights[acceleration_class].last / (1 << SL_WEIGHT_SHIFT)) / bb);
    }
}

static void put_head(const SlFrame *frame, const SlMoveWeights *weights, SlBuffer *part)
{
    sl_put_varint(part, (uint64_t)frame->recipe->width);
    sl_put_varint(part, (uint64_t)frame->recipe->height);
    sl_put_varint(part, (uint64_t)frame->particles.count);
    sl_buffer_add(part, weights, SL_ACCELERATION_CLASSES * sizeof *weights);
}

// Makes a key: all are born where they were a frame ago, at rest, so that their move gives a reader their speed.
static bool start_afresh(SlEncoder *encoder, const SlTracks *old, const SlTracks *now, SlPayload *payload)
{
    sl_payload_clear(payload);
    memcpy(old->species, now->species, (size_t)now->count);
    for (int axis = 0; axis < 2; axis++) {
        memset(old->move[axis], 0, (size_t)now->count * sizeof(int32_t));
        memset(old->earlier_move[axis], 0, (size_t)now->count * sizeof(int32_t));
    }
    return put_births_and_deaths(&(SlTracks){0}, old, &encoder->spare, payload);
}

SlEncoding sl_tracks_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    SlTracks now, old = sl_tracks_view(&encoder->state);
    if (!read_frame(&encoder->next, frame, &now)) { return SL_ENCODED_NO_MEMORY; }
    const uint64_t steps = frame->step - encoder->step;
    encoder->step = frame->step;
    // After a restart or an undo, the frame before says nothing about speeds.
    if (steps > 1 || !same_words(old.extent, now.extent, 2)) {
        key = true;
        if (!read_frame(&encoder->state, frame, &old)) { return SL_ENCODED_NO_MEMORY; }
    }
    if (!key && looks_the_same(&old, &now) && (steps == 0 || is_at_rest(&old))) { return SL_ENCODED_NOTHING; }
    if (!regroup(encoder, &now, payload)) { return SL_ENCODED_NO_MEMORY; }
    old = sl_tracks_view(&encoder->state);
    if (key && !start_afresh(encoder, &old, &now, payload)) { return SL_ENCODED_NO_MEMORY; }
    for (int axis = 0; axis < 2; axis++) { measure_moves(&old, &now, axis); }
    SlMoveWeights weights[SL_ACCELERATION_CLASSES];
    fit_weights(&old, &now, weights);
    put_head(frame, weights, &payload->parts[SL_TRACKS_HEAD]);
    put_changes(&old, &now, &payload->parts[SL_TRACKS_CHANGES]);
    SL_SIMD_PICK(encoder->simd, sl_track_kernels)->describe(&old, &now, weights, payload);
    sl_buffer_swap(&encoder->state, &encoder->next);
    return key ? SL_ENCODED_KEY : SL_ENCODED_CHANGE;
}
