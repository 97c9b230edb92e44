// The container: a signature, then checksummed zstd chunks. See docs/recording-format.md.
#pragma once
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "record/payload.h"
#include <zstd.h>

#define SL_RECORDING_MAGIC "\x89SLREC\r\n"

enum {
    SL_RECORDING_VERSION = 2,
    SL_MAGIC_BYTES = 8,
    SL_FIRST_CHUNK = SL_MAGIC_BYTES + 4,
    SL_CHUNK_HEADER_BYTES = 24,
    SL_LONGEST_CHAIN = 256, // chunks, the key included
};

// A frame is made of layers, each a chunk of its own that later frames may use again. The numbers are in users' files:
// they never change, and a new kind takes the next.
typedef enum SlChunkKind {
    SL_CHUNK_RECIPE = 0,
    SL_CHUNK_PARTICLES = 1,
    SL_CHUNK_CELLS = 2,
    SL_CHUNK_SMOKE = 3,
    SL_CHUNK_WIND = 4,
    SL_CHUNK_STATE = 5,
    SL_CHUNK_FRAME = 6, // names the layers of one frame
    SL_CHUNK_END = 7,   // the last frame again, in a file that was finished
    SL_CHUNK_CAMERA = 8,
    SL_CHUNK_COLUMNS = 9,
    SL_CHUNK_HEAT = 10,
    SL_CHUNK_KINDS, // that this version knows
} SlChunkKind;

static inline bool sl_is_frame_chunk(SlChunkKind kind) { return kind == SL_CHUNK_FRAME || kind == SL_CHUNK_END; }

typedef struct SlChunk {
    uint64_t offset, end; // in the file
    uint64_t link;        // a frame's number; for a layer, the offset of the chunk that it changes, or 0 in a key
    SlChunkKind kind;
    uint32_t payload_size;
} SlChunk;

typedef struct SlChunkWriter {
    SlOutput output;
    uint64_t offset; // where the next chunk will lie
    ZSTD_CCtx *zstd;
    SlBuffer sizes;
    SlBuffer unwritten; // whole chunks, gathered so that a frame is one write
} SlChunkWriter;

// Takes over the output, and writes the signature. Close or abandon the writer even if this fails.
bool sl_chunk_writer_open(SlChunkWriter *writer, const SlOutput *output, SlError *err);
bool sl_chunk_writer_close(SlChunkWriter *writer, SlError *err);
void sl_chunk_writer_abandon(SlChunkWriter *writer); // as sl_output_abandon
// A frame's chunk is handed to the system at once, with all before it.
bool sl_chunk_write(SlChunkWriter *writer, SlChunkKind kind, uint64_t link, const SlPayload *payload, SlError *err);

// Starts as {.input = ...}.
typedef struct SlChunkReader {
    const SlInputFile *input;
    bool is_version_1; // which lays out its frames otherwise
    ZSTD_DCtx *zstd;
    SlBuffer stored, payload;
    bool lacked_memory; // why a read failed; the caller clears it
} SlChunkReader;

void sl_chunk_reader_free(SlChunkReader *reader);
// Whether a chunk with a sound header starts at `offset` and ends inside the file.
bool sl_chunk_at(const SlInputFile *input, uint64_t offset, SlChunk *chunk);
// The first chunk that starts in [from, limit).
bool sl_chunk_find(const SlInputFile *input, uint64_t from, uint64_t limit, SlChunk *chunk);
// Fails on damage, or without memory. The parts last until the next call.
bool sl_chunk_read(SlChunkReader *reader, const SlChunk *chunk, SlParts *parts);
