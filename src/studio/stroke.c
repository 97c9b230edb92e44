// The pointer as a brush: when a stroke acts, and its cursor.
#include "studio/state.h"
#include <math.h>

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

static void continue_stroke(SlStudio *studio, SlPointerUse touch, SlPoint at)
{
    SlBrush *brush = &studio->brush;
    const SlScene *scene = &studio->scene;
    const bool moved = at.x != studio->stroke.last.x || at.y != studio->stroke.last.y;
    // A held brush acts once for each new frame. Once for each tick would pile up behind a slow step.
    const bool is_tick = studio->ui.event.kind == SL_EVENT_TICK;
    const bool is_due = touch.pressed || (is_tick && scene->frame->step != studio->stroke.last_step);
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
    const SlBrushMove move = {studio->stroke.last, at, *sl_brush_diameter(brush), studio->navigator.camera.tiled};
    sl_brush_apply(brush, studio->recipe, move, emit, studio);
    studio->stroke.last = at;
    studio->stroke.last_step = scene->frame->step;
}

void sl_stroke_follow(SlStudio *studio, SlPointerUse touch)
{
    SlBrush *brush = &studio->brush;
    const SlPoint at = sl_camera_to_world(&studio->navigator.camera, sl_pointer_in_view(studio));
    studio->stroke.last = touch.pressed ? at : seen_from_camera(studio, studio->stroke.last);
    studio->stroke.camera_center = studio->navigator.camera.center;
    studio->stroke.is_under_way = touch.pressed || (studio->stroke.is_under_way && touch.held);
    if (touch.pressed && brush->tool == SL_TOOL_ADD && studio->recipe->species_count == 0) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "This world has no species yet: add one under Rules"));
        studio->stroke.is_under_way = false;
    }
    if (studio->stroke.is_under_way) { continue_stroke(studio, touch, at); }
    if (touch.released) { studio->stroke.is_under_way = false; }
}

void sl_stroke_draw_cursor(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlBrush *brush = &studio->brush;
    const SlCamera *camera = &studio->navigator.camera;
    const float points_per_pixel = (float)camera->zoom / ui->scale;
    const float radius = fmaxf(world_radius(studio) * points_per_pixel, 1.5F);
    if (brush->tool == SL_TOOL_LINE && studio->stroke.is_under_way) {
        const SlPoint at = sl_camera_to_world(camera, sl_pointer_in_view(studio));
        const SlVector start = {ui->pointer.x + (float)(studio->stroke.last.x - at.x) * points_per_pixel,
                                ui->pointer.y + (float)(studio->stroke.last.y - at.y) * points_per_pixel};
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
