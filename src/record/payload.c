#include "record/payload.h"
#include <string.h>

enum { VARINT_BITS = 7, VARINT_MORE = 1 << VARINT_BITS, VARINT_BYTES = 10 };

void sl_encoder_free(SlEncoder *encoder)
{
    sl_buffer_free(&encoder->state);
    sl_buffer_free(&encoder->next);
    sl_buffer_free(&encoder->spare);
}

void sl_payload_clear(SlPayload *payload)
{
    for (int i = 0; i < SL_MAX_PARTS; i++) { sl_buffer_truncate(&payload->parts[i], 0); }
}

void sl_payload_free(SlPayload *payload)
{
    for (int i = 0; i < SL_MAX_PARTS; i++) { sl_buffer_free(&payload->parts[i]); }
}

SlParts sl_payload_parts(const SlPayload *payload)
{
    SlParts parts;
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        const SlBuffer *part = &payload->parts[i];
        parts.parts[i] = (SlReader){part->data, part->size, part->failed};
    }
    return parts;
}

bool sl_parts_split(SlReader bytes, SlParts *parts)
{
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        const size_t size = bytes.left ? sl_take_varint(&bytes, bytes.left) : 0;
        parts->parts[i] = (SlReader){.next = sl_reader_take(&bytes, size), .left = size};
    }
    return !bytes.failed && bytes.left == 0;
}

bool sl_parts_used_up(const SlParts *parts)
{
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        if (parts->parts[i].failed || parts->parts[i].left > 0) { return false; }
    }
    return true;
}

void sl_put_varint(SlBuffer *buffer, uint64_t value)
{
    uint8_t bytes[VARINT_BYTES];
    size_t size = 0;
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) { bytes[size++] = (uint8_t)(value | VARINT_MORE); }
    bytes[size++] = (uint8_t)value;
    sl_buffer_add(buffer, bytes, size);
}

uint64_t sl_take_long_varint(SlReader *reader, uint64_t limit)
{
    const uint8_t *bytes = reader->next;
    uint64_t value = 0;
    for (size_t i = 0; i < reader->left && i < VARINT_BYTES; i++) {
        value |= (uint64_t)(bytes[i] % VARINT_MORE) << (VARINT_BITS * i);
        if (bytes[i] >= VARINT_MORE) { continue; }
        if (value <= limit && sl_reader_take(reader, i + 1)) { return value; }
        break;
    }
    reader->failed = true;
    return 0;
}

void *sl_buffer_resize(SlBuffer *buffer, size_t size)
{
    buffer->failed = false;
    sl_buffer_truncate(buffer, 0);
    return sl_buffer_extend(buffer, size);
}

void sl_buffer_swap(SlBuffer *a, SlBuffer *b)
{
    const SlBuffer first = *a;
    *a = *b;
    *b = first;
}
