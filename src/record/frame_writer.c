#include "record/frame_writer.h"
#include "record/byte_codec.h"
#include "record/cell_codec.h"
#include "record/entry.h"
#include "record/tracks.h"
#include <stdlib.h>

// When a layer gets a key. Weights are in multiples of its last key.
enum {
    KEY_CHANGES = 4,   // once its changes weigh this much, so that seeking is quick,
    KEY_EXPOSURE = 64, // or once the file has grown by this much, so that damage to one key loses little;
    KEY_FRAMES = 50,   // but not within so many frames,
    KEY_BARGAIN = 12,  // unless its changes weigh so much that a key adds little
};

// What is known of a layer's chunks since its key.
typedef struct Chain {
    int length;
    int64_t key_frame;
    uint64_t key_offset, key_bytes, change_bytes;
} Chain;

struct SlFrameWriter {
    SlChunkWriter chunks;
    SlPayload payload;
    SlEntry entry; // of the frame that was written last
    Chain chains[SL_LAYER_COUNT];

    const SlRecipe *recipe; // retained, so that a pointer tells whether the next frame has the same
    const SlCells *cells;
    SlTrackEncoder tracks;
    SlCellEncoder grid;
    SlBuffer packed_recipe, smoke, wind, bytes;
};

SlFrameWriter *sl_frame_writer_open(const char *path, SlError *err)
{
    SlFrameWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        sl_fail(err, "%s: not enough memory to record", path);
        return NULL;
    }
    writer->entry = (SlEntry){.number = -1, .last_exact = -1};
    const bool chosen = sl_simd_choose(&writer->grid.simd, err);
    writer->tracks.simd = writer->grid.simd;
    if (chosen && sl_chunk_writer_open(&writer->chunks, path, err)) { return writer; }
    SlError ignored;
    sl_frame_writer_close(writer, &ignored);
    return NULL;
}

bool sl_frame_writer_close(SlFrameWriter *writer, SlError *err)
{
    const bool closed = sl_chunk_writer_close(&writer->chunks, err);
    sl_payload_free(&writer->payload);
    sl_recipe_release(writer->recipe);
    sl_cells_release(writer->cells);
    sl_track_encoder_free(&writer->tracks);
    sl_cell_encoder_free(&writer->grid);
    sl_buffer_free(&writer->packed_recipe);
    sl_buffer_free(&writer->smoke);
    sl_buffer_free(&writer->wind);
    sl_buffer_free(&writer->bytes);
    free(writer);
    return closed;
}

static bool has_layer(const SlFrameWriter *writer, const SlFrame *frame, SlChunkKind layer)
{
    switch (layer) {
    case SL_CHUNK_PARTICLES: return frame->particles.count > 0;
    case SL_CHUNK_CELLS: return frame->cells;
    case SL_CHUNK_SMOKE:
        return frame->cells &&
               (frame->cells == writer->cells ? writer->entry.chunks[layer] : sl_cells_have_smoke(frame->cells));
    case SL_CHUNK_WIND: return frame->cells && frame->wind;
    default: return true;
    }
}

static SlEncoding encode_layer(SlFrameWriter *writer, const SlFrame *frame, SlChunkKind layer, bool key)
{
    SlPayload *payload = &writer->payload;
    SlBuffer *bytes = &writer->bytes;
    const SlCells *cells = frame->cells;
    sl_payload_clear(payload);
    switch (layer) {
    case SL_CHUNK_RECIPE:
        if (!key && frame->recipe == writer->recipe) { return SL_ENCODED_NOTHING; }
        sl_buffer_truncate(bytes, 0);
        sl_recipe_pack(frame->recipe, bytes);
        writer->entry.edition += !sl_buffer_equal(bytes, &writer->packed_recipe);
        return sl_bytes_encode(&writer->packed_recipe, bytes, key, payload);
    case SL_CHUNK_PARTICLES: return sl_tracks_encode(&writer->tracks, frame, key, payload);
    case SL_CHUNK_CELLS:
        return !key && cells == writer->cells ? SL_ENCODED_NOTHING
                                              : sl_cells_encode(&writer->grid, cells, key, payload);
    case SL_CHUNK_SMOKE:
        if (!key && cells == writer->cells) { return SL_ENCODED_NOTHING; }
        if (!sl_buffer_resize(bytes, sl_air_area(cells))) { return SL_ENCODED_NO_MEMORY; }
        sl_smoke_to_levels(cells->smoke, sl_air_area(cells), (uint8_t *)bytes->data);
        return sl_bytes_encode(&writer->smoke, bytes, key, payload);
    default:
        if (!sl_buffer_resize(bytes, 2 * sl_air_area(cells))) { return SL_ENCODED_NO_MEMORY; }
        sl_wind_to_levels(frame->wind, sl_air_area(cells), (int8_t *)bytes->data);
        return sl_bytes_encode(&writer->wind, bytes, key, payload);
    }
}

static bool is_key_due(const SlFrameWriter *writer, const Chain *chain)
{
    if (writer->entry.number - chain->key_frame < KEY_FRAMES) {
        return chain->change_bytes >= KEY_BARGAIN * chain->key_bytes;
    }
    return chain->length == SL_LONGEST_CHAIN || chain->change_bytes >= KEY_CHANGES * chain->key_bytes ||
           writer->chunks.offset - chain->key_offset >= KEY_EXPOSURE * chain->key_bytes;
}

static bool write_layer(SlFrameWriter *writer, const SlFrame *frame, SlChunkKind layer, SlError *err)
{
    uint64_t *latest = &writer->entry.chunks[layer];
    Chain *chain = &writer->chains[layer];
    if (!has_layer(writer, frame, layer)) {
        *latest = 0;
        return true;
    }
    // A frame with an exact state needs no earlier chunk, so that no earlier damage can stop it being resumed.
    // No frame plays without the recipe, so even a run that is soon killed has a spare copy.
    const bool is_spare = layer == SL_CHUNK_RECIPE && writer->entry.number == SL_SPARE_RECIPE_FRAME;
    const bool key = *latest == 0 || frame->state.size > 0 || is_spare || is_key_due(writer, chain);
    const SlEncoding encoding = encode_layer(writer, frame, layer, key);
    if (encoding == SL_ENCODED_NOTHING) { return true; }
    if (encoding == SL_ENCODED_NO_MEMORY) {
        return sl_fail(err, "%s: not enough memory to record", writer->chunks.path.text);
    }
    const uint64_t offset = writer->chunks.offset, base = encoding == SL_ENCODED_KEY ? 0 : *latest;
    if (!sl_chunk_write(&writer->chunks, layer, base, &writer->payload, err)) { return false; }
    const uint64_t bytes = writer->chunks.offset - offset;
    if (base) {
        chain->length++;
        chain->change_bytes += bytes;
    } else {
        *chain = (Chain){.length = 1, .key_frame = writer->entry.number, .key_offset = offset, .key_bytes = bytes};
    }
    *latest = offset;
    return true;
}

static bool write_state(SlFrameWriter *writer, const SlFrame *frame, SlError *err)
{
    writer->entry.chunks[SL_CHUNK_STATE] = frame->state.size > 0 ? writer->chunks.offset : 0;
    if (frame->state.size == 0) { return true; }
    writer->entry.last_exact = writer->entry.number;
    uint64_t hash = frame->hash;
    const SlPayload borrowed = {{{.data = (char *)&hash, .size = sizeof hash}, frame->state}};
    return sl_chunk_write(&writer->chunks, SL_CHUNK_STATE, 0, &borrowed, err);
}

static bool write_contents(SlFrameWriter *writer, const SlFrame *frame, SlError *err)
{
    for (SlChunkKind layer = 0; layer < SL_LAYER_COUNT; layer++) {
        if (!write_layer(writer, frame, layer, err)) { return false; }
    }
    sl_recipe_release(writer->recipe);
    sl_cells_release(writer->cells);
    writer->recipe = sl_recipe_retain(frame->recipe);
    writer->cells = sl_cells_retain(frame->cells);
    writer->entry.seed = frame->seed;
    writer->entry.step = frame->step;
    return write_state(writer, frame, err);
}

bool sl_frame_writer_add(SlFrameWriter *writer, const SlFrame *frame, SlError *err)
{
    writer->entry.number++;
    return write_contents(writer, frame, err) &&
           sl_entry_write(&writer->chunks, SL_CHUNK_FRAME, &writer->entry, &writer->payload, err);
}

bool sl_frame_writer_finish(SlFrameWriter *writer, const SlFrame *last, SlError *err)
{
    if (writer->entry.number < 0) { return true; }
    if (last && !writer->entry.chunks[SL_CHUNK_STATE] && !write_contents(writer, last, err)) { return false; }
    return sl_entry_write(&writer->chunks, SL_CHUNK_END, &writer->entry, &writer->payload, err);
}
