// The brush of both hosts: what it holds, and the Commands that it gives when it moves over a world.
#pragma once
#include "input/bindings.h"
#include "input/stamp.h"
#include "render/camera.h"
#include "world/command.h"

enum { SL_ALL_SPECIES = -1 };

typedef struct SlBrush {
    SlTool tool;
    int material, species;
    int diameters[SL_TOOL_COUNT]; // cells; see sl_brush_diameter
    bool replace;                 // always
    bool must_cover;              // in this stroke; see sl_brush_look_at
    bool is_filled;               // a box or an ellipse is
    bool spares_particles;        // the eraser does
    float strength;               // of the tools for particles
    int spawned;                  // deals the species out in turn
    // See sl_brush_follow.
    SlPoint followed, velocity; // in pixels, and pixels a step
    uint64_t followed_step;
} SlBrush;

SlBrush sl_brush_default(void);
bool sl_tool_uses_material(SlTool tool);
bool sl_tool_moves_particles(SlTool tool);
bool sl_tool_uses_species(SlTool tool);
bool sl_tool_draws_shape(SlTool tool); // between the ends of a drag
bool sl_tool_has_size(SlTool tool);
int *sl_brush_diameter(SlBrush *brush); // of the tool in hand; tools that are alike share one
// Lets go of a material or a species that the recipe lacks.
void sl_brush_suit(SlBrush *brush, const SlRecipe *recipe);
// Returns false, having done nothing, for a control that is not about the brush.
bool sl_brush_control(SlBrush *brush, const SlRecipe *recipe, SlControl control, int argument);

// Call it where a stroke begins. Loose paint goes only into empty cells, so that it can be poured into a cup. But what
// stays where it is put covers all, and so does a stroke that begins where there is hardly any room.
void sl_brush_look_at(SlBrush *brush, const SlFrame *frame, SlPoint point, int diameter);
int sl_material_under(const SlFrame *frame, SlPoint point); // -1 outside the world

// Where a drag ends once it is held to a multiple of 45 degrees, or to the diagonal of a square.
SlPoint sl_snap_line(SlPoint from, SlPoint to);
SlPoint sl_snap_square(SlPoint from, SlPoint to);
SlCellBox sl_cells_between(const SlRecipe *recipe, SlPoint a, SlPoint b);
SlCommand sl_box_command(const SlRecipe *recipe, SlCellBox box, int material, bool replace);

// Tells a held brush where it is at a step, so that it knows how fast it moves. With `is_still`, as at a press or in a
// pause, it starts from rest.
void sl_brush_follow(SlBrush *brush, SlPoint at, uint64_t step, bool is_still);

typedef struct SlBrushMove {
    SlPoint from, to; // in the world; they may be the same
    int diameter;     // cells
    bool is_tiled;    // the points may lie in other copies of a wrapped world
} SlBrushMove;

typedef void SlSendCommand(void *context, SlCommand command);
// Uses the tool in hand. The host decides when, and sends the checkpoint before a stroke.
void sl_brush_apply(SlBrush *brush, const SlRecipe *recipe, SlBrushMove move, SlSendCommand *send, void *context);
