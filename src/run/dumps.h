// A frame's particles or cells as CSV. A path may be "-".
#pragma once
#include "frame/frame.h"

bool sl_dump_particles(const char *path, const SlFrame *frame, int threads, SlError *err);
bool sl_dump_cells(const char *path, const SlFrame *frame, int threads, SlError *err);
bool sl_dump_heat(const char *path, const SlFrame *frame, int threads, SlError *err); // of one with SL_FRAME_CELSIUS
// Whether a file that starts with this text is such a dump.
bool sl_is_own_particle_dump(const char *start, size_t size);
bool sl_is_own_cell_dump(const char *start, size_t size);
bool sl_is_own_heat_dump(const char *start, size_t size);
