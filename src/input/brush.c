#include "input/brush.h"
#include "input/choices.h"
#include <math.h>

enum {
    PAINT_DIAMETER = 13,
    WIND_DIAMETER = 25,
    SWARM_DIAMETER = 61,
    SPAWNS_PER_USE = 4,
    MOST_STAMPS = 16,
    OUTLINE_THICKNESS = 3
};
static const double FLING_SHARE = 0.5; // of the brush's velocity: with all of it, nothing would land where it was aimed
static const float PUSH_PER_USE = 1.2F; // pixels a step

SlBrush sl_brush_default(void)
{
    return (SlBrush){
        .tool = SL_TOOL_PAINT,
        .material = SL_SAND,
        .species = SL_ALL_SPECIES,
        .diameters = {[SL_TOOL_PAINT] = PAINT_DIAMETER,
                      [SL_TOOL_BOX] = OUTLINE_THICKNESS,
                      [SL_TOOL_WIND] = WIND_DIAMETER,
                      [SL_TOOL_ADD] = SWARM_DIAMETER},
        .strength = 1,
    };
}

bool sl_tool_uses_material(SlTool tool)
{
    return tool == SL_TOOL_PAINT || sl_tool_draws_shape(tool) || tool == SL_TOOL_FLOOD;
}

bool sl_tool_draws_shape(SlTool tool) { return tool >= SL_TOOL_LINE && tool <= SL_TOOL_ELLIPSE; }

bool sl_tool_has_size(SlTool tool) { return tool < SL_TOOL_PAN && tool != SL_TOOL_FLOOD; }

bool sl_tool_moves_particles(SlTool tool) { return tool >= SL_TOOL_ADD && tool <= SL_TOOL_REPEL; }
bool sl_tool_uses_species(SlTool tool) { return tool == SL_TOOL_ADD || tool == SL_TOOL_REMOVE; }

int *sl_brush_diameter(SlBrush *brush)
{
    if (sl_tool_moves_particles(brush->tool)) { return &brush->diameters[SL_TOOL_ADD]; }
    if (sl_tool_draws_shape(brush->tool)) { return &brush->diameters[SL_TOOL_BOX]; }
    return &brush->diameters[brush->tool == SL_TOOL_WIND || brush->tool == SL_TOOL_GRAB ? SL_TOOL_WIND : SL_TOOL_PAINT];
}

void sl_brush_suit(SlBrush *brush, const SlRecipe *recipe)
{
    if (!sl_materials_info(recipe->materials, brush->material)) { brush->material = SL_SAND; }
    if (brush->species >= recipe->species_count) { brush->species = SL_ALL_SPECIES; }
}

static void choose_material(SlBrush *brush, int material)
{
    if (material == SL_EMPTY) {
        brush->tool = SL_TOOL_ERASE;
        return;
    }
    brush->material = material;
    if (!sl_tool_uses_material(brush->tool)) { brush->tool = SL_TOOL_PAINT; }
}

static void choose_next_species(SlBrush *brush, const SlRecipe *recipe, int direction)
{
    if (recipe->species_count == 0) { return; }
    const int choices = recipe->species_count + 1; // with "all"
    brush->species = (brush->species + 1 + direction + choices) % choices - 1;
    if (!sl_tool_uses_species(brush->tool)) { brush->tool = SL_TOOL_ADD; }
}

bool sl_brush_control(SlBrush *brush, const SlRecipe *recipe, SlControl control, int argument)
{
    switch (control) {
    case SL_CONTROL_MATERIAL: choose_material(brush, argument); break;
    case SL_CONTROL_NEXT_MATERIAL:
        choose_material(brush, sl_next_material(recipe->materials, brush->material, argument));
        break;
    case SL_CONTROL_NEXT_SPECIES: choose_next_species(brush, recipe, argument); break;
    case SL_CONTROL_BRUSH_SIZE:
        *sl_brush_diameter(brush) = sl_next_brush_diameter(*sl_brush_diameter(brush), argument);
        break;
    case SL_CONTROL_TOOL: brush->tool = (SlTool)argument; break;
    case SL_CONTROL_REPLACE: brush->replace = !brush->replace; break;
    default: return false;
    }
    return true;
}

int sl_material_under(const SlFrame *frame, SlPoint point)
{
    const SlRecipe *recipe = frame->recipe;
    if (!(point.x >= 0 && point.x < recipe->width && point.y >= 0 && point.y < recipe->height)) { return -1; }
    const SlCellBox cell = sl_cells_between(recipe, point, point);
    return frame->cells ? frame->cells->materials[cell.top * frame->cells->columns + cell.left] : SL_EMPTY;
}

void sl_brush_look_at(SlBrush *brush, const SlFrame *frame, SlPoint point, int diameter)
{
    enum { LEAST_ROOM = 4 }; // one cell in so many
    const int radius = diameter / 2, cell = frame->recipe->cell;
    int cells = 0, room = 0;
    for (int down = -radius; down <= radius; down++) {
        for (int across = -radius; across <= radius; across++) {
            const int material = sl_material_under(frame, (SlPoint){point.x + across * cell, point.y + down * cell});
            if (material < 0 || across * across + down * down > radius * radius) { continue; }
            cells++;
            room += material == SL_EMPTY || material == brush->material;
        }
    }
    const SlMaterialInfo *info = sl_materials_info(frame->recipe->materials, brush->material);
    brush->must_cover = (info && info->fixed) || room * LEAST_ROOM < cells;
}

SlPoint sl_snap_square(SlPoint from, SlPoint to)
{
    const double side = fmax(fabs(to.x - from.x), fabs(to.y - from.y));
    return (SlPoint){from.x + copysign(side, to.x - from.x), from.y + copysign(side, to.y - from.y)};
}

SlPoint sl_snap_line(SlPoint from, SlPoint to)
{
    const double across = fabs(to.x - from.x), down = fabs(to.y - from.y), slope = M_SQRT2 - 1; // of 22.5 degrees
    return down < slope * across   ? (SlPoint){to.x, from.y}
           : across < slope * down ? (SlPoint){from.x, to.y}
                                   : sl_snap_square(from, to);
}

SlCellBox sl_cells_between(const SlRecipe *recipe, SlPoint a, SlPoint b)
{
    const double cell = recipe->cell;
    return (SlCellBox){(int)floor(fmin(a.x, b.x) / cell), (int)floor(fmin(a.y, b.y) / cell),
                       (int)floor(fmax(a.x, b.x) / cell), (int)floor(fmax(a.y, b.y) / cell)};
}

static SlPoint middle_of(const SlRecipe *recipe, int column, int row)
{
    return (SlPoint){(column + 0.5) * recipe->cell, (row + 0.5) * recipe->cell};
}

SlCommand sl_box_command(const SlRecipe *recipe, SlCellBox box, int material, bool replace)
{
    const SlPoint from = middle_of(recipe, box.left, box.top), to = middle_of(recipe, box.right, box.bottom);
    return (SlCommand){SL_COMMAND_BOX, .stroke = {(float)from.x, (float)from.y, (float)to.x, (float)to.y,
                                                  .material = material, .replace = replace}};
}

void sl_brush_follow(SlBrush *brush, SlPoint at, uint64_t step, bool is_still)
{
    if (is_still || step < brush->followed_step) {
        brush->velocity = (SlPoint){0, 0};
    } else if (step == brush->followed_step) {
        return;
    } else {
        const double steps = (double)(step - brush->followed_step);
        brush->velocity = (SlPoint){(at.x - brush->followed.x) / steps, (at.y - brush->followed.y) / steps};
    }
    brush->followed = at;
    brush->followed_step = step;
}

// One use of the brush.
typedef struct Use {
    SlBrush *brush;
    const SlRecipe *recipe;
    SlBrushMove move;
    SlSendCommand *send;
    void *context;
} Use;

// Which copy of a tiled world a point lies in.
static SlPoint tile_of(const Use *use, SlPoint point)
{
    if (!use->move.is_tiled) { return (SlPoint){0, 0}; }
    return (SlPoint){floor(point.x / use->recipe->width), floor(point.y / use->recipe->height)};
}

// A stroke that crosses the seams of a tiled view is sent once for each copy of the world that it may touch.
static void send_stroke(const Use *use, SlCommandKind kind, int material)
{
    const SlPoint from = use->move.from, to = use->move.to, first = tile_of(use, from), last = tile_of(use, to);
    for (int row = (int)fmin(first.y, last.y); row <= fmax(first.y, last.y); row++) {
        for (int column = (int)fmin(first.x, last.x); column <= fmax(first.x, last.x); column++) {
            const double left = (double)column * use->recipe->width, top = (double)row * use->recipe->height;
            const SlStroke stroke = {.from_x = (float)(from.x - left),
                                     .from_y = (float)(from.y - top),
                                     .to_x = (float)(to.x - left),
                                     .to_y = (float)(to.y - top),
                                     .diameter = use->move.diameter,
                                     .material = material,
                                     .replace = use->brush->replace || use->brush->must_cover};
            const double share = kind == SL_COMMAND_FLING ? FLING_SHARE : kind == SL_COMMAND_GRAB;
            use->send(use->context, (SlCommand){kind, .stroke = stroke, .vx = (float)(share * use->brush->velocity.x),
                                                .vy = (float)(share * use->brush->velocity.y)});
        }
    }
}

static void send_box(Use use, SlCellBox box)
{
    use.move.from = middle_of(use.recipe, box.left, box.top);
    use.move.to = middle_of(use.recipe, box.right, box.bottom);
    send_stroke(&use, SL_COMMAND_BOX, use.brush->material);
}

static void draw_box(const Use *use)
{
    const SlCellBox box = sl_cells_between(use->recipe, use->move.from, use->move.to);
    const int inner = use->move.diameter - 1;
    if (use->brush->is_filled || SL_MIN(box.right - box.left, box.bottom - box.top) <= 2 * inner + 1) {
        send_box(*use, box);
        return;
    }
    send_box(*use, (SlCellBox){box.left, box.top, box.right, box.top + inner});
    send_box(*use, (SlCellBox){box.left, box.bottom - inner, box.right, box.bottom});
    send_box(*use, (SlCellBox){box.left, box.top, box.left + inner, box.bottom});
    send_box(*use, (SlCellBox){box.right - inner, box.top, box.right, box.bottom});
}

// How many cells of a row, from either side of the box, lie outside the ellipse that is `inset` cells within it.
static int ellipse_margin(SlCellBox box, int inset, int row)
{
    const double half_width = (box.right - box.left + 1) / 2.0, half_height = (box.bottom - box.top + 1) / 2.0;
    const double depth = fabs(row + 0.5 - box.top - half_height);
    if (depth >= half_height - inset || half_width <= inset) { return (int)ceil(half_width); }
    const double share = depth / (half_height - inset);
    return (int)fmin(round(half_width - (half_width - inset) * sqrt(1 - share * share)), ceil(half_width) - 1);
}

static void draw_ellipse(const Use *use)
{
    const SlCellBox box = sl_cells_between(use->recipe, use->move.from, use->move.to);
    for (int row = box.top; row <= box.bottom; row++) {
        const int outer = ellipse_margin(box, 0, row);
        // The rim reaches past that of the rows beside it, or a thin one would leak.
        const int beside = SL_MAX(ellipse_margin(box, 0, row - 1), ellipse_margin(box, 0, row + 1));
        const int inner = SL_MAX(ellipse_margin(box, use->move.diameter, row) - 1, SL_MAX(beside, outer));
        if (use->brush->is_filled || box.left + inner >= box.right - inner) {
            send_box(*use, (SlCellBox){box.left + outer, row, box.right - outer, row});
        } else {
            send_box(*use, (SlCellBox){box.left + outer, row, box.left + inner, row});
            send_box(*use, (SlCellBox){box.right - inner, row, box.right - outer, row});
        }
    }
}

static SlSwarm swarm_at(const Use *use, SlPoint point, int species)
{
    const SlPoint tile = tile_of(use, point);
    return (SlSwarm){(float)(point.x - tile.x * use->recipe->width), (float)(point.y - tile.y * use->recipe->height),
                     (float)(use->move.diameter * use->recipe->cell) / 2, .species = species};
}

static void spawn(const Use *use)
{
    SlBrush *brush = use->brush;
    if (use->recipe->species_count == 0) { return; }
    const int species =
        brush->species == SL_ALL_SPECIES ? brush->spawned++ % use->recipe->species_count : brush->species;
    SlSwarm swarm = swarm_at(use, use->move.to, species);
    swarm.count = (int)ceilf(SPAWNS_PER_USE * brush->strength);
    use->send(use->context, (SlCommand){SL_COMMAND_SPAWN, .swarm = swarm});
}

static void push(const Use *use, float direction)
{
    SlSwarm swarm = swarm_at(use, use->move.to, SL_ALL_SPECIES);
    swarm.strength = direction * PUSH_PER_USE * use->brush->strength;
    use->send(use->context, (SlCommand){SL_COMMAND_PUSH, .swarm = swarm});
}

// Removing reaches all along a fast stroke. Each stamp is a pass over every particle, so they are few.
static void remove_along(const Use *use, int species)
{
    const SlPoint from = use->move.from, to = use->move.to;
    const double radii = hypot(to.x - from.x, to.y - from.y) / swarm_at(use, to, species).radius;
    const int stamps = (int)SL_CLAMP(ceil(radii), 1, MOST_STAMPS);
    for (int i = 1; i <= stamps; i++) {
        const SlPoint point = {from.x + (to.x - from.x) * i / stamps, from.y + (to.y - from.y) * i / stamps};
        use->send(use->context, (SlCommand){SL_COMMAND_REMOVE, .swarm = swarm_at(use, point, species)});
    }
}

static void paint(const Use *use)
{
    const SlBrush *brush = use->brush;
    const bool flings = brush->velocity.x != 0 || brush->velocity.y != 0;
    send_stroke(use, flings ? SL_COMMAND_FLING : SL_COMMAND_PAINT, brush->material);
}

static void erase(const Use *use)
{
    send_stroke(use, SL_COMMAND_PAINT, SL_EMPTY);
    if (!use->brush->spares_particles && use->recipe->species_count > 0) { remove_along(use, SL_ALL_SPECIES); }
}

void sl_brush_apply(SlBrush *brush, const SlRecipe *recipe, SlBrushMove move, SlSendCommand *send, void *context)
{
    const Use use = {brush, recipe, move, send, context};
    switch (brush->tool) {
    case SL_TOOL_PAINT: paint(&use); break;
    case SL_TOOL_GRAB: send_stroke(&use, SL_COMMAND_GRAB, brush->material); break;
    case SL_TOOL_LINE: send_stroke(&use, SL_COMMAND_PAINT, brush->material); break;
    case SL_TOOL_BOX: draw_box(&use); break;
    case SL_TOOL_ELLIPSE: draw_ellipse(&use); break;
    case SL_TOOL_FLOOD: send_stroke(&use, SL_COMMAND_FLOOD, brush->material); break;
    case SL_TOOL_WIND: send_stroke(&use, SL_COMMAND_WIND, brush->material); break;
    case SL_TOOL_HEAT: send_stroke(&use, SL_COMMAND_HEAT, brush->material); break;
    case SL_TOOL_COOL: send_stroke(&use, SL_COMMAND_COOL, brush->material); break;
    case SL_TOOL_ERASE: erase(&use); break;
    case SL_TOOL_ADD: spawn(&use); break;
    case SL_TOOL_REMOVE: remove_along(&use, brush->species); break;
    case SL_TOOL_ATTRACT: push(&use, -1); break;
    case SL_TOOL_REPEL: push(&use, 1); break;
    default: break;
    }
}
