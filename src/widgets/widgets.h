// Buttons, sliders and the like. Each draws itself and says what the user did to it in this pass.
#pragma once
#include "widgets/icons.h"

typedef struct SlButton {
    const char *label; // or NULL
    SlIcon icon;       // above the label in a tall button, and before it otherwise
    uint32_t swatch;   // a colour to show in place of an icon, or 0
    uint32_t tint;     // of the icon, or 0 for the usual
    bool chosen, disabled;
    bool flat; // no background until the pointer comes
    const char *tip;
    const SlBinding *binding; // gives the tooltip its keys, and its text if `tip` is NULL
} SlButton;
bool sl_button(SlUi *ui, SlRect rect, SlButton button); // whether it was clicked

// A line of a list: its label at the left, after the icon or the swatch, and `detail` (or NULL) at the right.
bool sl_list_row(SlUi *ui, SlRect rect, SlButton button, const char *detail);

bool sl_switch(SlUi *ui, SlRect rect, SlButton button); // the label and an on-off switch, which shows `chosen`

// Buttons side by side of which one is chosen, after a label that may be NULL. Returns whether the choice changed.
bool sl_choice(SlUi *ui, SlRect rect, const char *label, const char *const *names, int count, int *chosen);

typedef struct SlSlider {
    const char *label;
    const char *text; // the value as it is shown, or NULL for the number
    float low, high;  // if low is -high, the bar grows from the middle
    float power;      // above 1, gives small values more of the length; 0 is as 1
    bool whole;       // otherwise values have three significant digits
    uint32_t color;   // of the bar, or 0 for the usual
    const char *tip;
    const SlBinding *binding;
    float limit;     // how far from 0 a typed number may lie, where that is beyond the slider's ends
    bool is_untyped; // its text is not its number
    SlLabel *word;   // if given, it gets whatever is typed, and the value stays
} SlSlider;
// Returns whether the value changed. A click on the number, or Enter, lets it be typed.
bool sl_slider(SlUi *ui, SlRect rect, SlSlider slider, float *value);
// The value that lies `change` (in lengths of the slider) from another.
float sl_slider_nudge(const SlSlider *slider, float value, float change);

// These take their room from the top of a column.
void sl_heading(SlUi *ui, SlRect *column, const char *text);
void sl_note(SlUi *ui, SlRect *column, const char *text);
void sl_readout(SlUi *ui, SlRect *column, const char *label, const char *value);

// A region whose contents may be taller than it. Starts as {0}.
typedef struct SlScroll {
    float offset, content_height;
    float grip;        // where the bar was grabbed
    int widget_before; // the last that is not in it
} SlScroll;
// Returns the column to fill, of endless height; hand what is left of it to sl_scroll_end.
SlRect sl_scroll_begin(SlUi *ui, SlScroll *scroll, SlRect rect);
void sl_scroll_end(SlUi *ui, SlScroll *scroll, SlRect rect, SlRect column);

// Each of the keys on a cap of its own, at the right of `rect`.
void sl_key_caps(SlUi *ui, SlRect rect, const SlKeyNames *keys, uint32_t color);
float sl_key_caps_width(const SlUi *ui, const SlKeyNames *keys);

void sl_card(SlUi *ui, SlRect rect);         // the background of something that floats over the world
void sl_draw_marquee(SlUi *ui, SlRect rect); // a frame that shows on any background
