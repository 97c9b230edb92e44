// A back end that hands over to the CPU when the one inside it gives out, as when a world outgrows the card's memory.
#pragma once
#include "world/world.h"

// Takes `inner`, which may be NULL with `err` set; so is the result then. If it hands over, it writes why to `reason`,
// which must outlive it.
SlBackend *sl_safety_net_create(SlBackend *inner, const SlWorldDesc *desc, SlError *reason, SlError *err);
