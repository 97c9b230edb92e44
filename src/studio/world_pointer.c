// The pointer over the world: zooming, dragging the view, picking a creature, or else the brush.
#include "studio/state.h"
#include <math.h>

static const double ZOOM_PER_NOTCH = 1.25;

static void turn_wheel(SlStudio *studio)
{
    const float notches = sl_ui_take_wheel(&studio->ui, studio->view_rect);
    if (notches == 0) { return; }
    if (studio->ui.event.ctrl) {
        sl_studio_control(studio, SL_CONTROL_BRUSH_SIZE, notches > 0 ? 1 : -1);
    } else {
        sl_navigator_zoom(&studio->navigator, sl_pointer_in_view(studio), pow(ZOOM_PER_NOTCH, notches));
    }
}

static void pan(SlStudio *studio, SlPointerUse touch, bool left_button_pans)
{
    const SlUi *ui = &studio->ui;
    const SlVector moved = {ui->pointer.x - studio->panned_from.x, ui->pointer.y - studio->panned_from.y};
    if (studio->is_panning && (moved.x != 0 || moved.y != 0)) {
        sl_navigator_drag(&studio->navigator, moved.x * ui->scale, moved.y * ui->scale);
    }
    studio->panned_from = ui->pointer;
    const SlEventKind kind = ui->event.kind;
    if (kind == SL_EVENT_PRESS && touch.hovered && (ui->event.secondary || left_button_pans)) {
        studio->is_panning = true;
    }
    if (kind == SL_EVENT_RELEASE || kind == SL_EVENT_UNFOCUS) { studio->is_panning = false; }
}

// An empty world is hard to tell from what lies around it. Four lines cost far fewer pixels than one outline.
static void mark_edges(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlCamera *camera = &studio->navigator.camera;
    const SlPoint corner = sl_camera_to_screen(camera, (SlPoint){0, 0});
    const float left = studio->view_rect.x + (float)corner.x / ui->scale - 1;
    const float top = studio->view_rect.y + (float)corner.y / ui->scale - 1;
    const float width = (float)(camera->world_width * camera->zoom) / ui->scale + 1;
    const float height = (float)(camera->world_height * camera->zoom) / ui->scale + 1;
    for (int side = 0; side < 2; side++) {
        sl_draw_rect(ui, (SlRect){left, top + side * height, width + 1, 1}, 0, SL_COLOR_EDGE);
        sl_draw_rect(ui, (SlRect){left + side * width, top, 1, height}, 0, SL_COLOR_EDGE);
    }
}

// Those are finished scenes, which outlines would spoil.
static bool is_bundled(const SlStudio *studio)
{
    for (int i = 0; i < studio->scene.gallery_count; i++) {
        const SlGalleryEntry *entry = &studio->scene.gallery[i];
        if (entry->group >= SL_GALLERY_HIGHLIGHTS && sl_is_open_in_gallery(studio, entry)) { return true; }
    }
    return studio->scene.gallery_count == 0;
}

static void draw_over_world(SlStudio *studio, SlPointerUse touch)
{
    const bool builds = studio->shows_controls && (studio->tab == SL_TAB_BUILD || !is_bundled(studio));
    if (!studio->scene.status.is_replay) {
        if (builds || studio->brush.tool == SL_TOOL_PARTS) { sl_parts_draw(studio); }
        sl_selection_draw(studio, touch.hovered);
    }
    sl_inspector(studio);
    studio->wants_temperature = false;
    if (touch.hovered && studio->shows_controls) { sl_pointer_readout(studio); }
}

void sl_world_pointer(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlPointerUse touch = sl_ui_pointer_use(ui, studio->view_rect);
    const bool has_brush = !studio->scene.status.is_replay && studio->brush.tool != SL_TOOL_PAN;
    turn_wheel(studio);
    pan(studio, touch, !has_brush && !studio->is_choosing_creature);

    sl_ui_clip(ui, &studio->view_rect);
    if (studio->shows_controls && !studio->navigator.camera.tiled) { mark_edges(studio); }
    if (studio->is_choosing_creature) {
        if (touch.clicked) {
            sl_navigator_follow(&studio->navigator, sl_pointer_in_view(studio));
            studio->is_choosing_creature = false;
        }
    } else if (has_brush) {
        sl_stroke_follow(studio, touch);
        if ((touch.hovered || touch.held) && !studio->is_panning) { sl_stroke_draw_cursor(studio); }
    }
    const bool is_plain_click = touch.clicked && ui->pointer.x == ui->press.x && ui->pointer.y == ui->press.y;
    if (!has_brush && is_plain_click && !sl_navigator_is_following(&studio->navigator)) {
        sl_inspect_at(studio, sl_pointer_in_world(studio));
    }
    if (ui->event.kind == SL_EVENT_TICK) { draw_over_world(studio, touch); }
    sl_ui_clip(ui, NULL);
}
