// The overlay that lists every binding of the window.
#include "studio/state.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COLUMN_WIDTH = 232,
    COLUMN_GAP = 20,
    MOST_COLUMNS = 4,
    LINE_HEIGHT = 17,
    GROUP_GAP = 6,
    TITLE_HEIGHT = 40,
    MOST_LINES = 128,
};

typedef struct Line {
    const char *text;
    SlKeyNames keys; // empty for a heading
    bool applies;
} Line;

typedef struct Listing {
    Line lines[MOST_LINES];
    int count, groups;
} Listing;

static bool is_heading(const Line *line) { return !line->keys.text[0]; }

static void add_line(Listing *listing, Line line)
{
    listing->groups += is_heading(&line);
    if (listing->count < MOST_LINES) { listing->lines[listing->count++] = line; }
}

static void list_controls(Listing *listing, SlScope scope)
{
    const char *group = "";
    for (int i = 0; sl_binding(i); i++) {
        const SlBinding *binding = sl_binding(i);
        if (!(binding->scope & SL_IN_WINDOW)) { continue; }
        if (strcmp(group, binding->group) != 0) { add_line(listing, (Line){.text = binding->group}); }
        group = binding->group;
        add_line(listing, (Line){binding->description, sl_binding_keys(binding), binding->scope & scope});
    }
    add_line(listing, (Line){.text = "Mouse"});
    for (int i = 0; sl_gesture(i); i++) {
        Line line = {sl_gesture(i)->description, .applies = true};
        snprintf(line.keys.text, sizeof line.keys.text, "%s", sl_gesture(i)->name);
        if (sl_gesture(i)->scope & scope) { add_line(listing, line); }
    }
}

// Where the column that begins at `start` ends: at the last heading that keeps it within `height` lines.
static int column_end(const Listing *listing, int start, int height)
{
    int end = SL_MIN(start + height, listing->count);
    while (end > start && end < listing->count && !is_heading(&listing->lines[end])) { end--; }
    return end;
}

// The fewest lines in which whole groups fit the columns.
static int column_height(const Listing *listing, int columns)
{
    for (int height = 1;; height++) {
        int end = 0;
        for (int column = 0; column < columns; column++) { end = column_end(listing, end, height); }
        if (end == listing->count) { return height; }
    }
}

static void draw_line(SlUi *ui, SlRect rect, const Line *line)
{
    if (is_heading(line)) {
        sl_draw_text(ui, rect, SL_TEXT_BOLD, SL_ALIGN_LEFT, SL_COLOR_ACCENT, line->text);
        sl_cut_left(&rect, sl_text_width(ui, SL_TEXT_BOLD, line->text) + 2 * SL_GAP);
        sl_draw_rect(ui, sl_rect_centered(rect, rect.width, 1), 0, SL_COLOR_HOVER);
        return;
    }
    const uint32_t color = line->applies ? SL_COLOR_TEXT : SL_COLOR_DIM;
    sl_key_caps(ui, rect, &line->keys, color);
    sl_cut_right(&rect, sl_key_caps_width(ui, &line->keys));
    sl_draw_text(ui, rect, SL_TEXT_SMALL, SL_ALIGN_LEFT, color, line->text);
}

void sl_help(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    Listing listing = {.count = 0};
    list_controls(&listing, sl_studio_scope(studio));
    const SlRect room = sl_rect_inset(studio->window, SL_GAP, SL_GAP);
    const int columns = SL_CLAMP((int)(room.width - 2 * SL_PADDING) / (COLUMN_WIDTH + COLUMN_GAP), 1, MOST_COLUMNS);
    const int height = column_height(&listing, columns);
    const float body_height = height * LINE_HEIGHT + (sl_divide_up(listing.groups, columns) - 1) * GROUP_GAP;
    const SlRect card = sl_rect_centered(room, columns * (COLUMN_WIDTH + COLUMN_GAP) + 2 * SL_PADDING,
                                         fminf(TITLE_HEIGHT + body_height + SL_PADDING, room.height));
    sl_modal_card(studio, card);

    SlRect body = card;
    SlRect title = sl_rect_inset(sl_cut_top(&body, TITLE_HEIGHT), SL_PADDING + COLUMN_GAP / 2.0F, 8);
    sl_control_button(studio, sl_cut_right(&title, title.height), (SlButton){.icon = SL_ICON_CLOSE, .flat = true},
                      SL_CONTROL_DISMISS, 0);
    sl_draw_text(ui, title, SL_TEXT_TITLE, SL_ALIGN_LEFT, SL_COLOR_TEXT, "Controls");
    if (sl_ui_pointer_use(ui, studio->window).clicked && !sl_rect_contains(card, ui->press)) {
        studio->shows_help = false;
    }

    SlRect rest = sl_scroll_begin(ui, &studio->help_scroll, body);
    SlRect area = sl_cut_top(&rest, body_height);
    for (int column = 0, next = 0; column < columns; column++) {
        SlRect lines = sl_rect_inset(sl_cut_left(&area, COLUMN_WIDTH + COLUMN_GAP), COLUMN_GAP / 2.0F, 0);
        for (const int end = column_end(&listing, next, height); next < end; next++) {
            if (is_heading(&listing.lines[next]) && lines.y > area.y) { sl_cut_top(&lines, GROUP_GAP); }
            draw_line(ui, sl_cut_top(&lines, LINE_HEIGHT), &listing.lines[next]);
        }
    }
    sl_scroll_end(ui, &studio->help_scroll, body, rest);
}
