#include "record/frame_writer.h"
#include "platform/output_file.h"
#include "record/entry.h"
#include "record/layer_table.h"
#include <stdlib.h>

// When a layer gets a key. Weights are in multiples of its last key.
enum {
    KEY_CHANGES = 4,      // once its changes weigh this much, so that seeking is quick,
    KEY_EXPOSURE = 64,    // or once the file has grown by this much, so that damage to one key loses little;
    KEY_FRAMES = 50,      // but not within so many frames,
    KEY_EARLY_RATIO = 12, // unless its changes weigh so much that a key adds little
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
    SlEntry entry;    // of the frame that was written last
    SlBuffer journal; // that frame's, encoded
    Chain chains[SL_CHUNK_KINDS];
    SlEncoder encoders[SL_CHUNK_KINDS];
    uint64_t exact_start, exact_end; // of the last frame with an exact state, in the file

    const SlRecipe *recipe; // retained, so that a pointer tells whether the next frame has the same
    const SlFrameCells *cells;
};

static void free_writer(SlFrameWriter *writer)
{
    sl_payload_free(&writer->payload);
    sl_recipe_release(writer->recipe);
    sl_frame_cells_release(writer->cells);
    for (int kind = 0; kind < SL_CHUNK_KINDS; kind++) { sl_encoder_free(&writer->encoders[kind]); }
    sl_buffer_free(&writer->journal);
    free(writer);
}

static void abandon(SlFrameWriter *writer)
{
    sl_chunk_writer_abandon(&writer->chunks);
    free_writer(writer);
}

SlFrameWriter *sl_frame_writer_open(SlOutput *output, SlError *err)
{
    SlSimd simd = SL_SIMD_BASELINE;
    const bool chosen = sl_simd_choose(&simd, err);
    SlFrameWriter *writer = chosen ? calloc(1, sizeof *writer) : NULL;
    if (!writer) {
        if (chosen) { sl_fail(err, "%s: not enough memory to record", output->path.text); }
        sl_output_abandon(output);
        return NULL;
    }
    writer->entry = (SlEntry){.number = -1, .last_exact = -1};
    for (int kind = 0; kind < SL_CHUNK_KINDS; kind++) { writer->encoders[kind].simd = simd; }
    if (sl_chunk_writer_open(&writer->chunks, output, err)) { return writer; }
    abandon(writer);
    return NULL;
}

bool sl_frame_writer_close(SlFrameWriter *writer, SlError *err)
{
    const bool closed = sl_chunk_writer_close(&writer->chunks, err);
    free_writer(writer);
    return closed;
}

static bool is_shared_with_last_frame(const SlFrameWriter *writer, const SlFrame *frame, SlLayerHome home)
{
    return home == SL_IN_RECIPE ? frame->recipe == writer->recipe
                                : home == SL_IN_CELLS && frame->cells == writer->cells;
}

static bool lack_memory(const SlFrameWriter *writer, SlError *err)
{
    return sl_fail(err, "%s: not enough memory to record", writer->chunks.output.path.text);
}

static bool is_key_due(const SlFrameWriter *writer, const Chain *chain)
{
    if (writer->entry.number - chain->key_frame < KEY_FRAMES) {
        return chain->change_bytes >= KEY_EARLY_RATIO * chain->key_bytes;
    }
    return chain->length == SL_LONGEST_CHAIN || chain->change_bytes >= KEY_CHANGES * chain->key_bytes ||
           writer->chunks.offset - chain->key_offset >= KEY_EXPOSURE * chain->key_bytes;
}

static bool write_layer(SlFrameWriter *writer, const SlFrame *frame, const SlLayerCodec *codec, SlError *err)
{
    const SlChunkKind layer = codec->kind;
    const bool is_shared = is_shared_with_last_frame(writer, frame, codec->home);
    uint64_t *latest = &writer->entry.chunks[layer];
    Chain *chain = &writer->chains[layer];
    if (is_shared ? *latest == 0 : !codec->is_in(frame)) {
        *latest = 0;
        return true;
    }
    // A frame with an exact state needs no earlier chunk, so that no earlier damage can stop it being resumed.
    // No frame plays without the recipe, so even a run that is soon killed has a spare copy.
    const bool is_spare = layer == SL_CHUNK_RECIPE && writer->entry.number == SL_SPARE_RECIPE_FRAME;
    const bool key = *latest == 0 || frame->state.size > 0 || is_spare || is_key_due(writer, chain);
    if (is_shared && !key) { return true; }
    sl_payload_clear(&writer->payload);
    const SlEncoding encoding = codec->encode(&writer->encoders[layer], frame, key, &writer->payload);
    if (encoding == SL_ENCODED_NOTHING) { return true; }
    if (encoding == SL_ENCODED_NO_MEMORY) { return lack_memory(writer, err); }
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
    for (int i = 0; sl_layer_codec(i); i++) {
        if (!write_layer(writer, frame, sl_layer_codec(i), err)) { return false; }
    }
    sl_recipe_release(writer->recipe);
    sl_frame_cells_release(writer->cells);
    writer->recipe = sl_recipe_retain(frame->recipe);
    writer->cells = sl_frame_cells_retain(frame->cells);
    writer->entry.edition = writer->encoders[SL_CHUNK_RECIPE].edition;
    writer->entry.seed = frame->seed;
    writer->entry.step = frame->step;
    return write_state(writer, frame, err);
}

bool sl_frame_writer_add(SlFrameWriter *writer, const SlFrame *frame, const SlJournal *journal, SlError *err)
{
    const uint64_t start = writer->chunks.offset;
    writer->entry.number++;
    if (!write_contents(writer, frame, err)) { return false; }
    if (frame->state.size > 0) {
        writer->exact_start = start;
        writer->exact_end = writer->chunks.offset;
    }
    sl_buffer_truncate(&writer->journal, 0);
    sl_journal_encode(journal, &writer->encoders[SL_CHUNK_RECIPE].state, &writer->journal);
    if (writer->journal.failed) { return lack_memory(writer, err); }
    writer->entry.journal = (SlReader){.next = writer->journal.data, .left = writer->journal.size};
    return sl_entry_write(&writer->chunks, SL_CHUNK_FRAME, &writer->entry, &writer->payload, err);
}

double sl_frame_writer_growth(const SlFrameWriter *writer)
{
    const uint64_t exact_bytes = SL_MAX(writer->exact_end - writer->exact_start, 1);
    return (double)(writer->chunks.offset - writer->exact_end) / (double)exact_bytes;
}

bool sl_frame_writer_finish(SlFrameWriter *writer, const SlFrame *last, SlError *err)
{
    if (writer->entry.number < 0) { return true; }
    if (last && !writer->entry.chunks[SL_CHUNK_STATE] && !write_contents(writer, last, err)) { return false; }
    return sl_entry_write(&writer->chunks, SL_CHUNK_END, &writer->entry, &writer->payload, err);
}

bool sl_write_saved_world(const char *path, const SlFrame *frame, SlError *err)
{
    SlOutput output;
    return sl_output_start(&output, path, err) && sl_output_saved_world(&output, frame, err);
}

bool sl_output_saved_world(SlOutput *output, const SlFrame *frame, SlError *err)
{
    SlFrameWriter *writer = sl_frame_writer_open(output, err);
    if (!writer) { return false; }
    if (sl_frame_writer_add(writer, frame, &(SlJournal){0}, err) && sl_frame_writer_finish(writer, frame, err)) {
        return sl_frame_writer_close(writer, err);
    }
    abandon(writer);
    return false;
}
