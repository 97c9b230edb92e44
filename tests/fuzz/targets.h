// Each reader of files that are not trusted, as one function of bytes. libFuzzer and test_fuzz.c call the same ones.
#pragma once
#include "containers/buffer.h"

// Sound inputs, end to end: each is a 4-byte size and that many bytes.
typedef SlBuffer Seeds;

typedef struct FuzzTarget {
    const char *name;
    // Uses what is accepted, and returns whether it was. A broken promise fails the test, or stops the fuzzer.
    bool (*run)(const char *bytes, size_t size);
    void (*add_seeds)(Seeds *seeds);
} FuzzTarget;

const FuzzTarget *fuzz_target(const char *name); // or NULL
// Moves to a scratch folder, and puts there the files that the seeds name. Call it before any target.
void enter_fuzz_folder(const char *folder);
// Takes the next seed from a reader of Seeds.
static inline SlReader take_seed(SlReader *seeds)
{
    const size_t size = sl_reader_u32(seeds);
    return (SlReader){.next = sl_reader_take(seeds, size), .left = size};
}
