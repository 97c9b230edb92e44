#include "record/entry.h"
#include "base/common.h"

enum {
    NEARBY_FRAMES = 8, // walking over these is quicker than halving
    TAIL_BYTES = 64 << 10,
};

enum { PART_FIELDS, PART_LAYERS, PART_JOURNAL };

static void put_layers(const SlEntry *entry, SlBuffer *list)
{
    uint64_t count = 0;
    for (int kind = 0; kind < SL_CHUNK_KINDS; kind++) { count += entry->chunks[kind] != 0; }
    sl_put_varint(list, count);
    for (int kind = 0; kind < SL_CHUNK_KINDS; kind++) {
        if (entry->chunks[kind] == 0) { continue; }
        sl_put_varint(list, (uint64_t)kind);
        sl_put_varint(list, entry->chunks[kind]);
    }
}

bool sl_entry_write(SlChunkWriter *writer, SlChunkKind kind, const SlEntry *entry, SlPayload *payload, SlError *err)
{
    sl_payload_clear(payload);
    SlBuffer *fields = &payload->parts[PART_FIELDS];
    sl_put_varint(fields, entry->seed);
    sl_put_varint(fields, entry->step);
    sl_put_varint(fields, entry->edition);
    sl_put_varint(fields, (uint64_t)(entry->number - entry->last_exact));
    put_layers(entry, &payload->parts[PART_LAYERS]);
    sl_buffer_add(&payload->parts[PART_JOURNAL], entry->journal.next, entry->journal.left);
    return sl_chunk_write(writer, kind, (uint64_t)entry->number, payload, err);
}

// A layer that a later release added is passed over, and the frame plays without it.
static bool take_layers(SlReader *list, const SlChunk *chunk, SlEntry *entry)
{
    for (uint64_t count = sl_take_varint(list, list->left); count > 0 && !list->failed; count--) {
        const uint64_t kind = sl_take_varint(list, UINT8_MAX), offset = sl_take_varint(list, chunk->offset);
        if (kind < SL_CHUNK_KINDS) { entry->chunks[kind] = offset; }
    }
    return !list->failed && list->left == 0;
}

// Version 1 has no list and no journal: the offsets of the first six kinds follow the fields.
static void take_layers_of_version_1(SlReader *fields, const SlChunk *chunk, SlEntry *entry)
{
    for (int kind = 0; kind <= SL_CHUNK_STATE; kind++) { entry->chunks[kind] = sl_take_varint(fields, chunk->offset); }
}

bool sl_entry_read(SlChunkReader *reader, const SlChunk *chunk, SlEntry *entry)
{
    SlParts parts;
    if (!sl_chunk_read(reader, chunk, &parts)) { return false; }
    SlReader *fields = &parts.parts[PART_FIELDS];
    *entry = (SlEntry){.number = (int64_t)chunk->link, .journal = parts.parts[PART_JOURNAL]};
    entry->seed = sl_take_varint(fields, UINT64_MAX);
    entry->step = sl_take_varint(fields, INT64_MAX);
    entry->edition = sl_take_varint(fields, UINT64_MAX);
    entry->last_exact = entry->number - (int64_t)sl_take_varint(fields, chunk->link + 1);
    if (reader->is_version_1) {
        take_layers_of_version_1(fields, chunk, entry);
        return sl_parts_used_up(&parts);
    }
    return !fields->failed && fields->left == 0 && take_layers(&parts.parts[PART_LAYERS], chunk, entry);
}

// The first frame chunk at or after `from` that starts before `limit`.
static bool next_frame(const SlInputFile *input, uint64_t from, uint64_t limit, SlChunk *chunk)
{
    for (; sl_chunk_find(input, from, limit, chunk); from = chunk->end) {
        if (sl_is_frame_chunk(chunk->kind)) { return true; }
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

bool sl_entry_find(const SlInputFile *input, const SlChunk *last, int64_t number, SlChunk *chunk, SlFrameRange *missing)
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
