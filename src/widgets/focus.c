#include "widgets/ui.h"

enum { WIDGETS_PER_GROUP = 1 << 20 };

void sl_ui_focus(SlUi *ui, int widget)
{
    ui->focus.widget = widget;
    ui->focus.has_arrived = widget != SL_NO_WIDGET;
    ui->focus.typing.widget = SL_NO_WIDGET;
}

void sl_ui_focus_next(SlUi *ui) { sl_ui_focus(ui, ui->focus.last_numbered + 1); }

void sl_ui_focus_first(SlUi *ui)
{
    if (ui->focus.order.count > 0) { sl_ui_focus(ui, ui->focus.order.items[0]); }
}

void sl_ui_begin_group(SlUi *ui, int group) { ui->focus.last_numbered = group * WIDGETS_PER_GROUP; }

bool sl_ui_take_key(SlUi *ui, int key)
{
    if (ui->event.kind != SL_EVENT_KEY || ui->event.key != key) { return false; }
    ui->event.key = SL_KEY_NONE;
    ui->event.character = 0;
    return true;
}

bool sl_ui_take_activation(SlUi *ui, SlKeyUse use)
{
    return use.focused && (sl_ui_take_key(ui, SL_KEY_ENTER) || sl_ui_take_key(ui, ' '));
}

SlKeyUse sl_ui_key_use(SlUi *ui, SlRect rect, bool disabled)
{
    SlFocus *focus = &ui->focus;
    SlKeyUse use = {.widget = ++focus->last_numbered};
    if (disabled || ui->disabled || ui->blocked) { return use; }
    SL_ARRAY_ADD(&focus->order, use.widget);
    use.focused = use.widget == focus->widget;
    if (!use.focused) { return use; }
    use.arrived = focus->has_arrived;
    focus->has_arrived = false;
    if (use.arrived) { focus->arrival = rect; }
    sl_draw_outline(ui, sl_rect_inset(rect, -2, -2), SL_CORNER + 2, 1, SL_COLOR_ACCENT);
    return use;
}

// The focused widget may have gone, so this goes by number and not by place in the list.
static void move_focus(SlUi *ui, int direction)
{
    const SlFocus *focus = &ui->focus;
    const int count = focus->order.count, *order = focus->order.items;
    if (count == 0) { return; }
    int next = 0;
    while (next < count && order[next] < focus->widget + (direction > 0)) { next++; }
    sl_ui_focus(ui, order[(next + count - (direction < 0)) % count]);
}

static void end_typing(SlFocus *focus)
{
    focus->typed = focus->typing;
    focus->typing.widget = SL_NO_WIDGET;
}

static void steer(SlUi *ui)
{
    SlFocus *focus = &ui->focus;
    const bool is_typing = focus->typing.widget != SL_NO_WIDGET;
    const int direction = sl_ui_take_key(ui, SL_KEY_TAB) || sl_ui_take_key(ui, SL_KEY_DOWN)                ? 1
                          : sl_ui_take_key(ui, SL_KEY_SHIFT | SL_KEY_TAB) || sl_ui_take_key(ui, SL_KEY_UP) ? -1
                                                                                                           : 0;
    if (direction) {
        end_typing(focus);
        move_focus(ui, direction);
    } else if (is_typing && ui->event.key == SL_KEY_ENTER) {
        end_typing(focus);
        if (!ui->is_modal) { sl_ui_take_key(ui, SL_KEY_ENTER); }
        if (!ui->is_modal && !ui->uses_keyboard) { focus->widget = SL_NO_WIDGET; }
    } else if (!ui->is_modal && sl_ui_take_key(ui, SL_KEY_ESCAPE)) {
        sl_ui_focus(ui, SL_NO_WIDGET);
    }
    ui->uses_keyboard |= direction != 0;
}

void sl_focus_begin(SlUi *ui)
{
    SlFocus *focus = &ui->focus;
    focus->typed.widget = SL_NO_WIDGET;
    focus->arrival.width = 0;
    if (ui->event.kind == SL_EVENT_MOVE) { return; }
    const bool is_in_field = focus->typing.widget != SL_NO_WIDGET && sl_rect_contains(focus->typing.rect, ui->pointer);
    if (ui->event.kind == SL_EVENT_PRESS && !is_in_field) {
        end_typing(focus);
        sl_ui_focus(ui, SL_NO_WIDGET);
        ui->uses_keyboard = false;
    }
    const bool is_steered = focus->widget != SL_NO_WIDGET || ui->is_modal;
    if (ui->event.kind == SL_EVENT_KEY && is_steered && !sl_menu_is_open(&ui->menu)) { steer(ui); }
    focus->order.count = 0;
    focus->last_numbered = 0;
}
