#include "base/hash.h"
#include "base/common.h"
#include <string.h>

uint64_t sl_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    enum { STREAMS = 4 }; // independent chains keep the multiplier busy
    uint64_t streams[STREAMS] = {0};
    for (size_t offset = 0; offset < size; offset += sizeof streams) {
        uint64_t words[STREAMS] = {0};
        memcpy(words, (const char *)bytes + offset, SL_MIN(sizeof words, size - offset));
        for (int i = 0; i < STREAMS; i++) { streams[i] = sl_hash_word(streams[i], words[i]); }
    }
    for (int i = 0; i < STREAMS; i++) { hash = sl_hash_word(hash, streams[i]); }
    return sl_hash_word(hash, size);
}
