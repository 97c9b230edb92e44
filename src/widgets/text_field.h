// One line of text to type in.
#pragma once
#include "widgets/ui.h"

typedef struct SlTextField {
    const char *hint; // shown while it is empty, or NULL
    const char *tip;
    bool is_live; // it reports each change, and not only the text that is left by Enter, Tab or a click elsewhere
} SlTextField;
// Returns whether `text`, which has room for `size` bytes, has changed.
bool sl_text_field(SlUi *ui, SlRect rect, SlTextField field, char *text, size_t size);

static inline bool sl_ui_is_typing(const SlUi *ui) { return ui->focus.typing.widget != SL_NO_WIDGET; }
void sl_ui_type(SlUi *ui, const char *text); // its first line goes where the caret is

// For other widgets that can be typed in.
void sl_typing_start(SlUi *ui, SlKeyUse use, SlRect rect, const char *text);
bool sl_typing_continue(SlUi *ui, SlKeyUse use, SlRect rect); // whether that widget is typed in; if so, draws it
const char *sl_typing_result(const SlUi *ui, SlKeyUse use);   // in the pass in which it ends, and otherwise NULL
