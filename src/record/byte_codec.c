#include "record/byte_codec.h"
#include "base/common.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PART_KEPT, PART_DIFFERENCES };
enum { SMOKE_STEP = 4, WIND_SCALE = 16 };

static size_t common_tail(const SlBuffer *a, const SlBuffer *b)
{
    enum { STRIDE = 256 };
    const size_t limit = SL_MIN(a->size, b->size);
    size_t size = 0;
    while (size + STRIDE <= limit &&
           memcmp(a->data + a->size - size - STRIDE, b->data + b->size - size - STRIDE, STRIDE) == 0) {
        size += STRIDE;
    }
    while (size < limit && a->data[a->size - size - 1] == b->data[b->size - size - 1]) { size++; }
    return size;
}

// An edit that changes the length shifts all that follows it, so the common tail is kept whole. What comes before the
// edit subtracts to zeros.
bool sl_bytes_describe(const SlBuffer *old, const SlBuffer *now, SlPayload *payload)
{
    const size_t kept = common_tail(old, now), head = now->size - kept, shared = SL_MIN(head, old->size);
    sl_put_varint(&payload->parts[PART_KEPT], kept);
    uint8_t *differences = sl_buffer_extend(&payload->parts[PART_DIFFERENCES], head);
    if (!differences) { return false; }
    memcpy(differences, now->data, head);
    const uint8_t *before = (const uint8_t *)old->data;
    for (size_t i = 0; i < shared; i++) { differences[i] -= before[i]; }
    return !payload->parts[PART_KEPT].failed;
}

bool sl_bytes_apply(const SlBuffer *old, SlParts *parts, SlBuffer *now)
{
    const size_t kept = sl_take_varint(&parts->parts[PART_KEPT], old->size);
    const size_t head = parts->parts[PART_DIFFERENCES].left, shared = SL_MIN(head, old->size);
    uint8_t *bytes = sl_buffer_resize(now, head + kept);
    if (!bytes) { return false; }
    sl_reader_copy(&parts->parts[PART_DIFFERENCES], bytes, head);
    const uint8_t *before = (const uint8_t *)old->data;
    for (size_t i = 0; i < shared; i++) { bytes[i] += before[i]; }
    if (kept) { memcpy(bytes + head, before + old->size - kept, kept); }
    return sl_parts_used_up(parts);
}

bool sl_bytes_decode(SlBuffer *state, SlWorkspace *work, SlParts *parts)
{
    if (!sl_bytes_apply(state, parts, &work->spare)) { return false; }
    sl_buffer_swap(state, &work->spare);
    return true;
}

// Encodes the bytes that were put in `next`.
static SlEncoding encode_next(SlEncoder *encoder, bool key, SlPayload *payload)
{
    if (encoder->next.failed) { return SL_ENCODED_NO_MEMORY; }
    if (!key && sl_buffer_equal(&encoder->state, &encoder->next)) { return SL_ENCODED_NOTHING; }
    if (key) { sl_buffer_truncate(&encoder->state, 0); }
    if (!sl_bytes_describe(&encoder->state, &encoder->next, payload)) { return SL_ENCODED_NO_MEMORY; }
    sl_buffer_swap(&encoder->state, &encoder->next);
    return key ? SL_ENCODED_KEY : SL_ENCODED_CHANGE;
}

SlEncoding sl_recipe_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    sl_buffer_truncate(&encoder->next, 0);
    sl_recipe_pack(frame->recipe, &encoder->next);
    encoder->edition += !sl_buffer_equal(&encoder->state, &encoder->next);
    return encode_next(encoder, key, payload);
}

SlEncoding sl_heat_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    sl_buffer_truncate(&encoder->next, 0);
    sl_buffer_add(&encoder->next, frame->cells->heat, (size_t)frame->cells->columns * (size_t)frame->cells->rows);
    return encode_next(encoder, key, payload);
}

bool sl_heat_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err)
{
    (void)materials;
    if (state->size == 0) { return true; }
    if (state->size != (size_t)cells->columns * (size_t)cells->rows) {
        return sl_fail(err, "the heat belongs to another grid");
    }
    cells->heat = memcpy(sl_room_for_heat(cells), state->data, state->size);
    return true;
}

SlEncoding sl_smoke_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    const size_t count = sl_air_area(frame->cells);
    const uint8_t *smoke = frame->cells->smoke;
    uint8_t *levels = sl_buffer_resize(&encoder->next, count);
    if (!levels) { return SL_ENCODED_NO_MEMORY; }
    for (size_t i = 0; i < count; i++) { levels[i] = (smoke[i] + SMOKE_STEP / 2) / SMOKE_STEP; }
    return encode_next(encoder, key, payload);
}

bool sl_smoke_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err)
{
    (void)materials;
    const size_t count = sl_air_area(cells);
    const uint8_t *levels = (const uint8_t *)state->data;
    uint8_t *smoke = cells->smoke;
    if (state->size == 0) {
        memset(smoke, 0, count);
        return true;
    }
    if (state->size != count) { return sl_fail(err, "the smoke belongs to another grid"); }
    for (size_t i = 0; i < count; i++) { smoke[i] = SL_MIN(levels[i] * SMOKE_STEP, UINT8_MAX); }
    return true;
}

// The levels are all the x and then all the y. The square root keeps both a breeze and a gale in one byte.
SlEncoding sl_wind_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    const size_t count = sl_air_area(frame->cells);
    const float *wind = frame->wind;
    int8_t *levels = sl_buffer_resize(&encoder->next, 2 * count);
    if (!levels) { return SL_ENCODED_NO_MEMORY; }
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const float speed = wind[2 * i + axis], level = sqrtf(fabsf(speed)) * WIND_SCALE + 0.5f;
            levels[axis * count + i] = (int8_t)copysignf(SL_MIN(level, INT8_MAX), speed);
        }
    }
    return encode_next(encoder, key, payload);
}

bool sl_wind_show(const SlBuffer *state, SlFrame *frame, SlError *err)
{
    if (state->size == 0) { return true; }
    const size_t count = frame->cells ? sl_air_area(frame->cells) : 0;
    if (count == 0 || state->size != 2 * count) { return sl_fail(err, "the wind belongs to another grid"); }
    const int8_t *levels = (const int8_t *)state->data;
    float *wind = frame->wind = malloc(2 * count * sizeof *wind);
    if (!wind) { return sl_fail(err, "not enough memory for the wind"); }
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const float root = (float)levels[axis * count + i] / WIND_SCALE;
            wind[2 * i + axis] = root * fabsf(root);
        }
    }
    return true;
}

SlEncoding sl_camera_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    const float values[] = {(float)frame->shot.x, (float)frame->shot.y, (float)frame->shot.zoom};
    void *bytes = sl_buffer_resize(&encoder->next, sizeof values);
    if (!bytes) { return SL_ENCODED_NO_MEMORY; }
    memcpy(bytes, values, sizeof values);
    return encode_next(encoder, key, payload);
}

bool sl_camera_show(const SlBuffer *state, SlFrame *frame, SlError *err)
{
    if (state->size == 0) { return true; }
    float values[3] = {0};
    if (state->size == sizeof values) { memcpy(values, state->data, sizeof values); }
    frame->shot = (SlShot){values[0], values[1], values[2]};
    const bool is_near = fabs(frame->shot.x) <= SL_MAX_COORDINATE && fabs(frame->shot.y) <= SL_MAX_COORDINATE;
    return (is_near && frame->shot.zoom > 0 && isfinite(frame->shot.zoom)) || sl_fail(err, "the camera is impossible");
}
