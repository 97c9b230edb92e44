// Strokes of the brush, as Commands.
#include "studio/state.h"
#include <math.h>

enum { PAINT_DIAMETER = 13, WIND_DIAMETER = 25, SWARM_DIAMETER = 61, SPAWNS_PER_FRAME = 4, MOST_STAMPS = 16 };
static const float PUSH_PER_FRAME = 1.2F; // pixels a step

void sl_brush_init(SlBrush *brush)
{
    *brush = (SlBrush){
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

static float world_radius(SlStudio *studio) { return *sl_brush_diameter(&studio->brush) * studio->recipe->cell / 2.0F; }

// Which copy of a tiled world a point lies in.
static SlPoint tile_of(const SlCamera *camera, SlPoint point)
{
    if (!camera->tiled) { return (SlPoint){0, 0}; }
    return (SlPoint){floor(point.x / camera->world_width), floor(point.y / camera->world_height)};
}

// A stroke that crosses the seams of a tiled view is sent once for each copy of the world that it may touch.
static void send_stroke(SlStudio *studio, SlCommandKind kind, SlPoint from, SlPoint to)
{
    SlBrush *brush = &studio->brush;
    const SlCamera *camera = &studio->navigator.camera;
    const SlPoint first = tile_of(camera, from), last = tile_of(camera, to);
    const int material = brush->tool == SL_TOOL_ERASE ? SL_EMPTY : brush->material;
    for (int row = (int)fmin(first.y, last.y); row <= fmax(first.y, last.y); row++) {
        for (int column = (int)fmin(first.x, last.x); column <= fmax(first.x, last.x); column++) {
            const double left = (double)column * camera->world_width, top = (double)row * camera->world_height;
            const SlStroke stroke = {(float)(from.x - left), (float)(from.y - top),     (float)(to.x - left),
                                     (float)(to.y - top),    *sl_brush_diameter(brush), material,
                                     brush->replace};
            sl_emit_command(studio, (SlCommand){kind, .stroke = stroke});
        }
    }
}

static void send_swarm(SlStudio *studio, SlPoint at)
{
    SlBrush *brush = &studio->brush;
    const SlPoint center = sl_camera_wrap(&studio->navigator.camera, at);
    SlCommand command = {SL_COMMAND_REMOVE,
                         .swarm = {(float)center.x, (float)center.y, world_radius(studio), .species = brush->species}};
    if (brush->tool == SL_TOOL_ADD) {
        if (studio->recipe->species_count == 0) { return; }
        command.kind = SL_COMMAND_SPAWN;
        command.swarm.count = (int)ceilf(SPAWNS_PER_FRAME * brush->strength);
        if (brush->species == SL_ALL_SPECIES) {
            command.swarm.species = brush->spawned++ % studio->recipe->species_count;
        }
    } else if (brush->tool != SL_TOOL_REMOVE) {
        command.kind = SL_COMMAND_PUSH;
        command.swarm.strength = (brush->tool == SL_TOOL_REPEL ? PUSH_PER_FRAME : -PUSH_PER_FRAME) * brush->strength;
    }
    sl_emit_command(studio, command);
}

// Removing reaches all along a fast stroke. Each stamp is a pass over every particle, so they are few.
static void sweep(SlStudio *studio, SlPoint from, SlPoint to)
{
    const double radii = hypot(to.x - from.x, to.y - from.y) / world_radius(studio);
    const int stamps = (int)SL_CLAMP(ceil(radii), 1, MOST_STAMPS);
    for (int i = 1; i <= stamps; i++) {
        send_swarm(studio, (SlPoint){from.x + (to.x - from.x) * i / stamps, from.y + (to.y - from.y) * i / stamps});
    }
}

// Where the brush was last, in the copy of a tiled world that the camera now looks at: its centre wraps as it moves.
static SlPoint seen_from_camera(const SlStudio *studio, SlPoint point)
{
    const SlPoint center = studio->navigator.camera.center, before = studio->brush.camera_center;
    const SlPoint moved = sl_world_offset(studio->scene.frame->recipe, before, center);
    const SlPoint jump = {round(center.x - before.x - moved.x), round(center.y - before.y - moved.y)};
    return (SlPoint){point.x + jump.x, point.y + jump.y};
}

static void continue_stroke(SlStudio *studio, SlPointerUse touch, SlPoint at)
{
    SlBrush *brush = &studio->brush;
    const SlScene *scene = &studio->scene;
    const bool moved = at.x != brush->last.x || at.y != brush->last.y;
    // A held brush acts once for each new frame. Once for each tick would pile up behind a slow step.
    const bool is_tick = studio->ui.event.kind == SL_EVENT_TICK;
    const bool is_due = touch.pressed || (is_tick && scene->frame->step != brush->last_step);
    const bool is_idle = is_tick && scene->status.playback.paused && !scene->status.busy;
    bool acts = is_due;
    switch (brush->tool) {
    case SL_TOOL_LINE: acts = touch.released; break;
    case SL_TOOL_FLOOD: acts = touch.pressed; break;
    case SL_TOOL_WIND: acts = moved; break;
    case SL_TOOL_ADD: acts |= is_idle; break;
    case SL_TOOL_ATTRACT:
    case SL_TOOL_REPEL: break;
    default: acts |= moved;
    }
    if (!acts) { return; }

    sl_checkpoint(studio);
    if (brush->tool == SL_TOOL_REMOVE) {
        sweep(studio, brush->last, at);
    } else if (sl_tool_moves_particles(brush->tool)) {
        send_swarm(studio, at);
    } else {
        const bool floods = brush->tool == SL_TOOL_FLOOD, blows = brush->tool == SL_TOOL_WIND;
        send_stroke(studio, floods ? SL_COMMAND_FLOOD : blows ? SL_COMMAND_WIND : SL_COMMAND_PAINT, brush->last, at);
    }
    brush->last = at;
    brush->last_step = scene->frame->step;
}

void sl_brush_use(SlStudio *studio, SlPointerUse touch)
{
    SlBrush *brush = &studio->brush;
    const SlPoint at = sl_camera_to_world(&studio->navigator.camera, sl_pointer_in_view(studio));
    brush->last = touch.pressed ? at : seen_from_camera(studio, brush->last);
    brush->camera_center = studio->navigator.camera.center;
    brush->stroking = touch.pressed || (brush->stroking && touch.held);
    if (touch.pressed && brush->tool == SL_TOOL_ADD && studio->recipe->species_count == 0) {
        sl_studio_notify(studio, "This world has no species yet: add one under Rules", false);
        brush->stroking = false;
    }
    if (brush->stroking) { continue_stroke(studio, touch, at); }
    if (touch.released) { brush->stroking = false; }
}

void sl_brush_draw_cursor(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlBrush *brush = &studio->brush;
    const SlCamera *camera = &studio->navigator.camera;
    const float points_per_pixel = (float)camera->zoom / ui->scale;
    const float radius = fmaxf(world_radius(studio) * points_per_pixel, 1.5F);
    if (brush->tool == SL_TOOL_LINE && brush->stroking) {
        const SlPoint at = sl_camera_to_world(camera, sl_pointer_in_view(studio));
        const SlVector start = {ui->pointer.x + (float)(brush->last.x - at.x) * points_per_pixel,
                                ui->pointer.y + (float)(brush->last.y - at.y) * points_per_pixel};
        const uint32_t color = sl_opaque(sl_materials_info(studio->recipe->materials, brush->material)->color);
        sl_draw_line(ui, start, ui->pointer, 2 * radius, sl_with_alpha(color, 0xa0));
    }
    if (brush->tool == SL_TOOL_FLOOD) {
        const SlRect beside = {ui->pointer.x + 10, ui->pointer.y + 10, SL_ICON_SIZE, SL_ICON_SIZE};
        sl_draw_icon(ui, beside, SL_ICON_FLOOD, SL_COLOR_TEXT);
        return;
    }
    // Dark around light shows on any background.
    sl_draw_circle(ui, ui->pointer, radius + 2, 3, sl_with_alpha(SL_COLOR_SHADE, 0x70));
    sl_draw_circle(ui, ui->pointer, radius + 1, 1, sl_with_alpha(SL_COLOR_TEXT, 0xd0));
}
