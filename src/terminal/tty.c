#include "terminal/tty.h"
#include "terminal/escapes.h"
#include <stdlib.h>
#include <string.h>

struct SlTty {
    SlConsole *console;
    SlCanvas canvas, shown;
    SlBuffer bytes;
};

SlArea sl_terminal_size(void)
{
    const SlConsoleSize size = sl_console_size();
    if (size.columns <= 0 || size.rows <= 0) { return (SlArea){0, 0, 80, 24}; }
    return (SlArea){0, 0, SL_MIN(size.columns, SL_CONSOLE_LARGEST_SIDE), SL_MIN(size.rows, SL_CONSOLE_LARGEST_SIDE)};
}

SlTerminalStyle sl_terminal_style(void)
{
    const SlConsoleTraits traits = sl_console_traits();
    SlTerminalStyle style = {.colors = SL_COLORS_NONE, .unicode = traits.unicode};
    const char *no_color = getenv("NO_COLOR"), *claim = getenv("COLORTERM");
    if ((no_color && no_color[0]) || traits.colors < 8) { return style; }
    const bool claims_true = claim && (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0);
    style.colors = claims_true || traits.colors > 256 ? SL_COLORS_TRUE
                   : traits.colors == 256             ? SL_COLORS_256
                   : traits.colors >= 16              ? SL_COLORS_16
                                                      : SL_COLORS_8;
    return style;
}

SlTty *sl_tty_open(SlError *err)
{
    SlTty *device = calloc(1, sizeof *device);
    if (!device) {
        sl_fail(err, "not enough memory for the terminal");
        return NULL;
    }
    device->canvas.style = sl_terminal_style();
    device->console = sl_console_open(err);
    if (device->console) { return device; }
    free(device);
    return NULL;
}

void sl_tty_close(SlTty *device)
{
    sl_console_close(device->console);
    sl_canvas_free(&device->canvas);
    sl_canvas_free(&device->shown);
    sl_buffer_free(&device->bytes);
    free(device);
}

static void start_afresh(SlTty *device)
{
    const SlArea size = sl_terminal_size();
    if (!sl_canvas_resize(&device->canvas, size.columns, size.rows) ||
        !sl_canvas_resize(&device->shown, size.columns, size.rows)) {
        sl_canvas_free(&device->canvas);
    }
}

bool sl_tty_poll(SlTty *device, SlTerminalEvent *event)
{
    if (!sl_console_poll(device->console, event)) { return false; }
    if (event->kind == SL_TERMINAL_REDRAW) { start_afresh(device); }
    return true;
}

const SlCanvas *sl_tty_canvas(const SlTty *device) { return &device->canvas; }

void sl_tty_present(SlTty *device)
{
    sl_buffer_truncate(&device->bytes, 0);
    sl_escapes_for_changes(&device->canvas, &device->shown, sl_console_move, &device->bytes);
    if (device->bytes.size > 0) { sl_console_send(device->console, device->bytes.data); }
}
