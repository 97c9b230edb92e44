// Small pictures made of strokes, sharp at any scale.
#pragma once
#include "widgets/ui.h"

typedef enum SlIcon {
    SL_ICON_NONE,
    SL_ICON_PLAY,
    SL_ICON_PAUSE,
    SL_ICON_STEP,
    SL_ICON_STEP_BACK,
    SL_ICON_REVERSE,
    SL_ICON_LOOP,
    SL_ICON_RESTART,
    SL_ICON_DICE,
    SL_ICON_MUTATE,
    SL_ICON_UNDO,
    SL_ICON_REDO,
    SL_ICON_CAMERA,
    SL_ICON_RECORD,
    SL_ICON_SAVE,
    SL_ICON_FIT,
    SL_ICON_FULLSCREEN,
    SL_ICON_FOLLOW,
    SL_ICON_HELP,
    SL_ICON_PANEL,
    SL_ICON_CLOSE,
    SL_ICON_PLUS,
    SL_ICON_GALLERY,
    SL_ICON_WORLD,
    SL_ICON_RULES,
    SL_ICON_LOOK,
    SL_ICON_BRUSH,
    SL_ICON_LINE,
    SL_ICON_FLOOD,
    SL_ICON_ERASE,
    SL_ICON_WIND,
    SL_ICON_ADD,
    SL_ICON_REMOVE,
    SL_ICON_ATTRACT,
    SL_ICON_REPEL,
    SL_ICON_PAN,
    SL_ICON_DOWN,
    SL_ICON_COUNT,
} SlIcon;

enum { SL_ICON_SIZE = 16 };

// In the middle of `rect`.
void sl_draw_icon(SlUi *ui, SlRect rect, SlIcon icon, uint32_t color);
