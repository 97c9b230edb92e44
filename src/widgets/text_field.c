#include "widgets/text_field.h"
#include "text/words.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_INSET = 7 };

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

// Where the next character starts in that direction.
static int beside(const char *text, int place, int direction)
{
    if (direction < 0 ? place == 0 : !text[place]) { return place; }
    do {
        place += direction;
    } while (place > 0 && is_continuation(text[place]));
    return place;
}

static void erase(SlTyping *typing, int from, int to)
{
    if (typing->is_selected) {
        from = 0;
        to = (int)strlen(typing->text);
    }
    memmove(typing->text + from, typing->text + to, strlen(typing->text + to) + 1);
    typing->caret = from;
    typing->is_selected = false;
}

void sl_ui_type(SlUi *ui, const char *text)
{
    SlTyping *typing = &ui->focus.typing;
    erase(typing, typing->caret, typing->caret);
    size_t length = SL_MIN(strcspn(text, "\r\n"), sizeof typing->text - 1 - strlen(typing->text));
    while (length > 0 && is_continuation(text[length])) { length--; }
    char *place = typing->text + typing->caret;
    memmove(place + length, place, strlen(place) + 1);
    memcpy(place, text, length);
    typing->caret += (int)length;
    sl_text_make_printable(typing->text, false);
    typing->caret = SL_MIN(typing->caret, (int)strlen(typing->text));
}

static void type_character(SlUi *ui, uint32_t character)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char bytes[5] = {(char)(leads[more] | character >> 6 * more)};
    for (int i = 1; i <= more; i++) { bytes[i] = (char)(0x80 | (character >> 6 * (more - i) & 0x3f)); }
    sl_ui_type(ui, bytes);
}

static void move_caret(SlTyping *typing, int place)
{
    typing->caret = place;
    typing->is_selected = false;
}

static void take_keys(SlUi *ui)
{
    SlTyping *typing = &ui->focus.typing;
    const int caret = typing->caret, end = (int)strlen(typing->text);
    const int before = beside(typing->text, caret, -1), after = beside(typing->text, caret, 1);
    switch (ui->event.key) {
    case SL_KEY_LEFT: move_caret(typing, typing->is_selected ? 0 : before); break;
    case SL_KEY_RIGHT: move_caret(typing, after); break;
    case SL_KEY_HOME: move_caret(typing, 0); break;
    case SL_KEY_END: move_caret(typing, end); break;
    case SL_KEY_BACKSPACE: erase(typing, before, caret); break;
    case SL_KEY_DELETE: erase(typing, caret, after); break;
    case SL_KEY_CTRL | 'a':
        typing->caret = end;
        typing->is_selected = true;
        break;
    default:
        if (!ui->event.character) { return; }
        type_character(ui, ui->event.character);
    }
    sl_ui_take_key(ui, ui->event.key);
}

void sl_typing_start(SlUi *ui, SlKeyUse use, SlRect rect, const char *text)
{
    SlTyping *typing = &ui->focus.typing;
    ui->focus.widget = use.widget;
    *typing = (SlTyping){use.widget, rect, .is_selected = true};
    snprintf(typing->text, sizeof typing->text, "%s", text);
    typing->caret = (int)strlen(typing->text);
}

// The first byte to show, so that the caret is in view.
static int first_shown(const SlFont *font, const SlTyping *typing, int width)
{
    int first = typing->caret;
    for (int wider; first > 0; first = wider) {
        wider = beside(typing->text, first, -1);
        if (sl_font_measure(font, typing->text + wider, typing->caret - wider) > width) { break; }
    }
    return first;
}

bool sl_typing_continue(SlUi *ui, SlKeyUse use, SlRect rect)
{
    SlTyping *typing = &ui->focus.typing;
    if (typing->widget != use.widget) { return false; }
    typing->rect = rect;
    if (ui->event.kind == SL_EVENT_KEY) { take_keys(ui); }
    const SlFont *font = ui->fonts[SL_TEXT_BODY];
    const SlRect inside = sl_rect_inset(rect, TEXT_INSET, 4), box = sl_ui_pixels(ui, inside);
    const int first = first_shown(font, typing, (int)box.width);
    const char *shown = typing->text + first;
    if (sl_ui_pointer_use(ui, rect).pressed) {
        move_caret(typing, first + sl_font_fit(font, shown, (int)((ui->pointer.x - inside.x + 3) * ui->scale)));
    }
    const float caret = (float)sl_font_measure(font, shown, typing->caret - first) / ui->scale;
    sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_WELL);
    if (typing->is_selected) {
        sl_draw_rect(ui, (SlRect){inside.x, inside.y, caret, inside.height}, 0, SL_COLOR_CHOSEN);
    }
    sl_quads_text(ui->quads, font, box.x, box.y + floorf((box.height - sl_font_line_height(font)) / 2), shown,
                  sl_font_fit(font, shown, (int)box.width), SL_COLOR_TEXT);
    sl_draw_rect(ui, (SlRect){inside.x + caret, inside.y, 1, inside.height}, 0, SL_COLOR_ACCENT);
    return true;
}

const char *sl_typing_result(const SlUi *ui, SlKeyUse use)
{
    return ui->focus.typed.widget == use.widget ? ui->focus.typed.text : NULL;
}

// Cuts it short between two characters.
static bool copy_if_other(char *text, size_t size, const char *typed)
{
    size_t length = SL_MIN(strlen(typed), size - 1);
    while (length > 0 && is_continuation(typed[length])) { length--; }
    if (strlen(text) == length && memcmp(text, typed, length) == 0) { return false; }
    snprintf(text, length + 1, "%s", typed);
    return true;
}

bool sl_text_field(SlUi *ui, SlRect rect, SlTextField field, char *text, size_t size)
{
    const SlKeyUse use = sl_ui_key_use(ui, rect, false);
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    const char *typed = sl_typing_result(ui, use);
    const bool is_idle = !typed && ui->focus.typing.widget != use.widget;
    const bool goes_on = typed && field.is_live && use.focused; // after an Enter, which its dialog may refuse
    if (goes_on || (is_idle && (touch.clicked || use.arrived || sl_ui_take_activation(ui, use)))) {
        sl_typing_start(ui, use, rect, text);
    }
    if (sl_typing_continue(ui, use, rect)) { return field.is_live && copy_if_other(text, size, ui->focus.typing.text); }
    const bool changed = typed && copy_if_other(text, size, typed);
    sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_WELL);
    sl_draw_outline(ui, rect, SL_CORNER, 1, touch.hovered ? SL_COLOR_DISABLED : SL_COLOR_EDGE);
    sl_draw_text(ui, sl_rect_inset(rect, TEXT_INSET, 0), SL_TEXT_BODY, SL_ALIGN_LEFT,
                 !text[0]       ? SL_COLOR_DISABLED
                 : ui->disabled ? SL_COLOR_DIM
                                : SL_COLOR_TEXT,
                 text[0] || !field.hint ? text : field.hint);
    sl_ui_tip(ui, rect, field.tip, NULL);
    return changed;
}
