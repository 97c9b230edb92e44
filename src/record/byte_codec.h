// Layers that are plain bytes (the recipe, smoke and wind), stored as differences from the bytes before.
#pragma once
#include "record/payload.h"
#include "world/frame.h"

// Compares `bytes` with `state`, those that were encoded last, and then swaps the two.
SlEncoding sl_bytes_encode(SlBuffer *state, SlBuffer *bytes, bool key, SlPayload *payload);
SlDecoder sl_bytes_decode;

// The air only has to look right, so it is rounded to levels that change seldom.
void sl_smoke_to_levels(const uint8_t *smoke, size_t count, uint8_t *levels);
void sl_smoke_from_levels(const uint8_t *levels, size_t count, uint8_t *smoke);
// `wind` has `count` pairs; the levels are all the x and then all the y.
void sl_wind_to_levels(const float *wind, size_t count, int8_t *levels);
void sl_wind_from_levels(const int8_t *levels, size_t count, float *wind);
