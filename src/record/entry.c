#include "record/entry.h"
#include "base/common.h"

enum {
    NEARBY_FRAMES = 8, // walking over these is quicker than halving
    TAIL_BYTES = 64 << 10,
};

bool sl_entry_write(SlChunkWriter *writer, SlChunkKind kind, const SlEntry *entry, SlPayload *payload, SlError *err)
{
    sl_payload_clear(payload);
    SlBuffer *fields = &payload->parts[0];
    sl_put_varint(fields, entry->seed);
    sl_put_varint(fields, entry->step);
    sl_put_varint(fields, entry->edition);
    sl_put_varint(fields, (uint64_t)(entry->number - entry->last_exact));
    for (int i = 0; i < SL_COUNT_OF(entry->chunks); i++) { sl_put_varint(fields, entry->chunks[i]); }
    return sl_chunk_write(writer, kind, (uint64_t)entry->number, payload, err);
}

bool sl_entry_read(SlChunkReader *reader, const SlChunk *chunk, SlEntry *entry)
{
    SlParts parts;
    if (!sl_chunk_read(reader, chunk, &parts)) { return false; }
    SlReader *fields = &parts.parts[0];
    entry->number = (int64_t)chunk->link;
    entry->seed = sl_take_varint(fields, UINT64_MAX);
    entry->step = sl_take_varint(fields, INT64_MAX);
    entry->edition = sl_take_varint(fields, UINT64_MAX);
    entry->last_exact = entry->number - (int64_t)sl_take_varint(fields, chunk->link + 1);
    for (int i = 0; i < SL_COUNT_OF(entry->chunks); i++) { entry->chunks[i] = sl_take_varint(fields, chunk->offset); }
    return sl_parts_used_up(&parts);
}

// The first frame chunk at or after `from` that starts before `limit`.
static bool next_frame(const SlInput *input, uint64_t from, uint64_t limit, SlChunk *chunk)
{
    for (; sl_chunk_find(input, from, limit, chunk); from = chunk->end) {
        if (chunk->kind == SL_CHUNK_FRAME || chunk->kind == SL_CHUNK_END) { return true; }
    }
    return false;
}

bool sl_entry_find_last(SlChunkReader *reader, SlChunk *chunk)
{
    bool found = false;
    for (uint64_t limit = reader->input->size; !found && limit > 0;) {
        const uint64_t start = limit - SL_MIN(limit, TAIL_BYTES);
        SlChunk next;
        for (uint64_t from = start; next_frame(reader->input, from, limit, &next); from = next.end) {
            SlEntry entry;
            if (!sl_entry_read(reader, &next, &entry)) { continue; }
            *chunk = next;
            found = true;
        }
        limit = start;
    }
    return found;
}

bool sl_entry_find(const SlInput *input, const SlChunk *last, int64_t number, SlChunk *chunk, SlFrameRange *missing)
{
    uint64_t low = SL_FIRST_CHUNK, high = last->offset;
    *missing = (SlFrameRange){0, (int64_t)last->link - 1};
    for (SlChunk seen = *chunk;;) {
        const int64_t seen_number = (int64_t)seen.link;
        if (seen.offset && seen_number == number) {
            *chunk = seen;
            return true;
        }
        if (seen.offset && seen_number < number) {
            low = seen.end;
            missing->first = seen_number + 1;
        } else if (seen.offset) {
            high = SL_MIN(high, seen.offset);
            missing->last = seen_number - 1;
        }
        if (low >= high) { return false; }
        const uint64_t probe = number - missing->first < NEARBY_FRAMES ? low : low + (high - low) / 2;
        if (!next_frame(input, probe, high, &seen)) { seen = (SlChunk){0}; }
        if (!seen.offset || (int64_t)seen.link > number) { high = probe; }
    }
}
