#include "recipe/language.h"
#include "recipe/recipe.h"

const SlShapeSyntax sl_shape_syntax[] = {
    [SL_SHAPE_RECT] = {"rect", 4, 2, {"the rect's X", "the rect's Y", "the rect's W", "the rect's H"}},
    [SL_SHAPE_DISC] = {"disc", 3, 2, {"the disc's X", "the disc's Y", "the disc's RADIUS"}},
    [SL_SHAPE_RING] = {"ring", 4, 2, {"the ring's X", "the ring's Y", "the ring's INNER", "the ring's OUTER"}},
    [SL_SHAPE_LINE] = {"line",
                       5,
                       4,
                       {"the line's X1", "the line's Y1", "the line's X2", "the line's Y2", "the line's THICKNESS"}},
};
const char *const sl_law_names[] = {"ramp", "original", "tent"};
const char *const sl_edge_names[] = {"bounce", "wrap"};
const char *const sl_coloring_names[] = {"species", "speed"};
const char *const sl_overlay_names[] = {"none", "wind"};

const char *sl_law_name(SlLaw law) { return sl_law_names[law]; }
