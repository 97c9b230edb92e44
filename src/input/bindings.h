// The one table of key bindings. Both hosts, the tooltips, the help overlay and --help-controls read it.
#pragma once
#include "base/key.h"
#include <stdbool.h>
#include <stdio.h>

// Where a binding applies. A look-up names exactly one of the first four.
typedef enum SlScope {
    SL_WINDOW_LIVE = 1,
    SL_WINDOW_REPLAY = 2,
    SL_TERMINAL_LIVE = 4,
    SL_TERMINAL_REPLAY = 8,
    SL_IN_WINDOW = SL_WINDOW_LIVE | SL_WINDOW_REPLAY,
    SL_IN_TERMINAL = SL_TERMINAL_LIVE | SL_TERMINAL_REPLAY,
    SL_IN_LIVE = SL_WINDOW_LIVE | SL_TERMINAL_LIVE,
    SL_IN_REPLAY = SL_WINDOW_REPLAY | SL_TERMINAL_REPLAY,
    SL_EVERYWHERE = SL_IN_WINDOW | SL_IN_TERMINAL,
} SlScope;

// What a key asks for. A comment gives the meaning of the binding's `argument`.
typedef enum SlControl {
    SL_CONTROL_PAUSE,
    SL_CONTROL_STEP,  // 1, or -1 for back
    SL_CONTROL_SPEED, // 1 doubles it, -1 halves it
    SL_CONTROL_RESTART,
    SL_CONTROL_NEW_SEED,
    SL_CONTROL_NEXT_RECIPE, // 1, or -1 for the previous
    SL_CONTROL_UNDO,
    SL_CONTROL_REDO,
    SL_CONTROL_CLEAR_HISTORY,
    SL_CONTROL_QUIT,

    SL_CONTROL_MATERIAL,      // its id
    SL_CONTROL_NEXT_MATERIAL, // 1 or -1
    SL_CONTROL_NEXT_SPECIES,  // 1 or -1
    SL_CONTROL_BRUSH_SIZE,    // 1 or -1
    SL_CONTROL_TOOL,          // an SlTool
    SL_CONTROL_REPLACE,
    SL_CONTROL_PLACE,
    SL_CONTROL_CLEAR_NEARBY,

    SL_CONTROL_SELECT_ALL,
    SL_CONTROL_CUT,
    SL_CONTROL_DELETE,
    SL_CONTROL_FLIP, // 0 for left to right, 1 for upside down
    SL_CONTROL_TURN,
    SL_CONTROL_CLEAR_ALL,
    SL_CONTROL_START_HERE,

    SL_CONTROL_RANDOMISE,
    SL_CONTROL_MUTATE,
    SL_CONTROL_COPY,
    SL_CONTROL_COPY_RULES,
    SL_CONTROL_PASTE,

    SL_CONTROL_MOVE_X, // 1 or -1: the terminal's cursor, the window's view
    SL_CONTROL_MOVE_Y, // 1 is down
    SL_CONTROL_ZOOM,   // 1 is in
    SL_CONTROL_FIT,
    SL_CONTROL_FOLLOW,
    SL_CONTROL_FULLSCREEN,
    SL_CONTROL_PANEL,
    SL_CONTROL_FOCUS,
    SL_CONTROL_HELP,
    SL_CONTROL_DISMISS,

    SL_CONTROL_NEW,
    SL_CONTROL_OPEN,
    SL_CONTROL_SAVE,
    SL_CONTROL_SAVE_AS,
    SL_CONTROL_SCREENSHOT,
    SL_CONTROL_RECORD,
    SL_CONTROL_SAVE_WORLD,
    SL_CONTROL_SAVE_RECIPE,

    SL_CONTROL_REVERSE,
    SL_CONTROL_LOOP,
    SL_CONTROL_SEEK, // hundredths of the recording's length to move by; -100 and 100 reach its ends
    SL_CONTROL_TAKE_OVER,
} SlControl;

typedef enum SlTool {
    SL_TOOL_PAINT,
    SL_TOOL_LINE,
    SL_TOOL_BOX,
    SL_TOOL_ELLIPSE,
    SL_TOOL_FLOOD,
    SL_TOOL_ERASE,
    SL_TOOL_WIND,
    SL_TOOL_GRAB,
    SL_TOOL_HEAT,
    SL_TOOL_COOL,
    SL_TOOL_ADD,
    SL_TOOL_REMOVE,
    SL_TOOL_ATTRACT,
    SL_TOOL_REPEL,
    SL_TOOL_PAN, // from here on they send no stroke
    SL_TOOL_PICK,
    SL_TOOL_SELECT,
    SL_TOOL_STAMP,
    SL_TOOL_PARTS,
    SL_TOOL_INSPECT,
    SL_TOOL_COUNT,
} SlTool;

enum { SL_KEYS_PER_BINDING = 3 };

typedef struct SlBinding {
    const char *group; // a heading; rows that share one are next to each other
    SlScope scope;
    SlKey keys[SL_KEYS_PER_BINDING];
    SlControl control;
    int argument;
    const char *description;
} SlBinding;

#define SL_KEY_SEPARATOR " or "
typedef struct SlKeyNames {
    char text[48];
} SlKeyNames;

const SlBinding *sl_binding(int index); // NULL past the last
// What a key does, or NULL. A capital letter that has no binding of its own acts as the small one.
const SlBinding *sl_binding_for_key(SlKey key, SlScope scope);
const SlBinding *sl_binding_for_control(SlControl control, int argument, SlScope scope); // or NULL
SlKeyNames sl_binding_keys(const SlBinding *binding);                                    // such as "Ctrl+Z or U"

// What the mouse does.
typedef struct SlGesture {
    SlScope scope;
    const char *name, *description;
} SlGesture;
const SlGesture *sl_gesture(int index); // NULL past the last

// The controls of both hosts, for --help-controls.
void sl_bindings_print(FILE *file);
