// The bar below the picture, and the list of keys.
#include "terminal/panel.h"
#include <inttypes.h>
#include <string.h>

enum {
    HINT_COLUMNS = 14, // "? keys  q quit"
    WIDE_BAR_COLUMNS = 70,
    REPLAY_TEXT_COLUMNS = 30,
    HELP_COLUMNS = 39,
    HELP_KEY_COLUMNS = 13,
};

static void write_key(SlPen *pen, const char *key, const char *meaning)
{
    if (sl_pen_room(pen) < (int)(strlen(key) + 1 + strlen(meaning))) { return; }
    sl_pen_write(pen, SL_INK_ACCENT, "%s", key);
    sl_pen_write(pen, SL_INK_FAINT, " %s", meaning);
    pen->column += 2;
}

static void end_with_hint(SlPen *pen)
{
    pen->column = SL_MAX(pen->column + 1, pen->limit - HINT_COLUMNS);
    write_key(pen, "?", "keys");
    write_key(pen, "q", "quit");
}

// Each digit's material, in its colour.
static void write_palette(SlPen *pen, const SlRunView *run)
{
    const SlMaterials *materials = run->picture->frame->recipe->materials;
    for (SlKey key = '1'; key <= '9'; key++) {
        const SlMaterialInfo *material =
            sl_materials_info(materials, sl_binding_for_key(key, SL_TERMINAL_LIVE)->argument);
        if (!material || sl_pen_room(pen) < (int)strlen(material->name) + 2 + HINT_COLUMNS / 2) { continue; }
        sl_pen_write(pen, sl_visible_ink(material->color), "%c", key);
        sl_pen_write(pen, material->name == run->brush.name ? SL_INK_DEFAULT : SL_INK_FAINT, " %s ", material->name);
    }
    pen->column--;
}

static void write_sandbox(SlPen *pen, const SlRunView *run)
{
    const bool is_wide = sl_pen_room(pen) >= WIDE_BAR_COLUMNS;
    const int particles = run->picture->frame->particle_count;
    sl_write_held(pen, &run->brush);
    if (is_wide) { sl_pen_write(pen, SL_INK_FAINT, ", brush %d", run->brush.diameter); }
    sl_pen_write(pen, SL_INK_DEFAULT, "  %d, %d  ", run->brush.column, run->brush.row);
    sl_write_status(pen, &run->status);
    sl_pen_write(pen, SL_INK_FAINT, "  %d cells", run->picture->cell_count);
    if (is_wide && particles > 0) { sl_pen_write(pen, SL_INK_FAINT, "  %d particles", particles); }
}

SlArea sl_bar_timeline(SlArea bar)
{
    const int text = SL_MIN(REPLAY_TEXT_COLUMNS, bar.columns);
    const int hint = bar.columns >= WIDE_BAR_COLUMNS ? HINT_COLUMNS + 2 : 0;
    return (SlArea){bar.left + text, bar.top, bar.columns - text - hint, bar.rows};
}

static void write_replay(SlPen *pen, SlArea bar, const SlStatus *status)
{
    const SlArea timeline = sl_bar_timeline(bar);
    const int64_t last = status->length - 1;
    pen->limit = timeline.left;
    sl_pen_write(pen, SL_INK_DEFAULT, "%" PRId64 "/%" PRId64 " ", status->position, last);
    sl_write_status(pen, status);
    *pen = (SlPen){pen->canvas, timeline.left, bar.top, bar.left + bar.columns, pen->paper};
    sl_write_meter(pen, SL_INK_ACCENT, last > 0 ? (double)status->position / (double)last : 1, timeline.columns);
}

// One that is too long loses its middle, because the name of a file and the cause of an error come last.
static void write_notice(SlPen *pen, const SlMessage *notice)
{
    enum { UTF8_MARK_BITS = 0xc0, UTF8_CONTINUATION = 0x80 };
    const uint32_t ink = sl_message_is_error(notice) ? SL_INK_BAD : SL_INK_GOOD;
    const int length = (int)strlen(notice->text), tail_room = SL_MIN(length, sl_pen_room(pen) / 2);
    int head = length - tail_room;
    while ((notice->text[head] & UTF8_MARK_BITS) == UTF8_CONTINUATION) { head++; }
    pen->limit -= tail_room;
    sl_pen_write(pen, ink, "%.*s", head, notice->text);
    pen->limit += tail_room;
    sl_pen_write(pen, ink, "%s", notice->text + head);
}

void sl_bar_draw(const SlCanvas *canvas, const SlTerminalLayout *layout, const SlRunView *run)
{
    const SlArea bar = layout->bar;
    SlPen pen = {canvas, bar.left, bar.top, bar.left + bar.columns, SL_INK_DEFAULT};
    if (run->notice) {
        write_notice(&pen, run->notice);
        return;
    }
    if (run->status.is_replay) {
        write_replay(&pen, bar, &run->status);
    } else if (layout->panel.columns > 0 && layout->panel.rows >= SL_PANEL_ROWS) {
        write_palette(&pen, run);
    } else {
        write_sandbox(&pen, run);
    }
    end_with_hint(&pen);
}

// Lays entries down one column after another, and page after page.
typedef struct HelpPage {
    const SlCanvas *canvas;
    int page, rows, columns, count;
} HelpPage;

static void add_entry(HelpPage *help, const char *keys, const char *description)
{
    const int place = help->count++ - help->page * help->rows * help->columns;
    if (place < 0 || place >= help->rows * help->columns) { return; }
    const int left = place / help->rows * (HELP_COLUMNS + 1);
    SlPen pen = {help->canvas, left, place % help->rows, SL_MIN(left + HELP_COLUMNS, help->canvas->columns),
                 SL_INK_DEFAULT};
    sl_pen_write(&pen, SL_INK_ACCENT, "%-*s ", HELP_KEY_COLUMNS, keys);
    sl_pen_write(&pen, SL_INK_DEFAULT, "%s", description);
}

bool sl_help_draw(const SlCanvas *canvas, SlScope scope, int page)
{
    HelpPage help = {canvas, page, SL_MAX(canvas->rows - 1, 1), SL_MAX(canvas->columns / (HELP_COLUMNS + 1), 1), 0};
    const SlBinding *binding = NULL;
    for (int i = 0; (binding = sl_binding(i)); i++) {
        if (binding->scope & scope) { add_entry(&help, sl_binding_keys(binding).text, binding->description); }
    }
    const SlGesture *gesture = NULL;
    for (int i = 0; (gesture = sl_gesture(i)); i++) {
        if (gesture->scope & scope) { add_entry(&help, gesture->name, gesture->description); }
    }
    const int pages = sl_divide_up(help.count, help.rows * help.columns);
    if (page >= pages) { return false; }
    SlPen pen = {canvas, 0, help.rows, canvas->columns - 1, SL_INK_DEFAULT};
    if (page + 1 < pages) { write_key(&pen, "?", "more"); }
    write_key(&pen, "Esc", "close");
    return true;
}
