// 64-bit hashes of state, the same on every machine. Not cryptographic.
#pragma once
#include <stddef.h>
#include <stdint.h>

static inline uint64_t sl_hash_word(uint64_t hash, uint64_t word)
{
    uint64_t value = (hash ^ (hash >> 29)) * 0xff51afd7ed558ccdU + word + 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

uint64_t sl_hash_bytes(uint64_t hash, const void *bytes, size_t size);

// The key for sl_random. `purpose` is any constant that keeps one use apart from the others in the same step.
static inline uint32_t sl_random_key(uint64_t seed, uint64_t step, uint32_t purpose)
{
    return (uint32_t)sl_hash_word(sl_hash_word(sl_hash_word(0, seed), step), purpose);
}
