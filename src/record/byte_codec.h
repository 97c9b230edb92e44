// Layers that are plain bytes (the recipe, smoke, wind and camera), stored as differences from the bytes before.
#pragma once
#include "frame/frame.h"
#include "record/payload.h"

// Fills a payload with the change from `old` to `now`. Fails without memory.
bool sl_bytes_describe(const SlBuffer *old, const SlBuffer *now, SlPayload *payload);
// The reverse: fills `now`.
bool sl_bytes_apply(const SlBuffer *old, SlParts *parts, SlBuffer *now);
SlDecoder sl_bytes_decode;

SlEncoding sl_recipe_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
SlEncoding sl_heat_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
bool sl_heat_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err);
// The air only has to look right, so it is rounded to levels that change seldom.
SlEncoding sl_smoke_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
bool sl_smoke_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err);
SlEncoding sl_wind_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
bool sl_wind_show(const SlBuffer *state, SlFrame *frame, SlError *err);
SlEncoding sl_camera_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
bool sl_camera_show(const SlBuffer *state, SlFrame *frame, SlError *err);
