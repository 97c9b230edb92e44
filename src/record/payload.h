// What a chunk holds: a few parts, each a run of bytes with statistics of its own.
#pragma once
#include "containers/buffer.h"
#include "simd/dispatch.h"

enum { SL_MAX_PARTS = 12 };

// Starts as {0}.
typedef struct SlPayload {
    SlBuffer parts[SL_MAX_PARTS];
} SlPayload;

// A payload to read. A part that the chunk leaves out is empty.
typedef struct SlParts {
    SlReader parts[SL_MAX_PARTS];
} SlParts;

// What an encoder made of a frame.
typedef enum SlEncoding {
    SL_ENCODED_NOTHING, // the chunk before still holds
    SL_ENCODED_CHANGE,
    SL_ENCODED_KEY, // needs no earlier chunk
    SL_ENCODED_NO_MEMORY,
} SlEncoding;

// What a layer's encoder remembers from one frame to the next. Starts as {.simd = ...}.
typedef struct SlEncoder {
    SlSimd simd;
    SlBuffer state, next, spare; // the layer as it was encoded last, as it is now, and room to work in
    uint64_t step;               // of the frame that was encoded last
    uint64_t edition;            // of the recipe: how often it has changed
} SlEncoder;

void sl_encoder_free(SlEncoder *encoder);

typedef struct SlWorkspace {
    SlSimd simd;
    SlBuffer spare;
} SlWorkspace;

// Moves a layer's `state` on by one chunk; it is empty before a key. After a failure the state means nothing.
typedef bool SlDecoder(SlBuffer *state, SlWorkspace *work, SlParts *parts);

void sl_payload_clear(SlPayload *payload); // keeps the memory
void sl_payload_free(SlPayload *payload);
SlParts sl_payload_parts(const SlPayload *payload);
bool sl_parts_split(SlReader bytes, SlParts *parts);
bool sl_parts_used_up(const SlParts *parts); // each was read to its end, and none beyond

// Cuts a part that was extended by more than it needed back to `end`.
static inline void sl_part_end(SlBuffer *part, const uint8_t *end)
{
    sl_buffer_truncate(part, (size_t)(end - (const uint8_t *)part->data));
}

// Seven bits a byte, lowest first.
void sl_put_varint(SlBuffer *buffer, uint64_t value);
// A value over `limit` fails the reader and gives 0.
uint64_t sl_take_long_varint(SlReader *reader, uint64_t limit);

// The same. Most are one byte or two, at random, so those are read in place and without a branch between them.
static inline uint64_t sl_take_varint(SlReader *reader, uint64_t limit)
{
    const uint8_t *bytes = reader->next;
    if (reader->left < 2 || (bytes[0] & bytes[1] & 0x80)) { return sl_take_long_varint(reader, limit); }
    const unsigned more = bytes[0] >> 7, value = (bytes[0] & 0x7fU) | (bytes[1] * more) << 7;
    if (value > limit) { return sl_take_long_varint(reader, limit); }
    reader->next = bytes + 1 + more;
    reader->left -= 1 + more;
    return value;
}

// Gives `buffer` that size, with any contents. Returns them, or NULL.
void *sl_buffer_resize(SlBuffer *buffer, size_t size);
void sl_buffer_swap(SlBuffer *a, SlBuffer *b);
