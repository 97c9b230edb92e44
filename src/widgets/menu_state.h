// The one menu that may be open. See menu.h.
#pragma once
#include "input/bindings.h"
#include "widgets/focus.h"

enum { SL_MAX_MENU_ITEMS = 72 };

typedef struct SlMenuItem {
    char label[64];
    uint32_t swatch;          // or 0
    const SlBinding *binding; // or NULL
    bool disabled;
} SlMenuItem;

typedef struct SlMenuItems {
    SlMenuItem items[SL_MAX_MENU_ITEMS];
    int count;
} SlMenuItems;

typedef struct SlMenu {
    int widget; // that opened it, or SL_NO_WIDGET
    SlRect anchor;
    SlMenuItems list;
    int lit;
    bool is_picked; // the lit item is, and waits for the next pass to reach that widget
} SlMenu;

static inline bool sl_menu_is_open(const SlMenu *menu) { return menu->widget != SL_NO_WIDGET && !menu->is_picked; }
