// The CSV of --log: a row of counts every few steps, written as the run goes.
#pragma once
#include "frame/frame.h"

typedef struct SlLog SlLog;

// Claims the file, which may be "-", and leaves what it holds until the first row. Returns NULL with `err` set.
// `expects_cells` gives a world that has no grid yet the columns of its materials all the same.
SlLog *sl_log_open(const char *path, int64_t every, bool expects_cells, SlError *err);
bool sl_log_wants(const SlLog *log, uint64_t step);
// The first frame settles the columns. Later ones are matched to them by name.
bool sl_log_add(SlLog *log, const SlFrame *frame, SlError *err);
bool sl_log_close(SlLog *log, SlError *err); // Accepts NULL.
// Whether a file that starts with this text is the log of a recipe with these species.
bool sl_is_own_log(const char *start, const SlRecipe *recipe);
