#include "terminal/panel.h"
#include "input/choices.h"
#include "platform/clock.h"
#include <ctype.h>
#include <math.h>

enum {
    PANEL_COLUMNS = 38,
    WIDE_PANEL_COLUMNS = 50,
    NARROWEST_PICTURE = 12,
    PRINTED_PICTURE_COLUMNS = 56,
    LABEL_COLUMNS = 9,
    METER_COLUMNS = 10,
    MIB = 1 << 20,
    GIB = 1 << 30,
};

static SlTerminalLayout split(int columns, int rows, int panel_columns)
{
    const int gap = columns >= 2 * PANEL_COLUMNS ? 2 : 1;
    const int picture = SL_MAX(columns - panel_columns, SL_MIN(NARROWEST_PICTURE, columns));
    return (SlTerminalLayout){.picture = {0, 0, picture, rows},
                              .panel = {picture + gap, 0, SL_MAX(columns - picture - gap, 0), rows}};
}

static int panel_columns(int columns)
{
    return columns >= 3 * WIDE_PANEL_COLUMNS ? WIDE_PANEL_COLUMNS : SL_MIN(PANEL_COLUMNS, 16 + columns / 4);
}

SlTerminalLayout sl_layout_screen(SlArea screen, bool has_panel)
{
    const int rows = SL_MAX(screen.rows - 1, 1);
    SlTerminalLayout layout = split(screen.columns, rows, has_panel ? panel_columns(screen.columns) : 0);
    // The last corner stays blank: some terminals scroll when it is written.
    layout.bar = (SlArea){0, rows, screen.columns - 1, screen.rows - rows};
    return layout;
}

SlTerminalLayout sl_layout_printed(SlArea screen)
{
    const int panel = SL_MAX(panel_columns(screen.columns + 8), screen.columns - PRINTED_PICTURE_COLUMNS);
    return split(screen.columns, screen.rows > SL_PANEL_ROWS ? SL_PANEL_ROWS : SL_SYSTEM_ROWS, panel);
}

SlSystemWatch sl_system_watch_start(void)
{
    return (SlSystemWatch){.names = sl_system_names(), .now = sl_system_usage()};
}

bool sl_system_watch_refresh(SlSystemWatch *watch)
{
    if (sl_now() - watch->now.time < 1) { return false; }
    watch->before = watch->now;
    watch->now = sl_system_usage();
    return true;
}

void sl_write_status(SlPen *pen, const SlStatus *status)
{
    const SlPlayback playback = status->playback;
    const char *moving = !status->is_replay            ? "Running"
                         : sl_replay_has_ended(status) ? "Ended"
                         : playback.reverse            ? "Reverse"
                                                       : "Playing";
    sl_pen_write(pen, playback.paused ? SL_INK_ACCENT : SL_INK_GOOD, "%s", playback.paused ? "Paused" : moving);
    if (playback.speed > 1) { sl_pen_write(pen, SL_INK_DEFAULT, " x%g", playback.speed); }
    if (playback.speed < 1) { sl_pen_write(pen, SL_INK_DEFAULT, " x1/%g", 1 / playback.speed); }
    if (playback.loop && status->is_replay) { sl_pen_write(pen, SL_INK_DEFAULT, " loop"); }
    if (status->is_recording) { sl_pen_write(pen, SL_INK_BAD, " REC"); }
}

static void write_swatch(SlPen *pen, uint32_t color, char symbol)
{
    sl_pen_repeat(pen, sl_visible_ink(color), sl_style_has_blocks(pen->canvas->style) ? L'■' : symbol, symbol, 1);
    sl_pen_write(pen, color, " ");
}

static void write_name(SlPen *pen, const char *name)
{
    sl_pen_write(pen, SL_INK_DEFAULT, "%c%s", toupper((unsigned char)name[0]), name + 1);
}

void sl_write_held(SlPen *pen, const SlCursorView *brush)
{
    write_swatch(pen, brush->marker.color, brush->symbol);
    write_name(pen, brush->name);
}

void sl_write_meter(SlPen *pen, uint32_t ink, double share, int width)
{
    const int filled = (int)lround(SL_CLAMP(share, 0, 1) * width);
    sl_pen_repeat(pen, ink, L'━', '=', filled);
    sl_pen_repeat(pen, SL_INK_FAINT, L'─', '-', width - filled);
}

// Hands out the panel's rows from the top. Those that do not fit get a pen with no room.
typedef struct Rows {
    const SlCanvas *canvas;
    SlArea area;
    int used;
} Rows;

static SlPen next_row(Rows *rows)
{
    const SlArea area = rows->area;
    const int row = rows->used++;
    return (SlPen){rows->canvas, area.left, area.top + row, area.left + (row < area.rows ? area.columns : 0),
                   SL_INK_DEFAULT};
}

static SlPen labelled_row(Rows *rows, const char *label)
{
    SlPen pen = next_row(rows);
    sl_pen_write(&pen, SL_INK_LABEL, "%-*s", LABEL_COLUMNS, label);
    return pen;
}

static void text_row(Rows *rows, const char *label, const char *text)
{
    if (!text[0]) { return; }
    SlPen pen = labelled_row(rows, label);
    sl_pen_write(&pen, SL_INK_DEFAULT, "%s", text);
}

static void end_with_rule(SlPen *pen)
{
    sl_pen_repeat(pen, SL_INK_FAINT, ' ', ' ', 1);
    sl_pen_repeat(pen, SL_INK_FAINT, L'─', '-', SL_MIN(sl_pen_room(pen) - 1, WIDE_PANEL_COLUMNS - LABEL_COLUMNS));
}

static void heading(Rows *rows, const char *title)
{
    rows->used++;
    SlPen pen = next_row(rows);
    sl_pen_write(&pen, SL_INK_ACCENT, "%s", title);
    end_with_rule(&pen);
}

static void end_with_meter(SlPen *pen, const Rows *rows, double share)
{
    enum { METER_START = LABEL_COLUMNS + 16 };
    pen->column = SL_MAX(pen->column + 1, rows->area.left + METER_START);
    const int width = SL_MIN(sl_pen_room(pen) - 1, METER_COLUMNS);
    const uint32_t ink = share < 0.6 ? SL_INK_GOOD : share < 0.85 ? SL_INK_ACCENT : SL_INK_BAD;
    if (width >= METER_COLUMNS / 2) { sl_write_meter(pen, ink, share, width); }
}

static void uptime_row(Rows *rows, double uptime)
{
    enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
    if (uptime < 0) { return; }
    const long seconds = (long)uptime;
    SlPen pen = labelled_row(rows, "Uptime");
    if (seconds >= DAY) { sl_pen_write(&pen, SL_INK_DEFAULT, "%ldd ", seconds / DAY); }
    sl_pen_write(&pen, SL_INK_DEFAULT, "%ldh %02ldm %02lds", seconds % DAY / HOUR, seconds % HOUR / MINUTE,
                 seconds % MINUTE);
}

static void cpu_row(Rows *rows, const SlSystemWatch *watch)
{
    const double ticks = watch->now.total_ticks - watch->before.total_ticks;
    if (watch->now.total_ticks < 0 || ticks <= 0) { return; }
    const double share = SL_CLAMP((watch->now.busy_ticks - watch->before.busy_ticks) / ticks, 0, 1);
    SlPen pen = labelled_row(rows, "CPU use");
    sl_pen_write(&pen, SL_INK_DEFAULT, "%.0f%%", 100 * share);
    if (watch->before.time == 0) { sl_pen_write(&pen, SL_INK_FAINT, " since boot"); }
    end_with_meter(&pen, rows, share);
}

static void memory_row(Rows *rows, const SlSystemUsage *usage)
{
    if (usage->memory_total <= 0) { return; }
    SlPen pen = labelled_row(rows, "Memory");
    if (usage->memory_used >= 0) { sl_pen_write(&pen, SL_INK_DEFAULT, "%.1f / ", usage->memory_used / GIB); }
    sl_pen_write(&pen, SL_INK_DEFAULT, "%.1f GiB", usage->memory_total / GIB);
    if (usage->memory_used >= 0) { end_with_meter(&pen, rows, usage->memory_used / usage->memory_total); }
}

static void process_row(Rows *rows, const SlSystemWatch *watch)
{
    const SlSystemUsage *now = &watch->now, *before = &watch->before;
    if (now->process_seconds < 0) { return; }
    SlPen pen = labelled_row(rows, "Process");
    if (before->time == 0) {
        sl_pen_write(&pen, SL_INK_DEFAULT, "%.0f ms", 1000 * now->process_seconds);
    } else {
        const double share = (now->process_seconds - before->process_seconds) / (now->time - before->time);
        sl_pen_write(&pen, SL_INK_DEFAULT, "%.1f%%", 100 * share);
    }
    if (rows->area.columns >= LABEL_COLUMNS + 20) { sl_pen_write(&pen, SL_INK_DEFAULT, " CPU"); }
    if (now->process_memory >= 0) { sl_pen_write(&pen, SL_INK_DEFAULT, ", %.1f MiB", now->process_memory / MIB); }
}

static void system_rows(Rows *rows, const SlSystemWatch *watch)
{
    const SlSystemNames *names = &watch->names;
    SlPen title = next_row(rows);
    sl_pen_write(&title, SL_INK_ACCENT, "%s%s%s", names->user, names->user[0] && names->host[0] ? "@" : "",
                 names->host);
    end_with_rule(&title);
    text_row(rows, "OS", names->os);
    text_row(rows, "Kernel", names->kernel);
    uptime_row(rows, watch->now.uptime);
    text_row(rows, "Machine", names->machine);
    text_row(rows, "CPU", names->cpu);
    cpu_row(rows, watch);
    memory_row(rows, &watch->now);
    text_row(rows, "Shell", names->shell);
    text_row(rows, "Terminal", names->terminal);
    process_row(rows, watch);
}

static void sandbox_rows(Rows *rows, const SlRunView *run)
{
    heading(rows, run->status.is_replay ? "Replay" : "Sandbox");
    SlPen pen;
    if (!run->status.is_replay) {
        pen = labelled_row(rows, "Material");
        sl_write_held(&pen, &run->brush);
        sl_pen_write(&pen, SL_INK_FAINT, ", brush %d", run->brush.diameter);
    }
    pen = labelled_row(rows, "Cells");
    sl_pen_write(&pen, SL_INK_DEFAULT, "%d", run->picture->cell_count);
    if (!run->status.is_replay) {
        pen = labelled_row(rows, "Cursor");
        sl_pen_write(&pen, SL_INK_DEFAULT, "%d, %d", run->brush.column, run->brush.row);
    }
    pen = labelled_row(rows, "Status");
    sl_write_status(&pen, &run->status);
}

static void species_rows(Rows *rows, const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    if (recipe->species_count == 0 || rows->used + 3 > rows->area.rows) { return; }
    heading(rows, "Life");
    for (int i = 0; i < recipe->species_count; i++) {
        SlPen pen = next_row(rows);
        sl_pen_write(&pen, SL_INK_DEFAULT, "%-*d", LABEL_COLUMNS, frame->populations[i]);
        write_swatch(&pen, sl_species_ink(recipe, i), recipe->species[i].name[0]);
        write_name(&pen, recipe->species[i].name);
    }
}

void sl_panel_draw(const SlCanvas *canvas, SlArea area, const SlSystemWatch *watch, const SlRunView *run)
{
    Rows rows = {canvas, area, 0};
    system_rows(&rows, watch);
    if (area.rows < SL_PANEL_ROWS) { return; }
    sandbox_rows(&rows, run);
    species_rows(&rows, run->picture->frame);
}
