// Keeps track of a creature: the particles that were together where it was picked.
#pragma once
#include "frame/frame.h"
#include "render/camera.h"

enum { SL_MAX_FOLLOWED = 256 };

typedef struct SlFollow {
    uint32_t ids[SL_MAX_FOLLOWED];
    int count;
    SlPoint focus; // the middle of them
} SlFollow;

// Both need a frame with host particles, and return false where there is nothing to follow.
bool sl_follow_pick(SlFollow *follow, const SlFrame *frame, SlPoint near);
bool sl_follow_update(SlFollow *follow, const SlFrame *frame);

// The shortest way from one point to another, across wrapped edges too.
SlPoint sl_world_offset(const SlRecipe *recipe, SlPoint from, SlPoint to);
