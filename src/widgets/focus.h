// Which widget the keyboard works. A widget is known by its number in the order of the pass.
#pragma once
#include "containers/array.h"
#include "render/quads.h"

typedef struct SlUi SlUi;

enum { SL_NO_WIDGET = 0, SL_TYPED_SIZE = 1024 };

// Text on its way into a widget.
typedef struct SlTyping {
    int widget;
    SlRect rect;
    char text[SL_TYPED_SIZE];
    int caret;        // in bytes
    bool is_selected; // all of it, so that typing replaces it
} SlTyping;

typedef struct SlFocus {
    int widget;       // or SL_NO_WIDGET
    bool has_arrived; // there by a key, and has yet to be scrolled into view
    int last_numbered;
    SL_ARRAY(int) order; // the widgets that Tab can reach
    SlRect arrival;      // of the widget that it arrived at in this pass; no width for none
    SlTyping typing;
    SlTyping typed; // ended by this pass's event, for its widget to take
} SlFocus;

typedef struct SlKeyUse {
    int widget;
    bool focused;
    bool arrived; // in this pass
} SlKeyUse;

// Numbers a widget, and draws the ring if it has the focus.
SlKeyUse sl_ui_key_use(SlUi *ui, SlRect rect, bool disabled);
// Whether this pass's event is that key. Later widgets and the shortcuts do not see it.
bool sl_ui_take_key(SlUi *ui, int key);
bool sl_ui_take_activation(SlUi *ui, SlKeyUse use); // Enter or Space, on the widget that has the focus
// Widgets from here on are numbered apart from those before, which can then come and go without moving the focus.
void sl_ui_begin_group(SlUi *ui, int group);
void sl_ui_focus(SlUi *ui, int widget);
void sl_ui_focus_next(SlUi *ui);  // on the next widget that is numbered
void sl_ui_focus_first(SlUi *ui); // of the last pass

void sl_focus_begin(SlUi *ui); // for sl_ui_begin
