// The words of the recipe language.
#pragma once
#include "base/shape.h"
#include "life/physics.h"

// The form of each command, such as "window W H"; NULL past the last.
const char *sl_command_syntax(int command);

typedef struct SlShapeSyntax {
    const char *name;
    int count, coordinates; // of its numbers; those after the coordinates are lengths
    const char *numbers[5]; // as messages call them
} SlShapeSyntax;

extern const SlShapeSyntax sl_shape_syntax[SL_SHAPE_LINE + 1]; // SL_SHAPE_EVERYWHERE has none
extern const char *const sl_law_names[SL_LAW_COUNT];
extern const char *const sl_edge_names[2];     // by `wrap`
extern const char *const sl_coloring_names[2]; // by SlColoring
extern const char *const sl_overlay_names[2];  // by `show_wind`
