// Bytes in tagged sections, so that a format can grow without a new version.
// A section is its tag's length (u8), the tag, the size of its body (u64) and the body. They come in any order.
#pragma once
#include "containers/buffer.h"

enum { SL_MAX_SECTIONS = 128, SL_TAG_SIZE = 32 }; // a tag is of a to z, digits, '.' and '_', and then its NUL

// What is added to the buffer between these two is the body. The first returns what the second needs.
size_t sl_section_begin(SlBuffer *buffer, const char *tag);
void sl_section_end(SlBuffer *buffer, size_t body_start);
void sl_section_add(SlBuffer *buffer, const char *tag, const void *body, size_t size);

// The sections of bytes that are not trusted. It borrows them.
typedef struct SlSections {
    int count;
    struct {
        char tag[SL_TAG_SIZE];
        SlReader body;
        bool taken;
    } items[SL_MAX_SECTIONS];
} SlSections;

// Reads to the end. Returns false unless that is whole sections, each with a tag of its own.
bool sl_sections_open(SlSections *sections, SlReader *reader);
// Returns a section's body, or NULL where there is none with that tag.
SlReader *sl_sections_take(SlSections *sections, const char *tag);
// The tag of a section that nobody took, or NULL.
const char *sl_sections_untaken(const SlSections *sections);
// Whether each body that was taken has been read to its end, and no further.
bool sl_sections_were_read_exactly(const SlSections *sections);
