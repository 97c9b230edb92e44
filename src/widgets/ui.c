#include "widgets/ui.h"
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double WHEEL_BURST_SECONDS = 0.7;
static const char ELLIPSIS[] = "…";

bool sl_ui_init(SlUi *ui, float scale, SlError *err)
{
    static const struct {
        int points;
        bool bold;
    } styles[SL_TEXT_STYLES] = {{12, false}, {11, false}, {10, true}, {13, true}};
    *ui = (SlUi){.scale = scale};
    for (int style = 0; style < SL_TEXT_STYLES; style++) {
        ui->fonts[style] = sl_font_create((int)lroundf(styles[style].points * scale), styles[style].bold, err);
        if (!ui->fonts[style]) { return false; }
    }
    return true;
}

void sl_ui_free(SlUi *ui)
{
    for (int style = 0; style < SL_TEXT_STYLES; style++) { sl_font_destroy(ui->fonts[style]); }
    SL_ARRAY_FREE(&ui->focus.order);
}

void sl_ui_begin(SlUi *ui, const SlEvent *event, double now)
{
    const SlEventKind kind = event->kind;
    if ((ui->event.kind == SL_EVENT_RELEASE && !ui->event.secondary) || kind == SL_EVENT_UNFOCUS) { ui->held = false; }
    ui->event = *event;
    ui->now = now;
    ui->tooltip.text[0] = '\0';
    if (kind == SL_EVENT_MOVE || kind == SL_EVENT_PRESS || kind == SL_EVENT_RELEASE || kind == SL_EVENT_WHEEL) {
        ui->pointer = (SlVector){event->x / ui->scale, event->y / ui->scale};
        ui->pointer_inside = true;
        ui->moved_at = now;
        ui->shift = event->shift;
    }
    if (kind == SL_EVENT_MOVE) { ui->is_scrolling = false; }
    if (kind == SL_EVENT_LEAVE) { ui->pointer_inside = false; }
    if (kind == SL_EVENT_PRESS && !event->secondary) {
        ui->held = true;
        ui->press = ui->pointer;
    }
    const bool starts_burst = kind == SL_EVENT_WHEEL && now - ui->wheeled_at > WHEEL_BURST_SECONDS;
    if (kind == SL_EVENT_PRESS || kind == SL_EVENT_KEY || starts_burst) { ui->gesture++; }
    if (kind == SL_EVENT_WHEEL) { ui->wheeled_at = now; }
    if (kind == SL_EVENT_KEY) { ui->keyed_at = now; }
    ui->complaint.message[0] = '\0';
    sl_focus_begin(ui);
}

void sl_ui_clear(const SlUi *ui, SlQuads *quads)
{
    _Static_assert((int)SL_TEXT_STYLES <= (int)SL_MAX_FONTS, "one list holds every style");
    sl_quads_clear(quads);
    // With the fonts always in one order, the painter keeps its atlas from list to list.
    for (int style = 0; style < SL_TEXT_STYLES; style++) { quads->fonts[style] = ui->fonts[style]; }
}

void sl_ui_clip(SlUi *ui, const SlRect *clip)
{
    ui->clipped = clip != NULL;
    if (clip) { ui->clip = *clip; }
    const SlRect pixels = sl_ui_pixels(ui, ui->clip);
    sl_quads_clip(ui->quads, clip ? &pixels : NULL);
}

static bool reaches(const SlUi *ui, SlRect rect, SlVector point)
{
    return !ui->blocked && sl_rect_contains(rect, point) && (!ui->clipped || sl_rect_contains(ui->clip, point));
}

SlPointerUse sl_ui_pointer_use(const SlUi *ui, SlRect rect)
{
    if (ui->disabled) { return (SlPointerUse){0}; }
    SlPointerUse touch = {.held = ui->held && reaches(ui, rect, ui->press)};
    touch.hovered = ui->pointer_inside && reaches(ui, rect, ui->pointer) && (touch.held || !ui->held);
    touch.pressed = touch.held && ui->event.kind == SL_EVENT_PRESS && !ui->event.secondary;
    touch.released = touch.held && ui->event.kind == SL_EVENT_RELEASE && !ui->event.secondary;
    touch.clicked = touch.released && touch.hovered;
    return touch;
}

float sl_ui_take_wheel(SlUi *ui, SlRect rect)
{
    if (ui->event.kind != SL_EVENT_WHEEL || !sl_ui_pointer_use(ui, rect).hovered) { return 0; }
    const float wheel = ui->event.wheel;
    ui->event.wheel = 0;
    return wheel;
}

void sl_ui_tip(SlUi *ui, SlRect rect, const char *text, const SlBinding *binding)
{
    const bool has_just_clicked = ui->pointer.x == ui->press.x && ui->pointer.y == ui->press.y;
    if ((!text && !binding) || ui->held || has_just_clicked || !ui->pointer_inside || !reaches(ui, rect, ui->pointer)) {
        return;
    }
    ui->tooltip = (SlTooltip){.anchor = rect};
    snprintf(ui->tooltip.text, sizeof ui->tooltip.text, "%s", text ? text : binding->description);
    if (binding) { ui->tooltip.keys = sl_binding_keys(binding); }
}

bool sl_rect_contains(SlRect rect, SlVector point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

SlRect sl_rect_inset(SlRect rect, float across, float down)
{
    return (SlRect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}

SlRect sl_rect_centered(SlRect rect, float width, float height)
{
    return sl_rect_inset(rect, (rect.width - width) / 2, (rect.height - height) / 2);
}

SlRect sl_cut_left(SlRect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (SlRect){rect->x - width, rect->y, width, rect->height};
}

SlRect sl_cut_right(SlRect *rect, float width)
{
    rect->width -= width;
    return (SlRect){rect->x + rect->width, rect->y, width, rect->height};
}

SlRect sl_cut_top(SlRect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (SlRect){rect->x, rect->y - height, rect->width, height};
}

SlRect sl_cut_row(SlRect *rect, float height)
{
    const SlRect row = sl_cut_top(rect, height);
    sl_cut_top(rect, SL_GAP);
    return row;
}

SlRect sl_rect_part(SlRect row, int index, int count)
{
    const float pitch = (row.width + SL_GAP) / count;
    return (SlRect){row.x + index * pitch, row.y, pitch - SL_GAP, row.height};
}

SlRect sl_cut_grid_cell(SlRect *column, int index, int per_row, float height)
{
    if (index % per_row == 0) { sl_cut_row(column, height); }
    const SlRect row = {column->x, column->y - height - SL_GAP, column->width, height};
    return sl_rect_part(row, index % per_row, per_row);
}

// Halves always go up: rounding them to even would leave some thin lines no pixel at all.
static float to_pixel(const SlUi *ui, float points) { return floorf(points * ui->scale + 0.5F); }

SlRect sl_ui_pixels(const SlUi *ui, SlRect rect)
{
    const float x = to_pixel(ui, rect.x), y = to_pixel(ui, rect.y);
    return (SlRect){x, y, to_pixel(ui, rect.x + rect.width) - x, to_pixel(ui, rect.y + rect.height) - y};
}

void sl_draw_rect(SlUi *ui, SlRect rect, float radius, uint32_t color) { sl_draw_outline(ui, rect, radius, 0, color); }

void sl_draw_outline(SlUi *ui, SlRect rect, float radius, float thickness, uint32_t color)
{
    const SlRect pixels = sl_ui_pixels(ui, rect);
    const float roundest = SL_MIN(pixels.width, pixels.height) / 2;
    sl_quads_outline(ui->quads, pixels, SL_MIN(radius * ui->scale, roundest), ceilf(thickness * ui->scale), color);
}

void sl_draw_line(SlUi *ui, SlVector from, SlVector to, float thickness, uint32_t color)
{
    const float scale = ui->scale;
    sl_quads_line(ui->quads, from.x * scale, from.y * scale, to.x * scale, to.y * scale, thickness * scale, color);
}

void sl_draw_circle(SlUi *ui, SlVector center, float radius, float thickness, uint32_t color)
{
    const float pixels = radius * ui->scale;
    const SlRect box = {center.x * ui->scale - pixels, center.y * ui->scale - pixels, 2 * pixels, 2 * pixels};
    sl_quads_outline(ui->quads, box, pixels, thickness * ui->scale, color);
}

float sl_text_width(const SlUi *ui, SlTextStyle style, const char *text)
{
    int widest = 0;
    while (*text) {
        const int length = (int)strcspn(text, "\n"), width = sl_font_measure(ui->fonts[style], text, length);
        widest = SL_MAX(widest, width);
        text += length + (text[length] == '\n');
    }
    return widest / ui->scale;
}

void sl_draw_text(SlUi *ui, SlRect rect, SlTextStyle style, SlAlign align, uint32_t color, const char *text)
{
    const SlFont *font = ui->fonts[style];
    const SlRect box = sl_ui_pixels(ui, rect);
    const float y = box.y + floorf((box.height - sl_font_line_height(font)) / 2);
    const float spare = box.width - sl_font_measure(font, text, -1);
    // Rounding the box may have cost a pixel.
    if (spare >= -1) {
        sl_quads_text(ui->quads, font, box.x + spare * (float)align / SL_ALIGN_RIGHT, y, text, -1, color);
        return;
    }
    const int room = (int)box.width - sl_font_measure(font, ELLIPSIS, -1);
    if (room < 0) { return; }
    const float end = sl_quads_text(ui->quads, font, box.x, y, text, sl_font_fit(font, text, room), color);
    sl_quads_text(ui->quads, font, end, y, ELLIPSIS, -1, color);
}

// The bytes of `text` that go on its first line.
static int line_length(const SlFont *font, const char *text, int width)
{
    const int whole = (int)strcspn(text, "\n");
    const int fitting = sl_font_fit(font, text, width);
    if (fitting >= whole) { return whole; }
    for (int length = fitting; length > 0; length--) {
        if (text[length] == ' ') { return length; }
    }
    return fitting;
}

// Draws only if given `quads`.
static float lay_paragraph(const SlUi *ui, SlQuads *quads, SlRect rect, SlTextStyle style, uint32_t color,
                           const char *text)
{
    const SlFont *font = ui->fonts[style];
    const SlRect box = sl_ui_pixels(ui, rect);
    const float pitch = sl_font_line_height(font) + rintf(ui->scale);
    float height = 0;
    while (*text && height + pitch <= box.height + 1) {
        const int length = line_length(font, text, (int)box.width + 1);
        if (quads) { sl_quads_text(quads, font, box.x, box.y + height, text, length, color); }
        text += length + (text[length] == ' ' || text[length] == '\n');
        height += pitch;
    }
    return height / ui->scale;
}

float sl_paragraph_height(const SlUi *ui, SlRect rect, SlTextStyle style, const char *text)
{
    return lay_paragraph(ui, NULL, rect, style, 0, text);
}

float sl_draw_paragraph(SlUi *ui, SlRect rect, SlTextStyle style, uint32_t color, const char *text)
{
    return lay_paragraph(ui, ui->quads, rect, style, color, text);
}

SlLabel sl_label(const char *format, ...)
{
    SlLabel label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

SlLabel sl_title_case(const char *name)
{
    SlLabel label = sl_label("%s", name);
    label.text[0] = (char)toupper((unsigned char)label.text[0]);
    for (char *dash = label.text; (dash = strchr(dash, '-'));) { *dash = ' '; }
    return label;
}

SlLabel sl_count_label(long long count)
{
    return count < 1000 ? sl_label("%lld", count)
                        : sl_label("%s,%03lld", sl_count_label(count / 1000).text, count % 1000);
}
