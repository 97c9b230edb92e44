#include "containers/buffer.h"
#include "base/common.h"
#include "platform/input_file.h"
#include "platform/memory.h"
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool sl_buffer_equal(const SlBuffer *a, const SlBuffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

void sl_buffer_free(SlBuffer *buffer)
{
    free(buffer->data);
    *buffer = (SlBuffer){0};
}

void *sl_buffer_extend(SlBuffer *buffer, size_t size)
{
    buffer->failed |= size > SIZE_MAX / 4;
    if (buffer->failed) { return NULL; }
    const size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        const size_t capacity = SL_MAX(needed, buffer->capacity + buffer->capacity / 2 + 64);
        char *data = sl_grow(buffer->data, buffer->capacity, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void sl_buffer_truncate(SlBuffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data) { buffer->data[size] = '\0'; }
}

void sl_buffer_add(SlBuffer *buffer, const void *bytes, size_t size)
{
    void *room = sl_buffer_extend(buffer, size);
    if (room && size) { memcpy(room, bytes, size); }
}

void sl_buffer_printf(SlBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = sl_buffer_extend(buffer, length);
    if (!room) { return; }
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

static bool add_block(void *buffer, const void *bytes, size_t size)
{
    sl_buffer_add(buffer, bytes, size);
    return !((SlBuffer *)buffer)->failed;
}

bool sl_buffer_add_file(SlBuffer *buffer, const char *path, size_t limit, SlError *err)
{
    return sl_input_file_stream(path, limit, add_block, buffer, err);
}

const void *sl_reader_take(SlReader *reader, size_t size)
{
    reader->failed |= size > reader->left;
    if (reader->failed) { return NULL; }
    const char *bytes = reader->next;
    if (size) { reader->next = bytes + size; }
    reader->left -= size;
    return bytes;
}

void sl_reader_copy(SlReader *reader, void *destination, size_t size)
{
    if (size == 0) { return; }
    const void *bytes = sl_reader_take(reader, size);
    if (bytes) {
        memcpy(destination, bytes, size);
    } else {
        memset(destination, 0, size);
    }
}

static uint64_t read_number(SlReader *reader, size_t size)
{
    uint64_t value = 0;
    sl_reader_copy(reader, &value, size);
    return value;
}

uint8_t sl_reader_u8(SlReader *reader) { return (uint8_t)read_number(reader, sizeof(uint8_t)); }
uint32_t sl_reader_u32(SlReader *reader) { return (uint32_t)read_number(reader, sizeof(uint32_t)); }
uint64_t sl_reader_u64(SlReader *reader) { return read_number(reader, sizeof(uint64_t)); }
