#include "record/tracks.h"
#include <string.h>

enum { CARRY_SAMPLES = 256 };

void sl_track_encoder_free(SlTrackEncoder *encoder)
{
    sl_buffer_free(&encoder->state);
    sl_buffer_free(&encoder->next);
    sl_buffer_free(&encoder->spare);
}

static void quantise(const float *restrict pixels, int count, int32_t extent, int32_t *restrict positions)
{
    for (int i = 0; i < count; i++) {
        const int32_t position = (int32_t)(pixels[i] * SL_TRACK_SCALE);
        positions[i] = SL_CLAMP(position, 0, extent - 1);
    }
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
static bool regroup(SlTrackEncoder *encoder, const SlTracks *now, SlPayload *payload)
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
    int32_t *restrict moves = now->move[axis];
    for (int i = 0, count = now->count; i < count; i++) {
        const int32_t move = to[i] - from[i];
        moves[i] = move + (move < -extent / 2 ? extent : 0) - (move > extent / 2 ? extent : 0);
    }
}

// 0, -1, 1, -2 ... become 0, 1, 2, 3 ...
SL_INLINE int32_t residual_code(int32_t move, int32_t old_move, int carry)
{
    const int32_t residual = move - sl_predict_move(old_move, carry);
    return (residual * 2) ^ (residual >> 31);
}

// Gliding particles keep their speed, and jostling ones do not. A sample tells which holds.
static int choose_carry(const SlTracks *old, const SlTracks *now)
{
    int best = 0, best_bits = INT32_MAX;
    for (int carry = 0; carry <= SL_FULL_CARRY; carry++) {
        int bits = 0;
        for (int i = 0; i < now->count; i += sl_divide_up(now->count, CARRY_SAMPLES)) {
            const uint64_t size = (uint64_t)(residual_code(now->move[0][i], old->move[0][i], carry) + 1) *
                                  (uint64_t)(residual_code(now->move[1][i], old->move[1][i], carry) + 1);
            bits += 64 - __builtin_clzll(size);
        }
        if (bits < best_bits) {
            best = carry;
            best_bits = bits;
        }
    }
    return best;
}

static void put_residuals(const SlTracks *old, const SlTracks *now, int axis, int carry, SlPayload *payload)
{
    const int count = now->count;
    const int32_t *restrict moves = now->move[axis], *restrict old_moves = old->move[axis];
    uint8_t *restrict codes = sl_buffer_extend(&payload->parts[SL_TRACKS_RESIDUALS], (size_t)count);
    if (!codes) { return; }
    for (int i = 0; i < count; i++) {
        const int32_t code = residual_code(moves[i], old_moves[i], carry);
        codes[i] = (uint8_t)SL_MIN(code, SL_TRACK_ESCAPE);
    }
    for (const uint8_t *at = codes; (at = memchr(at, SL_TRACK_ESCAPE, (size_t)(codes + count - at))); at++) {
        const int32_t code = residual_code(moves[at - codes], old_moves[at - codes], carry);
        sl_put_varint(&payload->parts[SL_TRACKS_ESCAPES], (uint64_t)(code - SL_TRACK_ESCAPE));
    }
}

SlEncoding sl_tracks_encode(SlTrackEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    SlTracks now, old = sl_tracks_view(&encoder->state);
    if (!read_frame(&encoder->next, frame, &now)) { return SL_ENCODED_NO_MEMORY; }
    const uint64_t steps = frame->step - encoder->step;
    encoder->step = frame->step;
    // After a restart or an undo, the frame before says nothing about speeds.
    if (steps > 1 || !same_words(old.extent, now.extent, 2)) {
        key = true;
        old = now;
    } else {
        if (!key && looks_the_same(&old, &now) && (steps == 0 || is_at_rest(&old))) { return SL_ENCODED_NOTHING; }
        if (!regroup(encoder, &now, payload)) { return SL_ENCODED_NO_MEMORY; }
        old = sl_tracks_view(&encoder->state);
    }
    for (int axis = 0; axis < 2; axis++) { measure_moves(&old, &now, axis); }

    // In a key, all are born where they were a frame ago, and then move.
    if (key) {
        sl_payload_clear(payload);
        old.species = now.species;
        if (!put_births_and_deaths(&(SlTracks){0}, &old, &encoder->spare, payload)) { return SL_ENCODED_NO_MEMORY; }
    }
    const int carry = key ? 0 : choose_carry(&old, &now);
    const int head[] = {frame->recipe->width, frame->recipe->height, now.count, carry};
    for (int i = 0; i < SL_COUNT_OF(head); i++) { sl_put_varint(&payload->parts[SL_TRACKS_HEAD], (uint64_t)head[i]); }
    put_changes(&old, &now, &payload->parts[SL_TRACKS_CHANGES]);
    for (int axis = 0; axis < 2; axis++) { put_residuals(&old, &now, axis, carry, payload); }
    sl_buffer_swap(&encoder->state, &encoder->next);
    return key ? SL_ENCODED_KEY : SL_ENCODED_CHANGE;
}
