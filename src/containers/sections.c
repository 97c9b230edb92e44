#include "containers/sections.h"
#include <assert.h>
#include <string.h>

static bool is_tag(const char *tag, size_t length)
{
    return length > 0 && length < SL_TAG_SIZE && strspn(tag, "abcdefghijklmnopqrstuvwxyz0123456789._") == length;
}

size_t sl_section_begin(SlBuffer *buffer, const char *tag)
{
    const size_t length = strlen(tag);
    assert(is_tag(tag, length));
    sl_buffer_u8(buffer, (uint8_t)length);
    sl_buffer_add(buffer, tag, length);
    sl_buffer_u64(buffer, 0);
    return buffer->size;
}

void sl_section_end(SlBuffer *buffer, size_t body_start)
{
    if (buffer->failed) { return; }
    const uint64_t size = buffer->size - body_start;
    memcpy(buffer->data + body_start - sizeof size, &size, sizeof size);
}

void sl_section_add(SlBuffer *buffer, const char *tag, const void *body, size_t size)
{
    const size_t body_start = sl_section_begin(buffer, tag);
    sl_buffer_add(buffer, body, size);
    sl_section_end(buffer, body_start);
}

static int find(const SlSections *sections, const char *tag)
{
    for (int i = 0; i < sections->count; i++) {
        if (strcmp(sections->items[i].tag, tag) == 0) { return i; }
    }
    return -1;
}

bool sl_sections_open(SlSections *sections, SlReader *reader)
{
    for (sections->count = 0; reader->left > 0 && sections->count < SL_MAX_SECTIONS; sections->count++) {
        const size_t length = sl_reader_u8(reader);
        if (length >= SL_TAG_SIZE) { return false; }
        char *tag = sections->items[sections->count].tag;
        sl_reader_copy(reader, tag, length);
        tag[length] = '\0';
        const uint64_t size = sl_reader_u64(reader);
        if (reader->failed || size > reader->left || !is_tag(tag, length) || find(sections, tag) >= 0) { return false; }
        sections->items[sections->count].body = (SlReader){sl_reader_take(reader, size), size, false};
        sections->items[sections->count].taken = false;
    }
    return reader->left == 0 && !reader->failed;
}

SlReader *sl_sections_take(SlSections *sections, const char *tag)
{
    const int index = find(sections, tag);
    if (index < 0) { return NULL; }
    sections->items[index].taken = true;
    return &sections->items[index].body;
}

const char *sl_sections_untaken(const SlSections *sections)
{
    for (int i = 0; i < sections->count; i++) {
        if (!sections->items[i].taken) { return sections->items[i].tag; }
    }
    return NULL;
}

bool sl_sections_were_read_exactly(const SlSections *sections)
{
    for (int i = 0; i < sections->count; i++) {
        const SlReader *body = &sections->items[i].body;
        if (sections->items[i].taken && (body->failed || body->left > 0)) { return false; }
    }
    return true;
}
