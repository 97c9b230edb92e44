// The pointer as a brush: when a stroke acts, and its cursor.
#include "input/choices.h"
#include "studio/state.h"
#include <math.h>

enum { ELLIPSE_SIDES = 48, PREVIEW_ALPHA = 0xa0 };

static float world_radius(SlStudio *studio) { return *sl_brush_diameter(&studio->brush) * studio->recipe->cell / 2.0F; }

static void emit(void *studio, SlCommand command) { sl_emit_command(studio, command); }

// Where the brush was last, in the copy of a tiled world that the camera now looks at: its centre wraps as it moves.
static SlPoint seen_from_camera(const SlStudio *studio, SlPoint point)
{
    const SlPoint center = studio->navigator.camera.center, before = studio->stroke.camera_center;
    const SlPoint moved = sl_world_offset(studio->scene.frame->recipe, before, center);
    const SlPoint jump = {round(center.x - before.x - moved.x), round(center.y - before.y - moved.y)};
    return (SlPoint){point.x + jump.x, point.y + jump.y};
}

static SlPoint pointer_snapped(const SlStudio *studio)
{
    const SlPoint at = sl_camera_to_world(&studio->navigator.camera, sl_pointer_in_view(studio));
    const SlTool tool = studio->brush.tool;
    if (!studio->ui.shift || !studio->stroke.is_under_way || !sl_tool_draws_shape(tool)) { return at; }
    return (tool == SL_TOOL_LINE ? sl_snap_line : sl_snap_square)(studio->stroke.last, at);
}

// A box that only begins on a vessel's wall is meant to fill the vessel.
static void look_at_shape(SlStudio *studio, SlBrushMove move)
{
    const SlPoint middle = {(move.from.x + move.to.x) / 2, (move.from.y + move.to.y) / 2};
    const double side = fmin(fabs(move.to.x - move.from.x), fabs(move.to.y - move.from.y)) / studio->recipe->cell;
    sl_brush_look_at(&studio->brush, studio->scene.frame, sl_camera_wrap(&studio->navigator.camera, middle),
                     (int)fmin(side, SL_MAX_BRUSH_DIAMETER));
}

static void continue_stroke(SlStudio *studio, SlPointerUse touch, SlPoint at)
{
    SlBrush *brush = &studio->brush;
    const SlScene *scene = &studio->scene;
    const bool moved = at.x != studio->stroke.last.x || at.y != studio->stroke.last.y;
    // A held brush acts once for each new frame. Once for each tick would pile up behind a slow step.
    const bool is_tick = studio->ui.event.kind == SL_EVENT_TICK;
    const bool is_due = touch.pressed || (is_tick && scene->frame->step != studio->stroke.last_step);
    const bool is_idle = is_tick && scene->status.playback.paused && !scene->status.busy;
    sl_brush_follow(brush, at, scene->frame->step, touch.pressed || scene->status.playback.paused);
    bool acts = is_due;
    switch (brush->tool) {
    case SL_TOOL_LINE:
    case SL_TOOL_BOX:
    case SL_TOOL_ELLIPSE: acts = touch.released; break;
    case SL_TOOL_FLOOD: acts = touch.pressed; break;
    case SL_TOOL_WIND: acts = moved; break;
    case SL_TOOL_ADD: acts |= is_idle; break;
    case SL_TOOL_GRAB:
    case SL_TOOL_ATTRACT:
    case SL_TOOL_REPEL: break;
    default: acts |= moved;
    }
    if (!acts) { return; }

    sl_checkpoint(studio);
    const SlBrushMove move = {studio->stroke.last, at, *sl_brush_diameter(brush), studio->navigator.camera.tiled};
    if (brush->tool == SL_TOOL_BOX || brush->tool == SL_TOOL_ELLIPSE) { look_at_shape(studio, move); }
    studio->has_painted |= sl_tool_uses_material(brush->tool) || brush->tool == SL_TOOL_ERASE;
    sl_brush_apply(brush, studio->recipe, move, emit, studio);
    studio->stroke.last = at;
    studio->stroke.last_step = scene->frame->step;
}

// The selection and the parts lie in the world itself, whichever copy of it the drag began in.
static SlDragged drag_in_world(const SlStudio *studio, SlPoint at)
{
    const SlPoint start = studio->stroke.last, from = sl_camera_wrap(&studio->navigator.camera, start);
    return (SlDragged){from, {from.x + (at.x - start.x), from.y + (at.y - start.y)}};
}

// Why a press here can do nothing, or NULL.
static const char *obstacle(const SlStudio *studio, int under)
{
    const SlBrush *brush = &studio->brush;
    if (brush->tool == SL_TOOL_ADD && studio->recipe->species_count == 0) {
        return "This world has no species yet: add one under Life";
    }
    if (sl_tool_moves_particles(brush->tool) && brush->tool != SL_TOOL_ADD &&
        studio->scene.frame->particle_count == 0) {
        return "There are no particles in this world";
    }
    if (brush->tool == SL_TOOL_GRAB && studio->recipe->is_from_above) {
        return "Matter lies still in a top view. Select moves it";
    }
    if (brush->tool == SL_TOOL_FLOOD && under == brush->material) { return "That is this material already"; }
    return under < 0 && (brush->tool == SL_TOOL_FLOOD || brush->tool == SL_TOOL_PICK) ? "That is outside the world"
                                                                                      : NULL;
}

static void begin_stroke(SlStudio *studio)
{
    SlBrush *brush = &studio->brush;
    const SlPoint point = sl_pointer_in_world(studio);
    const int under = sl_material_under(studio->scene.frame, point);
    const char *cause = obstacle(studio, under);
    if (cause) { sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "%s", cause)); }
    studio->stroke.is_under_way = !cause && brush->tool != SL_TOOL_PICK && brush->tool != SL_TOOL_INSPECT;
    studio->stroke.has_met_world = false;
    if ((brush->tool == SL_TOOL_HEAT || brush->tool == SL_TOOL_COOL) && (under == SL_EMPTY || under == SL_WALL)) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Wall and air have no temperature"));
    }
    if (brush->tool == SL_TOOL_INSPECT) { sl_inspect_at(studio, point); }
    if (brush->tool == SL_TOOL_PICK && !cause) { sl_studio_control(studio, SL_CONTROL_MATERIAL, under); }
    sl_brush_look_at(brush, studio->scene.frame, point, *sl_brush_diameter(brush));
}

static void note_reach(SlStudio *studio, SlPointerUse touch, SlPoint from, SlPoint to)
{
    const double reach = world_radius(studio);
    studio->stroke.has_met_world |=
        studio->navigator.camera.tiled ||
        (fmax(from.x, to.x) + reach > 0 && fmin(from.x, to.x) - reach < studio->recipe->width &&
         fmax(from.y, to.y) + reach > 0 && fmin(from.y, to.y) - reach < studio->recipe->height);
    if (touch.released && !studio->stroke.has_met_world) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "That is outside the world"));
    }
}

void sl_stroke_follow(SlStudio *studio, SlPointerUse touch)
{
    SlPointerStroke *stroke = &studio->stroke;
    const SlTool tool = studio->brush.tool;
    stroke->is_under_way &= touch.held && !touch.pressed && tool == stroke->tool;
    stroke->last = touch.pressed ? pointer_snapped(studio) : seen_from_camera(studio, stroke->last);
    stroke->camera_center = studio->navigator.camera.center;
    stroke->tool = tool;
    if (touch.pressed) { begin_stroke(studio); }
    if (!stroke->is_under_way) { return; }
    const SlPoint at = pointer_snapped(studio);
    if (tool == SL_TOOL_PARTS) {
        sl_parts_follow(studio, touch, drag_in_world(studio, at));
    } else if (tool == SL_TOOL_SELECT || tool == SL_TOOL_STAMP) {
        sl_selection_follow(studio, touch, drag_in_world(studio, at));
    } else {
        note_reach(studio, touch, stroke->last, at);
        continue_stroke(studio, touch, at);
    }
    stroke->is_under_way = !touch.released;
}

static SlVector beside_pointer(const SlStudio *studio, SlPoint point)
{
    const SlPoint at = sl_camera_to_world(&studio->navigator.camera, sl_pointer_in_view(studio));
    const double scale = sl_points_per_pixel(studio);
    return (SlVector){studio->ui.pointer.x + (float)((point.x - at.x) * scale),
                      studio->ui.pointer.y + (float)((point.y - at.y) * scale)};
}

static void draw_ellipse(SlUi *ui, SlRect box, float thickness, uint32_t color)
{
    SlVector from = {0, 0};
    box = sl_rect_inset(box, fminf(thickness, box.width) / 2, fminf(thickness, box.height) / 2);
    for (int side = 0; side <= ELLIPSE_SIDES; side++) {
        const float angle = 2 * (float)M_PI * (float)side / ELLIPSE_SIDES;
        const SlVector to = {box.x + box.width * (1 + cosf(angle)) / 2, box.y + box.height * (1 + sinf(angle)) / 2};
        if (side > 0) { sl_draw_line(ui, from, to, thickness, color); }
        from = to;
    }
}

static void draw_preview(SlStudio *studio, float thickness)
{
    SlUi *ui = &studio->ui;
    const SlBrush *brush = &studio->brush;
    const SlVector from = beside_pointer(studio, studio->stroke.last),
                   to = beside_pointer(studio, pointer_snapped(studio));
    const SlRect box = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)};
    const uint32_t color = sl_opaque(sl_materials_info(studio->recipe->materials, brush->material)->color);
    if (brush->tool == SL_TOOL_LINE) {
        sl_draw_line(ui, from, to, thickness, sl_with_alpha(color, PREVIEW_ALPHA));
    } else if (brush->tool == SL_TOOL_BOX) {
        sl_draw_outline(ui, box, 0, brush->is_filled ? 0 : thickness, sl_with_alpha(color, PREVIEW_ALPHA));
    } else if (brush->tool == SL_TOOL_ELLIPSE) {
        draw_ellipse(ui, box, brush->is_filled ? 2 : thickness, color);
    } else if (brush->tool == SL_TOOL_PARTS && studio->parts.in_hand) {
        sl_draw_marquee(ui, box);
    }
}

void sl_stroke_draw_cursor(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlTool tool = studio->brush.tool;
    const float radius = fmaxf(world_radius(studio) * (float)sl_points_per_pixel(studio), 1.5F);
    if (studio->stroke.is_under_way) { draw_preview(studio, 2 * radius); }
    if (!sl_tool_has_size(tool) || tool == SL_TOOL_BOX || tool == SL_TOOL_ELLIPSE) {
        const SlRect beside = {ui->pointer.x + 10, ui->pointer.y + 10, SL_ICON_SIZE, SL_ICON_SIZE};
        sl_draw_icon(ui, beside, sl_tool_button(tool).icon, SL_COLOR_TEXT);
        return;
    }
    // Dark around light shows on any background.
    sl_draw_circle(ui, ui->pointer, radius + 2, 3, sl_with_alpha(SL_COLOR_SHADE, 0x70));
    sl_draw_circle(ui, ui->pointer, radius + 1, 1, sl_with_alpha(SL_COLOR_TEXT, 0xd0));
}
