// The layers that a frame is recorded in. A new one needs a chunk kind of its own, a row in the table, and its codec.
#pragma once
#include "frame/frame.h"
#include "record/chunk.h"

// Where a layer's contents lie. Frames share a recipe and cells until those change, which spares encoding and showing.
typedef enum SlLayerHome { SL_IN_RECIPE, SL_IN_CELLS, SL_IN_FRAME } SlLayerHome;

typedef struct SlLayerCodec {
    SlChunkKind kind;
    SlLayerHome home;
    bool (*is_in)(const SlFrame *frame);
    SlEncoding (*encode)(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
    SlDecoder *decode;
    // Each puts a decoded `state` in its home, and fails where it does not fit the recipe. `state` is empty where the
    // frame lacks the layer. The recipe has neither, because the reader starts from it.
    bool (*show_in_cells)(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err);
    bool (*show_in_frame)(const SlBuffer *state, SlFrame *frame, SlError *err);
} SlLayerCodec;

// In the order in which they are written and shown; NULL past the last.
const SlLayerCodec *sl_layer_codec(int index);
