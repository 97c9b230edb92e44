// The cursor, and what it places.
#pragma once
#include "input/brush.h"
#include "run/session.h"
#include "terminal/mosaic.h"

typedef struct SlCursor {
    float x, y; // as shares of the world's width and height, so that the cursor keeps its place when that changes
    SlBrush brush;
    int diameter; // of every tool: in pixels of the picture, or in cells where those are larger
    bool has_painted;
    double last_stroke; // when, if the next may join it in one undo step; else 0
} SlCursor;

// What the brush holds and where it is, for showing.
typedef struct SlCursorView {
    const char *name;
    char symbol;
    int column, row; // in cells
    int diameter;
    SlMarker marker;
} SlCursorView;

SlCursor sl_cursor_default(void);
// These need a picture that has a frame.
SlCursorView sl_cursor_view(const SlCursor *cursor, const SlMosaic *picture);
// Returns false, having done nothing but end the stroke, for a control that is not about the brush.
bool sl_cursor_control(SlCursor *cursor, const SlMosaic *picture, const SlBinding *binding, SlSession *session);
// Paints from the cursor to a character of the screen, or only there if the stroke `starts`.
void sl_cursor_drag(SlCursor *cursor, const SlMosaic *picture, int column, int row, bool starts, SlSession *session);
