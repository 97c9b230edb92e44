#include "record/byte_codec.h"
#include "base/common.h"
#include <math.h>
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
SlEncoding sl_bytes_encode(SlBuffer *state, SlBuffer *bytes, bool key, SlPayload *payload)
{
    if (bytes->failed) { return SL_ENCODED_NO_MEMORY; }
    if (key) { sl_buffer_truncate(state, 0); }
    const size_t kept = common_tail(state, bytes), head = bytes->size - kept;
    if (!key && head == 0 && kept == state->size) { return SL_ENCODED_NOTHING; }
    sl_put_varint(&payload->parts[PART_KEPT], kept);
    uint8_t *differences = sl_buffer_extend(&payload->parts[PART_DIFFERENCES], head);
    if (!differences) { return SL_ENCODED_NO_MEMORY; }
    memcpy(differences, bytes->data, head);
    const uint8_t *before = (const uint8_t *)state->data;
    const size_t shared = SL_MIN(head, state->size);
    for (size_t i = 0; i < shared; i++) { differences[i] -= before[i]; }
    sl_buffer_swap(state, bytes);
    return key ? SL_ENCODED_KEY : SL_ENCODED_CHANGE;
}

bool sl_bytes_decode(SlBuffer *state, SlWorkspace *work, SlParts *parts)
{
    SlBuffer *spare = &work->spare;
    const size_t kept = sl_take_varint(&parts->parts[PART_KEPT], state->size);
    const size_t head = parts->parts[PART_DIFFERENCES].left, shared = SL_MIN(head, state->size);
    uint8_t *bytes = sl_buffer_resize(spare, head + kept);
    if (!bytes) { return false; }
    sl_reader_copy(&parts->parts[PART_DIFFERENCES], bytes, head);
    const uint8_t *before = (const uint8_t *)state->data;
    for (size_t i = 0; i < shared; i++) { bytes[i] += before[i]; }
    if (kept) { memcpy(bytes + head, before + state->size - kept, kept); }
    sl_buffer_swap(state, spare);
    return sl_parts_used_up(parts);
}

void sl_smoke_to_levels(const uint8_t *smoke, size_t count, uint8_t *levels)
{
    for (size_t i = 0; i < count; i++) { levels[i] = (smoke[i] + SMOKE_STEP / 2) / SMOKE_STEP; }
}

void sl_smoke_from_levels(const uint8_t *levels, size_t count, uint8_t *smoke)
{
    for (size_t i = 0; i < count; i++) { smoke[i] = SL_MIN(levels[i] * SMOKE_STEP, UINT8_MAX); }
}

// The square root keeps both a breeze and a gale in one byte.
void sl_wind_to_levels(const float *wind, size_t count, int8_t *levels)
{
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const float speed = wind[2 * i + axis], level = sqrtf(fabsf(speed)) * WIND_SCALE + 0.5f;
            levels[axis * count + i] = (int8_t)copysignf(SL_MIN(level, INT8_MAX), speed);
        }
    }
}

void sl_wind_from_levels(const int8_t *levels, size_t count, float *wind)
{
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const float root = (float)levels[axis * count + i] / WIND_SCALE;
            wind[2 * i + axis] = root * fabsf(root);
        }
    }
}
