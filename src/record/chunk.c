#include "record/chunk.h"
#include "base/common.h"
#include "platform/output_file.h"
#include <string.h>

enum {
    MARKER_BYTES = 3,
    SEARCH_BYTES = 32 << 10,
    GATHERED_BYTES = 256 << 10,
    OWN_BLOCK_BYTES = 256, // a part this long is worth a Huffman table of its own
    SHORTEST_MATCH = 7,    // shorter matches in noise cost more than the bytes that they replace
    LARGEST_PAYLOAD = INT32_MAX,
};

static const uint8_t MARKER[MARKER_BYTES] = {0xa7, 'S', 'L'};

typedef struct Header {
    uint8_t marker[MARKER_BYTES], kind;
    uint32_t stored_size;
    uint64_t link;
    uint32_t payload_size, check;
} Header;
_Static_assert(sizeof(Header) == SL_CHUNK_HEADER_BYTES, "the header has no padding");

static uint32_t fnv1a(uint32_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) { hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U; }
    return hash;
}

// It covers the offset, so that a search is not fooled by a header that lies inside another chunk's data.
static uint32_t header_check(const Header *header, uint64_t offset)
{
    return fnv1a(fnv1a(2166136261U, &offset, sizeof offset), header, offsetof(Header, check));
}

static bool lack_memory(const SlChunkWriter *writer, SlError *err)
{
    return sl_fail(err, "%s: not enough memory to record", writer->output.path.text);
}

static bool flush(SlChunkWriter *writer, SlError *err)
{
    const bool written = sl_output_write(&writer->output, writer->unwritten.data, writer->unwritten.size, err);
    sl_buffer_truncate(&writer->unwritten, 0);
    return written;
}

bool sl_chunk_writer_open(SlChunkWriter *writer, const SlOutput *output, SlError *err)
{
    *writer = (SlChunkWriter){.output = *output, .offset = SL_FIRST_CHUNK, .zstd = ZSTD_createCCtx()};
    sl_buffer_add(&writer->unwritten, SL_RECORDING_MAGIC, SL_MAGIC_BYTES);
    sl_buffer_u32(&writer->unwritten, SL_RECORDING_VERSION);
    if (!writer->zstd || writer->unwritten.failed) { return lack_memory(writer, err); }
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_minMatch, SHORTEST_MATCH);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
    return flush(writer, err);
}

static void free_writer(SlChunkWriter *writer)
{
    ZSTD_freeCCtx(writer->zstd);
    sl_buffer_free(&writer->sizes);
    sl_buffer_free(&writer->unwritten);
}

bool sl_chunk_writer_close(SlChunkWriter *writer, SlError *err)
{
    flush(writer, err); // finishing fails if this did
    free_writer(writer);
    return sl_output_finish(&writer->output, err);
}

void sl_chunk_writer_abandon(SlChunkWriter *writer)
{
    free_writer(writer);
    sl_output_abandon(&writer->output);
}

static bool compress(SlChunkWriter *writer, const void *bytes, size_t size, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {bytes, size, 0};
    for (;;) {
        const size_t start = writer->unwritten.size, room = ZSTD_CStreamOutSize();
        ZSTD_outBuffer output = {sl_buffer_extend(&writer->unwritten, room), room, 0};
        if (!output.dst) { return false; }
        const size_t pending = ZSTD_compressStream2(writer->zstd, &output, &input, directive);
        if (ZSTD_isError(pending)) { return false; }
        sl_buffer_truncate(&writer->unwritten, start + output.pos);
        if (input.pos == size && (pending == 0 || directive == ZSTD_e_continue)) { return true; }
    }
}

// Adds to `unwritten`, and returns the size of the payload, or SIZE_MAX.
static size_t compress_payload(SlChunkWriter *writer, const SlPayload *payload)
{
    int count = 1;
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        if (payload->parts[i].failed) { return SIZE_MAX; }
        if (payload->parts[i].size > 0) { count = i + 1; }
    }
    size_t size_starts[SL_MAX_PARTS + 1] = {0}, total = 0;
    sl_buffer_truncate(&writer->sizes, 0);
    for (int i = 0; i < count; i++) {
        sl_put_varint(&writer->sizes, payload->parts[i].size);
        size_starts[i + 1] = writer->sizes.size;
        total += payload->parts[i].size;
    }
    total += writer->sizes.size;
    if (writer->sizes.failed || total > LARGEST_PAYLOAD) { return SIZE_MAX; }

    ZSTD_CCtx_setPledgedSrcSize(writer->zstd, total);
    for (int i = 0; i < count; i++) {
        const SlBuffer *part = &payload->parts[i];
        const ZSTD_EndDirective after = part->size >= OWN_BLOCK_BYTES ? ZSTD_e_flush : ZSTD_e_continue;
        const size_t size_bytes = size_starts[i + 1] - size_starts[i];
        if (!compress(writer, writer->sizes.data + size_starts[i], size_bytes, ZSTD_e_continue) ||
            !compress(writer, part->data, part->size, i == count - 1 ? ZSTD_e_end : after)) {
            return SIZE_MAX;
        }
    }
    return total;
}

bool sl_chunk_write(SlChunkWriter *writer, SlChunkKind kind, uint64_t link, const SlPayload *payload, SlError *err)
{
    const size_t start = writer->unwritten.size;
    const size_t payload_size =
        sl_buffer_extend(&writer->unwritten, sizeof(Header)) ? compress_payload(writer, payload) : SIZE_MAX;
    if (payload_size == SIZE_MAX) {
        sl_buffer_truncate(&writer->unwritten, start);
        return lack_memory(writer, err);
    }
    const size_t size = writer->unwritten.size - start;
    Header header = {.kind = kind, .stored_size = size - sizeof header, .link = link, .payload_size = payload_size};
    memcpy(header.marker, MARKER, MARKER_BYTES);
    header.check = header_check(&header, writer->offset);
    memcpy(writer->unwritten.data + start, &header, sizeof header);
    writer->offset += size;
    const bool can_wait = !sl_is_frame_chunk(kind) && writer->unwritten.size < GATHERED_BYTES;
    return can_wait || flush(writer, err);
}

void sl_chunk_reader_free(SlChunkReader *reader)
{
    ZSTD_freeDCtx(reader->zstd);
    sl_buffer_free(&reader->stored);
    sl_buffer_free(&reader->payload);
}

static bool parse_header(const SlInputFile *input, const void *bytes, uint64_t offset, SlChunk *chunk)
{
    Header header;
    memcpy(&header, bytes, sizeof header);
    *chunk = (SlChunk){.kind = header.kind,
                       .offset = offset,
                       .end = offset + sizeof header + header.stored_size,
                       .link = header.link,
                       .payload_size = header.payload_size};
    // A layer changes an earlier chunk, and no frame has a higher number than there is room for frames before it.
    const uint64_t highest_link = sl_is_frame_chunk(header.kind) ? offset / sizeof header : offset - 1;
    return memcmp(header.marker, MARKER, MARKER_BYTES) == 0 && header.check == header_check(&header, offset) &&
           header.link <= highest_link && header.payload_size <= LARGEST_PAYLOAD && chunk->end <= input->size;
}

bool sl_chunk_at(const SlInputFile *input, uint64_t offset, SlChunk *chunk)
{
    Header header;
    return offset >= SL_FIRST_CHUNK && sl_input_file_read(input, offset, &header, sizeof header) &&
           parse_header(input, &header, offset, chunk);
}

bool sl_chunk_find(const SlInputFile *input, uint64_t from, uint64_t limit, SlChunk *chunk)
{
    if (from < limit && sl_chunk_at(input, from, chunk)) { return true; }
    for (; from < limit && from + sizeof(Header) <= input->size; from += SEARCH_BYTES) {
        uint8_t window[SEARCH_BYTES + sizeof(Header)];
        const size_t starts = SL_MIN(SL_MIN(limit, input->size - sizeof(Header) + 1) - from, SEARCH_BYTES);
        if (!sl_input_file_read(input, from, window, starts + sizeof(Header) - 1)) { continue; }
        const uint8_t *end = window + starts;
        for (const uint8_t *at = window; (at = memchr(at, MARKER[0], (size_t)(end - at))); at++) {
            if (parse_header(input, at, from + (uint64_t)(at - window), chunk)) { return true; }
        }
    }
    return false;
}

bool sl_chunk_read(SlChunkReader *reader, const SlChunk *chunk, SlParts *parts)
{
    const size_t stored_size = chunk->end - chunk->offset - sizeof(Header), size = chunk->payload_size;
    if (!reader->zstd) { reader->zstd = ZSTD_createDCtx(); }
    void *stored = sl_buffer_resize(&reader->stored, stored_size), *payload = sl_buffer_resize(&reader->payload, size);
    if (!reader->zstd || !stored || !payload) {
        reader->lacked_memory = true;
        return false;
    }
    return sl_input_file_read(reader->input, chunk->offset + sizeof(Header), stored, stored_size) &&
           ZSTD_decompressDCtx(reader->zstd, payload, size, stored, stored_size) == size &&
           sl_parts_split((SlReader){.next = payload, .left = size}, parts);
}
