// The chunk that stands for a frame, and how to find it. There is no index to lose: frames lie in order, so a search
// halves the file.
#pragma once
#include "record/chunk.h"

enum { SL_SPARE_RECIPE_FRAME = 1 }; // stores the whole recipe again

typedef struct SlEntry {
    int64_t number;
    uint64_t seed, step;
    uint64_t edition;                // of the recipe: it grows whenever that changes
    int64_t last_exact;              // the latest frame up to this one that has an exact state, or -1
    uint64_t chunks[SL_CHUNK_KINDS]; // the offset of each layer and of the state, or 0
    SlReader journal;                // encoded, and borrowed: once read, it lasts until the next chunk is
} SlEntry;

bool sl_entry_write(SlChunkWriter *writer, SlChunkKind kind, const SlEntry *entry, SlPayload *payload, SlError *err);
bool sl_entry_read(SlChunkReader *reader, const SlChunk *chunk, SlEntry *entry);

// The last frame chunk of a file that is whole.
bool sl_entry_find_last(SlChunkReader *reader, SlChunk *chunk);

// Frames from `first` to `last`, both included.
typedef struct SlFrameRange {
    int64_t first, last;
} SlFrameRange;

// Looks for a frame before `last`. `*chunk` comes in as any frame chunk that was found before, to start from, or {0}.
// If the frame is not there, `*missing` is the gap that it lies in.
bool sl_entry_find(const SlInputFile *input, const SlChunk *last, int64_t number, SlChunk *chunk,
                   SlFrameRange *missing);
