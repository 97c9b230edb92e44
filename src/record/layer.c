#include "record/layer.h"
#include <string.h>

enum { CHECKPOINT_BYTES = 512 << 20 }; // for all of a layer's together

void sl_layer_reader_free(SlLayerReader *layer)
{
    sl_buffer_free(&layer->current.bytes);
    sl_buffer_free(&layer->work.spare);
    for (int i = 0; i < SL_LAYER_CHECKPOINTS; i++) { sl_buffer_free(&layer->checkpoints[i].bytes); }
}

static bool copy_state(SlLayerState *to, const SlLayerState *from)
{
    void *bytes = sl_buffer_resize(&to->bytes, from->bytes.size);
    if (bytes && from->bytes.size) { memcpy(bytes, from->bytes.data, from->bytes.size); }
    to->offset = bytes ? from->offset : 0;
    return bytes;
}

// Whether `current` is, or could be made, the state after that chunk without decoding.
static bool recall(SlLayerReader *layer, uint64_t offset)
{
    if (offset == 0) {
        layer->current.offset = 0;
        return sl_buffer_resize(&layer->current.bytes, 0);
    }
    if (layer->current.offset == offset) { return true; }
    for (int i = 0; i < SL_LAYER_CHECKPOINTS; i++) {
        if (layer->checkpoints[i].offset == offset) { return copy_state(&layer->current, &layer->checkpoints[i]); }
    }
    return false;
}

// Going backward, a checkpoint past `target` has served. Failing that, the earliest is the least missed.
static void leave_checkpoint(SlLayerReader *layer, uint64_t target)
{
    SlLayerState *slot = NULL;
    for (size_t i = 0; i < SL_LAYER_CHECKPOINTS && (i + 1) * layer->current.bytes.size <= CHECKPOINT_BYTES; i++) {
        SlLayerState *candidate = &layer->checkpoints[i];
        if (candidate->offset >= target) { candidate->offset = 0; }
        if (!slot || candidate->offset < slot->offset) { slot = candidate; }
    }
    if (slot) { copy_state(slot, &layer->current); }
}

static bool apply_chunk(SlLayerReader *layer, SlChunkReader *chunks, const SlChunk *chunk)
{
    SlParts parts;
    SlBuffer *state = &layer->current.bytes, *spare = &layer->work.spare;
    spare->failed = false;
    const bool applied = sl_chunk_read(chunks, chunk, &parts) && layer->decode(state, &layer->work, &parts);
    chunks->lacked_memory |= state->failed || spare->failed;
    if (!applied && !chunks->lacked_memory) { layer->damaged = chunk->offset; }
    layer->current.offset = applied ? chunk->offset : 0;
    return applied;
}

bool sl_layer_seek(SlLayerReader *layer, SlChunkReader *chunks, uint64_t offset, bool backward)
{
    SlChunk chain[SL_LONGEST_CHAIN]; // the last to decode comes first
    int count = 0;
    for (uint64_t at = offset; !recall(layer, at); at = chain[count++].link) {
        if (count == SL_LONGEST_CHAIN || at == layer->damaged || !sl_chunk_at(chunks->input, at, &chain[count]) ||
            chain[count].kind != layer->kind) {
            return false;
        }
    }
    for (int next_checkpoint = count / 2; count-- > 0;) {
        if (!apply_chunk(layer, chunks, &chain[count])) { return false; }
        if (backward && count > 0 && count == next_checkpoint) {
            leave_checkpoint(layer, offset);
            next_checkpoint /= 2;
        }
    }
    return true;
}
