// What --fetch needs before there is a host, or instead of one.
#include "terminal/fetch.h"
#include "terminal/escapes.h"
#include "terminal/panel.h"
#include "terminal/tty.h"

SlRecipe *sl_fetch_recipe(bool printed, SlError *err)
{
    const SlArea screen = sl_terminal_size();
    return sl_fetch_scene((printed ? sl_layout_printed(screen) : sl_layout_screen(screen, true)).picture, err);
}

static bool draw(SlCanvas *canvas, SlMosaic *picture, const SlFrame *frame)
{
    const SlArea screen = sl_terminal_size();
    const SlTerminalLayout layout = sl_layout_printed(screen);
    sl_mosaic_update(picture, frame, sl_viewport_fit(frame->recipe, layout.picture), canvas->style);
    if (!picture->frame || !sl_canvas_resize(canvas, screen.columns, layout.picture.rows)) { return false; }
    const SlCursor brush = sl_cursor_default();
    const SlSystemWatch watch = sl_system_watch_start();
    const SlRunView run = {picture, sl_cursor_view(&brush, picture), {.playback = {.paused = true, .speed = 1}}, NULL};
    sl_mosaic_draw(picture, NULL, canvas);
    sl_panel_draw(canvas, layout.panel, &watch, &run);
    return true;
}

bool sl_fetch_print(const SlFrame *frame, SlError *err)
{
    SlCanvas canvas = {.style = sl_terminal_style()};
    SlMosaic picture = {0};
    SlBuffer bytes = {0};
    const bool drawn = draw(&canvas, &picture, frame);
    sl_escapes_for_lines(&canvas, &bytes);
    const bool printed = drawn && !bytes.failed ? sl_console_print(bytes.data, err)
                                                : sl_fail(err, "not enough memory to draw the scene");
    sl_buffer_free(&bytes);
    sl_mosaic_free(&picture);
    sl_canvas_free(&canvas);
    return printed;
}
