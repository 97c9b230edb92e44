// The ground of the immediate-mode widgets: pointer state, layout and drawing. Each event gets one pass over the
// widgets, so no click is lost however fast it comes. Lengths are points: screen pixels divided by the scale.
// The pointer needs no ids: the widget that holds the point where the button went down owns the drag.
#pragma once
#include "base/common.h"
#include "dual/vector.h"
#include "input/event.h"
#include "render/quads.h"
#include "widgets/menu_state.h"
#include "widgets/theme.h"

typedef enum SlTextStyle { SL_TEXT_BODY, SL_TEXT_SMALL, SL_TEXT_BOLD, SL_TEXT_TITLE, SL_TEXT_STYLES } SlTextStyle;
typedef enum SlAlign { SL_ALIGN_LEFT, SL_ALIGN_CENTER, SL_ALIGN_RIGHT } SlAlign;

typedef struct SlTooltip {
    SlRect anchor;
    char text[160]; // empty for none
    SlKeyNames keys;
} SlTooltip;

struct SlUi {
    float scale;
    SlFont *fonts[SL_TEXT_STYLES];
    SlQuads *quads; // what the widgets draw into

    SlEvent event;
    double now, moved_at, wheeled_at, keyed_at;
    SlVector pointer, press;
    bool pointer_inside;
    bool held;   // the left button, up to and including the pass of its release
    int gesture; // changes with each press, key and burst of the wheel

    bool is_sliding;   // the press on a slider is a drag, and no click on its number
    bool is_scrolling; // the wheel has scrolled a region, and the pointer has not moved since

    bool disabled; // widgets are dimmed and do nothing
    bool blocked;  // something covers them
    bool clipped;
    SlRect clip;
    SlTooltip tooltip; // of the widget under the pointer

    bool shift;         // as of the pointer's last event
    bool is_modal;      // a dialog is open, which has its own use for Enter and Esc
    bool uses_keyboard; // the focus has been moved by a key since the last click
    SlFocus focus;
    SlMenu menu;
    SlError complaint; // about what was typed in this pass; empty for none
};

bool sl_ui_init(SlUi *ui, float scale, SlError *err);
void sl_ui_free(SlUi *ui);
void sl_ui_begin(SlUi *ui, const SlEvent *event, double now);
void sl_ui_clear(const SlUi *ui, SlQuads *quads);
void sl_ui_clip(SlUi *ui, const SlRect *clip); // for drawing and for the pointer; NULL ends it

typedef struct SlPointerUse {
    bool hovered;
    bool pressed; // in this pass
    bool held;    // since a press inside, wherever the pointer is now
    bool released, clicked;
} SlPointerUse;
SlPointerUse sl_ui_pointer_use(const SlUi *ui, SlRect rect);
// The notches turned over `rect` in this pass. Later widgets do not see them.
float sl_ui_take_wheel(SlUi *ui, SlRect rect);
// Offers a tooltip for `rect`. Either `text` or `binding` may be NULL.
void sl_ui_tip(SlUi *ui, SlRect rect, const char *text, const SlBinding *binding);

bool sl_rect_contains(SlRect rect, SlVector point);
SlRect sl_rect_inset(SlRect rect, float across, float down);
SlRect sl_rect_centered(SlRect rect, float width, float height);
// Each takes a slice off `rect` and returns it.
SlRect sl_cut_left(SlRect *rect, float width);
SlRect sl_cut_right(SlRect *rect, float width);
SlRect sl_cut_top(SlRect *rect, float height);
SlRect sl_cut_row(SlRect *rect, float height); // from the top, with a gap after it
// One of `count` equal parts side by side, with gaps between.
SlRect sl_rect_part(SlRect row, int index, int count);
// The place of item `index` in a grid that fills `column` from the top; call it for each index in turn.
SlRect sl_cut_grid_cell(SlRect *column, int index, int per_row, float height);

SlRect sl_ui_pixels(const SlUi *ui, SlRect rect); // on whole screen pixels
void sl_draw_rect(SlUi *ui, SlRect rect, float radius, uint32_t color);
void sl_draw_outline(SlUi *ui, SlRect rect, float radius, float thickness, uint32_t color);
void sl_draw_line(SlUi *ui, SlVector from, SlVector to, float thickness, uint32_t color);
void sl_draw_circle(SlUi *ui, SlVector center, float radius, float thickness, uint32_t color); // 0 thick is filled

float sl_text_width(const SlUi *ui, SlTextStyle style, const char *text); // of its longest line
// One line, centred from top to bottom, and cut short with an ellipsis if too wide.
void sl_draw_text(SlUi *ui, SlRect rect, SlTextStyle style, SlAlign align, uint32_t color, const char *text);
// Text broken at spaces and newlines, for as many lines as fit. Each returns the height that it takes.
float sl_paragraph_height(const SlUi *ui, SlRect rect, SlTextStyle style, const char *text);
float sl_draw_paragraph(SlUi *ui, SlRect rect, SlTextStyle style, uint32_t color, const char *text);

// A short text that lives as long as the expression, or the variable, that holds it.
typedef struct SlLabel {
    char text[160];
} SlLabel;
SlLabel sl_label(const char *format, ...) SL_PRINTF(1);
SlLabel sl_title_case(const char *name); // "predator-prey" gives "Predator prey"
SlLabel sl_count_label(long long count); // 12345 gives "12,345"
