#include "widgets/menu.h"
#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { ITEM_HEIGHT = 22, MARGIN = 5, TEXT_INSET = 8, SWATCH_WIDTH = 18, ARROW_WIDTH = 18, MOST_ROWS = 20 };

SlMenuItem *sl_menu_add(SlMenuItems *list, const char *label)
{
    list->count = SL_MIN(list->count + 1, SL_MAX_MENU_ITEMS);
    SlMenuItem *item = &list->items[list->count - 1];
    *item = (SlMenuItem){.swatch = 0};
    snprintf(item->label, sizeof item->label, "%s", label);
    return item;
}

int sl_menu(SlUi *ui, SlRect rect, SlButton button, const SlMenuItems *list, int present)
{
    SlMenu *menu = &ui->menu;
    const int widget = ui->focus.last_numbered + 1;
    button.chosen |= menu->widget == widget;
    button.disabled |= list->count == 0;
    if (sl_button(ui, rect, button)) { *menu = (SlMenu){widget, rect, *list, .lit = present}; }
    if (menu->widget != widget || !menu->is_picked) { return -1; }
    menu->widget = SL_NO_WIDGET;
    return menu->lit < list->count ? menu->lit : -1;
}

static void draw_item(SlUi *ui, SlRect rect, const char *label, uint32_t swatch, SlTextStyle style, uint32_t color)
{
    if (swatch) {
        const SlRect place = sl_cut_left(&rect, SWATCH_WIDTH);
        sl_draw_rect(ui, (SlRect){place.x, place.y + (place.height - 12) / 2, 12, 12}, 3, swatch);
    }
    sl_draw_text(ui, rect, style, SL_ALIGN_LEFT, color, label);
}

int sl_drop_down(SlUi *ui, SlRect rect, const SlMenuItems *list, int present, const char *other)
{
    const int picked = sl_menu(ui, rect, (SlButton){0}, list, present);
    sl_draw_icon(ui, sl_cut_right(&rect, ARROW_WIDTH), SL_ICON_DOWN, SL_COLOR_DIM);
    sl_cut_left(&rect, TEXT_INSET);
    draw_item(ui, rect, present < 0 ? other : list->items[present].label, present < 0 ? 0 : list->items[present].swatch,
              SL_TEXT_SMALL, ui->disabled ? SL_COLOR_DIM : SL_COLOR_TEXT);
    return picked == present ? -1 : picked;
}

static float item_width(const SlUi *ui, const SlMenuItem *item)
{
    const SlKeyNames keys = item->binding ? sl_binding_keys(item->binding) : (SlKeyNames){""};
    return sl_text_width(ui, SL_TEXT_BODY, item->label) + 2 * TEXT_INSET + (item->swatch ? SWATCH_WIDTH : 0) +
           (item->binding ? sl_key_caps_width(ui, &keys) + 2 * SL_PADDING : 0);
}

// The next item in that direction that can be picked and, unless `initial` is 0, begins with that letter.
static void light_next(SlMenu *menu, int direction, int initial)
{
    const int count = menu->list.count, from = menu->lit < 0 && direction < 0 ? 0 : menu->lit;
    for (int distance = 1; distance <= count; distance++) {
        const int index = (from + direction * distance + count) % count;
        const SlMenuItem *item = &menu->list.items[index];
        if (item->disabled || (initial && tolower((unsigned char)item->label[0]) != tolower(initial))) { continue; }
        menu->lit = index;
        return;
    }
}

static void take_keys(SlUi *ui)
{
    SlMenu *menu = &ui->menu;
    const SlKey key = ui->event.key;
    sl_ui_take_key(ui, key);
    if (key == SL_KEY_ESCAPE) {
        menu->widget = SL_NO_WIDGET;
    } else if (key == SL_KEY_ENTER || key == ' ') {
        menu->is_picked = menu->lit >= 0 && !menu->list.items[menu->lit].disabled;
    } else if (key == SL_KEY_DOWN || key == SL_KEY_TAB || key == SL_KEY_UP) {
        light_next(menu, key == SL_KEY_UP ? -1 : 1, 0);
    } else if (key > ' ' && key <= '~') {
        light_next(menu, 1, key);
    }
}

static void menu_item(SlUi *ui, SlRect rect, int index)
{
    SlMenu *menu = &ui->menu;
    const SlMenuItem *item = &menu->list.items[index];
    const SlPointerUse touch = item->disabled ? (SlPointerUse){0} : sl_ui_pointer_use(ui, rect);
    if (touch.clicked || (touch.hovered && ui->moved_at > ui->keyed_at)) { menu->lit = index; }
    menu->is_picked |= touch.clicked;
    if (menu->lit == index) { sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_CHOSEN); }
    rect = sl_rect_inset(rect, TEXT_INSET, 0);
    draw_item(ui, rect, item->label, item->swatch, SL_TEXT_BODY, item->disabled ? SL_COLOR_DISABLED : SL_COLOR_TEXT);
    if (!item->binding) { return; }
    const SlKeyNames keys = sl_binding_keys(item->binding);
    sl_key_caps(ui, rect, &keys, SL_COLOR_DIM);
}

// A long list stands in several columns, so that all of it shows at once.
void sl_menu_popup(SlUi *ui, SlRect window)
{
    SlMenu *menu = &ui->menu;
    if (ui->event.kind == SL_EVENT_KEY) { take_keys(ui); }
    const int count = menu->list.count;
    const int columns = sl_divide_up(count, SL_CLAMP((int)(window.height - 4 * MARGIN) / ITEM_HEIGHT, 1, MOST_ROWS));
    const int rows = sl_divide_up(count, columns);
    float pitch = (menu->anchor.width - 2 * MARGIN) / columns;
    for (int i = 0; i < count; i++) { pitch = fmaxf(pitch, item_width(ui, &menu->list.items[i])); }
    SlRect card = {.width = columns * pitch + 2 * MARGIN, .height = rows * ITEM_HEIGHT + 2 * MARGIN};
    card.x = fmaxf(fminf(menu->anchor.x, window.width - card.width - SL_GAP), 0);
    card.y = fmaxf(fminf(menu->anchor.y + menu->anchor.height + 2, window.height - card.height - SL_GAP), 0);
    sl_card(ui, card);
    for (int i = 0; i < count; i++) {
        const int column = i / rows, row = i % rows;
        menu_item(
            ui, (SlRect){card.x + MARGIN + column * pitch, card.y + MARGIN + row * ITEM_HEIGHT, pitch, ITEM_HEIGHT}, i);
    }
    if (ui->event.kind == SL_EVENT_RELEASE && !sl_rect_contains(card, ui->pointer)) { menu->widget = SL_NO_WIDGET; }
}
