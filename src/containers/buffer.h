// Bytes and text built up or taken apart. Numbers are little-endian. Failure is sticky: check once, at the end.
#pragma once
#include "base/error.h"
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers and arrays are stored as they lie in memory");

// Starts as {0}. Once anything was added, a NUL follows the last byte, so `data` is also a string.
typedef struct SlBuffer {
    char *data;
    size_t size, capacity;
    bool failed; // memory ran out
} SlBuffer;

bool sl_buffer_equal(const SlBuffer *a, const SlBuffer *b);
void sl_buffer_free(SlBuffer *buffer);
// Adds `size` bytes for the caller to fill, and returns them, or NULL.
void *sl_buffer_extend(SlBuffer *buffer, size_t size);
void sl_buffer_truncate(SlBuffer *buffer, size_t size); // keeps the memory
void sl_buffer_add(SlBuffer *buffer, const void *bytes, size_t size);
void sl_buffer_printf(SlBuffer *buffer, const char *format, ...) SL_PRINTF(2);
// Adds a whole file, or a pipe. One of more than `limit` bytes is refused without being read to its end.
bool sl_buffer_add_file(SlBuffer *buffer, const char *path, size_t limit, SlError *err);
static inline void sl_buffer_u8(SlBuffer *buffer, uint8_t value) { sl_buffer_add(buffer, &value, sizeof value); }
static inline void sl_buffer_u32(SlBuffer *buffer, uint32_t value) { sl_buffer_add(buffer, &value, sizeof value); }
static inline void sl_buffer_u64(SlBuffer *buffer, uint64_t value) { sl_buffer_add(buffer, &value, sizeof value); }

// Reads bytes that are not trusted. Past the end it gives zeros or NULL and sets `failed`.
typedef struct SlReader {
    const void *next;
    size_t left;
    bool failed;
} SlReader;

const void *sl_reader_take(SlReader *reader, size_t size); // not aligned
void sl_reader_copy(SlReader *reader, void *destination, size_t size);
uint8_t sl_reader_u8(SlReader *reader);
uint32_t sl_reader_u32(SlReader *reader);
uint64_t sl_reader_u64(SlReader *reader);
