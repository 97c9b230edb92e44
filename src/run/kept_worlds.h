// The folder of worlds that were kept unasked. Several runs may use it at once.
#pragma once
#include "frame/frame.h"
#include "platform/output_file.h"

enum { SL_KEPT_WORLDS = 10, SL_KEPT_DAYS = 30 };

SlPath sl_kept_worlds_folder(void);
bool sl_is_kept_world(const char *path);
// Replaces the file at `path` with the frame, which has an exact state. An empty `path` is given a new name, and stays
// empty on failure; kept worlds that are older than SL_KEPT_DAYS then go, but for the newest SL_KEPT_WORLDS.
bool sl_kept_world_write(SlPath *path, const SlFrame *frame, SlError *err);
// If `path` is a kept world, stops it from being removed until `hold` is abandoned, and returns true.
bool sl_kept_world_hold(SlOutput *hold, const char *path);
