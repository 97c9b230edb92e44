#include "terminal/host.h"
#include "input/controls.h"
#include "platform/clock.h"
#include "terminal/fetch.h"
#include "terminal/panel.h"
#include "terminal/tty.h"
#include <stdlib.h>

enum { NOTICE_SECONDS = 5 };

typedef enum Drag { DRAG_NONE, DRAG_BRUSH, DRAG_TIMELINE } Drag;

typedef struct Terminal {
    SlHost host;
    SlTty *device;
    bool is_fetch, has_panel;
    int help_page; // or -1
    SlTerminalLayout layout;
    SlArea scene_area; // what the scene of --fetch was made for
    SlMosaic picture;
    SlSystemWatch watch;
    SlCursor cursor;
    Drag drag;
    SlTerminalEvent pointer; // where that drag is
    SlMessage notice;
    double notice_until; // 0 while there is none
    SlStatus status;     // as it was shown
    bool needs_drawing;
} Terminal;

static SlScope scope_of(const SlStatus *status) { return status->is_replay ? SL_TERMINAL_REPLAY : SL_TERMINAL_LIVE; }

static void show_notice(Terminal *terminal, const SlMessage *notice)
{
    terminal->notice = *notice;
    terminal->notice_until = sl_now() + NOTICE_SECONDS;
    terminal->needs_drawing = true;
}

static void update_picture(Terminal *terminal, SlSession *session)
{
    const SlFrame *frame = sl_session_frame(session);
    const SlViewport viewport = sl_viewport_fit(frame->recipe, terminal->layout.picture);
    const SlTerminalStyle style = sl_tty_canvas(terminal->device)->style;
    terminal->needs_drawing |= sl_mosaic_update(&terminal->picture, frame, viewport, style);
    sl_frame_release(frame);
}

// Restarts --fetch with a world that fills the picture, unless the world does already.
static bool refit_scene(Terminal *terminal, SlSession *session)
{
    const SlArea area = terminal->layout.picture, old = terminal->scene_area;
    if (!terminal->is_fetch || (area.columns == old.columns && area.rows == old.rows)) { return false; }
    SlError err;
    SlRecipe *recipe = sl_fetch_scene(area, &err);
    if (!recipe) { return false; }
    sl_session_send(session, (SlCommand){.kind = SL_COMMAND_CHECKPOINT});
    sl_session_send(session, (SlCommand){.kind = SL_COMMAND_RESTART, .recipe = recipe});
    sl_recipe_release(recipe);
    terminal->scene_area = area;
    return true;
}

// What the user has painted is never thrown away for a new size: it is scaled until they restart.
static void lay_out(Terminal *terminal, SlSession *session)
{
    const SlCanvas *canvas = sl_tty_canvas(terminal->device);
    const SlArea screen = {0, 0, SL_MAX(canvas->columns, 1), canvas->rows};
    terminal->layout = sl_layout_screen(screen, terminal->has_panel);
    if (!terminal->cursor.has_painted) { refit_scene(terminal, session); }
    update_picture(terminal, session);
}

// Returns false to quit.
static bool press_key(Terminal *terminal, SlKey key, SlSession *session)
{
    const SlStatus status = sl_session_status(session);
    const SlBinding *binding = sl_binding_for_key(key, scope_of(&status));
    terminal->help_page = binding && binding->control == SL_CONTROL_HELP ? terminal->help_page + 1 : -1;
    terminal->notice_until = 0;
    if (!binding) { return true; }
    if (terminal->picture.frame && sl_cursor_control(&terminal->cursor, &terminal->picture, binding, session)) {
        return true;
    }
    if (binding->control == SL_CONTROL_PANEL) {
        terminal->has_panel = !terminal->has_panel;
        lay_out(terminal, session);
    } else if (binding->control == SL_CONTROL_RESTART) {
        terminal->cursor.has_painted = false;
        if (refit_scene(terminal, session)) { return true; }
    }
    sl_run_control(session, binding->control, binding->argument);
    return binding->control != SL_CONTROL_QUIT;
}

static bool is_inside(SlArea area, const SlTerminalEvent *event)
{
    return event->column >= area.left && event->column < area.left + area.columns && event->row >= area.top &&
           event->row < area.top + area.rows;
}

static void drag_to(Terminal *terminal, const SlTerminalEvent *event, SlSession *session)
{
    const SlStatus status = sl_session_status(session);
    const SlArea timeline = sl_bar_timeline(terminal->layout.bar);
    const bool starts = terminal->drag == DRAG_NONE;
    if (starts && is_inside(status.is_replay ? timeline : terminal->picture.viewport.area, event)) {
        terminal->drag = status.is_replay ? DRAG_TIMELINE : DRAG_BRUSH;
    }
    terminal->pointer = *event;
    terminal->help_page = -1;
    if (terminal->drag == DRAG_TIMELINE) {
        const int last = SL_MAX(timeline.columns - 1, 1);
        sl_session_request(
            session, (SlRequest){SL_REQUEST_SEEK, .frame = (status.length - 1) *
                                                           SL_CLAMP(event->column - timeline.left, 0, last) / last});
    } else if (terminal->drag == DRAG_BRUSH && terminal->picture.frame) {
        sl_cursor_drag(&terminal->cursor, &terminal->picture, event->column, event->row, starts, session);
    }
}

static bool poll(SlHost *host, SlSession *session)
{
    Terminal *terminal = (Terminal *)host;
    SlTerminalEvent event;
    while (sl_tty_poll(terminal->device, &event)) {
        terminal->needs_drawing = true;
        if (event.kind == SL_TERMINAL_DRAG) {
            drag_to(terminal, &event, session);
            continue;
        }
        terminal->drag = DRAG_NONE;
        if (event.kind == SL_TERMINAL_REDRAW) { lay_out(terminal, session); }
        if (event.kind == SL_TERMINAL_KEY && !press_key(terminal, event.key, session)) { return false; }
    }
    // A button that is held still keeps pouring.
    if (terminal->drag == DRAG_BRUSH && !terminal->status.playback.paused && !terminal->status.busy) {
        drag_to(terminal, &terminal->pointer, session);
    }
    return true;
}

static bool reads_the_same(const SlStatus *a, const SlStatus *b)
{
    return a->playback.paused == b->playback.paused && a->playback.speed == b->playback.speed &&
           a->playback.reverse == b->playback.reverse && a->playback.loop == b->playback.loop &&
           a->is_replay == b->is_replay && a->is_recording == b->is_recording &&
           (!a->is_replay || a->position == b->position);
}

static void draw(Terminal *terminal, const SlCanvas *canvas)
{
    sl_canvas_blank(canvas, (SlArea){0, 0, canvas->columns, canvas->rows}, SL_INK_DEFAULT);
    if (terminal->help_page >= 0 && sl_help_draw(canvas, scope_of(&terminal->status), terminal->help_page)) { return; }
    terminal->help_page = -1;
    const SlRunView run = {&terminal->picture, sl_cursor_view(&terminal->cursor, &terminal->picture), terminal->status,
                           terminal->notice_until > 0 ? &terminal->notice : NULL};
    sl_mosaic_draw(&terminal->picture, run.status.is_replay ? NULL : &run.brush.marker, canvas);
    if (terminal->has_panel) { sl_panel_draw(canvas, terminal->layout.panel, &terminal->watch, &run); }
    sl_bar_draw(canvas, &terminal->layout, &run);
}

static void show(SlHost *host, SlSession *session)
{
    Terminal *terminal = (Terminal *)host;
    const SlCanvas *canvas = sl_tty_canvas(terminal->device);
    if (!canvas->tiles) { return; }
    const SlStatus status = sl_session_status(session);
    terminal->needs_drawing |= !reads_the_same(&status, &terminal->status);
    terminal->status = status;
    for (SlMessage notice; sl_session_take_message(session, &notice);) { show_notice(terminal, &notice); }
    if (terminal->notice_until > 0 && sl_now() > terminal->notice_until) {
        terminal->notice_until = 0;
        terminal->needs_drawing = true;
    }
    terminal->needs_drawing |= terminal->has_panel && sl_system_watch_refresh(&terminal->watch);
    update_picture(terminal, session);
    if (!terminal->needs_drawing || !terminal->picture.frame) { return; }
    terminal->needs_drawing = false;
    draw(terminal, canvas);
    sl_tty_present(terminal->device);
}

static void close_terminal(SlHost *host)
{
    Terminal *terminal = (Terminal *)host;
    sl_tty_close(terminal->device);
    sl_mosaic_free(&terminal->picture);
    free(terminal);
}

SlHost *sl_terminal_host_open(bool is_fetch, SlError *err)
{
    Terminal *terminal = malloc(sizeof *terminal);
    SlTty *device = terminal ? sl_tty_open(err) : NULL;
    if (!device) {
        if (!terminal) { sl_fail(err, "not enough memory for the terminal"); }
        free(terminal);
        return NULL;
    }
    *terminal = (Terminal){.host = {.poll = poll,
                                    .show = show,
                                    .close = close_terminal,
                                    .parts = SL_FRAME_PARTICLES,
                                    .covers_terminal = true},
                           .device = device,
                           .is_fetch = is_fetch,
                           .has_panel = is_fetch,
                           .help_page = -1,
                           .scene_area = sl_layout_screen(sl_terminal_size(), true).picture,
                           .watch = sl_system_watch_start(),
                           .cursor = sl_cursor_default()};
    return &terminal->host;
}
