// A button that opens a list to pick from.
#pragma once
#include "widgets/widgets.h"

// Returns the item, or a spare one where the list is full.
SlMenuItem *sl_menu_add(SlMenuItems *list, const char *label);
// Returns the index of the item that was picked, or -1. `present` is the one that is lit at first.
int sl_menu(SlUi *ui, SlRect rect, SlButton button, const SlMenuItems *list, int present);
// The same, on a button that shows the item `present`, or `other` where that is negative.
int sl_drop_down(SlUi *ui, SlRect rect, const SlMenuItems *list, int present, const char *other);
// Call it after all other widgets, in each pass that began with the menu open. They are blocked in such a pass.
void sl_menu_popup(SlUi *ui, SlRect window);
