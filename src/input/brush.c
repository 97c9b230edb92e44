#include "input/brush.h"
#include "input/choices.h"
#include <math.h>

enum { PAINT_DIAMETER = 13, WIND_DIAMETER = 25, SWARM_DIAMETER = 61, SPAWNS_PER_USE = 4, MOST_STAMPS = 16 };
static const float PUSH_PER_USE = 1.2F; // pixels a step

SlBrush sl_brush_default(void)
{
    return (SlBrush){
        .tool = SL_TOOL_PAINT,
        .material = SL_SAND,
        .species = SL_ALL_SPECIES,
        .diameters = {[SL_TOOL_PAINT] = PAINT_DIAMETER, [SL_TOOL_WIND] = WIND_DIAMETER, [SL_TOOL_ADD] = SWARM_DIAMETER},
        .strength = 1,
    };
}

bool sl_tool_uses_material(SlTool tool)
{
    return tool == SL_TOOL_PAINT || tool == SL_TOOL_LINE || tool == SL_TOOL_FLOOD;
}

bool sl_tool_moves_particles(SlTool tool) { return tool >= SL_TOOL_ADD && tool <= SL_TOOL_REPEL; }

int *sl_brush_diameter(SlBrush *brush)
{
    if (sl_tool_moves_particles(brush->tool)) { return &brush->diameters[SL_TOOL_ADD]; }
    return &brush->diameters[brush->tool == SL_TOOL_WIND ? SL_TOOL_WIND : SL_TOOL_PAINT];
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
    if (!sl_tool_moves_particles(brush->tool)) { brush->tool = SL_TOOL_ADD; }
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
                                     .replace = use->brush->replace};
            use->send(use->context, (SlCommand){kind, .stroke = stroke});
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
    SlSwarm swarm = swarm_at(use, use->move.to, use->brush->species);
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

static void erase(const Use *use)
{
    send_stroke(use, SL_COMMAND_PAINT, SL_EMPTY);
    if (!use->brush->spares_particles && use->recipe->species_count > 0) { remove_along(use, SL_ALL_SPECIES); }
}

void sl_brush_apply(SlBrush *brush, const SlRecipe *recipe, SlBrushMove move, SlSendCommand *send, void *context)
{
    const Use use = {brush, recipe, move, send, context};
    switch (brush->tool) {
    case SL_TOOL_PAINT:
    case SL_TOOL_LINE: send_stroke(&use, SL_COMMAND_PAINT, brush->material); break;
    case SL_TOOL_FLOOD: send_stroke(&use, SL_COMMAND_FLOOD, brush->material); break;
    case SL_TOOL_WIND: send_stroke(&use, SL_COMMAND_WIND, brush->material); break;
    case SL_TOOL_ERASE: erase(&use); break;
    case SL_TOOL_ADD: spawn(&use); break;
    case SL_TOOL_REMOVE: remove_along(&use, brush->species); break;
    case SL_TOOL_ATTRACT: push(&use, -1); break;
    case SL_TOOL_REPEL: push(&use, 1); break;
    case SL_TOOL_PAN:
    case SL_TOOL_COUNT: break;
    }
}
