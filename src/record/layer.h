// Decodes one layer of a recording up to any of its chunks, from the nearest point that is already known.
#pragma once
#include "record/chunk.h"

enum { SL_LAYER_CHECKPOINTS = 8 }; // enough to halve the longest chain down to one chunk

typedef struct SlLayerState {
    uint64_t offset; // of the chunk that gave it; 0 for none
    SlBuffer bytes;
} SlLayerState;

// Starts as {.kind = ..., .decode = ..., .work.simd = ...}.
typedef struct SlLayerReader {
    SlChunkKind kind;
    SlDecoder *decode;
    SlLayerState current, checkpoints[SL_LAYER_CHECKPOINTS];
    SlWorkspace work;
    uint64_t damaged; // the chunk that failed last, so that all which depend on it fail quickly
} SlLayerReader;

void sl_layer_reader_free(SlLayerReader *layer);
// Makes `current` the state after the chunk at `offset`, or empty for 0. If `backward`, it leaves checkpoints on the
// way, so that asking for the chunks before this one in turn decodes only a few for each.
bool sl_layer_seek(SlLayerReader *layer, SlChunkReader *chunks, uint64_t offset, bool backward);
