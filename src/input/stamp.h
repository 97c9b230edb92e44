// A rectangle of cells that was copied out of a world. It knows materials by name, so it fits any world.
#pragma once
#include "frame/frame.h"

// Cells from (left, top) to (right, bottom), both included.
typedef struct SlCellBox {
    int left, top, right, bottom;
} SlCellBox;

// Starts as {0}, which is no stamp.
typedef struct SlStamp {
    int columns, rows;
    uint8_t *cells; // each is an index of `names`; 0 is empty
    char names[SL_MAX_MATERIALS][SL_NAME_SIZE];
} SlStamp;

void sl_stamp_free(SlStamp *stamp);
// These replace the stamp, or fail and leave it alone. The box lies inside the grid.
bool sl_stamp_copy(SlStamp *stamp, const SlFrame *frame, SlCellBox box);
bool sl_stamp_read(SlStamp *stamp, const char *text, size_t size, const char *path, SlBuffer *messages);
bool sl_stamp_turn(SlStamp *stamp); // a quarter, clockwise
void sl_stamp_flip(SlStamp *stamp, bool upside_down);

bool sl_is_stamp_text(const char *text);
void sl_stamp_write(const SlStamp *stamp, SlBuffer *text);

// Visits boxes of one material each that together cover all but the empty cells. `material` is an index of `names`.
typedef void SlVisitStampBox(void *context, SlCellBox box, int material);
void sl_stamp_visit(const SlStamp *stamp, SlVisitStampBox *visit, void *context);
