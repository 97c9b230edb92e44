// Hashes of records that depend on their values alone. A record's hash is the sum of its named fields', so their order
// and layout do not matter. A field of 0 adds nothing: name a new field so that 0 means "not used", and every record
// without it keeps its hash. The hash of an empty list must be 0 too.
#pragma once
#include "base/hash.h"
#include <string.h>

// 0 for NULL. Hash an enumerator by its name in the user's files, never by its number.
static inline uint64_t sl_hash_text(const char *text) { return text ? sl_hash_bytes(0, text, strlen(text)) : 0; }

// `value` is a whole number, a flag, or the hash of a text, a record or a list.
static inline uint64_t sl_hash_field(const char *name, uint64_t value)
{
    return value ? sl_hash_word(sl_hash_text(name), value) : 0;
}

static inline uint64_t sl_hash_float_field(const char *name, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == 0 ? 0 : sl_hash_field(name, bits); // -0 too
}

static inline uint64_t sl_hash_text_field(const char *name, const char *text)
{
    return sl_hash_field(name, sl_hash_text(text));
}
