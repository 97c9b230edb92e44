// The particles' optional columns, exactly: ages, energy, bonds and genes.
#pragma once
#include "frame/frame.h"
#include "record/payload.h"

SlEncoding sl_columns_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload);
SlDecoder sl_columns_decode;
// Once the frame has its particles.
bool sl_columns_show(const SlBuffer *state, SlFrame *frame, SlError *err);
