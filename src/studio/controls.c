// What each key does. Buttons go through here too, so that the two cannot differ.
#include "input/choices.h"
#include "studio/state.h"
#include <math.h>
#include <string.h>

static const double ZOOM_PER_KEY = 1.5;
static const double VIEWS_PER_ARROW = 0.12;

SlScope sl_studio_scope(const SlStudio *studio)
{
    return studio->scene.status.is_replay ? SL_WINDOW_REPLAY : SL_WINDOW_LIVE;
}

const SlBinding *sl_studio_binding(const SlStudio *studio, SlControl control, int argument)
{
    return sl_binding_for_control(control, argument, sl_studio_scope(studio));
}

void sl_control_button(SlStudio *studio, SlRect rect, SlButton button, SlControl control, int argument)
{
    button.binding = sl_studio_binding(studio, control, argument);
    button.disabled |= !button.binding;
    if (sl_button(&studio->ui, rect, button)) { sl_studio_control(studio, control, argument); }
}

static void toggle_following(SlStudio *studio, bool points_at_world)
{
    if (sl_navigator_is_following(&studio->navigator) || studio->is_choosing_creature) {
        sl_navigator_stop_following(&studio->navigator);
        studio->is_choosing_creature = false;
    } else if (studio->scene.frame->particle_count == 0) {
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "There are no particles to follow"));
    } else if (points_at_world) {
        sl_navigator_follow(&studio->navigator, sl_pointer_in_view(studio));
    } else {
        studio->is_choosing_creature = true;
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "Click a creature to follow it"));
    }
}

static bool view_control(SlStudio *studio, SlControl control, int argument)
{
    SlNavigator *view = &studio->navigator;
    const bool points_at_world = studio->ui.pointer_inside && sl_rect_contains(studio->view_rect, studio->ui.pointer);
    const SlPoint middle = {view->camera.width / 2.0, view->camera.height / 2.0};
    const double glide = -argument * VIEWS_PER_ARROW * view->camera.height;
    switch (control) {
    case SL_CONTROL_MOVE_X: sl_navigator_glide(view, glide, 0); break;
    case SL_CONTROL_MOVE_Y: sl_navigator_glide(view, 0, glide); break;
    case SL_CONTROL_ZOOM:
        sl_navigator_zoom(view, points_at_world ? sl_pointer_in_view(studio) : middle, pow(ZOOM_PER_KEY, argument));
        break;
    case SL_CONTROL_FIT: sl_navigator_fit(view); break;
    case SL_CONTROL_FOLLOW: toggle_following(studio, points_at_world); break;
    default: return false;
    }
    return true;
}

// Ends the one thing that is uppermost, and the notices, which would soon go anyway.
static void dismiss(SlStudio *studio)
{
    memset(studio->toasts, 0, sizeof studio->toasts);
    if (studio->shows_help) {
        studio->shows_help = false;
    } else if (studio->stroke.is_under_way) {
        studio->stroke.is_under_way = false;
    } else if (studio->brush.tool == SL_TOOL_STAMP) {
        studio->brush.tool = SL_TOOL_SELECT;
    } else if (sl_has_selection(studio)) {
        studio->selection.exists = false;
    } else if (studio->brush.tool == SL_TOOL_PARTS && (studio->parts.in_hand || studio->form.line != SL_NO_LINE)) {
        studio->parts.in_hand = NULL;
        studio->form.line = SL_NO_LINE;
    } else if (studio->inspector.mode != SL_INSPECTOR_CLOSED) {
        studio->inspector.mode = SL_INSPECTOR_CLOSED;
    } else if (studio->is_choosing_creature || sl_navigator_is_following(&studio->navigator)) {
        toggle_following(studio, false);
    } else if (studio->problem.message.text[0]) {
        sl_studio_show_problem(studio, NULL);
    } else if (studio->scene.is_fullscreen) {
        sl_emit(studio, (SlAction){SL_ACTION_CONTROL, .control = SL_CONTROL_FULLSCREEN});
    }
}

static void toggle_controls(SlStudio *studio)
{
    studio->shows_controls = !studio->shows_controls;
    // The widgets move, so a drag would land on another.
    studio->ui.held = false;
    if (studio->ui.event.kind != SL_EVENT_KEY) {
        const SlKeyNames keys = sl_binding_keys(sl_studio_binding(studio, SL_CONTROL_PANEL, 0));
        sl_studio_notify(studio, sl_message(SL_MESSAGE_PLAIN, "%s brings the controls back", keys.text));
    }
}

static void open_next_recipe(SlStudio *studio, int direction)
{
    const SlGalleryEntry *entries = studio->scene.gallery;
    int count = studio->scene.gallery_count;
    for (; count > 0 && entries->group < SL_GALLERY_HIGHLIGHTS; count--) { entries++; }
    if (count == 0) { return; }
    int present = direction > 0 ? -1 : count;
    for (int i = 0; i < count; i++) {
        if (sl_is_open_in_gallery(studio, &entries[i])) { present = i; }
    }
    sl_emit(studio, (SlAction){SL_ACTION_OPEN_FILE, .path = entries[(present + direction + count) % count].path});
}

static void save(SlStudio *studio, bool asks)
{
    if (asks || !studio->scene.home) {
        sl_open_dialog(studio, SL_DIALOG_SAVE);
    } else {
        sl_emit(studio, (SlAction){SL_ACTION_SAVE, .path = studio->scene.home});
    }
}

static void note_restart(SlStudio *studio)
{
    if (studio->has_painted) {
        sl_studio_notify(
            studio,
            sl_message(SL_MESSAGE_PLAIN, "Restarted. Undo brings back what you painted, and Start from here keeps it"));
    }
    studio->has_painted = studio->form.awaits_restart = false;
}

void sl_studio_control(SlStudio *studio, SlControl control, int argument)
{
    if (control == SL_CONTROL_TOOL) { studio->parts.in_hand = NULL; }
    if (control == SL_CONTROL_RESTART || control == SL_CONTROL_NEW_SEED) { note_restart(studio); }
    if (sl_brush_control(&studio->brush, studio->recipe, control, argument) ||
        sl_selection_control(studio, control, argument) || view_control(studio, control, argument)) {
        return;
    }
    switch (control) {
    case SL_CONTROL_NEXT_RECIPE: open_next_recipe(studio, argument); break;
    case SL_CONTROL_NEW: sl_open_dialog(studio, SL_DIALOG_NEW); break;
    case SL_CONTROL_OPEN: sl_open_dialog(studio, SL_DIALOG_OPEN); break;
    case SL_CONTROL_SAVE:
    case SL_CONTROL_SAVE_AS: save(studio, control == SL_CONTROL_SAVE_AS); break;
    case SL_CONTROL_START_HERE:
        studio->has_painted = false;
        studio->form.line = SL_NO_LINE;
        sl_emit(studio, (SlAction){SL_ACTION_REQUEST, .request = {.kind = SL_REQUEST_START_HERE}});
        break;
    case SL_CONTROL_RANDOMISE: sl_randomise_rules(studio); break;
    case SL_CONTROL_MUTATE: sl_nudge_rules(studio); break;
    case SL_CONTROL_PANEL: toggle_controls(studio); break;
    case SL_CONTROL_FOCUS:
        studio->ui.uses_keyboard = true;
        sl_ui_focus_first(&studio->ui);
        break;
    case SL_CONTROL_HELP: studio->shows_help = !studio->shows_help; break;
    case SL_CONTROL_DISMISS: dismiss(studio); break;
    case SL_CONTROL_UNDO:
    case SL_CONTROL_REDO:
        sl_drop_draft(studio);
        // fall through
    default: sl_emit(studio, (SlAction){SL_ACTION_CONTROL, .control = control, .argument = argument});
    }
}
