#include "fuzz/loose.h"
#include "recipe/recipe.h"
#include "record/story.h"
#include "support/testing.h"
#include <string.h>

enum { MOST_CHUNKS = 256, LAYERS_PART = 1 };

// Where each chunk lies. The first stands for none, and is 0.
typedef struct Places {
    uint64_t offsets[MOST_CHUNKS];
    uint64_t count;
} Places;

typedef uint64_t Translate(const Places *places, uint64_t value);

static uint64_t to_offset(const Places *places, uint64_t index) { return places->offsets[index % places->count]; }

static uint64_t to_index(const Places *places, uint64_t offset)
{
    uint64_t index = 0;
    while (index < places->count && places->offsets[index] != offset) { index++; }
    return index;
}

static void copy_parts(SlChunkKind kind, SlParts parts, const Places *places, Translate *translate, SlPayload *payload)
{
    sl_payload_clear(payload);
    SlReader *fields = &parts.parts[LAYERS_PART]; // a count, then each kind and its offset
    for (int i = 0; sl_is_frame_chunk(kind) && fields->left > 0 && !fields->failed; i++) {
        const uint64_t value = sl_take_varint(fields, UINT64_MAX);
        sl_put_varint(&payload->parts[LAYERS_PART], i == 0 || i % 2 == 1 ? value : translate(places, value));
    }
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        if (parts.parts[i].next) { sl_buffer_add(&payload->parts[i], parts.parts[i].next, parts.parts[i].left); }
    }
}

// Turns the first mark in a recipe's chunk into the built-in materials, or the reverse.
static void swap_materials(SlPayload *payload, bool to_mark)
{
    SlBuffer mark = {0}, materials = {0}, swapped = {0}, *part = &payload->parts[1];
    SlError err;
    sl_buffer_printf(&mark, "<materials>");
    require(sl_buffer_add_file(&materials, sl_bundled_path("res/materials.json").text, SL_MAX_RECIPE_BYTES, &err));
    const SlBuffer *from = to_mark ? &materials : &mark, *to = to_mark ? &mark : &materials;
    const char *found = find_bytes(part, from->data, from->size);
    if (found) {
        const size_t before = (size_t)(found - part->data);
        sl_buffer_add(&swapped, part->data, before);
        sl_buffer_add(&swapped, to->data, to->size);
        sl_buffer_add(&swapped, found + from->size, part->size - before - from->size);
        sl_buffer_swap(part, &swapped);
    }
    sl_buffer_free(&mark);
    sl_buffer_free(&materials);
    sl_buffer_free(&swapped);
}

void write_from_loose(SlReader loose, const char *path)
{
    SlChunkWriter writer = open_chunk_writer(path);
    SlPayload payload = {0};
    Places places = {.count = 1};
    SlError err;
    while (loose.left > 0 && !loose.failed && places.count < MOST_CHUNKS) {
        const SlChunkKind kind = sl_reader_u8(&loose);
        const uint64_t link = sl_reader_u8(&loose), stated_size = sl_reader_u32(&loose), offset = writer.offset;
        const size_t size = SL_MIN(stated_size, loose.left);
        SlParts parts;
        const SlReader bytes = {.next = sl_reader_take(&loose, size), .left = size};
        if (!sl_parts_split(bytes, &parts)) { parts = (SlParts){.parts = {bytes}}; }
        copy_parts(kind, parts, &places, to_offset, &payload);
        if (kind == SL_CHUNK_RECIPE) { swap_materials(&payload, false); }
        require(
            sl_chunk_write(&writer, kind, sl_is_frame_chunk(kind) ? link : to_offset(&places, link), &payload, &err));
        places.offsets[places.count++] = offset;
    }
    require(sl_chunk_writer_close(&writer, &err));
    sl_payload_free(&payload);
}

static void add_payload(const SlPayload *payload, SlBuffer *loose)
{
    SlBuffer bytes = {0};
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        sl_put_varint(&bytes, payload->parts[i].size);
        sl_buffer_add(&bytes, payload->parts[i].data, payload->parts[i].size);
    }
    sl_buffer_u32(loose, (uint32_t)bytes.size);
    sl_buffer_add(loose, bytes.data, bytes.size);
    sl_buffer_free(&bytes);
}

void read_as_loose(const char *path, SlBuffer *loose)
{
    SlInputFile input;
    SlError err;
    require(sl_input_file_open(&input, path, &err));
    SlChunkReader reader = {.input = &input};
    SlPayload payload = {0};
    Places places = {.count = 1};
    for (SlChunk chunk = {.end = SL_FIRST_CHUNK}; sl_chunk_at(&input, chunk.end, &chunk);) {
        SlParts parts;
        require(places.count < MOST_CHUNKS && sl_chunk_read(&reader, &chunk, &parts));
        copy_parts(chunk.kind, parts, &places, to_index, &payload);
        if (chunk.kind == SL_CHUNK_RECIPE) { swap_materials(&payload, true); }
        sl_buffer_u8(loose, (uint8_t)chunk.kind);
        sl_buffer_u8(loose, (uint8_t)(sl_is_frame_chunk(chunk.kind) ? chunk.link : to_index(&places, chunk.link)));
        add_payload(&payload, loose);
        places.offsets[places.count++] = chunk.offset;
    }
    sl_payload_free(&payload);
    sl_chunk_reader_free(&reader);
    sl_input_file_close(&input);
}
