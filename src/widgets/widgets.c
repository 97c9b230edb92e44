#include "widgets/widgets.h"
#include "text/value.h"
#include "widgets/text_field.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_INSET = 8,
    TALL_BUTTON = 36,
    CHOICE_LABEL_WIDTH = 66,
    SCROLL_PER_NOTCH = 48,
    SHORTEST_THUMB = 24,
    ENDLESS = 100000,
    CAP_SIDE = 15,
    CAP_GAP = 3,
    DRAG_DISTANCE = 3,
    LEAST_NUMBER_WIDTH = 30,
};
static const float SLIDE_PER_KEY = 0.02F;

static uint32_t text_color(const SlUi *ui, uint32_t color) { return ui->disabled ? SL_COLOR_DISABLED : color; }

static void draw_button_face(SlUi *ui, SlRect rect, const SlButton *button, uint32_t color, uint32_t icon_color)
{
    if (!button->label) {
        sl_draw_icon(ui, rect, button->icon, icon_color);
    } else if (button->swatch) {
        sl_cut_left(&rect, 2);
        const SlRect swatch = sl_rect_centered(sl_cut_left(&rect, 20), 12, 12);
        sl_draw_rect(ui, swatch, 3, button->swatch);
        sl_draw_outline(ui, swatch, 3, 1, sl_with_alpha(SL_COLOR_TEXT, 0x38)); // or a dark one would vanish
        sl_draw_text(ui, rect, SL_TEXT_SMALL, SL_ALIGN_LEFT, color, button->label);
    } else if (button->icon && rect.height >= TALL_BUTTON) {
        rect = sl_rect_centered(rect, rect.width, 32);
        sl_draw_icon(ui, sl_cut_top(&rect, 18), button->icon, icon_color);
        sl_draw_text(ui, rect, SL_TEXT_SMALL, SL_ALIGN_CENTER, color, button->label);
    } else {
        const float icon_width = button->icon ? SL_ICON_SIZE + 6 : 0;
        const float width = icon_width + sl_text_width(ui, SL_TEXT_SMALL, button->label);
        rect = sl_rect_centered(rect, fminf(width, rect.width - SL_GAP), rect.height);
        sl_draw_icon(ui, (SlRect){rect.x, rect.y, SL_ICON_SIZE, rect.height}, button->icon, icon_color);
        sl_cut_left(&rect, icon_width);
        sl_draw_text(ui, rect, SL_TEXT_SMALL, SL_ALIGN_LEFT, color, button->label);
    }
}

bool sl_button(SlUi *ui, SlRect rect, SlButton button)
{
    const bool disabled = button.disabled || ui->disabled;
    const SlPointerUse touch = disabled ? (SlPointerUse){0} : sl_ui_pointer_use(ui, rect);
    const bool is_keyed = sl_ui_take_activation(ui, sl_ui_key_use(ui, rect, disabled));
    const bool lit = button.chosen || (touch.held && touch.hovered);
    if (lit || touch.hovered || !button.flat) {
        const uint32_t resting = touch.hovered ? SL_COLOR_HOVER : SL_COLOR_CONTROL;
        sl_draw_rect(ui, rect, SL_CORNER, !lit ? resting : disabled ? SL_COLOR_HOVER : SL_COLOR_CHOSEN);
    }
    const bool quiet = button.flat && button.label && !button.swatch && !lit && !touch.hovered;
    const uint32_t color = disabled && !lit ? SL_COLOR_DISABLED : quiet || disabled ? SL_COLOR_DIM : SL_COLOR_TEXT;
    const uint32_t icon_color = disabled ? color : button.tint ? button.tint : lit ? SL_COLOR_ACCENT : color;
    draw_button_face(ui, rect, &button, color, icon_color);
    sl_ui_tip(ui, rect, button.tip, button.binding);
    return touch.clicked || is_keyed;
}

bool sl_list_row(SlUi *ui, SlRect rect, SlButton button, const char *detail)
{
    const bool clicked =
        sl_button(ui, rect, (SlButton){.chosen = button.chosen, .flat = button.flat, .tip = button.tip});
    rect = sl_rect_inset(rect, SL_GAP, 0);
    const SlRect mark = sl_cut_left(&rect, button.icon || button.swatch ? SL_ROW_HEIGHT : SL_GAP);
    sl_draw_icon(ui, mark, button.icon, button.tint ? button.tint : SL_COLOR_DIM);
    if (button.swatch) { sl_draw_rect(ui, sl_rect_centered(mark, 12, 12), 6, button.swatch); }
    if (detail) {
        const SlRect place = sl_cut_right(&rect, sl_text_width(ui, SL_TEXT_SMALL, detail) + TEXT_INSET);
        sl_draw_text(ui, place, SL_TEXT_SMALL, SL_ALIGN_CENTER, SL_COLOR_DIM, detail);
    }
    sl_draw_text(ui, rect, SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_TEXT, button.label);
    return clicked;
}

bool sl_switch(SlUi *ui, SlRect rect, SlButton button)
{
    const bool is_keyed = sl_ui_take_activation(ui, sl_ui_key_use(ui, rect, false));
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    sl_ui_tip(ui, rect, button.tip, button.binding);
    const SlRect track = sl_rect_centered(sl_cut_right(&rect, 30), 30, 16);
    const uint32_t off = touch.hovered ? SL_COLOR_DISABLED : SL_COLOR_HOVER;
    sl_draw_rect(ui, track, track.height / 2, button.chosen ? text_color(ui, SL_COLOR_ACCENT) : off);
    const SlVector knob = {button.chosen ? track.x + track.width - 8 : track.x + 8, track.y + 8};
    sl_draw_circle(ui, knob, 6, 0, button.chosen ? SL_COLOR_PANEL : text_color(ui, SL_COLOR_DIM));
    sl_draw_text(ui, rect, SL_TEXT_BODY, SL_ALIGN_LEFT, text_color(ui, SL_COLOR_TEXT), button.label);
    return touch.clicked || is_keyed;
}

bool sl_choice(SlUi *ui, SlRect rect, const char *label, const char *const *names, int count, int *chosen)
{
    if (label) {
        const SlRect place = sl_cut_left(&rect, CHOICE_LABEL_WIDTH);
        sl_draw_text(ui, place, SL_TEXT_BODY, SL_ALIGN_LEFT, text_color(ui, SL_COLOR_TEXT), label);
    }
    sl_draw_rect(ui, rect, SL_CORNER, SL_COLOR_WELL);
    const int before = *chosen;
    for (int i = 0; i < count; i++) {
        const SlRect part = sl_rect_part(sl_rect_inset(rect, 2, 2), i, count);
        if (sl_button(ui, part, (SlButton){names[i], .chosen = i == before, .flat = true})) { *chosen = i; }
    }
    return *chosen != before;
}

static float signed_power(float value, float power) { return copysignf(powf(fabsf(value), power), value); }

static bool is_centered(const SlSlider *slider) { return slider->low == -slider->high; }

// How far along the slider a value lies, from 0 to 1.
static float share_of(const SlSlider *slider, float value)
{
    const float linear = SL_CLAMP((value - slider->low) / (slider->high - slider->low), 0, 1);
    const float root = slider->power ? 1 / slider->power : 1;
    return is_centered(slider) ? (signed_power(2 * linear - 1, root) + 1) / 2 : powf(linear, root);
}

static float value_at(const SlSlider *slider, float share)
{
    const float power = slider->power ? slider->power : 1;
    share = SL_CLAMP(share, 0, 1);
    const float linear = is_centered(slider) ? (signed_power(2 * share - 1, power) + 1) / 2 : powf(share, power);
    const float value = slider->low + linear * (slider->high - slider->low);
    // Short numbers keep a saved recipe easy to read.
    return slider->whole ? roundf(value) : strtof(sl_label("%.3g", value).text, NULL);
}

float sl_slider_nudge(const SlSlider *slider, float value, float change)
{
    return change ? value_at(slider, share_of(slider, value) + change) : value;
}

static SlLabel slider_text(const SlSlider *slider, float value)
{
    return slider->text    ? sl_label("%s", slider->text)
           : slider->whole ? sl_count_label(llroundf(value))
                           : sl_label("%.4g", value);
}

static void draw_slider(SlUi *ui, SlRect rect, const SlSlider *slider, float value, bool lit)
{
    sl_draw_rect(ui, rect, SL_CORNER, lit ? SL_COLOR_HOVER : SL_COLOR_CONTROL);
    const uint32_t color = text_color(ui, slider->color ? slider->color : SL_COLOR_ACCENT);
    const float end = share_of(slider, value) * rect.width, start = is_centered(slider) ? rect.width / 2 : 0;
    const SlRect bar = {rect.x + fminf(start, end), rect.y, fabsf(end - start), rect.height};
    sl_draw_rect(ui, bar, SL_CORNER, sl_mix_colors(SL_COLOR_CONTROL, color, lit ? 0.36F : 0.26F));
    const float notch = rect.x + SL_CLAMP(end - 4, 3, rect.width - 11);
    sl_draw_rect(ui, (SlRect){notch, rect.y + rect.height - 3, 8, 3}, 1.5F, color);

    SlRect inside = sl_rect_inset(rect, TEXT_INSET, 0);
    const SlLabel number = slider_text(slider, value);
    const char *text = number.text;
    const SlRect place = sl_cut_right(&inside, sl_text_width(ui, SL_TEXT_BODY, text) + SL_GAP);
    const uint32_t ink = ui->disabled ? SL_COLOR_DIM : SL_COLOR_TEXT;
    sl_draw_text(ui, place, SL_TEXT_BODY, SL_ALIGN_RIGHT, ink, text);
    sl_draw_text(ui, inside, SL_TEXT_BODY, SL_ALIGN_LEFT, ink, slider->label);
}

// Whole numbers are shown with commas, so they may be typed so.
static void take_typed_number(SlUi *ui, const SlSlider *slider, const char *typed, float *value)
{
    SlLabel bare = {""};
    for (size_t length = 0; *typed && length < sizeof bare.text - 1; typed++) {
        const bool groups_digits = *typed == ',' && slider->whole && strspn(typed + 1, "0123456789") == 3;
        if (*typed != ' ' && !groups_digits) { bare.text[length++] = *typed; }
    }
    if (slider->word) {
        *slider->word = bare;
        return;
    }
    const float high = fmaxf(slider->high, slider->limit);
    const SlRange range = {strtod(sl_float_text(is_centered(slider) ? -high : slider->low).text, NULL), high,
                           slider->whole};
    double number = *value;
    if (sl_parse_number(bare.text, range, &number, &ui->complaint)) {
        *value = (float)number;
    } else {
        sl_fail(&ui->complaint, "%s: %s", slider->label, ui->complaint.message);
    }
}

static float slide_by_key(const SlSlider *slider, float value, int direction)
{
    const float nudged = direction ? sl_slider_nudge(slider, value, direction * SLIDE_PER_KEY) : value;
    return direction && slider->whole && nudged == value ? SL_CLAMP(value + direction, slider->low, slider->high)
                                                         : nudged;
}

bool sl_slider(SlUi *ui, SlRect rect, SlSlider slider, float *value)
{
    const SlKeyUse use = sl_ui_key_use(ui, rect, false);
    if (sl_typing_continue(ui, use, rect)) { return false; }
    const SlPointerUse touch = sl_ui_pointer_use(ui, rect);
    const float before = *value;
    const float number_width = sl_text_width(ui, SL_TEXT_BODY, slider_text(&slider, before).text) + 2 * TEXT_INSET;
    SlRect rest = rect;
    const SlRect number = sl_cut_right(&rest, slider.is_untyped ? 0 : fmaxf(number_width, LEAST_NUMBER_WIDTH));
    const SlPointerUse on_number = sl_ui_pointer_use(ui, number);
    if (touch.pressed) { ui->is_sliding = !on_number.pressed; }
    if (touch.held) { ui->is_sliding |= fabsf(ui->pointer.x - ui->press.x) > DRAG_DISTANCE; }

    const char *typed = sl_typing_result(ui, use);
    if (typed) {
        take_typed_number(ui, &slider, typed, value);
    } else if (touch.held && ui->is_sliding) {
        *value = value_at(&slider, (ui->pointer.x - rect.x) / rect.width);
    } else if (on_number.clicked || (!slider.is_untyped && sl_ui_take_activation(ui, use))) {
        sl_typing_start(ui, use, rect, slider.whole ? sl_label("%.0f", before).text : sl_float_text(before).text);
    } else if (use.focused) {
        *value = slide_by_key(&slider, before, sl_ui_take_key(ui, SL_KEY_RIGHT) - sl_ui_take_key(ui, SL_KEY_LEFT));
    }
    draw_slider(ui, rect, &slider, *value, touch.hovered || touch.held);
    if (on_number.hovered && !ui->held) { sl_draw_outline(ui, sl_rect_inset(number, 2, 2), 3, 1, SL_COLOR_DIM); }
    sl_ui_tip(ui, rect, on_number.hovered ? "Click to type a number" : slider.tip,
              on_number.hovered ? NULL : slider.binding);
    return *value != before;
}

void sl_heading(SlUi *ui, SlRect *column, const char *text)
{
    sl_cut_top(column, 6);
    SlRect row = sl_cut_row(column, 16);
    sl_draw_text(ui, row, SL_TEXT_BOLD, SL_ALIGN_LEFT, SL_COLOR_DIM, text);
    sl_cut_left(&row, sl_text_width(ui, SL_TEXT_BOLD, text) + TEXT_INSET);
    sl_draw_rect(ui, (SlRect){row.x, row.y + row.height / 2, row.width, 1}, 0, SL_COLOR_EDGE);
}

void sl_note(SlUi *ui, SlRect *column, const char *text)
{
    sl_cut_row(column, sl_draw_paragraph(ui, *column, SL_TEXT_SMALL, SL_COLOR_DIM, text));
}

void sl_readout(SlUi *ui, SlRect *column, const char *label, const char *value)
{
    const SlRect row = sl_cut_top(column, 18);
    sl_draw_text(ui, row, SL_TEXT_BODY, SL_ALIGN_LEFT, SL_COLOR_DIM, label);
    sl_draw_text(ui, row, SL_TEXT_BODY, SL_ALIGN_RIGHT, SL_COLOR_TEXT, value);
}

SlRect sl_scroll_begin(SlUi *ui, SlScroll *scroll, SlRect rect)
{
    scroll->widget_before = ui->focus.last_numbered;
    sl_ui_clip(ui, &rect);
    return (SlRect){rect.x + SL_PADDING, rect.y + SL_GAP - scroll->offset, rect.width - 2 * SL_PADDING, ENDLESS};
}

static void scroll_bar(SlUi *ui, SlScroll *scroll, SlRect track, float hidden)
{
    const float length = fmaxf(track.height * track.height / scroll->content_height, SHORTEST_THUMB);
    const float travel = fmaxf(track.height - length, 1);
    const SlRect thumb = {track.x, track.y + travel * fminf(scroll->offset / hidden, 1), track.width, length};
    const SlPointerUse touch = sl_ui_pointer_use(ui, track);
    if (touch.pressed) { scroll->grip = sl_rect_contains(thumb, ui->pointer) ? ui->pointer.y - thumb.y : length / 2; }
    if (touch.held) { scroll->offset = (ui->pointer.y - scroll->grip - track.y) / travel * hidden; }
    sl_draw_rect(ui, sl_rect_inset(thumb, 4, 3), 2, touch.hovered || touch.held ? SL_COLOR_DIM : SL_COLOR_DISABLED);
}

void sl_scroll_end(SlUi *ui, SlScroll *scroll, SlRect rect, SlRect column)
{
    scroll->content_height = ENDLESS - column.height + 2 * SL_GAP;
    const float hidden = fmaxf(scroll->content_height - rect.height, 0);
    // Scrolling under a held button would hand the drag to another widget.
    const float notches = ui->held ? 0 : sl_ui_take_wheel(ui, rect);
    scroll->offset -= notches * SCROLL_PER_NOTCH;
    ui->is_scrolling |= notches != 0;
    const SlRect arrival = ui->focus.arrival;
    if (arrival.width > 0 && arrival.x >= rect.x && arrival.x < rect.x + rect.width &&
        ui->focus.widget > scroll->widget_before) {
        scroll->offset += fmaxf(arrival.y + arrival.height + SL_PADDING - rect.y - rect.height, 0) -
                          fmaxf(rect.y + SL_PADDING - arrival.y, 0);
    }
    if (hidden > 0) { scroll_bar(ui, scroll, sl_cut_right(&rect, SL_PADDING), hidden); }
    scroll->offset = roundf(SL_CLAMP(scroll->offset, 0, hidden));
    sl_ui_clip(ui, NULL);
}

// Returns the width. Draws only if given `drawer`.
static float lay_key_caps(const SlUi *ui, SlUi *drawer, SlRect rect, const SlKeyNames *keys, uint32_t color)
{
    float width = 0;
    for (const char *next = keys->text; *next;) {
        const char *separator = strstr(next, SL_KEY_SEPARATOR);
        const SlLabel name = sl_label("%.*s", separator ? (int)(separator - next) : (int)strlen(next), next);
        next += strlen(name.text) + (separator ? strlen(SL_KEY_SEPARATOR) : 0);
        const float cap_width = fmaxf(sl_text_width(ui, SL_TEXT_BOLD, name.text) + TEXT_INSET, CAP_SIDE + 1);
        const SlRect cap = {rect.x + width, rect.y + (rect.height - CAP_SIDE) / 2, cap_width, CAP_SIDE};
        width += cap_width + (separator ? CAP_GAP : 0);
        if (!drawer) { continue; }
        sl_draw_rect(drawer, cap, 3, SL_COLOR_HOVER);
        sl_draw_text(drawer, cap, SL_TEXT_BOLD, SL_ALIGN_CENTER, color, name.text);
    }
    return width;
}

float sl_key_caps_width(const SlUi *ui, const SlKeyNames *keys) { return lay_key_caps(ui, NULL, (SlRect){0}, keys, 0); }

void sl_key_caps(SlUi *ui, SlRect rect, const SlKeyNames *keys, uint32_t color)
{
    lay_key_caps(ui, ui, sl_cut_right(&rect, sl_key_caps_width(ui, keys)), keys, color);
}

void sl_card(SlUi *ui, SlRect rect)
{
    sl_draw_rect(ui, rect, SL_CORNER + 2, SL_COLOR_CARD);
    sl_draw_outline(ui, rect, SL_CORNER + 2, 1, SL_COLOR_HOVER);
}

void sl_draw_marquee(SlUi *ui, SlRect rect)
{
    for (int layer = 1; layer >= 0; layer--) {
        const uint32_t color = layer ? SL_COLOR_SHADE : SL_COLOR_ACCENT;
        for (int side = 0; side < 2; side++) {
            sl_draw_rect(ui, sl_rect_inset((SlRect){rect.x, rect.y + side * rect.height, rect.width + 1, 1}, 0, -layer),
                         0, color);
            sl_draw_rect(ui, sl_rect_inset((SlRect){rect.x + side * rect.width, rect.y, 1, rect.height}, -layer, 0), 0,
                         color);
        }
    }
}
