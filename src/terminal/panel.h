// The text around the picture: the system panel, the bar below and the list of keys.
#pragma once
#include "platform/system_facts.h"
#include "terminal/cursor.h"

// Inks that can be read on a light terminal as well as on a dark one.
enum {
    SL_INK_ACCENT = 0xd7a04b,
    SL_INK_LABEL = 0x5f9fd7,
    SL_INK_FAINT = 0x767c8c,
    SL_INK_GOOD = 0x5faf6f,
    SL_INK_BAD = 0xe0604f,
};

// Rows of the whole panel, and of its system part alone.
enum { SL_PANEL_ROWS = 17, SL_SYSTEM_ROWS = 11 };

typedef struct SlTerminalLayout {
    SlArea picture, panel, bar; // the last two may have no size
} SlTerminalLayout;

SlTerminalLayout sl_layout_screen(SlArea screen, bool has_panel);
// For --once: no taller than the panel, and with no bar.
SlTerminalLayout sl_layout_printed(SlArea screen);

typedef struct SlSystemWatch {
    SlSystemNames names;
    SlSystemUsage before, now; // `before` is all 0 until there have been two readings
} SlSystemWatch;

SlSystemWatch sl_system_watch_start(void);
// Takes a new reading if a second has passed, and returns whether it did.
bool sl_system_watch_refresh(SlSystemWatch *watch);

// What the panel and the bar say about the run.
typedef struct SlRunView {
    const SlMosaic *picture;
    SlCursorView brush;
    SlStatus status;
    const SlMessage *notice; // or NULL
} SlRunView;

// Such as "Paused" or "Running x2".
void sl_write_status(SlPen *pen, const SlStatus *status);
void sl_write_held(SlPen *pen, const SlCursorView *brush); // its swatch and name
// A bar that is filled to `share`.
void sl_write_meter(SlPen *pen, uint32_t ink, double share, int width);

void sl_panel_draw(const SlCanvas *canvas, SlArea area, const SlSystemWatch *watch, const SlRunView *run);
// Says what the panel does not: all about the brush, or else the keys.
void sl_bar_draw(const SlCanvas *canvas, const SlTerminalLayout *layout, const SlRunView *run);
// Where a replay's timeline lies in the bar.
SlArea sl_bar_timeline(SlArea bar);
// Covers the canvas with one page of the keys. Returns false, having drawn nothing, past the last page.
bool sl_help_draw(const SlCanvas *canvas, SlScope scope, int page);
